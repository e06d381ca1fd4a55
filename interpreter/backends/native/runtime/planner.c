// Monte Carlo tree search for games that have an `estimate`, and in which all players know the same.
//
// A playout is cut off as soon as it leaves the tree, and the estimate judges it. Such judgements have so
// little noise that a decision can be worth its best move, rather than the mean of all that were tried.
// Positions that look alike share a node, whichever moves led to them.
#include "search.h"

enum { PLANNER_DEEPEST = 40, PLAYOUTS_FOR_PAR = 8, PLANS_BETWEEN_CHECKS = 64 };
// These two are in steps of the estimate. Each move costs its player a little, so sooner is better.
static const float PLANNER_EXPLORATION = 0.7f, PLANNER_IMPATIENCE = 0.01f;
// What a win is worth beyond a good position, in swings of the estimate.
static const float STAKE = 2, SHARE_OF_BUDGET_FOR_PAR = 0.05f, ROUNDING = 1e-4f;

// Where a move has led, and how often.
struct Outcome {
  struct PlanNode *node;
  struct Outcome *next;
  uint32_t count;
};
struct Edge {
  struct Outcome *outcomes;
  uint32_t visits;
  float worth; // to the player who makes the move
};
struct PlanNode {
  struct Hashed hashed;
  struct Edge *edges; // by move, once it has been expanded
  uint32_t count, tried, visits, stamp;
  int8_t seat; // -1 once the game is over
  // Whether the thinking player can reach it and come back before a rival moves.
  bool is_undoable;
  float estimate; // as it stands, for the thinking player
  float values[]; // with best play: each seat's, and then the chance that the thinking player wins
};

struct Planner {
  struct PlanNode *root, *failure, *nodes[PLANNER_DEEPEST + 1];
  struct Edge *edges[PLANNER_DEEPEST + 1], *trying;
  uint32_t depth, stamp; // the path has `depth` edges
  uint64_t luck, moves_at_root;
  // A lone player's result may be settled already. Counting it again at the end of the game would make the
  // bot rush there, or shy away, so only the difference from the likely result counts.
  float par, games_for_par, wins_for_par;
  float greatest_lead;
};
#define planner (*(struct Planner *)search->own)

static inline Word size_of_plan_node(void) { return sizeof(struct PlanNode) + 4 * (game.players + 1); }

static uint64_t key_of_listed_moves(void) {
  uint64_t hash = 0;
  for (uint32_t at = 0; at < legal_count(); at++)
    hash = mixed(hash, key_of_move(move_at(at)));
  return hash;
}

static float chance_by_standing(float lead, int sides) {
  float against_one = squashed(lead / search->swing),
        rivals = search->has_rivals && sides > 2 ? sides - 1 : 1;
  return against_one / (against_one + rivals * (1 - against_one));
}

// In the estimate's own units.
static void read_outlook(float *values) {
  struct Sides sides;
  if (REGISTER(ASKED) || game.players == 1) {
    read_sides(&sides);
    read_standing(values, &sides);
  }
  if (REGISTER(ASKED)) {
    values[game.players] = chance_by_standing(values[search->seat], sides.count);
    return;
  }
  uint64_t winners = winners_now();
  // A win beats any lead that is in sight, even one that the estimate overlooks, and so with a loss.
  float stake = STAKE * search->swing, win = planner.greatest_lead + stake;
  for (int seat = 0; seat < game.players; seat++)
    values[seat] = game.players == 1                ? values[0] + stake * (winners - planner.par)
                   : search->has_rivals && !winners ? 0
                   : winners >> seat & 1            ? win
                                                    : -win;
  values[game.players] = winners >> search->seat & 1;
}

static struct PlanNode *node_for_position(void) {
  float values[MOST_SEATS + 1];
  read_outlook(values);
  uint64_t hash = REGISTER(ASKED) ? sight_of_position(true) : 0;
  for (int part = 0; part <= game.players; part++)
    hash = mixed(hash + 1, ((uint32_t *)values)[part]);
  struct PlanNode *node = (struct PlanNode *)find_hashed(hash);
  if (!node) {
    node = add_hashed(hash, size_of_plan_node());
    node->seat = REGISTER(ASKED) - 1, node->estimate = values[search->seat];
    for (int part = 0; part <= game.players; part++)
      node->values[part] = values[part];
  }
  return node;
}

static void planner_begin(void) {
  search->own = search_take(sizeof planner);
  planner.par = 0.5f, planner.luck = next_luck(&search->seed), planner.moves_at_root = key_of_listed_moves();
}

// A failing rule is as good as no change, so both nodes have the values at the start.
static void make_root(void) {
  for (int which = 0; which < 2; which++) {
    struct PlanNode *node = *(which ? &planner.root : &planner.failure) = search_take(size_of_plan_node());
    node->seat = which ? search->seat : -1, node->estimate = search->standing_at_start[search->seat];
    node->values[game.players] = chance_by_standing(node->estimate, game.players);
    for (int seat = 0; seat < game.players; seat++) {
      float lead = __builtin_fabsf(node->values[seat] = search->standing_at_start[seat]);
      planner.greatest_lead = lead > planner.greatest_lead ? lead : planner.greatest_lead;
    }
  }
  // Unless this is declined, the root is then a node that play can lead back to.
  load_sample(0);
  planner.root = node_for_position();
}

static float mean_of_outcomes(const struct Edge *edge, int part) {
  double total = 0, count = 0;
  for (const struct Outcome *each = edge->outcomes; each; each = each->next, search->work += 12)
    total += (double)each->count * each->node->values[part], count += each->count;
  return total / count;
}

static struct Edge *best_edge(const struct PlanNode *node) {
  struct Edge *best = node->edges;
  for (struct Edge *edge = best; edge < node->edges + node->count; edge++)
    best = edge->worth > best->worth ? edge : best;
  return best;
}

static void update_edge(struct Edge *edge, int seat) {
  if (edge->outcomes)
    edge->worth = mean_of_outcomes(edge, seat) - PLANNER_IMPATIENCE * search->step;
}

static void update_plan_node(struct PlanNode *node) {
  const struct Edge *best = best_edge(node);
  for (int part = 0; node->tried == node->count && best->outcomes && part <= game.players; part++)
    node->values[part] = part == node->seat ? best->worth : mean_of_outcomes(best, part);
}

static void add_outcome(struct Edge *edge, struct PlanNode *node) {
  struct Outcome *found = edge->outcomes;
  while (found && found->node != node)
    found = found->next;
  if (!found) {
    found = search_take(sizeof *found);
    found->node = node, found->next = edge->outcomes, edge->outcomes = found;
  }
  found->count++;
}

static int place_on_path(const struct PlanNode *node, uint32_t length) {
  for (uint32_t at = 0; at < length; at++)
    if (planner.nodes[at] == node)
      return at;
  return -1;
}

// Whether one player's moves have led back to a node on the path.
static bool comes_full_circle(struct PlanNode *outcome) {
  int first = place_on_path(outcome, planner.depth + 1);
  for (uint32_t at = first; first >= 0 && at <= planner.depth; at++)
    if (planner.nodes[at]->seat != outcome->seat)
      return false;
  for (uint32_t at = first; first >= 0 && (!first || outcome->is_undoable) && at <= planner.depth; at++)
    planner.nodes[at]->is_undoable = true;
  return first >= 0;
}

// Makes a move at the last node of the path, and notes where it led.
static struct PlanNode *try_edge(struct Edge *edge, const Word *move) {
  struct PlanNode *node = planner.nodes[planner.depth];
  // The nth try of every move here has the same luck. Chance takes its rolls from the digits of the pool, so
  // adding the prime 2^89 - 1 for each try goes through all the ways that a few dice can fall.
  uint64_t *pool = AT(uint64_t, POOL), draws = REGISTER(DRAWS);
  for (int at = 0; at < 4; at++)
    pool[at] = mixed(mixed(planner.luck, node->hashed.hash), at) >> 2 | 1ull << 61;
  pool[0] -= edge->visits, pool[1] += (uint64_t)edge->visits << 25;
  uint64_t digits = pool[3];
  node->visits++, edge->visits++, planner.trying = edge;
  search_play(move);
  bool had_chance = pool[3] != digits || (uint64_t)REGISTER(DRAWS) != draws;
  struct PlanNode *outcome = node_for_position();
  if (had_chance || !comes_full_circle(outcome))
    add_outcome(edge, outcome);
  planner.trying = 0, search->work += 100;
  return outcome;
}

// Tries each move that has not been tried.
static void expand_plan_node(struct PlanNode *node) {
  if (!node->edges) {
    node->edges = search_take(legal_count() * sizeof *node->edges), node->count = legal_count();
    for (uint32_t at = 0; at < node->count; at++)
      node->edges[at].worth = -__builtin_inff();
  }
  take_snapshot(&search->leaf);
  while (node->tried < node->count && !search_is_over()) {
    restore_snapshot(&search->leaf);
    uint32_t index = node->tried++;
    try_edge(&node->edges[index], snapshot_move(&search->leaf, index));
    update_edge(&node->edges[index], node->seat);
  }
  update_plan_node(node);
}

static uint32_t planner_select(const struct PlanNode *node) {
  float highest = -__builtin_inff(), bonus = exploration(PLANNER_EXPLORATION * search->step, node->visits);
  uint32_t best = 0;
  for (uint32_t at = 0; at < node->count; at++) {
    float value = node->edges[at].worth + bonus / __builtin_sqrtf(node->edges[at].visits);
    if (value > highest)
      highest = value, best = at;
  }
  search->work += 8 * node->count;
  return best;
}

static bool planner_is_decided(void) {
  if (!search->may_stop_early || !search->playouts || search->playouts % PLANS_BETWEEN_CHECKS)
    return false;
  const struct Edge *best = best_edge(planner.root);
  for (const struct Edge *edge = planner.root->edges; edge < planner.root->edges + planner.root->count;
       edge++)
    if (edge != best && (float)best->visits - edge->visits <= playouts_left())
      return false;
  return true;
}

static void planner_learn(void) {
  search->playouts += planner.depth > 0;
  while (planner.depth) {
    struct PlanNode *node = planner.nodes[--planner.depth];
    update_edge(planner.edges[planner.depth], node->seat);
    update_plan_node(node);
  }
  search->is_done |= !search_can_grow() || planner_is_decided();
}

static bool plays_for_par(void) {
  if (planner.root || game.players > 1 || planner.games_for_par == PLAYOUTS_FOR_PAR ||
      (planner.games_for_par && search_used() > SHARE_OF_BUDGET_FOR_PAR))
    return false;
  planner.wins_for_par += 0.5f, planner.par = planner.wins_for_par / ++planner.games_for_par;
  load_sample(planner.games_for_par);
  play_at_random(next_luck(&search->seed));
  planner.wins_for_par += REGISTER(ASKED) ? 0 : winners_now() - 0.5f;
  planner.par = planner.wins_for_par / planner.games_for_par;
  return true;
}

// Follows the tree to a leaf, tries each move there, and updates the values on the way back.
static void planner_step(void) {
  if (plays_for_par())
    return;
  if (!planner.root)
    make_root();
  load_sample(search->steps);
  // Only rules that give a secret away can offer other moves in another sample.
  if (key_of_listed_moves() != planner.moves_at_root) {
    restore_snapshot(&search->start);
    REGISTER(LEGAL_COUNT) = -1;
    list_moves();
  }
  struct PlanNode *node = planner.nodes[0] = planner.root;
  while (node->count && node->tried == node->count && planner.depth < PLANNER_DEEPEST) {
    uint32_t index = planner_select(node);
    require(node->count == legal_count());
    node = try_edge(planner.edges[planner.depth] = &node->edges[index], move_at(index));
    planner.nodes[++planner.depth] = node;
    if (place_on_path(node, planner.depth) >= 0)
      break;
  }
  if (node->seat >= 0 && (!node->count || node->tried < node->count))
    expand_plan_node(node);
  planner_learn();
}

static void planner_recover(void) {
  if (planner.trying) {
    struct PlanNode *node = planner.nodes[planner.depth];
    add_outcome(planner.trying, planner.failure);
    update_edge(planner.trying, node->seat);
    update_plan_node(node);
  }
  search->playouts += planner.root && !planner.depth && planner.root->tried == planner.root->count;
  planner.trying = 0;
  if (planner.root && planner.root->count)
    planner_learn();
}

// The rest finds the moves that get nowhere. Such a move is worth as much as the position itself, so noise,
// or a loss that it puts off, could make a bot repeat it for ever.

static float estimate_after(const struct Edge *edge) {
  double total = 0, count = 0;
  for (const struct Outcome *each = edge->outcomes; each; each = each->next)
    total += (double)each->count * each->node->estimate, count += each->count;
  return count ? total / count : -__builtin_inff();
}

static bool can_be_undone(const struct Edge *edge) {
  return edge->outcomes && !edge->outcomes->next && edge->outcomes->node->is_undoable;
}

// Whether it gains at once, or best play after it gains more than `to_beat`.
static bool prepares_a_gain(const struct Edge *edge, float to_beat) {
  if (estimate_after(edge) > planner.root->estimate + ROUNDING)
    return true;
  for (planner.stamp++; can_be_undone(edge) && edge->outcomes->node->stamp != planner.stamp;) {
    edge->outcomes->node->stamp = planner.stamp;
    edge = best_edge(edge->outcomes->node);
    if (estimate_after(edge) > to_beat + ROUNDING)
      return true;
  }
  return false;
}

// Whether best play after it comes round again, and never ends the turn or moves the estimate.
static bool spins(const struct Edge *first) {
  // The outcomes of `first` have one stamp, and the nodes reached later have the next.
  uint32_t stamp = (planner.stamp += 2) - 1;
  bool comes_round = false;
  Word *pending = AT(Word, ARENA), count = 0;
  for (const struct Edge *edge = first;;) {
    for (const struct Outcome *each = edge ? edge->outcomes : 0; each; each = each->next) {
      comes_round |= each->node == planner.root || (edge != first && each->node->stamp == stamp);
      if (each->node->stamp < stamp)
        each->node->stamp = stamp + (edge != first), pending[count++] = (uintptr_t)each->node;
    }
    if (!count)
      return comes_round;
    const struct PlanNode *node = AT(struct PlanNode, pending[--count]);
    if (node->seat != search->seat || node->estimate != planner.root->estimate)
      return false;
    edge = node->count ? best_edge(node) : 0;
    comes_round |= edge == first;
  }
}

static void planner_rate(void) {
  const struct PlanNode *root = planner.root;
  if (!root)
    return;
  float lasting = root->estimate;
  for (const struct Edge *edge = root->edges; edge < root->edges + root->count; edge++)
    if (!can_be_undone(edge) && estimate_after(edge) > lasting)
      lasting = estimate_after(edge);
  for (uint32_t at = 0; at < root->count; at++) {
    const struct Edge *edge = &root->edges[at];
    struct Rating rating = {-1, edge->worth, 0, 0};
    if (edge->outcomes) {
      rating.tier = -(can_be_undone(edge) ? !prepares_a_gain(edge, lasting) : spins(edge));
      rating.chance = mean_of_outcomes(edge, game.players);
    }
    restore_snapshot(&search->start);
    *rating_of(key_of_move(snapshot_move(&search->start, at)), at) = rating;
  }
}
