// Finishes a game at random, and says what a position is worth to each seat.
#include "search.h"

enum { PROGRESS_READING = 1, TEAMS_READING = 2, PRICE_OF_READING = 40, STEPS_IN_A_GOOD_GAIN = 3 };
// An unfinished game is worth at least this, and at most this short of a win.
static const float DOUBT = 0.1f;
// What a rival's defeat is worth beside one's own win, with two sides. It makes a draw better than a loss.
static const float RIVALRY = 0.75f;

// The list lasts until the arena is next used.
static List paid_reading(Word reading) {
  Word top = REGISTER(ARENA_TOP);
  List numbers = read_numbers(reading);
  REGISTER(ARENA_TOP) = top;
  search->work += PRICE_OF_READING + price_of_fuel();
  return numbers;
}

// Only samples are asked, so a search knows a secret team as its seat does.
static void read_sides(struct Sides *sides) {
  const Word *teams = search->has_teams ? items(paid_reading(TEAMS_READING)) : 0;
  sides->count = 0;
  for (int seat = 0; seat < game.players; seat++) {
    sides->of[seat] = search->is_cooperative ? (1ull << game.players) - 1 : 1ull << seat;
    for (int other = 0; teams && teams[seat] && other < game.players; other++)
      sides->of[seat] |= (uint64_t)(teams[other] == teams[seat]) << other;
    sides->count += __builtin_ctzll(sides->of[seat]) == seat;
  }
}

// How far the mean of each seat's side is ahead of its rivals' mean. With no rivals, it is the mean itself.
static void leads_of_sides(const Word *values, const struct Sides *sides, float *leads) {
  double total = 0;
  for (int seat = 0; seat < game.players; seat++)
    total += values[seat];
  for (int seat = 0; seat < game.players; seat++) {
    double own = 0;
    int size = 0;
    for (uint64_t rest = sides->of[seat]; rest; rest &= rest - 1, size++)
      own += values[__builtin_ctzll(rest)];
    leads[seat] = own / size - (size < game.players ? (total - own) / (game.players - size) : 0);
  }
}

// By the `estimate`, or failing that the `score` so far. Says whether the rules give either.
static bool read_standing(float *standing, const struct Sides *sides) {
  List progress = paid_reading(PROGRESS_READING);
  if (!length(progress))
    return false;
  leads_of_sides(items(progress), sides, standing);
  // Players whose progress is always the same are a team.
  for (int seat = 0; seat < game.players; seat++)
    standing[seat] = search->progress_sign * (search->has_rivals ? standing[seat] : items(progress)[seat]);
  return true;
}

// A rule failed. Bots neither seek nor shun that; the game reports it, if it ever gets there.
static void judge_failure(float *rewards) {
  for (int seat = 0; seat < game.players; seat++)
    rewards[seat] = 0.5f;
}

static void judge_result(float *rewards, const struct Sides *sides) {
  uint64_t winners = winners_now();
  int others = sides->count - 1, winning = 0;
  for (int seat = 0; seat < game.players; seat++)
    winning += __builtin_ctzll(sides->of[seat]) == seat && winners & sides->of[seat];
  // Among many sides it matters little who else wins.
  float rivalry = others ? RIVALRY / (others * others) : 0, share = search->score_share;
  leads_of_sides(AT(Word, game.result) + 1, sides, rewards);
  for (int seat = 0; seat < game.players; seat++) {
    int has_won = winners >> seat & 1;
    float beaten = 1 - (float)(winning - has_won) / (others ? others : 1),
          outcome = (has_won + rivalry * beaten) / (1 + rivalry),
          margin =
              squashed(search->score_sign * (rewards[seat] - search->usual_margin) / search->wide_margin);
    rewards[seat] = outcome + share * (margin - outcome);
  }
}

// An unfinished game is judged by the progress made since the search's start.
__attribute__((noinline)) static void judge_position(float *rewards) {
  struct Sides sides;
  read_sides(&sides);
  search->work += 40 * game.players;
  if (!REGISTER(ASKED))
    judge_result(rewards, &sides);
  else if (!read_standing(rewards, &sides))
    judge_failure(rewards);
  else
    for (int seat = 0; seat < game.players; seat++) {
      float gain = (rewards[seat] - search->standing_at_start[seat]) / (STEPS_IN_A_GOOD_GAIN * search->step);
      rewards[seat] = DOUBT + (1 - 2 * DOUBT) * squashed(gain);
    }
}

static bool playout_goes_on(int made) {
  return REGISTER(ASKED) && made < search->playout_limit && !search_is_over();
}

static void play_at_random(uint64_t luck) {
  for (int made = 0; playout_goes_on(made); made++)
    search_play(move_at(luck_below(&luck, legal_count())));
}
