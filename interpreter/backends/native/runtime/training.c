// Trains a policy by self-play: an actor and a critic, with generalised advantage estimates and a bonus for
// entropy. The bonus and the rate of learning both shrink as the work runs out, which lets mixed strategies
// settle.
#include "network.h"

// The same for every game. A win counts 1, and advantages are divided by their usual size.
static const float FIRST_RATE = 0.08f, DAMPING = 0.3f, UPDATES_TO_SLOW = 1000, LAMBDA = 0.65f;
static const float FIRST_ENTROPY = 0.3f, LAST_ENTROPY = 0.06f, EVEN_PULL = 0.02f, FIRST_EXPLORING = 0.08f;
static const float WEIGHT_OF_LEAD = 0.5f, COST_OF_MOVE = 0.001f;
static const float FIRST_HASTE = 0.6f, LAST_HASTE = 0.05f;
static const float SHARE_WITH_STRANGERS = 0.25f, SHARPNESS = 3;

// Python fills in the first two fields, and the rest start at zero.
struct Trainer {
  Word policy;
  uint64_t seed;

  float share_done;
  bool is_playing, is_reading; // still set after a call that was declined
  uint32_t moves_made, in_batch, updates;
  uint64_t strangers; // their seats, as bits
  struct Decision *latest;
  // Running means, and how many things each has taken in.
  float input_power, inputs_seen, advantage_power, advantages_seen;
  float lead_power, win_mean, lead_with_win, early_power, early_with_final;
  bool have_wins_differed, have_all_won, have_scores_differed, has_had_surplus;

  uint32_t touched_count;
  uint16_t touched[MOST_ROWS], terms[MOST_ROWS];
  bool is_touched[MOST_ROWS];
  float powers[MOST_ROWS]; // of each row's recent gradients
  Row gradients[MOST_ROWS];
};

enum { LONGEST_TRAINING_GAME = 1000, GAMES_TO_WARM_UP = 30 };

static inline float logarithm(float number) {
  union {
    float number;
    int32_t bits;
  } parts = {number};
  float twos = (parts.bits >> 23) - 127;
  parts.bits = (parts.bits & 0x7fffff) | 127 << 23;
  float ratio = (parts.number - 1) / (parts.number + 1), square = ratio * ratio;
  return 0.693147f * twos + 2 * ratio * (1 + square * (1.0f / 3 + square * 0.2f));
}

// A plain mean at first, and then one of about the latest `memory` values.
static inline void blend(float *mean, float value, float count, float memory) {
  *mean += (value - *mean) / (count < memory ? count : memory);
  *mean = __builtin_fabsf(*mean) < 1e-20f ? 0 : *mean; // Denormal numbers are slow.
}

// The first games only measure the sizes of things.
static inline bool is_warming_up(const struct Trainer *trainer, const struct Policy *policy) {
  return !policy->games || (policy->games < GAMES_TO_WARM_UP && trainer->share_done < 0.02f);
}

static inline Row *gradient_of(struct Trainer *trainer, uint32_t row) {
  if (!trainer->is_touched[row])
    trainer->is_touched[trainer->touched[trainer->touched_count++] = row] = true;
  return &trainer->gradients[row];
}

// `slope` is that of the row's dot product with the hidden layer.
static inline void pass_back(struct Trainer *trainer, const struct Policy *policy,
                             const struct Decision *decision, uint32_t row, float slope, Row *hidden_slopes) {
  add_scaled(gradient_of(trainer, row), &decision->hidden, slope);
  add_scaled(hidden_slopes, &policy->rows[row], slope);
}

static void learn_moves(struct Trainer *trainer, const struct Policy *policy, const struct Decision *decision,
                        float advantage, Row *hidden_slopes) {
  struct Desk *desk = policy->desk;
  float left = 1 - trainer->share_done, entropy = 0, *chances = decision->chances;
  float bonus = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left;
  for (uint32_t move = 0; move < decision->moves; move++)
    entropy -= chances[move] * logarithm(chances[move]);
  // A move that was tried only to explore, and did badly, is unlikely enough already.
  advantage *= advantage > 0 || chances[decision->chosen] * decision->moves > 0.003f;
  uint32_t visit = ++desk->visit, count = 0;
  const uint16_t *term = decision->terms;
  for (uint32_t move = 0; move < decision->moves; move++, term++) {
    // This pulls towards even chances, so that a move which was given up early is tried again.
    float chance = chances[move], pull = EVEN_PULL * (chance - 1.0f / decision->moves);
    float slope = advantage * ((move == decision->chosen) - chance) -
                  bonus * (chance * (logarithm(chance) + entropy) + pull);
    for (; *term; term++) {
      if (desk->notes[*term].visit != visit)
        desk->notes[trainer->terms[count++] = *term].visit = visit, desk->notes[*term].number = 0;
      desk->notes[*term].number += slope;
    }
  }
  for (uint32_t at = 0; at < count; at++) {
    float slope = desk->notes[trainer->terms[at]].number;
    if (__builtin_fabsf(slope) > 1e-4f)
      pass_back(trainer, policy, decision, trainer->terms[at], slope, hidden_slopes);
  }
}

static void learn_inputs(struct Trainer *trainer, const struct Decision *decision, Row *hidden_slopes) {
  for (int unit = 0; unit < UNITS; unit++)
    hidden_slopes->units[unit] *= (const float[]){LEAK, 1}[decision->hidden.units[unit] > 0];
  hidden_slopes->units[0] = 0;
  for (const struct Input *input = decision->inputs; input < decision->inputs_end; input++)
    add_scaled(gradient_of(trainer, input->row), hidden_slopes, input->size);
}

// Each row moves by its gradient, divided by the usual size of that.
static void update_weights(struct Trainer *trainer, struct Policy *policy) {
  float start = ++trainer->updates / 30.0f;
  float rate = FIRST_RATE * (start < 1 ? start : 1) * (1.01f - trainer->share_done) /
               __builtin_sqrtf(1 + trainer->updates / UPDATES_TO_SLOW);
  for (uint32_t at = 0; at < trainer->touched_count; at++) {
    uint32_t row = trainer->touched[at];
    Row *gradient = &trainer->gradients[row];
    float power = dot(gradient, gradient) / UNITS;
    trainer->powers[row] += (power - trainer->powers[row]) * 0.02f + 1e-12f;
    float usual = trainer->powers[row] > power / 4 ? trainer->powers[row] : power / 4;
    add_scaled(&policy->rows[row], gradient, rate / __builtin_sqrtf(usual + DAMPING));
    clear_row(gradient);
    trainer->is_touched[row] = false;
  }
  trainer->touched_count = trainer->in_batch = 0;
}

// Goes back through the game. `returns` starts as what each seat got in the end.
static void learn_from_game(struct Trainer *trainer, struct Policy *policy, float *returns) {
  const struct Aims *aims = &policy->aims;
  // With an `estimate`, what lies beyond the next few moves is discounted: much at first, and later little.
  float left = 1 - trainer->share_done;
  float haste = policy->sights->has_estimate * (LAST_HASTE + FIRST_HASTE * left * left);
  for (const struct Decision *decision = trainer->latest; decision; decision = decision->earlier) {
    Row hidden_slopes;
    clear_row(&hidden_slopes);
    float unit = 1 / (__builtin_sqrtf(trainer->advantage_power) + 0.01f), advantage = 0;
    float so_far = worth_of_lead(aims, decision->leads[decision->seat], false);
    returns[decision->seat] -= COST_OF_MOVE;
    for (uint32_t seat = 0; seat < game.players; seat++) {
      float value = value_for(policy, decision, seat) + worth_of_lead(aims, decision->leads[seat], false);
      float error = returns[seat] - value, weight = seat == decision->seat ? 1 : 0.2f / game.players;
      uint32_t row = FIRST_VALUE_ROW + (seat + game.players - decision->seat) % game.players;
      pass_back(trainer, policy, decision, row, weight * error * unit, &hidden_slopes);
      if (seat != decision->seat)
        continue;
      for (const struct Input *held = decision->holdings; held < decision->holdings_end; held++)
        pass_back(trainer, policy, decision, held->row, held->size * error * unit, &hidden_slopes);
      // A seat's moves are judged by its own later values, since no other seat's take in what it knows.
      advantage = error, returns[seat] = value + LAMBDA * error;
      returns[seat] -= haste * (returns[seat] - so_far);
    }
    blend(&trainer->advantage_power, advantage * advantage, ++trainer->advantages_seen, 10000);
    learn_moves(trainer, policy, decision, advantage * unit, &hidden_slopes);
    learn_inputs(trainer, decision, &hidden_slopes);
    trainer->in_batch++;
  }
  // Small batches learn quickly at first, and large ones settle.
  if (trainer->in_batch >= 32 + trainer->updates / 10)
    update_weights(trainer, policy);
}

// Players are rivals unless they only ever win together. Scores that always add up to 0 are stakes.
static void note_result(struct Trainer *trainer) {
  const Word *result = AT(Word, game.result), everyone = (1ll << game.players) - 1;
  Word total = 0;
  for (int seat = 1; seat <= game.players; seat++)
    total += result[seat], trainer->have_scores_differed |= result[seat] != result[1];
  trainer->has_had_surplus |= total != 0;
  trainer->have_wins_differed |= result[0] && result[0] != everyone;
  trainer->have_all_won |= result[0] == everyone;
}

// A win counts 1, and a usual lead in the score counts less. Stakes count alone.
static void revise_aims(struct Trainer *trainer, struct Policy *policy, const float *wins,
                        const float *leads) {
  struct Aims *aims = &policy->aims;
  uint32_t seat = policy->games % game.players, games = ++policy->games;
  policy->moves += trainer->moves_made;
  blend(&aims->usual_lead, aims->has_rivals ? 0 : leads[seat], games, 1000);
  blend(&trainer->win_mean, wins[seat], games, 1000);
  float lead = leads[seat] - aims->usual_lead;
  blend(&trainer->lead_power, lead * lead, games, 1000);
  blend(&trainer->lead_with_win, lead * (wins[seat] - trainer->win_mean), games, 1000);
  bool is_estimate = policy->sights->has_estimate && aims->reads_progress;
  bool are_stakes = !is_estimate && trainer->have_scores_differed && !trainer->has_had_surplus;
  float spread = trainer->lead_power > 1 ? __builtin_sqrtf(trainer->lead_power) : 1;
  float sign = !is_estimate && trainer->lead_with_win < 0 ? -1 : 1;
  aims->win_weight = !are_stakes;
  aims->lead_weight = sign * (are_stakes ? 1 : WEIGHT_OF_LEAD) / spread;
}

// A score so far may say little: it might only name whoever won the latest round.
static void revise_trust(struct Trainer *trainer, struct Policy *policy, const float *leads) {
  float power = 0, with_final = 0;
  for (const struct Decision *decision = trainer->latest; decision; decision = decision->earlier) {
    float early = decision->leads[decision->seat];
    power += early * early, with_final += early * leads[decision->seat];
  }
  blend(&trainer->early_power, power, policy->games, 1000);
  blend(&trainer->early_with_final, with_final, policy->games, 1000);
  float kept = trainer->early_with_final / (trainer->early_power + 1e-9f);
  bool is_trusted = kept > 1 || policy->sights->has_estimate || !policy->aims.has_rivals;
  policy->aims.trust = is_trusted ? 1 : kept > 0 ? kept * kept : 0;
}

static void read_leads(struct Trainer *trainer, const struct Policy *policy, float *leads) {
  trainer->is_reading = true;
  progress_leads(policy, leads);
  trainer->is_reading = false;
}

// A game that is cut off has no winners.
static void end_training_game(struct Trainer *trainer, struct Policy *policy) {
  struct Aims *aims = &policy->aims;
  float returns[MOST_SEATS], leads[MOST_SEATS];
  trainer->is_playing = false;
  for (int seat = 0; seat < game.players; seat++)
    returns[seat] = 0;
  if (!REGISTER(ASKED))
    note_result(trainer);
  aims->has_rivals = game.players > 1 && (trainer->have_wins_differed || !trainer->have_all_won);
  if (!REGISTER(ASKED))
    win_leads(policy, returns);
  read_leads(trainer, policy, leads);
  bool was_warming_up = is_warming_up(trainer, policy);
  revise_aims(trainer, policy, returns, leads);
  revise_trust(trainer, policy, leads);
  for (int seat = 0; seat < game.players; seat++)
    returns[seat] = aims->win_weight * returns[seat] + worth_of_lead(aims, leads[seat], true);
  if (was_warming_up)
    policy->input_scale = 1 / __builtin_sqrtf(trainer->input_power + 1), trainer->advantage_power = 0.25f;
  else
    learn_from_game(trainer, policy, returns);
  // Where no rival has anything to guess, a policy does better to trust its favourite moves.
  policy->sharpness = policy->sights->has_secrets && aims->has_rivals ? 1 : SHARPNESS;
}

// In some games, some seats play at random, so that the policy cannot count on others to play as it does. Two
// rivals have nothing to agree on, and strangers would only spoil their bluffing.
static void start_training_game(struct Trainer *trainer, struct Policy *policy) {
  uint64_t text[SEED_BYTES / 8];
  uint8_t *digits = (uint8_t *)text;
  digits[0] = 15;
  for (int at = 1; at <= 15; at++)
    digits[at] = "0123456789abcdef"[luck_below(&trainer->seed, 16)];
  bool is_bluffing = game.players == 2 && policy->aims.has_rivals && policy->sights->has_secrets;
  bool has_strangers = !is_bluffing && next_luck(&trainer->seed) * 0x1p-32f < SHARE_WITH_STRANGERS;
  uint32_t learner = luck_below(&trainer->seed, game.players);
  trainer->strangers = 0;
  for (uint32_t seat = 0; has_strangers && seat < game.players; seat++)
    trainer->strangers |= (uint64_t)(seat != learner && luck_below(&trainer->seed, 4)) << seat;
  trainer->latest = 0, trainer->moves_made = 0;
  start_game(digits);
  trainer->is_playing = true;
}

static inline char *end_of_tape(const struct Trainer *trainer, const struct Policy *policy) {
  return trainer->latest ? (char *)(((uintptr_t)trainer->latest->end + 15) & ~15) : policy->desk->tape;
}

// Any action is as likely as another, however many moves it has.
static uint32_t move_to_explore(struct Trainer *trainer) {
  uint32_t chosen = 0;
  for (uint32_t first = 0, end = 0, actions = 0; first < legal_count(); first = end) {
    while (end < legal_count() && *move_at(end) == *move_at(first))
      end++;
    if (!luck_below(&trainer->seed, ++actions))
      chosen = first + luck_below(&trainer->seed, end - first);
  }
  return chosen;
}

static uint32_t choose_in_training(struct Trainer *trainer, struct Policy *policy) {
  uint32_t seat = REGISTER(ASKED) - 1;
  if (legal_count() == 1 || trainer->strangers >> seat & 1)
    return luck_below(&trainer->seed, legal_count());
  struct Decision *decision = (struct Decision *)end_of_tape(trainer, policy);
  see_position(policy, decision, true);
  if (is_warming_up(trainer, policy)) {
    float power = 0;
    for (const struct Input *input = decision->inputs; input < decision->inputs_end; input++)
      power += input->size * input->size;
    blend(&trainer->input_power, power, ++trainer->inputs_seen, 1e6f);
  }
  fill_hidden(policy, decision);
  see_holdings(decision);
  see_moves(decision);
  weigh_moves(policy, decision, 1);
  read_leads(trainer, policy, decision->leads = (float *)decision->end);
  decision->end += sizeof(float) * game.players;
  decision->earlier = trainer->latest, trainer->latest = decision;
  if (next_luck(&trainer->seed) * 0x1p-32f < FIRST_EXPLORING * (1 - trainer->share_done))
    return decision->chosen = move_to_explore(trainer);
  return decision->chosen = draw_move(decision->chances, decision->moves, next_luck(&trainer->seed));
}

// Takes a trainer, whether the call before was declined, how much work to do, and the millionths of the whole
// that are done. A game in which a call was declined is dropped.
void EXPORT(train)(void) {
  struct Trainer *trainer = AT(struct Trainer, ARGUMENT(0));
  struct Policy *policy = AT(struct Policy, trainer->policy);
  trainer->is_playing &= !ARGUMENT(1);
  trainer->share_done = ARGUMENT(3) / 1e6f;
  if (!policy->row_count) {
    policy->row_count = FIRST_FEATURE_ROW, policy->sharpness = 1;
    policy->aims =
        (struct Aims){.has_rivals = game.players > 1, .reads_progress = policy->sights->has_progress};
  }
  // Many a `score` makes sense only at the end.
  policy->aims.reads_progress &= !trainer->is_reading;
  trainer->is_reading = false;
  for (policy->desk->work = 0; policy->desk->work < ARGUMENT(2);) {
    bool is_full = end_of_tape(trainer, policy) > policy->desk->tape + DESK_BYTES / 2;
    if (!trainer->is_playing)
      start_training_game(trainer, policy);
    else if (!REGISTER(ASKED) || trainer->moves_made++ >= LONGEST_TRAINING_GAME || is_full)
      end_training_game(trainer, policy);
    else
      make_move(move_at(choose_in_training(trainer, policy)));
    policy->desk->work += work_of_move() / 8;
  }
}
