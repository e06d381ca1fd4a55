// Strategies, as `backends/seats.py` describes them and `native/seating.py` lays them out.
#pragma once

#include "runtime.h"

struct Liking {
  Word reading, action, price;
};
struct Secret {
  Word slot, card, owners, condition, start;
};
struct Wish {
  List likings;
  List pools, secrets; // by seat, or empty if there is no blindfold
  List holders;        // each slot and its depth
  List owners;         // by place
  Word shown;          // the reading that secrets' conditions need, or 0
};

// The listed moves that it likes best, leaving out any that `refused` has a mark for. The list is at the top
// of the arena, and lasts until the next allocation. All else is left as it was, but for the fuel.
List preferred(const struct Wish *wish, const uint8_t *refused);

// The whole position, as bytes.
static inline void *position_start(void) { return &place_at(game.places - 1); }
static inline uint32_t position_size(void) { return REGISTER(END) - (uintptr_t)position_start(); }
