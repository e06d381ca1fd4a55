// What the three searches share. `interpreter/bots/native.py` sets one up, and runs it a slice at a time.
//
// A search keeps all its state in memory, never on the stack between steps. So when a move is declined, the
// step that made it can be scored as a failure, and the search goes on.
#pragma once

#include "network.h"

enum Method { RACE, SOLVER, PLANNER };

// What a search thinks of one of the moves on offer. Python ranks them by `tier`, and then by `merit`.
struct Rating {
  double tier, merit, chance;
  double evidence; // the finished games behind `chance`, or infinity if it is proved
};

// A position with its moves listed, from which any of them can be made again and again.
struct Snapshot {
  uint8_t *position, *arena;
  Word *moves;
  uint32_t size, arena_size, count;
};

// The start of anything that is found by its hash.
struct Hashed {
  uint64_t hash;
  struct Hashed *next;
};

// Python fills in all down to `ratings`, in this order. Work is in about nanoseconds.
struct Search {
  List audiences;     // for each place, a bit for each player who sees its cards
  List seen_slots;    // the address, the depth and the audience of each variable that is in a view
  List flow_slots;    // the address and the depth of what the flow remembers
  List spellings;     // for each action, the `Column`s that say how its moves are written
  List is_untold;     // for each action, whether the others may not know the move
  List are_at_once;   // for each site, whether all choose at once
  Word picks_several; // whether a move's record can hold a list
  Word has_teams, is_cooperative, has_rivals, score_sign, progress_sign, playout_limit, price_of_playout;
  double step, swing, usual_margin, wide_margin, score_share; // see `survey.py` and `judging.py`

  Word method, most_work, most_playouts, may_stop_early;
  uint64_t seed;
  List samples;   // positions, each as a list of its words. With none, one is made by forgetting
  List loose;     // cards that may change places in any sample
  List decks;     // places whose cards may be shuffled in any sample
  List blanks;    // for forgetting: the address of each slot, and the value to put there
  Word policy;    // its address, or 0
  Word room, end; // the memory that is left
  Word work, playouts, is_done, ratings;

  Word steps;
  int seat;
  uint32_t offered, mask;
  uint64_t *offer; // the key of each move on offer
  struct Hashed **table;
  Word work_before_step, draws;
  struct Snapshot start, leaf;
  float standing_at_start[MOST_SEATS];
  void *own; // the method's own state
};
static struct Search *search;

// searching.c
static void *search_take(Word size); // zeroed
static bool search_can_grow(void);
static float search_used(void);
static bool search_is_over(void);
static float playouts_left(void);
static struct Hashed *find_hashed(uint64_t hash);
static void *add_hashed(uint64_t hash, Word size);
static uint64_t key_of_move(const Word *record);
static uint64_t sight_of_position(bool sees_flow);
static void fresh_luck(uint64_t seed);
static void load_sample(uint32_t number);
static void take_snapshot(struct Snapshot *snapshot);
static void restore_snapshot(const struct Snapshot *snapshot);
static void search_play(const Word *record);
static struct Rating *rating_of(uint64_t key, uint32_t likely);
static inline const Word *snapshot_move(const struct Snapshot *snapshot, uint32_t index) {
  return snapshot->moves + index * (uint32_t)game.stride;
}

// judging.c. Rewards run from 0 to 1, and seats count from 0.
struct Sides {
  uint64_t of[MOST_SEATS]; // a bit for the seat and for each of its partners
  int count;
};
static void read_sides(struct Sides *sides);
static bool read_standing(float *standing, const struct Sides *sides);
static void judge_position(float *rewards);
static void judge_failure(float *rewards);
static bool playout_goes_on(int made);
static void play_at_random(uint64_t luck);
static inline uint64_t winners_now(void) { return AT(Word, game.result)[0]; }

// Of the latest move or reading. Payments of middling size are mostly for the worst case of some loop.
static inline Word price_of_fuel(void) {
  uint32_t fuel = game.fuel - REGISTER(FUEL), middling = fuel < 16000    ? 0
                                                         : fuel < 200000 ? fuel - 16000
                                                                         : 184000;
  return (fuel - middling) / 9 + middling / 45;
}

// An S-curve from 0 to 1.
static inline float squashed(float value) { return 0.5f + 0.5f * value / (1 + __builtin_fabsf(value)); }
// The bonus for a move tried once, at a node with that many visits. The fourth root stands in for the usual
// root of a logarithm.
static inline float exploration(float weight, float visits) {
  return weight * __builtin_sqrtf(__builtin_sqrtf(visits));
}

// Each method has these. `recover` follows a step that was declined, and `rate` ends the search.
static void race_begin(void), race_step(void), race_recover(void), race_rate(void);
static void solver_begin(void), solver_step(void), solver_recover(void), solver_rate(void);
static void planner_begin(void), planner_step(void), planner_recover(void), planner_rate(void);
