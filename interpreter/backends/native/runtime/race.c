// Information-set Monte Carlo tree search, for games with secrets or chance.
//
// The moves on offer race. Each round tries every one of them on the same sample with the same luck, so that
// they differ by less noise, and the worse half drops out at intervals. Later decisions form a tree, in which
// a move is judged by how it did after the same public moves, and more and more by how it did when its player
// saw just the same.
//
// With a policy there is no tree. Its favourite moves race, it plays the game out, and its critic judges one
// that goes on too long.
#include "search.h"

enum { RACE_DEEPEST = 60, WIDEST_IN_A_RACE = 400, FINALISTS = 3, FEWEST_ROUNDS = 3, MOST_DELAY = 3 };
enum { ROUNDS_BETWEEN_CHECKS = 32, ROUNDS_TO_A_DEAD_HEAT = 256, FIRST_FADING = 256 };
enum { MOST_FAVOURITES = 6, POLICY_HORIZON = 120, ROUNDS_FROM_A_SAMPLE = 16 };
static const float RACE_EXPLORATION = 0.3f, VISITS_TO_TRUST_A_SIGHT = 4;
// A move that leaves its player to move again must beat the others by a standard error for each extra move,
// and by this much even when nothing is in doubt. Otherwise noise would favour a move that changes nothing.
static const float LEAST_IMPATIENCE = 0.002f;
// A move drops out early when it is this many standard errors behind, but not before the tree has had this
// share of the budget in which to learn how to follow it up.
static const float CLEAR_LEAD = 3.5f, TIME_TO_LEARN = 0.1f;
// A policy's move races if it is at least this likely, beside the favourite. To replace the move that the
// policy draws, it must be some standard errors ahead, and more if it is unlikely.
static const float LEAST_LIKELY = 0.002f, LEAST_DRAWN = 0.02f, LEAST_DOUBT = 2, MOST_DOUBT = 5;

struct Runner {
  uint32_t index; // among the moves on offer
  float doubt;    // with a policy: how many standard errors it must be ahead of the policy's own choice
  float latest;
  // Sums over its rounds. `gaps` are from the mean of the round.
  double rounds, rewards, squares, gaps, squared_gaps, wins, finished, delays;
};

struct Tally {
  float total;
  uint32_t visits;
};
// Either one move after some public moves, or each move of a decision that its player sees in one way.
struct RaceNode {
  struct Hashed hashed;
  struct Tally moves[];
};

struct Race {
  struct Runner **runners; // the best first, as of the latest sorting
  uint32_t running, next;  // `next` is within the round, and 0 before its sample is drawn
  uint32_t rounds, stage, stages, depth;
  uint64_t luck;
  bool has_sample;
  struct {
    struct Tally *broad, *exact;
    int seat;
  } path[RACE_DEEPEST];
};
#define race (*(struct Race *)search->own)
#define race_policy AT(const struct Policy, search->policy)

static uint32_t index_in_sample(const struct Runner *runner) {
  uint64_t key = search->offer[runner->index];
  const struct Snapshot *start = &search->start;
  if (runner->index < start->count && key_of_move(snapshot_move(start, runner->index)) == key)
    return runner->index;
  for (uint32_t at = 0; at < start->count; at++)
    if (key_of_move(snapshot_move(start, at)) == key)
      return at;
  // Only if the rules give a secret away can it be missing.
  return luck_below(&search->seed, start->count);
}

// Puts the runners in the order of their `latest`, highest first.
static void order_runners(uint32_t count) {
  REGISTER(ARENA_TOP) = ARENA, REGISTER(FUEL) = INT64_MAX;
  Word *keys = allocate(count), *before = allocate(count);
  for (uint32_t at = 0; at < count; at++) {
    before[at] = (uintptr_t)race.runners[at];
    keys[at] = (Word)(-race.runners[at]->latest * (1 << 30)) * (1 << 24) + at;
  }
  sort_numbers(keys, count);
  for (uint32_t at = 0; at < count; at++)
    race.runners[at] = AT(struct Runner, before[keys[at] & 0xffffff]);
  search->work += 100 * count;
}

static void enter_favourites(void) {
  // These are the network's own chances, since `policy_chances` leaves out the runners-up.
  struct Decision *decision = (struct Decision *)race_policy->desk->tape;
  restore_snapshot(&search->start);
  race_policy->desk->work = 0;
  see_position((struct Policy *)race_policy, decision, false);
  fill_hidden(race_policy, decision);
  see_moves(decision);
  weigh_moves(race_policy, decision, race_policy->sharpness);
  const float *chances = decision->chances;
  search->work += policy_work(race_policy);
  for (uint32_t at = 0; at < search->offered; at++)
    race.runners[at]->latest = chances[index_in_sample(race.runners[at])];
  order_runners(search->offered);
  race.running = search->offered < FINALISTS ? search->offered : FINALISTS;
  while (race.running < search->offered && race.running < MOST_FAVOURITES &&
         race.runners[race.running]->latest >= LEAST_LIKELY * race.runners[0]->latest)
    race.running++;
  // Drawing its choice keeps the policy's bluffs.
  uint32_t drawn = 0;
  float total = 0, most = race.runners[0]->latest;
  for (uint32_t at = 0; at < race.running; at++) {
    float chance = race.runners[at]->latest, weight = chance < LEAST_DRAWN * most ? 0 : chance;
    drawn = next_luck(&search->seed) * 0x1p-32f * (total += weight) < weight ? at : drawn;
    race.runners[at]->doubt = MOST_DOUBT - exploration(MOST_DOUBT - LEAST_DOUBT, chance / most);
  }
  race.runners[drawn]->doubt = 0;
}

static void race_begin(void) {
  uint32_t count = search->offered;
  search->own = search_take(sizeof race);
  struct Runner *everyone = search_take(count * sizeof *everyone);
  race.runners = search_take(count * sizeof *race.runners);
  // The order of the real moves can hang on which of two copies of a card is where, so it must not matter.
  for (uint32_t at = 0; at < count; at++) {
    race.runners[at] = everyone + at, everyone[at].index = at;
    everyone[at].latest = (mixed(search->seed, search->offer[at]) >> 40) * 0x1p-24f;
  }
  order_runners(count);
  // With too many moves for the budget, only some enter.
  Word playouts = (search->most_work - search->work) / search->price_of_playout,
       entrants = (playouts < search->most_playouts ? playouts : search->most_playouts) / FEWEST_ROUNDS;
  entrants = entrants < 2 ? 2 : entrants;
  race.running = count < entrants ? count : entrants;
  if (search->policy)
    enter_favourites();
  race.stage = race.stages = 1;
  for (uint32_t heats = (race.running - 1) / FINALISTS; heats; heats /= 2)
    race.stages++;
}

static inline double variance(double sum, double squares, double count) {
  double spread = count ? squares / count - sum * sum / (count * count) : 0;
  return spread > 1e-12 ? spread : 0;
}

// Of the difference between two runners' means. It errs on the high side.
static double error_between(const struct Runner *one, const struct Runner *other) {
  return __builtin_sqrt(2 *
                        (variance(one->gaps, one->squared_gaps, one->rounds) +
                         variance(other->gaps, other->squared_gaps, other->rounds)) /
                        one->rounds);
}

// Rounds on the same sample are much alike, unless it is dealt afresh for each.
static double independent(double rounds) {
  Word samples = length(search->samples), most = samples * ROUNDS_FROM_A_SAMPLE;
  return search->policy && samples > 1 && !length(search->loose) && rounds > most ? most : rounds;
}

static void sort_runners(void) {
  double noise = 0;
  for (uint32_t at = 0; at < race.running; at++) {
    const struct Runner *runner = race.runners[at];
    double spread = search->policy ? variance(runner->gaps, runner->squared_gaps, runner->rounds)
                                   : variance(runner->rewards, runner->squares, runner->rounds);
    noise = spread > noise ? spread : noise;
  }
  for (uint32_t at = 0; at < race.running; at++) {
    struct Runner *runner = race.runners[at];
    double rounds = runner->rounds, error = rounds ? __builtin_sqrt(noise / independent(rounds)) : 0;
    if (!rounds)
      runner->latest = -2 - runner->doubt;
    else if (search->policy)
      runner->latest = runner->rewards / rounds - runner->doubt * (LEAST_IMPATIENCE + error);
    else
      runner->latest = (runner->rewards - (LEAST_IMPATIENCE + error) * runner->delays) / rounds;
  }
  order_runners(race.running);
}

static void drop_hopeless(void) {
  sort_runners();
  const struct Runner *leader = race.runners[0];
  while (race.running > 1) {
    const struct Runner *last = race.runners[race.running - 1];
    double error = error_between(leader, last), gap = (leader->rewards - last->rewards) / leader->rounds;
    // One more round's worth allows for a rare outcome that has not come up yet.
    if (gap <= CLEAR_LEAD * (error + 1 / leader->rounds) && (error || race.rounds < ROUNDS_TO_A_DEAD_HEAT))
      break;
    race.running--;
  }
}

static void end_round(void) {
  double mean = 0;
  for (uint32_t at = 0; at < race.running; at++)
    mean += (double)race.runners[at]->latest / race.running;
  race.next = 0, race.has_sample = false, race.rounds++;
  // The tree plays better as it grows, so early rounds count for less.
  bool fades = !search->policy && race.rounds >= FIRST_FADING && !(race.rounds & (race.rounds - 1));
  for (uint32_t at = 0; at < race.running; at++) {
    struct Runner *runner = race.runners[at];
    double gap = runner->latest - mean;
    runner->gaps += gap, runner->squared_gaps += gap * gap;
    for (double *sum = &runner->rounds; fades && sum <= &runner->delays; sum++)
      *sum *= 0.6;
  }
  if (search->may_stop_early && race.rounds % ROUNDS_BETWEEN_CHECKS == 0 && search_used() > TIME_TO_LEARN)
    drop_hopeless();
  for (; race.stage < race.stages && search_used() * race.stages >= race.stage; race.stage++) {
    sort_runners();
    uint32_t half = (race.running + 1) / 2;
    race.running = race.running <= FINALISTS ? race.running : half > FINALISTS ? half : FINALISTS;
  }
  search->is_done |= search->may_stop_early && race.running == 1;
}

// Gives the move to make at a later decision, and says whether it is new to the tree.
static bool select_in_tree(uint64_t history, bool *may_add, uint32_t *index) {
  uint32_t count = legal_count(), untried = 0;
  history = mixed(history + 1, REGISTER(SITE) << 8 | REGISTER(ASKED));
  Word top = REGISTER(ARENA_TOP), *broad = allocate(count);
  float broad_visits = 0, exact_visits = 0, highest = -1;
  for (uint32_t at = 0; at < count; at++) {
    struct RaceNode *node = (struct RaceNode *)find_hashed(mixed(history, key_of_move(move_at(at))));
    if (node && node->moves->visits)
      broad[at] = (uintptr_t)node->moves, broad_visits += node->moves->visits;
    else if (!luck_below(&search->seed, ++untried))
      *index = at;
  }
  race.path[race.depth].seat = REGISTER(ASKED) - 1;
  race.path[race.depth].broad = race.path[race.depth].exact = 0;
  if (untried) {
    uint64_t hash = mixed(history, key_of_move(move_at(*index)));
    if (search_can_grow())
      race.path[race.depth].broad =
          ((struct RaceNode *)add_hashed(hash, sizeof(struct RaceNode) + sizeof(struct Tally)))->moves;
  } else {
    uint64_t hash = mixed(history + 2, sight_of_position(false));
    struct RaceNode *exact = (struct RaceNode *)find_hashed(hash);
    if (!exact && *may_add && search_can_grow())
      exact = add_hashed(hash, sizeof *exact + count * sizeof(struct Tally)), *may_add = false;
    for (uint32_t at = 0; exact && at < count; at++)
      exact_visits += exact->moves[at].visits;
    float broad_bonus = exploration(RACE_EXPLORATION, broad_visits),
          exact_bonus = exploration(RACE_EXPLORATION, exact_visits);
    for (uint32_t at = 0; at < count; at++) {
      struct Tally all = *AT(struct Tally, broad[at]), own = exact ? exact->moves[at] : (struct Tally){0, 0};
      float value = (own.total + VISITS_TO_TRUST_A_SIGHT * all.total / all.visits) /
                        (own.visits + VISITS_TO_TRUST_A_SIGHT) +
                    (exact_visits ? exact_bonus / __builtin_sqrtf(own.visits + 1)
                                  : broad_bonus / __builtin_sqrtf(all.visits));
      if (value > highest)
        highest = value, *index = at;
    }
    race.path[race.depth].broad = AT(struct Tally, broad[*index]);
    race.path[race.depth].exact = exact ? &exact->moves[*index] : 0;
  }
  race.depth++, REGISTER(ARENA_TOP) = top, search->work += 12 * count;
  return untried;
}

// Follows the tree from a runner's move, and then plays on at random.
static void run_through_tree(struct Runner *runner, const Word *move, float *rewards) {
  uint64_t history = 0;
  bool is_same_turn = true, may_add = true;
  for (bool is_new = false;;) {
    bool is_untold = items(search->is_untold)[*move] || items(search->are_at_once)[REGISTER(SITE)];
    history = mixed(history + 1, is_untold ? 0 : key_of_move(move));
    search_play(move);
    is_same_turn &= REGISTER(ASKED) - 1 == search->seat && race.depth < MOST_DELAY;
    runner->delays += is_same_turn;
    if (is_new || !REGISTER(ASKED) || race.depth == RACE_DEEPEST || legal_count() > WIDEST_IN_A_RACE ||
        search_is_over())
      break;
    // A runner's first playouts are all random, so that a small budget is not spent on trees.
    if (runner->rounds < FEWEST_ROUNDS)
      break;
    uint32_t index = 0;
    is_new = select_in_tree(history, &may_add, &index);
    move = move_at(index);
  }
  play_at_random(race.luck);
  judge_position(rewards);
}

static void run_by_policy(const Word *move, float *rewards) {
  uint64_t luck = race.luck;
  search_play(move);
  for (int made = 0; REGISTER(ASKED) && made < POLICY_HORIZON && !search_is_over(); made++) {
    uint32_t seed = next_luck(&luck), index = legal_count() > 1 ? choose_by_policy(race_policy, seed) : 0;
    search->work += legal_count() > 1 ? policy_work(race_policy) : 0;
    search_play(move_at(index));
  }
  policy_values(race_policy, rewards);
  search->work += policy_work(race_policy);
  for (int seat = 0; seat < game.players; seat++)
    rewards[seat] = 0.5f + 0.5f * rewards[seat];
}

static void finish_run(const float *rewards, bool is_finished) {
  struct Runner *runner = race.runners[race.next];
  float reward = runner->latest = rewards[search->seat];
  runner->rounds++, runner->rewards += reward, runner->squares += reward * reward;
  runner->finished += is_finished;
  runner->wins += is_finished ? winners_now() >> search->seat & 1 : reward < 0 ? 0 : reward > 1 ? 1 : reward;
  for (uint32_t at = 0; at < race.depth; at++)
    for (int which = 0; which < 2; which++) {
      struct Tally *tally = which ? race.path[at].exact : race.path[at].broad;
      if (tally)
        tally->visits++, tally->total += rewards[race.path[at].seat];
    }
  search->playouts++, search->work += 60, race.depth = 0;
  if (++race.next == race.running)
    end_round();
}

static void race_step(void) {
  if (!race.has_sample) {
    race.luck = (uint64_t)next_luck(&search->seed) << 32;
    load_sample(race.rounds);
    take_snapshot(&search->start);
    race.has_sample = true;
  }
  float rewards[MOST_SEATS];
  struct Runner *runner = race.runners[race.next];
  restore_snapshot(&search->start);
  const Word *move = snapshot_move(&search->start, index_in_sample(runner));
  search->policy ? run_by_policy(move, rewards) : run_through_tree(runner, move, rewards);
  finish_run(rewards, !REGISTER(ASKED));
}

static void race_recover(void) {
  float rewards[MOST_SEATS];
  judge_failure(rewards);
  finish_run(rewards, false);
}

static void race_rate(void) {
  sort_runners();
  for (uint32_t at = 0; at < search->offered; at++) {
    const struct Runner *runner = race.runners[at];
    AT(struct Rating, search->ratings)
    [runner->index] = (struct Rating){0, -(double)at, runner->rounds ? runner->wins / runner->rounds : 0,
                                      2 * runner->finished > runner->rounds ? runner->finished : 0};
  }
}
