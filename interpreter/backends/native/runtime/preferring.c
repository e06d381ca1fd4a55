// Which moves a strategy likes best. `reference/preferring.py` says what that means.
#include "preferring.h"

static inline bool is_unseen(Word card, const struct Card *was, const Word *pools) {
  return pools[was[card].place] && !AT(uint8_t, game.face_up)[card];
}

static Word without_unseen(Word value, int depth, const struct Card *was, const Word *pools) {
  if (!depth)
    return is_unseen(value, was, pools) ? 0 : value;
  List copy = copy_of(value);
  for (int at = 0; at < length(copy); at++)
    items(copy)[at] = without_unseen(items(copy)[at], depth - 1, was, pools);
  return copy;
}

// Gives a place the next of its pool's cards after `*latest` for each of its own that is unseen.
static void deal_in_order(int place, int *latest, const struct Card *was, const Word *pools) {
  int count = 0;
  Word *pile = allocate(place_at(place).count);
  for (int card = place_at(place).bottom; card; card = was[card].above) {
    if (is_unseen(card, was, pools)) {
      do
        ++*latest;
      while (pools[was[*latest].place] != pools[place] || !is_unseen(*latest, was, pools));
      card_at(*latest).place = place, card_at(*latest).face = items(game.sides)[2 * *latest];
    }
    pile[count++] = is_unseen(card, was, pools) ? *latest : card;
  }
  if (!(place_at(place).rules & PLACE_IS_ORDERED))
    sort_numbers(pile, count);
  for (int at = 0; at < count; at++)
    card_at(pile[at]).below = at ? pile[at - 1] : 0,
    card_at(pile[at]).above = at + 1 < count ? pile[at + 1] : 0;
  place_at(place).bottom = pile[0], place_at(place).top = pile[count - 1];
}

// `was` is a copy of the cards.
static void put_on_blindfold(const struct Wish *wish, const struct Card *was) {
  const Word *pools = items(items(wish->pools)[REGISTER(ASKED) - 1]);
  const Word *shown = wish->shown ? items(read_numbers(wish->shown)) : 0;
  for (int place = 1, unknown = 0; place < game.places; place++)
    if (pools[place] && place_at(place).count)
      deal_in_order(place, pools[place] == 1 ? &unknown : &(int){0}, was, pools);
  Word *slots = AT(Word, game.slots);
  for (int at = 0; at < length(wish->holders); at += 2) {
    const Word *holder = items(wish->holders) + at;
    slots[holder[0]] = without_unseen(slots[holder[0]], holder[1], was, pools);
  }
  List secrets = items(wish->secrets)[REGISTER(ASKED) - 1];
  for (const struct Secret *each = (void *)items(secrets); (Word *)each < items(secrets) + length(secrets);
       each++)
    if (is_unseen(each->card, was, pools) ||
        !(each->owners >> items(wish->owners)[was[each->card].place] & 1) ||
        (each->condition && !shown[each->condition - 1]))
      slots[each->slot] = each->start;
}

List preferred(const struct Wish *wish, const uint8_t *refused) {
  Word *best = allocate(legal_count()), most = 0;
  uint32_t count = 0, size = wish->pools ? position_size() : 0;
  uint8_t *saved = (uint8_t *)allocate(size / 8);
  if (size) {
    __builtin_memcpy(saved, position_start(), size);
    put_on_blindfold(wish, (struct Card *)(saved + (CARDS - (uintptr_t)position_start())));
  }
  refuel();
  Word top = REGISTER(ARENA_TOP), *end = items(wish->likings) + length(wish->likings);
  uint32_t first = 0, last = 0;
  for (const struct Liking *each = (void *)items(wish->likings); !count && (Word *)each < end; each++) {
    // An action's moves lie together, and so do most preferences for it.
    if (first == last || *move_at(first) != each->action) {
      for (first = 0; first < legal_count() && *move_at(first) != each->action;)
        first++;
      for (last = first; last < legal_count() && *move_at(last) == each->action;)
        last++;
    }
    for (uint32_t at = first; at < last; at++) {
      if (refused && refused[at])
        continue;
      spend(each->price);
      REGISTER(ANSWER) = list_of(move_at(at), game.stride);
      List worth = generated(READ)(each->reading);
      REGISTER(ARENA_TOP) = top;
      if (!length(worth) || (count && *items(worth) < most))
        continue;
      count = *items(worth) == most ? count : 0;
      most = *items(worth), best[count++] = at;
    }
  }
  if (size)
    __builtin_memcpy(position_start(), saved, size);
  REGISTER(ARENA_TOP) = (uintptr_t)best;
  return list_of(best, count);
}

// Takes a wish, and the address of marks for the refused moves, or 0.
void EXPORT(prefer)(void) {
  list_moves();
  ARGUMENT(0) = preferred(AT(struct Wish, ARGUMENT(0)), AT(uint8_t, ARGUMENT(1)));
}
