// Monte Carlo tree search that also proves wins and losses, for games with no chance and no secrets.
#include "search.h"

enum { SOLVER_DEEPEST = 1000, MOVE_MARKS = 1 << 14, PLAYOUTS_BETWEEN_CHECKS = 64 };
// A node with no more moves than this tries each at once, to see whether it ends the game.
enum { MOST_MOVES_TO_CHECK = 64 };
// A node grows children after one visit, and one more for each so many playouts, which saves memory.
enum { PLAYOUTS_FOR_A_DELAY = 1 << 13, LONGEST_DELAY = 8 };
static const float SOLVER_EXPLORATION = 0.3f;
// A move is first judged by all the playouts in which its player made it at any later time (known as RAVE).
// After this many playouts of its own, the two judgements weigh the same.
static const float VISITS_TO_STAND_ALONE = 20;
// The final choice is by mean reward, less `CAUTION` over the root of the visits, and less a little for a
// move that keeps the turn, so that one which changes nothing is left out.
static const float CAUTION = 0.5f, SOLVER_IMPATIENCE = 0.01f;

struct Ending {
  bool is_finished;
  uint64_t winners, sole_winners; // the latter only if they are just one side
  float rewards[];
};

// A move, with rewards for the player who makes it.
struct SolverNode {
  struct SolverNode *children;
  const struct Ending *proof; // with best play
  uint32_t count, index, visits, later;
  float mean, later_mean;
  uint16_t mark, moves_left;
  bool keeps_turn;
};

struct Solver {
  struct SolverNode root, *trying; // the node whose move is being made
  double *wins;                    // for each of the root's children
  struct Ending *failure;
  uint32_t depth, stamp, checked;
  uint32_t *marks; // for each seat and move, the stamp of the latest playout in which it was made
  struct {
    struct SolverNode *node;
    int seat;
  } path[SOLVER_DEEPEST];
};
#define solver (*(struct Solver *)search->own)

static inline uint32_t *mark_for(int seat, uint64_t key) {
  return &solver.marks[((uint16_t)key + seat * 5003u) % MOVE_MARKS];
}
static inline bool is_loss_for(const struct Ending *proof, int seat) {
  return proof && proof->winners && !(proof->winners >> seat & 1);
}
static inline struct Ending *new_ending(void) {
  return search_take(sizeof(struct Ending) + sizeof(float) * game.players);
}

static void solver_advance(struct SolverNode *node, const Word *move) {
  Word mover = REGISTER(ASKED);
  solver.trying = node;
  search_play(move);
  node->keeps_turn = REGISTER(ASKED) == mover;
  if (!REGISTER(ASKED)) {
    struct Ending *ending = new_ending();
    struct Sides sides;
    judge_position(ending->rewards);
    read_sides(&sides);
    uint64_t winners = ending->winners = winners_now();
    ending->sole_winners = winners && sides.of[__builtin_ctzll(winners)] == winners ? winners : 0;
    ending->is_finished = true, node->proof = ending;
  }
  solver.trying = 0;
}

static void solver_prove(struct SolverNode *node, int seat) {
  const struct SolverNode *best = 0;
  uint32_t proved = 0;
  for (const struct SolverNode *child = node->children; child < node->children + node->count; child++)
    if (child->proof) {
      float gain = best ? child->proof->rewards[seat] - best->proof->rewards[seat] : 1;
      best = gain > 0 || (!gain && child->moves_left < best->moves_left) ? child : best;
      proved++;
    }
  if (!best)
    return;
  // A lone player who can win may yet find a win with a higher score.
  bool is_unbeatable =
      best->proof->sole_winners >> seat & 1 &&
      (__builtin_popcountll(best->proof->winners) < game.players || best->proof->rewards[seat] == 1);
  if (is_unbeatable || proved == node->count)
    node->proof = best->proof, node->moves_left = best->moves_left + 1;
}

static void solver_add_children(struct SolverNode *node) {
  struct SolverNode *children = search_take(legal_count() * sizeof *children);
  for (uint32_t at = 0; at < legal_count(); at++) {
    uint32_t to = luck_below(&search->seed, at + 1);
    children[at] = children[to];
    children[to] =
        (struct SolverNode){.index = at, .later = 1, .later_mean = 0.5f, .mark = key_of_move(move_at(at))};
  }
  node->children = children, node->count = legal_count();
}

static void solver_begin(void) {
  search->own = search_take(sizeof solver);
  solver.marks = search_take(MOVE_MARKS * sizeof *solver.marks);
  solver.wins = search_take(legal_count() * sizeof *solver.wins);
  judge_failure((solver.failure = new_ending())->rewards);
  solver_add_children(&solver.root);
}

static struct SolverNode *solver_select(const struct SolverNode *node, int seat) {
  struct SolverNode *best = node->children;
  bool is_root = node == &solver.root;
  float highest = -1, bonus = exploration(SOLVER_EXPLORATION, is_root ? search->playouts : node->visits);
  for (struct SolverNode *child = best; child < node->children + node->count; child++) {
    float visits = child->visits,
          value = child->proof ? (is_root ? -1 : child->proof->rewards[seat])
                               : (VISITS_TO_STAND_ALONE * child->later_mean + visits * child->mean) /
                                         (VISITS_TO_STAND_ALONE + visits) +
                                     bonus / __builtin_sqrtf(visits + 1);
    if (value > highest)
      highest = value, best = child;
  }
  return best;
}

static bool solver_is_decided(void) {
  const struct SolverNode *children = solver.root.children;
  if (solver.root.proof && search->may_stop_early)
    return true;
  if (!solver.root.proof && (!search->may_stop_early || search->playouts % PLAYOUTS_BETWEEN_CHECKS))
    return false;
  uint32_t unproved = 0, hopes = 0, most = 0, second = 0;
  for (const struct SolverNode *child = children; child < children + solver.root.count; child++) {
    unproved += !child->proof;
    if (is_loss_for(child->proof, search->seat))
      continue;
    hopes++;
    second = child->visits > most ? most : child->visits > second ? child->visits : second;
    most = child->visits > most ? child->visits : most;
  }
  return !unproved || (search->may_stop_early && (hopes < 2 || most - second > playouts_left()));
}

static void solver_learn(const float *rewards, bool is_finished, uint64_t winners) {
  solver.wins[solver.path[0].node - solver.root.children] +=
      is_finished ? winners >> search->seat & 1 : rewards[search->seat];
  while (solver.depth--) {
    struct SolverNode *child = solver.path[solver.depth].node,
                      *parent = solver.depth ? solver.path[solver.depth - 1].node : &solver.root;
    int seat = solver.path[solver.depth].seat;
    child->mean += (rewards[seat] - child->mean) / ++child->visits;
    *mark_for(seat, child->mark) = solver.stamp;
    for (struct SolverNode *each = parent->children; each < parent->children + parent->count; each++)
      if (*mark_for(seat, each->mark) == solver.stamp)
        each->later_mean += (rewards[seat] - each->later_mean) / ++each->later;
    search->work += 40 + 9 * parent->count;
    if (child->proof)
      solver_prove(parent, seat);
  }
  solver.depth = 0, search->playouts++;
  search->is_done |= solver_is_decided();
}

// The first steps try each of the root's moves, to see whether it ends the game.
static bool solver_checks_root(void) {
  if (solver.checked > solver.root.count)
    return false;
  if (solver.checked++ == solver.root.count) {
    solver_prove(&solver.root, search->seat);
    search->is_done |= solver.root.proof && solver_is_decided();
  } else {
    struct SolverNode *child = &solver.root.children[solver.checked - 1];
    restore_snapshot(&search->start);
    solver_advance(child, snapshot_move(&search->start, child->index));
  }
  return true;
}

// Follows the tree to a new or proven node, plays on at random, and learns.
static void solver_step(void) {
  if (solver_checks_root())
    return;
  struct SolverNode *node = &solver.root;
  const struct Snapshot *listed = &search->start; // null once the moves are at `move_at`
  uint32_t delay = search->playouts / PLAYOUTS_FOR_A_DELAY;
  restore_snapshot(listed);
  solver.stamp++;
  while (node->count && (node == &solver.root || !node->proof) && solver.depth < SOLVER_DEEPEST) {
    int seat = solver.path[solver.depth].seat = REGISTER(ASKED) - 1;
    node = solver.path[solver.depth++].node = solver_select(node, seat);
    if (node->proof)
      break;
    // A rare roll that the survey missed can change the moves.
    require(node->index < (listed ? listed->count : legal_count()));
    solver_advance(node, listed ? snapshot_move(listed, node->index) : move_at(node->index));
    listed = 0;
    if (node->proof || node->count || node->visits <= (delay < LONGEST_DELAY ? delay : LONGEST_DELAY) ||
        !search_can_grow())
      continue;
    solver_add_children(node);
    if (node->count <= MOST_MOVES_TO_CHECK) {
      take_snapshot(&search->leaf);
      listed = &search->leaf;
      for (uint32_t at = 0; at < node->count && !search_is_over(); at++) {
        solver_advance(&node->children[at], snapshot_move(listed, node->children[at].index));
        restore_snapshot(listed);
      }
      solver_prove(node, REGISTER(ASKED) - 1);
    }
  }
  if (node->proof) {
    solver_learn(node->proof->rewards, node->proof->is_finished, node->proof->winners);
    return;
  }
  for (int made = 0; !listed && playout_goes_on(made); made++) {
    const Word *move = move_at(luck_below(&search->seed, legal_count()));
    *mark_for(REGISTER(ASKED) - 1, key_of_move(move)) = solver.stamp;
    search_play(move);
  }
  float rewards[MOST_SEATS];
  judge_position(rewards);
  solver_learn(rewards, !REGISTER(ASKED), winners_now());
}

static void solver_recover(void) {
  if (solver.trying)
    solver.trying->proof = solver.failure;
  solver.trying = 0;
  if (solver.depth)
    solver_learn(solver.failure->rewards, false, 0);
}

static void solver_rate(void) {
  const struct SolverNode *children = solver.root.children;
  int seat = search->seat;
  // Any doubt is better than a certain loss, but keeping the turn may only put the loss off for ever.
  bool has_hope = false;
  for (uint32_t at = 0; at < solver.root.count; at++)
    has_hope |= !children[at].proof && !children[at].keeps_turn;
  restore_snapshot(&search->start);
  for (uint32_t at = 0; at < solver.root.count; at++) {
    const struct SolverNode *child = &children[at];
    const struct Ending *proof = child->proof;
    struct Rating rating = {-(has_hope && is_loss_for(proof, seat)), -2, 0, 0};
    if (proof) {
      // A long defence gives the others more chances to go wrong, unless they never get to move.
      bool wins = proof->sole_winners >> seat & 1;
      rating.merit =
          wins + proof->rewards[seat] + (wins || child->keeps_turn ? -1e-9 : 1e-9) * child->moves_left;
      rating.chance = proof->winners >> seat & 1, rating.evidence = proof->is_finished ? __builtin_inf() : 0;
    } else if (child->visits) {
      rating.merit =
          child->mean - CAUTION / __builtin_sqrtf(child->visits) - SOLVER_IMPATIENCE * child->keeps_turn;
      rating.chance = solver.wins[at] / child->visits, rating.evidence = child->visits;
    }
    rating.merit -= 1e-15 * at; // Ties go by the children's order, which is random.
    *rating_of(key_of_move(snapshot_move(&search->start, child->index)), child->index) = rating;
  }
}
