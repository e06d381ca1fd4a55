// Looking ahead, which notes each word of the position before changing it, and digests of positions.
#include "runtime.h"

struct Note {
  Word *address, word;
};
_Static_assert(sizeof(struct Note) == 16, "as the generated code writes them");

static inline void note(void *address) {
  struct Note *next = AT(struct Note, REGISTER(TRAIL_TOP));
  require(next < AT(struct Note, MOVES));
  *next = (struct Note){address, *(Word *)address};
  REGISTER(TRAIL_TOP) = (uintptr_t)(next + 1);
}

// Notes all that changes when the card is turned, or lifted from its place.
void EXPORT(note_card)(Word card) {
  note(&card_at(card));
  if (card_at(card).below)
    note(&card_at(card_at(card).below));
  if (card_at(card).above)
    note(&card_at(card_at(card).above));
  note(&place_at(card_at(card).place));
  note(AT(Word, (game.face_up + card) & ~7));
}

// Likewise for its top cards, as many as it has.
void EXPORT(note_top)(Word place, Word count) {
  for (int card = place_at(place).top; card && count-- > 0; card = card_at(card).below) {
    spend(4);
    note_card(card);
  }
}

// Notes all that changes there when cards arrive.
void EXPORT(note_place)(Word place) {
  note(&place_at(place));
  if (!place_at(place).count)
    return;
  if (place_at(place).rules & PLACE_IS_ORDERED) {
    note(&card_at(place_at(place).top));
    note(&card_at(place_at(place).bottom));
  } else
    note_top(place, PLACE_ROOM);
}

// Most supposed steps are one of these two.
void EXPORT(suppose_card)(Word card, Word place, Word face_up) {
  note_card(card);
  note_place(place);
  move_card(card, place, face_up);
}

void EXPORT(suppose_pile)(Word source, Word place, Word face_up) {
  for (int left = place_at(source).count, card = place_at(source).bottom; left; left--) {
    int next = card_at(card).above;
    suppose_card(card, place, face_up);
    card = next;
  }
}

void EXPORT(undo)(Word mark) {
  for (struct Note *next = AT(struct Note, REGISTER(TRAIL_TOP)); next-- > AT(struct Note, mark);)
    *next->address = next->word;
  REGISTER(TRAIL_TOP) = mark;
}

// The rest must match `rulesdsl/digests.py`.
Word EXPORT(mix)(Word digest, Word value) {
  uint64_t bits = (uint64_t)digest * 0x9e3779b97f4a7c15 + (uint64_t)value + 1;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
  return (bits ^ bits >> 32) * 0xd6e8feb86659fd93 >> 1;
}

Word EXPORT(digest)(List values) {
  Word result = 0;
  for (int at = 0; at < length(values); at++)
    result = mix(result, items(values)[at]);
  return result;
}

Word EXPORT(appearance)(List places) {
  uint64_t total = 0;
  Word cards = 0;
  for (int at = 0; at < length(places) && cards <= REGISTER(FUEL); at++) {
    Word place = items(places)[at], height = 0;
    uint32_t rules = place_at(place).rules;
    for (int card = place_at(place).bottom; card; card = card_at(card).above, cards++) {
      bool is_seen = rules & PLACE_IS_OPEN || AT(uint8_t, game.face_up)[card];
      total +=
          mix(0, place << 32 | height << 16 | (is_seen ? items(game.lookalikes)[card_at(card).face] : 0));
      height += !!(rules & PLACE_IS_ORDERED);
    }
  }
  spend(cards);
  return total >> 1;
}

Word EXPORT(occurrences)(List list, Word wanted) {
  Word count = 0;
  for (int at = 0; at < length(list); at++)
    count += items(list)[at] == wanted;
  return count;
}
