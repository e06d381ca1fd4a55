// Runs a search, and gives it memory, samples, and a way to tell positions apart as a player could.
#include "search.h"

enum { WORK_IN_A_SLICE = 4000000, MOST_WORK_IN_A_STEP = 200000000, SPARE_ROOM = 12 << 20 };
enum { ROOM_FOR_A_SNAPSHOT = 8 << 20, LARGEST_TABLE = 1 << 19 };
enum { PRICE_OF_MOVE = 80, PRICE_OF_LISTED = 5, PRICE_OF_LISTED_SET = 80, PRICE_OF_HASHING = 700 };
enum { PRICE_OF_FINDING = 50, PRICE_OF_TRAP = 20000 };

static inline uint8_t *position_bytes(void) { return (uint8_t *)&place_at(game.places - 1); }
static inline int card_count(void) { return length(game.sides) / 2; }

static inline void *search_reserve(Word size) {
  Word address = search->room;
  require((search->room += (size + 7) & ~7) <= search->end);
  return AT(void, address);
}

__attribute__((noinline)) static void *search_take(Word size) {
  search->work += 10 + size / 2; // Most of that is for the first touch of a page.
  return __builtin_memset(search_reserve(size), 0, size);
}

static bool search_can_grow(void) { return search->room < search->end - SPARE_ROOM; }

static float search_used(void) {
  float work = (float)search->work / search->most_work,
        playouts = (float)search->playouts / search->most_playouts;
  return work > playouts ? work : playouts;
}

// A step that goes on for long is cut short, so that the search can always be stopped soon.
static bool search_is_over(void) {
  return search->work >= search->most_work || search->playouts >= search->most_playouts ||
         search->work - search->work_before_step > MOST_WORK_IN_A_STEP;
}

// At the rate so far.
static float playouts_left(void) { return search->playouts * (1 / search_used() - 1); }

static struct Hashed *find_hashed(uint64_t hash) {
  struct Hashed *found = search->table[hash & search->mask];
  search->work += PRICE_OF_FINDING;
  while (found && found->hash != hash)
    found = found->next, search->work += PRICE_OF_FINDING;
  return found;
}

static void *add_hashed(uint64_t hash, Word size) {
  struct Hashed *added = search_take(size), **first = &search->table[hash & search->mask];
  added->hash = hash, added->next = *first;
  return *first = added;
}

// The same for moves that are written alike, whichever cards they stand for.
static uint64_t key_of_move(const Word *record) {
  List columns = items(search->spellings)[*record];
  uint64_t key = mixed(1, *record);
  for (int at = 0; at < length(columns); at++) {
    Column column = items(columns)[at];
    Word word = record[column >> 1], sum = column & 1 ? 0 : word;
    for (int item = 0; column & 1 && item < length(word); item++)
      sum += mixed(1, items(word)[item] << 1);
    key = mixed(key + 1, sum);
  }
  search->work += search->picks_several ? 15 : 6;
  return key;
}

static inline bool sees_card(uint32_t card, Word player) {
  return card &&
         (AT(uint8_t, game.face_up)[card] || items(search->audiences)[card_at(card).place] >> player & 1);
}

// A hash of what the asked player sees. It is rougher than a view, for it leaves out what they only remember.
// `sees_flow` adds how far the rules' loops have got, which is safe only where nothing is secret.
__attribute__((noinline)) static uint64_t sight_of_position(bool sees_flow) {
  Word player = REGISTER(ASKED);
  uint64_t hash = player << 32 | REGISTER(SITE);
  for (int card = 1; card < card_count(); card++) {
    uint64_t seen = card_at(card).place, under = card_at(card).below;
    if (sees_card(card, player))
      seen |= (uint64_t)(card_at(card).face + 1) << 16 |
              (uint64_t)(sees_card(under, player) ? card_at(under).face + 1 : !under << 16) << 36;
    hash += mixed(mixed(0, seen), 1);
  }
  REGISTER(FUEL) = game.fuel;
  const Word *slot = items(search->seen_slots);
  for (int left = length(search->seen_slots); left; left -= 3, slot += 3)
    if (slot[2] >> player & 1)
      hash = mixed(hash + 1, hash_of(*AT(Word, slot[0]), slot[1]));
  slot = items(search->flow_slots);
  for (int left = sees_flow ? length(search->flow_slots) : 0; left; left -= 2, slot += 2)
    hash = mixed(hash + 1, hash_of(*AT(Word, slot[0]), slot[1]));
  for (uint32_t at = 0; at < legal_count(); at++)
    hash = mixed(hash, key_of_move(move_at(at)));
  search->work += 5 * card_count() + 2 * (length(search->seen_slots) + length(search->flow_slots)) +
                  2 * (game.fuel - REGISTER(FUEL));
  return hash;
}

// Starts chance afresh, with a full pool so that the first dice need no hash.
static void fresh_luck(uint64_t seed) {
  uint8_t *text = AT(uint8_t, SEED);
  text[0] = 15;
  for (int at = 0; at < 15; at++)
    text[1 + at] = "0123456789abcdef"[seed >> 4 * at & 15];
  for (int at = 0; at < 4; at++)
    AT(uint64_t, POOL)[at] = mixed(mixed(at, seed), at) >> 2 | 1ull << 61;
  search->draws = REGISTER(DRAWS) = 0;
}

// The outcome depends on which cards are loose and on where loose cards lie, but not on which lay where.
static void deal_loose_cards(List loose) {
  int count = length(loose), dealt = 0, laid = 0;
  Word *pack = allocate(count), *order = allocate(card_count());
  uint8_t *is_loose = __builtin_memset(allocate(card_count() / 8 + 1), 0, card_count()),
          *face_up = AT(uint8_t, game.face_up);
  for (int at = 0; at < count; at++) {
    int to = luck_below(&search->seed, at + 1);
    pack[at] = pack[to];
    is_loose[pack[to] = items(loose)[at]] = true;
  }
  for (int place = 1; place < game.places; place++)
    for (int card = place_at(place).bottom, first = laid; card; card = card_at(card).above) {
      Word entry = (is_loose[card] ? pack[dealt++] : card) << 1 | face_up[card];
      int to = laid++;
      for (; !(place_at(place).rules & PLACE_IS_ORDERED) && to > first && order[to - 1] > entry; to--)
        order[to] = order[to - 1];
      order[to] = entry;
    }
  for (int place = 1; place < game.places; place++) {
    int lower = 0;
    for (int left = place_at(place).count; left; left--, lower = *order++ >> 1) {
      link(place, lower, *order >> 1);
      card_at(*order >> 1).place = place, face_up[*order >> 1] = *order & 1;
    }
    link(place, lower, 0);
  }
  search->work += 15 * card_count() + 4 * game.places;
}

static void pay_for_move(void) {
  search->work += PRICE_OF_MOVE + price_of_fuel() +
                  legal_count() * (search->picks_several ? PRICE_OF_LISTED_SET : PRICE_OF_LISTED) +
                  PRICE_OF_HASHING * (REGISTER(DRAWS) - search->draws);
  search->draws = REGISTER(DRAWS);
}

static inline void pay_for_copying(void) { search->work += 30 + length(game.start) / 2; }

// With its loose cards dealt again, new luck, and its moves listed.
__attribute__((noinline)) static void load_sample(uint32_t number) {
  List sample = items(search->samples)[number % length(search->samples)];
  __builtin_memcpy(position_bytes(), items(sample), 8 * length(sample));
  pay_for_copying();
  REGISTER(ARENA_TOP) = ARENA, REGISTER(FUEL) = INT64_MAX;
  if (length(search->loose) > 1)
    deal_loose_cards(search->loose);
  for (int at = 0; at < length(search->decks); at++)
    deal_loose_cards(cards_in(items(search->decks)[at]));
  fresh_luck((uint64_t)next_luck(&search->seed) << 32 | next_luck(&search->seed));
  REGISTER(LEGAL_COUNT) = -1;
  list_moves();
  pay_for_move();
}

// Makes the only sample from the real position, by taking out all that the asked player does not see.
static void forget_secrets(void) {
  Word *loose = search_take(8 * card_count()), count = 0;
  for (int card = 1; card < card_count(); card++)
    if (card_at(card).place && !sees_card(card, REGISTER(ASKED)))
      loose[count++] = card;
  search->loose = list_of(loose, count);
  REGISTER(ARENA_TOP) = ARENA;
  deal_loose_cards(search->loose);
  fresh_luck(0);
  for (int at = 0; at < length(search->blanks); at += 2)
    *AT(Word, items(search->blanks)[at]) = items(search->blanks)[at + 1];
  int words = (AT(uint8_t, REGISTER(END)) - position_bytes()) / 8;
  Word *sample = search_reserve(8 * words + 8);
  sample[0] = list_of(__builtin_memcpy(sample + 1, position_bytes(), 8 * words), words);
  search->samples = list_of(sample, 1);
}

__attribute__((noinline)) static void take_snapshot(struct Snapshot *snapshot) {
  uint32_t size = AT(uint8_t, REGISTER(END)) - position_bytes(), moves = 8 * game.stride * legal_count(),
           arena = search->picks_several ? REGISTER(ARENA_TOP) - ARENA : 0;
  require(size + moves + arena <= ROOM_FOR_A_SNAPSHOT);
  snapshot->size = size, snapshot->arena_size = arena, snapshot->count = legal_count();
  __builtin_memcpy(snapshot->position, position_bytes(), size);
  snapshot->moves = __builtin_memcpy(snapshot->position + size, move_at(0), moves);
  snapshot->arena = __builtin_memcpy(snapshot->position + size + moves, AT(void, ARENA), arena);
  pay_for_copying();
}

// Its moves are then in the snapshot, and not at `move_at`.
__attribute__((noinline)) static void restore_snapshot(const struct Snapshot *snapshot) {
  __builtin_memcpy(position_bytes(), snapshot->position, snapshot->size);
  if (snapshot->arena_size)
    __builtin_memcpy(AT(void, ARENA), snapshot->arena, snapshot->arena_size);
  REGISTER(ARENA_TOP) = ARENA + snapshot->arena_size;
  search->draws = REGISTER(DRAWS);
  search->work += search->picks_several * 4 * snapshot->count;
  pay_for_copying();
}

__attribute__((noinline)) static void search_play(const Word *record) {
  make_move(record);
  pay_for_move();
}

// `likely` is where to look first. A sample's move is not on offer only if the rules give a secret away.
static struct Rating *rating_of(uint64_t key, uint32_t likely) {
  uint32_t at = likely < search->offered && search->offer[likely] == key ? likely : 0;
  while (at < search->offered && search->offer[at] != key)
    at++;
  return AT(struct Rating, search->ratings) + at;
}

static void find_search(void) {
  search = AT(struct Search, ARGUMENT(0));
  pair.seeds[0] = 0, pair.half = 0;
  search->work_before_step = search->work;
}

// The real position is loaded. This takes from it the moves on offer, as they are written.
void EXPORT(begin_search)(void) {
  find_search();
  list_moves();
  search->seat = REGISTER(ASKED) - 1, search->offered = legal_count(), search->steps = 0;
  search->offer = search_take(8 * search->offered);
  struct Rating *ratings = search_take(sizeof *ratings * (search->offered + 1));
  search->ratings = (uintptr_t)ratings;
  for (uint32_t at = 0; at < search->offered; at++)
    search->offer[at] = key_of_move(move_at(at)), ratings[at].tier = -__builtin_inf();
  if (!length(search->samples))
    forget_secrets();

  uint32_t size = 256;
  while (size < LARGEST_TABLE && size / 16 < search->most_playouts && size < search->most_work >> 10)
    size *= 2;
  search->table = search_take(4 * size), search->mask = size - 1;
  search->start.position = search_reserve(ROOM_FOR_A_SNAPSHOT);
  search->leaf.position = search_reserve(ROOM_FOR_A_SNAPSHOT);
  for (int seat = 0; seat < game.players; seat++)
    search->standing_at_start[seat] = 0;
  load_sample(0);
  take_snapshot(&search->start);
  (search->method == RACE ? race_begin() : search->method == SOLVER ? solver_begin() : planner_begin());
}

// The first step reads how the game stands, since that too may be declined.
void EXPORT(go_on_searching)(void) {
  find_search();
  for (Word pause = search->work + WORK_IN_A_SLICE; search->work < pause && !search->is_done;) {
    if (!search->steps++) {
      struct Sides sides;
      restore_snapshot(&search->start);
      read_sides(&sides);
      read_standing(search->standing_at_start, &sides);
    } else
      (search->method == RACE ? race_step() : search->method == SOLVER ? solver_step() : planner_step());
    search->work_before_step = search->work;
    search->is_done |= search_is_over();
  }
}

void EXPORT(recover_search)(void) {
  find_search();
  Word fuel = game.fuel - (REGISTER(FUEL) > 0 ? REGISTER(FUEL) : 0);
  search->work += PRICE_OF_TRAP + (fuel > 0 ? fuel / 2 : 0);
  if (search->steps > 1)
    (search->method == RACE     ? race_recover()
     : search->method == SOLVER ? solver_recover()
                                : planner_recover());
  search->work_before_step = search->work;
  search->is_done |= search_is_over() || search->room > search->end - SPARE_ROOM / 2 ||
                     search->steps > search->most_playouts + 2 * search->offered + 64;
}

void EXPORT(rate_moves)(void) {
  find_search();
  (search->method == RACE ? race_rate() : search->method == SOLVER ? solver_rate() : planner_rate());
}
