// Runs a policy's network forwards.
#include "network.h"

// Trained policies keep a little of every move, to go on exploring. In play, those this far behind are
// dropped.
static const float LEAST_SHARE = 0.05f;

// To within 0.02%, for `power` of 0 or less. Anything below e to the -20th counts as that.
static inline float exponential(float power) {
  float twos = (power > -20 ? power : -20) * 1.442695f, whole = __builtin_floorf(twos), part = twos - whole;
  union {
    float number;
    int32_t bits;
  } result = {1 + part * (0.695502f + part * (0.2262698f + part * 0.0780245f))};
  result.bits += (int32_t)whole * (1 << 23);
  return result.number;
}

void fill_hidden(const struct Policy *policy, struct Decision *decision) {
  // Half at a time, so that the sums stay in registers.
  for (int half = 0; half < QUADS; half += QUADS / 2) {
    Quad sums[QUADS / 2] = {0};
    for (const struct Input *input = decision->inputs; input < decision->inputs_end; input++)
#pragma unroll
      for (int at = 0; at < QUADS / 2; at++)
        sums[at] += policy->rows[input->row].quads[half + at] * spread_out(input->size);
#pragma unroll
    for (int at = 0; at < QUADS / 2; at++) {
      Quad sum = sums[at] * spread_out(policy->input_scale);
      decision->hidden.quads[half + at] = __builtin_wasm_pmax_f32x4(sum, sum * spread_out(LEAK));
    }
  }
  decision->hidden.units[0] = 1;
  policy->desk->work += 100 + 15 * game.places + 20 * (decision->inputs_end - decision->inputs);
}

void weigh_moves(const struct Policy *policy, struct Decision *decision, float sharpness) {
  struct Desk *desk = policy->desk;
  float *chances = decision->chances = (float *)decision->end, most = -1e30f, total = 0;
  const uint16_t *term = decision->terms;
  uint32_t visit = ++desk->visit;
  for (uint32_t move = 0; move < decision->moves; move++, term++) {
    float logit = 0;
    for (; *term; term++) {
      if (desk->notes[*term].visit != visit) {
        desk->notes[*term].visit = visit;
        desk->notes[*term].number = dot(&policy->rows[*term], &decision->hidden);
      }
      logit += desk->notes[*term].number;
    }
    chances[move] = logit;
    most = logit > most ? logit : most;
  }
  for (uint32_t move = 0; move < decision->moves; move++)
    total += chances[move] = exponential((chances[move] - most) * OUTPUT_SCALE * sharpness);
  for (uint32_t move = 0; move < decision->moves; move++)
    chances[move] /= total;
  decision->end += sizeof(float) * decision->moves;
  desk->work += 14 * (term - decision->terms);
}

uint32_t draw_move(const float *chances, uint32_t count, uint64_t seed) {
  float left = (next_luck(&seed) >> 8) * 0x1p-24f;
  uint32_t drawn = 0;
  for (uint32_t move = 0; move < count && left >= 0; left -= chances[move++])
    drawn = chances[move] > 0 ? move : drawn;
  return drawn;
}

// Before `progress_leads` is added.
float value_for(const struct Policy *policy, const struct Decision *decision, uint32_t seat) {
  uint32_t after = (seat + game.players - decision->seat) % game.players;
  float value = dot(&policy->rows[FIRST_VALUE_ROW + after], &decision->hidden);
  for (const struct Input *held = decision->holdings; !after && held < decision->holdings_end; held++)
    value += held->size * dot(&policy->rows[held->row], &decision->hidden);
  return OUTPUT_SCALE * value;
}

// How far the mean of each seat's side is ahead of its rivals' mean.
void leads_in(const struct Policy *policy, const Word *numbers, float *leads) {
  float own[MOST_SEATS], total = 0;
  for (int seat = 0; seat < game.players; seat++)
    total += own[seat] = numbers[seat];
  const Word *teams = policy->sights->has_teams ? items(read_aside(policy->desk, READING_TEAMS)) : 0;
  for (int seat = 0; seat < game.players; seat++) {
    float side = own[seat], partners = 1;
    for (int other = 0; teams && teams[seat] && other < game.players; other++)
      if (other != seat && teams[other] == teams[seat])
        side += own[other], partners++;
    float rivals = game.players - partners;
    leads[seat] = !policy->aims.has_rivals ? total / game.players
                                           : side / partners - (rivals ? (total - side) / rivals : 0);
  }
}

// By the `estimate`, or else the score.
void progress_leads(const struct Policy *policy, float *leads) {
  bool is_read = policy->aims.reads_progress && (REGISTER(ASKED) || policy->sights->has_estimate);
  if (is_read || !REGISTER(ASKED))
    leads_in(policy, is_read ? items(read_aside(policy->desk, READING_PROGRESS)) : AT(Word, game.result) + 1,
             leads);
  for (int seat = 0; seat < game.players && !is_read && REGISTER(ASKED); seat++)
    leads[seat] = policy->aims.usual_lead;
}

float worth_of_lead(const struct Aims *aims, float lead, bool is_final) {
  return (is_final ? 1 : aims->trust) * aims->lead_weight * (lead - aims->usual_lead);
}

void win_leads(const struct Policy *policy, float *leads) {
  Word wins[MOST_SEATS];
  for (int seat = 0; seat < game.players; seat++)
    wins[seat] = *AT(Word, game.result) >> seat & 1;
  leads_in(policy, wins, leads);
}

static struct Decision *looked_at(const struct Policy *policy) {
  struct Decision *decision = (struct Decision *)policy->desk->tape;
  see_position((struct Policy *)policy, decision, false);
  fill_hidden(policy, decision);
  return decision;
}

const float *policy_chances(const struct Policy *policy) {
  policy->desk->work = 0;
  struct Decision *decision = looked_at(policy);
  see_moves(decision);
  weigh_moves(policy, decision, policy->sharpness);
  float *chances = decision->chances, most = 0, total = 0;
  for (uint32_t move = 0; move < decision->moves; move++)
    most = chances[move] > most ? chances[move] : most;
  for (uint32_t move = 0; move < decision->moves; move++)
    total += chances[move] *= chances[move] >= LEAST_SHARE * most;
  for (uint32_t move = 0; move < decision->moves; move++)
    chances[move] /= total;
  return chances;
}

uint32_t choose_by_policy(const struct Policy *policy, uint64_t seed) {
  policy->desk->work = 0;
  return legal_count() > 1 ? draw_move(policy_chances(policy), legal_count(), seed) : 0;
}

void policy_values(const struct Policy *policy, float *values) {
  float wins[MOST_SEATS];
  policy->desk->work = 0;
  progress_leads(policy, values);
  struct Decision *decision = REGISTER(ASKED) ? looked_at(policy) : 0;
  if (decision)
    see_holdings(decision);
  else
    win_leads(policy, wins);
  for (int seat = 0; seat < game.players; seat++)
    values[seat] = worth_of_lead(&policy->aims, values[seat], !decision) +
                   (decision ? value_for(policy, decision, seat) : policy->aims.win_weight * wins[seat]);
}

Word policy_work(const struct Policy *policy) { return policy->desk->work; }

// These two take a policy, and give the address of their floats.
void EXPORT(chances_of_moves)(void) {
  list_moves();
  ARGUMENT(0) = (uintptr_t)policy_chances(AT(struct Policy, ARGUMENT(0)));
}

void EXPORT(values_of_seats)(void) {
  static float values[MOST_SEATS];
  list_moves();
  policy_values(AT(struct Policy, ARGUMENT(0)), values);
  ARGUMENT(0) = (uintptr_t)values;
}

// Takes a policy and a seed, and gives the index of a move.
void EXPORT(move_of_policy)(void) {
  list_moves();
  ARGUMENT(0) = choose_by_policy(AT(struct Policy, ARGUMENT(0)), ARGUMENT(1));
}
