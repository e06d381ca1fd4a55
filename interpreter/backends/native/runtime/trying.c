// Plays the random games of `check`, and notes how far they reach.
#include "runtime.h"

// Python fills this in. `ROWS` has a byte for each action that was legal, and then for each site that asked.
struct Trial {
  Word seed, stop, move_limit;
  Word made;           // in the game of `seed`, or -1 until it has started
  Word moves, longest; // of the finished games
  Word widest;         // the most legal moves at once
};
#define trial (*AT(struct Trial, ARGUMENTS))

static void start_seed(uint32_t seed) {
  uint8_t *text = AT(uint8_t, TEXT);
  text[0] = (35 - __builtin_clz(seed | 1)) / 4;
  for (int at = text[0]; at; at--, seed /= 16)
    text[at] = "0123456789abcdef"[seed % 16];
  start_game(text);
}

// This returns at `stop`, at a game that reaches the move limit, or early enough for Ctrl-C.
void EXPORT(try_games)(void) {
  uint8_t *was_legal = AT(uint8_t, ROWS), *was_asked = was_legal + game.actions;
  for (Word work = 0; trial.seed < trial.stop && work <= WORK_IN_A_CALL; trial.seed++, trial.made = -1) {
    if (trial.made < 0) {
      start_seed(trial.seed);
      work += work_of_move();
      trial.made = 0;
    }
    for (; REGISTER(ASKED); trial.made++) {
      if (trial.made >= trial.move_limit || work > WORK_IN_A_CALL)
        return;
      was_asked[REGISTER(SITE)] = true;
      for (uint32_t at = 0; at < legal_count(); at++)
        was_legal[*move_at(at)] = true;
      trial.widest = legal_count() > trial.widest ? legal_count() : trial.widest;
      uint32_t draw = mixed(mixed(mixed(0, trial.seed), trial.made), 0) >> 32; // as `trial_draw` in Python
      make_move(move_at((uint64_t)draw * legal_count() >> 32));
      work += work_of_move();
    }
    for (int reading = 0; reading < READING_COUNT; reading++) {
      read_numbers(reading);
      work += work_of_move();
    }
    trial.moves += trial.made;
    trial.longest = trial.made > trial.longest ? trial.made : trial.longest;
  }
}
