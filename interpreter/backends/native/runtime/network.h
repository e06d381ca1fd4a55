// A policy's network, as `features.c`, `policy.c` and `training.c` share it.
//
// Each feature has a row of weights. Those of what a seat sees add up to one hidden layer, and a move's logit
// is that layer's dot product with the rows of the move's own features. Each seat's value has a row too.
#pragma once

#include "choosing.h"

// `learning/policy.py` has these sizes too.
enum { UNITS = 64, MOST_ROWS = 1 << 15, FEATURE_BITS = 18, MOST_SEATS = 64, DESK_BYTES = 48 << 20 };
enum { NO_ROW, FIRST_VALUE_ROW, FIRST_FEATURE_ROW = FIRST_VALUE_ROW + MOST_SEATS };
enum { READING_PROGRESS = 1, READING_TEAMS, READING_SHOWN };

typedef float Quad __attribute__((vector_size(16)));
enum { QUADS = UNITS / 4 };
typedef union {
  Quad quads[QUADS];
  float units[UNITS];
} Row;

// What the seats of a game can see, as `learning/sight.py` writes it.
struct Sights {
  Word has_progress, has_estimate, has_teams, has_conditions, has_few_faces, has_secrets, has_stocks;
  List seats;   // a `struct Sight` for each
  List prompts; // for each site. Which of a prompt's sites is asking may be a secret
  List choices; // for each action, a list of `struct SeenChoice`
};

// What training has found out about how the game is won.
struct Aims {
  float win_weight, lead_weight, usual_lead;
  float trust; // how much of a lead in the middle of a game is left at the end
  bool has_rivals, reads_progress;
};

struct Policy {
  const struct Sights *sights; // these two are filled in when it is put in memory
  struct Desk *desk;
  uint32_t row_count, games, moves;
  float input_scale, sharpness;
  struct Aims aims;
  _Alignas(64) uint16_t row_of[1 << FEATURE_BITS]; // by a feature's hash
  Row rows[];
};
_Static_assert(sizeof(struct Policy) == 64 + (2 << FEATURE_BITS), "as Python reads it");

// Scratch memory, which a machine's policies share.
struct Desk {
  Word work; // very roughly, in nanoseconds
  uint32_t visit;
  struct {
    uint32_t visit;
    float number;
  } notes[MOST_ROWS];         // on each row, good for one visit
  uint16_t tallies[1 << 17];  // by trait, and zero between uses
  uint16_t contents[1 << 13]; // the look of each place's top card
  _Alignas(16) char tape[];
};

struct Input {
  uint32_t row;
  float size;
};

// One position as the network took it. Its lists follow it on the tape.
struct Decision {
  Row hidden;
  struct Input *inputs, *inputs_end, *holdings, *holdings_end;
  uint16_t *terms; // the rows of each move in turn, each move's ending in `NO_ROW`
  float *chances, *leads;
  struct Decision *earlier;
  char *end;
  uint32_t seat, moves, chosen;
};

// features.c. While `is_learning`, a feature that is new gets a row.
void see_position(struct Policy *policy, struct Decision *decision, bool is_learning);
// These two follow `see_position`.
void see_holdings(struct Decision *decision);
void see_moves(struct Decision *decision);

// policy.c
void fill_hidden(const struct Policy *policy, struct Decision *decision);
void weigh_moves(const struct Policy *policy, struct Decision *decision, float sharpness);
uint32_t draw_move(const float *chances, uint32_t count, uint64_t seed);
float value_for(const struct Policy *policy, const struct Decision *decision, uint32_t seat);
void leads_in(const struct Policy *policy, const Word *numbers, float *leads);
void progress_leads(const struct Policy *policy, float *leads);
float worth_of_lead(const struct Aims *aims, float lead, bool is_final);
void win_leads(const struct Policy *policy, float *leads);

// Runs one of the generated readings, and pays for it. Its list lasts until the arena is next used.
static inline List read_aside(struct Desk *desk, Word reading) {
  Word top = REGISTER(ARENA_TOP), fuel = REGISTER(FUEL);
  List numbers = read_numbers(reading);
  desk->work += 20 + (game.fuel - REGISTER(FUEL)) / 8;
  REGISTER(ARENA_TOP) = top, REGISTER(FUEL) = fuel;
  return numbers;
}

// Logits and values are this much smaller than their dot products, so that one rate of learning suits all
// rows.
static const float OUTPUT_SCALE = 0.125f, LEAK = 0.05f;

static inline Quad spread_out(float number) { return (Quad){number, number, number, number}; }

static inline float dot(const Row *one, const Row *other) {
  Quad sums[4] = {0};
#pragma unroll
  for (int at = 0; at < QUADS; at++)
    sums[at % 4] += one->quads[at] * other->quads[at];
  Quad sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

static inline void add_scaled(Row *sum, const Row *row, float factor) {
#pragma unroll
  for (int at = 0; at < QUADS; at++)
    sum->quads[at] += row->quads[at] * spread_out(factor);
}

static inline void clear_row(Row *row) {
#pragma unroll
  for (int at = 0; at < QUADS; at++)
    row->quads[at] = spread_out(0);
}
