// Boards as `boards.py` writes them, and sets of places as bits.
#pragma once

#include "runtime.h"

enum Shape { SQUARES, HEXES, TRACK, MAP, CORNERS, EDGES };
enum { UP = 1, DOWN, LEFT, RIGHT, UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT };

// A place that is on no board is on one of no size.
struct Board {
  Word shape, first, size, columns, rows, leans, loops;
  List cells; // row by row, with 0 for a hole
  List directions;
};
struct Spot {
  uint16_t steps[9];     // by direction
  uint16_t x, y;         // its column and row, from 0
  uint16_t junctions[2]; // where edges meet. An edge has two, and a corner or a place on a map has one
  List board, neighbours, touching;
};

static inline const struct Spot *spot_at(Word place) {
  return (const struct Spot *)items(game.spots) + (uint32_t)place;
}
static inline const struct Board *board_at(const struct Spot *spot) {
  return (const struct Board *)items(spot->board);
}
static inline const struct Board *board_of(List places) {
  return board_at(spot_at(length(places) ? items(places)[0] : 0));
}
static inline uint32_t step(uint32_t place, uint32_t direction) { return spot_at(place)->steps[direction]; }

// A bit for each place, so that they come out in order and once each.
typedef uint64_t *Marks;
static inline int words_in_marks(void) { return (uint32_t)game.places / 64 + 1; }
static inline void mark(Marks marks, uint32_t place) { marks[place / 64] |= 1ull << place % 64; }
static inline void unmark(Marks marks, uint32_t place) { marks[place / 64] &= ~(1ull << place % 64); }
static inline bool is_marked(Marks marks, uint32_t place) { return marks[place / 64] >> place % 64 & 1; }

static inline Marks new_marks(void) {
  Marks marks = (Marks)allocate(words_in_marks());
  spend(words_in_marks());
  for (int word = 0; word < words_in_marks(); word++)
    marks[word] = 0;
  return marks;
}

// The marked places, `none` aside.
static inline List marked(Marks marks) {
  Word *places = allocate(game.places);
  int count = 0;
  unmark(marks, 0);
  for (int word = 0; word < words_in_marks(); word++)
    for (uint64_t bits = marks[word]; bits; bits &= bits - 1)
      places[count++] = 64 * word + __builtin_ctzll(bits);
  return trimmed(places, count);
}
