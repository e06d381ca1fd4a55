// The ways to choose a move. Each has the form `uint32_t choose_by_…(its data, uint64_t seed)`.
//
// It is called at a paused position whose moves are listed, and gives the index of one. It takes all its luck
// from `seed`, and leaves the position, the moves, the arena and the fuel as it found them. It may decline.
//
// Callers pick among them with a `switch`: the table of functions belongs to the generated code, so the
// runtime can have no pointers to functions.
#pragma once

#include "runtime.h"

// The next of a stream of random numbers, which any seed starts.
static inline uint32_t next_luck(uint64_t *seed) {
  return mixed(mixed(0, *seed += 0x9e3779b97f4a7c15u), 0) >> 32;
}
static inline uint32_t luck_below(uint64_t *seed, uint32_t bound) {
  return (uint64_t)next_luck(seed) * bound >> 32;
}

// policy.c. `Policy.address_in` in `interpreter/learning` puts one in memory. It has no memory of the game,
// so it can be asked at any position.
struct Policy;
uint32_t choose_by_policy(const struct Policy *policy, uint64_t seed);
// How likely it is to make each listed move, from only what the asked seat sees. They last until the next
// call.
const float *policy_chances(const struct Policy *policy);
// How far each seat, from 0, can expect to end ahead of its rivals: about 1 for a clear win, and -1 for a
// clear loss. It judges a finished game on the same scale. It reads the score so far, which may be a secret.
void policy_values(const struct Policy *policy, float *values);
// What the latest of these calls cost, in the units of `work_of_move`.
Word policy_work(const struct Policy *policy);
