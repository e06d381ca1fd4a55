// What the two loops over a run's games share.
#pragma once

#include "runtime.h"

// Python fills this in. `TEXT` is the seed of game `number`, and `MORE_TEXT` is the run's.
struct Run {
  Word number, stop, move_limit;
  Word made;       // in game `number`, or -1 before it starts
  Word row, width; // the address of that game's row, and its length in words
  Word seen;       // the address of a byte for each action, or 0 if nobody needs to know which were legal
  union {
    Word block;   // in random play: whose openings are at hand, or -1
    Word seating; // otherwise: its address
  };
};
#define run (*AT(struct Run, ARGUMENTS))

static void next_seed(uint8_t *text);
static void join_pair(void);

// A game's row is its moves, the uses of each action, the winners, the scores, and figures up to `end`.
// This goes on to the next row, and gives its work.
static inline Word finish_row(const Word *end) {
  enum { FIGURES = 0 };
  Word *row = AT(Word, run.row), *next = row + 1 + game.actions, work = 0;
  row[0] = run.made;
  for (int at = 0; at <= game.players; at++)
    *next++ = AT(Word, game.result)[at];
  if (next < end) {
    List figures = read_numbers(FIGURES);
    for (int at = 0; at < length(figures); at++)
      *next++ = items(figures)[at];
    work = work_of_move();
  }
  run.row += 8 * run.width;
  return work;
}
