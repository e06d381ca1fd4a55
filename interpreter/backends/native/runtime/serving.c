// What Python calls for one position. Arguments and results pass through `ARGUMENTS`.
//
// Python is told of each move, and of each offer (a position's size, question and moves), only once. After
// that a number stands for it, so a call usually gives back just one number.
#include "runtime.h"

enum { MOVE_TABLE = 1 << 18, OFFER_TABLE = 1 << 15 };
struct Known {
  uint32_t move_table[MOVE_TABLE], offer_table[OFFER_TABLE];
  Word moves[MOVE_TABLE / 2], offers[OFFER_TABLE / 2], keys[];
};
#define known (*AT(struct Known, KNOWN))

static struct Set moves = {known.move_table, MOVE_TABLE - 1, known.moves, 0, 1};
static struct Set offers = {known.offer_table, OFFER_TABLE - 1, known.offers, 0, 1};
static Word *next_key = known.keys;

void EXPORT(forget)(void) {
  __builtin_memset(&known, 0, sizeof known.move_table + sizeof known.offer_table);
  moves.count = offers.count = 0;
  next_key = known.keys;
}

static int remembered(struct Set *set, List key) {
  int count = set->count, number = number_in(set, key);
  if (number == count) {
    require(count < (int)set->mask / 2 && next_key + length(key) <= AT(Word, ROWS));
    set->values[number] = list_of(next_key, length(key));
    for (int at = 0; at < length(key); at++)
      *next_key++ = items(key)[at];
  }
  return number;
}

// Gives the offer's number and its words, every known move, and whether it is time to `forget`.
static void describe(void) {
  Word top = REGISTER(ARENA_TOP), fuel = REGISTER(FUEL);
  int count = REGISTER(ASKED) ? (int)legal_count() : game.players + 1;
  Word *offer = allocate(3 + count);
  REGISTER(FUEL) = game.fuel;
  offer[0] = REGISTER(END), offer[1] = REGISTER(SITE), offer[2] = REGISTER(ASKED);
  for (int at = 0; at < count; at++)
    offer[3 + at] = REGISTER(ASKED)
                        ? remembered(&moves, flattened(move_at(at), items(game.columns)[*move_at(at)], false))
                        : AT(Word, game.result)[at];
  ARGUMENT(0) = remembered(&offers, list_of(offer, 3 + count));
  ARGUMENT(1) = offers.values[ARGUMENT(0)];
  ARGUMENT(2) = list_of(moves.values, moves.count);
  ARGUMENT(3) =
      offers.count > OFFER_TABLE / 4 || moves.count > MOVE_TABLE / 4 || next_key > AT(Word, ROWS - (3 << 20));
  REGISTER(ARENA_TOP) = top, REGISTER(FUEL) = fuel;
}

static inline void leave_pair(void) { pair.seeds[0] = 0, pair.half = 0; }

void EXPORT(start)(void) {
  leave_pair();
  start_game(AT(uint8_t, TEXT));
  describe();
}

void EXPORT(play)(void) {
  Word index = ARGUMENT(0);
  ARGUMENT(0) = INT32_MAX; // No offer has this number, so Python need not look for a trap otherwise.
  leave_pair();
  list_moves();
  require((uint64_t)index < legal_count());
  make_move(move_at(index));
  describe();
}

// Takes a seed and the most moves to make, and stops early enough for Ctrl-C. Leaves the seed for going on
// with, how many moves may still be made, and the latest choice.
void EXPORT(play_out)(void) {
  leave_pair();
  list_moves();
  for (Word work = 0; REGISTER(ASKED) && ARGUMENT(5) > 0 && work < WORK_IN_A_CALL; ARGUMENT(5)--) {
    uint32_t random = mixed(mixed(0, ARGUMENT(4) += 0x9e3779b97f4a7c15u), 0) >> 32;
    make_move(move_at(ARGUMENT(6) = (uint64_t)random * legal_count() >> 32));
    work += work_of_move();
  }
  describe();
}

void EXPORT(read)(void) {
  Word top = REGISTER(ARENA_TOP) = REGISTER(LEGAL_COUNT) >= 0 ? REGISTER(ARENA_TOP) : ARENA;
  ARGUMENT(0) = read_numbers(ARGUMENT(0));
  REGISTER(ARENA_TOP) = top;
}

// Takes four lists, as in `Parts`, but with each slot's depth after it. Gives a hash of what they take in.
void EXPORT(glimpse)(void) {
  uint64_t hash = 0;
  REGISTER(FUEL) = game.fuel;
  for (int place = 1; place < game.places; place++)
    hash = mixed(hash, place_at(place).count + 1);
  for (int part = 0; part < 2; part++)
    for (int at = 0; at < length(ARGUMENT(part)); at++)
      for (int card = place_at(items(ARGUMENT(part))[at]).bottom; card; card = card_at(card).above)
        hash = mixed(hash, !part || AT(uint8_t, game.face_up)[card] ? card_at(card).face + 1 : 1);
  for (int at = 0; at < length(ARGUMENT(2)); at++)
    hash = mixed(hash, card_at(place_at(items(ARGUMENT(2))[at]).top).face + 1);
  for (const Word *slot = items(ARGUMENT(3)); slot < items(ARGUMENT(3)) + length(ARGUMENT(3)); slot += 2)
    hash = mixed(hash + 1, hash_of(AT(Word, game.slots)[slot[0]], slot[1]));
  ARGUMENT(0) = hash;
}
