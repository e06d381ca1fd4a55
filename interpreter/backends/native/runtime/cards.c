// The commands that move and turn cards.
#include "runtime.h"

#define face_up_of(card) (AT(uint8_t, game.face_up)[(uint32_t)(card)])

static inline bool is_ordered(uint32_t place) { return place_at(place).rules & PLACE_IS_ORDERED; }

// Makes two cards neighbours in a place. With no card below or above, the other is at that end.
static inline void link(uint32_t place, uint32_t lower, uint32_t upper) {
  *(lower ? &card_at(lower).above : &place_at(place).bottom) = upper;
  *(upper ? &card_at(upper).below : &place_at(place).top) = lower;
}

static inline void lift(uint32_t card) {
  uint32_t place = card_at(card).place;
  link(place, card_at(card).below, card_at(card).above);
  place_at(place).count--;
}

// Puts a card just above `lower`, or where it sorts in a place that is not ordered.
static inline void insert(uint32_t card, uint32_t place, uint32_t lower) {
  if (!is_ordered(place)) {
    spend(place_at(place).count);
    for (lower = place_at(place).top; lower > card;)
      lower = card_at(lower).below;
  }
  uint32_t upper = lower ? card_at(lower).above : place_at(place).bottom;
  link(place, lower, card);
  link(place, card, upper);
  card_at(card).place = place;
  place_at(place).count++;
}

// The place `none` has no room.
static inline void arrive(uint32_t card, uint32_t place, uint32_t lower, bool face_up) {
  uint32_t rules = place_at(place).rules;
  require(place_at(place).count < (rules & PLACE_ROOM));
  insert(card, place, lower);
  face_up_of(card) = face_up | !!(rules & PLACE_IS_OPEN);
}

List EXPORT(cards_in)(Word place) {
  int count = place_at(place).count;
  Word *cards = allocate(count);
  spend(count);
  for (int at = 0, card = place_at(place).bottom; at < count; at++, card = card_at(card).above)
    cards[at] = card;
  return list_of(cards, count);
}

void EXPORT(move_card)(Word card, Word place, Word face_up) {
  require(card);
  lift(card);
  struct Place *target = &place_at(place);
  uint32_t top = target->top, rules = target->rules, count = target->count;
  if (!(rules & PLACE_IS_ORDERED) && top > card) {
    arrive(card, place, top, face_up);
    return;
  }
  // This is `arrive` for a card that goes on top, as most do.
  require(count < (rules & PLACE_ROOM));
  *(top ? &card_at(top).above : &target->bottom) = card;
  card_at(card).below = top, card_at(card).above = 0, card_at(card).place = place;
  target->top = card, target->count = count + 1;
  face_up_of(card) = face_up | !!(rules & PLACE_IS_OPEN);
}

void EXPORT(move_pile)(Word source, Word place, Word face_up) {
  for (int left = place_at(source).count, card = place_at(source).bottom; left; left--) {
    int next = card_at(card).above;
    move_card(card, place, face_up);
    card = next;
  }
}

void EXPORT(move)(List cards, Word place, Word face_up, Word at_bottom) {
  spend(2 * length(cards));
  // A card that has been lifted is in no place, and one that is listed twice moves once.
  for (int at = 0; at < length(cards); at++) {
    Word card = items(cards)[at];
    require(card);
    if (card_at(card).place)
      lift(card);
    card_at(card).place = 0;
  }
  for (int at = 0, lower = at_bottom ? 0 : place_at(place).top; at < length(cards); at++)
    if (!card_at(items(cards)[at]).place) {
      arrive(items(cards)[at], place, lower, face_up);
      lower = items(cards)[at];
    }
}

static inline uint32_t next_dealt(uint32_t source) {
  if (is_ordered(source))
    return place_at(source).top;
  uint32_t card = place_at(source).bottom;
  spend(place_at(source).count);
  for (uint32_t skipped = below(place_at(source).count); skipped; skipped--)
    card = card_at(card).above;
  return card;
}

void EXPORT(deal_to)(Word number, Word source, Word target, Word face_up) {
  require(number <= place_at(source).count);
  for (; number > 0; number--)
    move_card(next_dealt(source), target, face_up);
}

// Sorts the places that are marked as ordered for the moment, in one pass over all the cards.
enum { IS_UNSORTED = 0x4000 };
static void sort_hands(List places) {
  for (int at = 0; at < length(places); at++)
    if (place_at(items(places)[at]).rules & IS_UNSORTED)
      place_at(items(places)[at]).top = 0;
  for (int card = 1; card < length(game.sides) / 2; card++) {
    uint32_t place = card_at(card).place;
    if (place_at(place).rules & IS_UNSORTED) {
      link(place, place_at(place).top, card);
      link(place, card, 0);
    }
  }
  for (int at = 0; at < length(places); at++)
    if (place_at(items(places)[at]).rules & IS_UNSORTED)
      place_at(items(places)[at]).rules ^= IS_UNSORTED | PLACE_IS_ORDERED;
}

void EXPORT(deal)(Word number, Word source, List targets, Word face_up) {
  if (number <= 0 || !length(targets))
    return;
  require(number <= place_at(source).count && number * length(targets) <= place_at(source).count);
  spend(2 * length(targets));
  bool is_sorted_later = number > 3 && is_ordered(source);
  for (int at = 0; is_sorted_later && at < length(targets); at++)
    if (!is_ordered(items(targets)[at]))
      place_at(items(targets)[at]).rules |= IS_UNSORTED | PLACE_IS_ORDERED;
  for (; number; number--)
    for (int at = 0; at < length(targets); at++)
      move_card(next_dealt(source), items(targets)[at], face_up);
  if (is_sorted_later)
    sort_hands(targets);
}

void EXPORT(swap)(Word one, Word other) {
  require(one && other);
  if (one == other)
    return;
  if (card_at(one).below == other) {
    Word lower = other;
    other = one, one = lower;
  }
  uint32_t here = card_at(one).place, there = card_at(other).place;
  uint32_t under_one = card_at(one).below, under_other = card_at(other).below;
  lift(one);
  lift(other);
  insert(other, here, under_one);
  insert(one, there, under_other == one ? other : under_other);
}

void EXPORT(shuffle)(Word place) {
  if (!is_ordered(place) || place_at(place).count < 2)
    return;
  Word top = REGISTER(ARENA_TOP);
  List cards = cards_in(place);
  spend(100 + 15 * length(cards));
  shuffle_words(items(cards), length(cards));
  for (int at = 0; at <= length(cards); at++)
    link(place, at ? items(cards)[at - 1] : 0, at < length(cards) ? items(cards)[at] : 0);
  REGISTER(ARENA_TOP) = top;
}

static inline uint32_t first_face(Word card) { return items(game.sides)[2 * card]; }
static inline uint32_t sides_of(Word card) { return items(game.sides)[2 * card + 1]; }

void EXPORT(set_side)(Word card, Word side) {
  require(card && side >= 0);
  card_at(card).face = first_face(card) + side;
}

void EXPORT(roll)(Word card) { set_side(card, sides_of(card) > 1 ? below(sides_of(card)) : 0); }

void EXPORT(flip)(Word card) { set_side(card, (card_at(card).face - first_face(card) + 1) % sides_of(card)); }

void EXPORT(turn)(Word card, Word face_up) {
  require(card);
  face_up_of(card) = face_up;
}
