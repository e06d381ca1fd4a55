// Plays the numbered games of a run with a strategy, a policy or chance in each seat, as `playtest/seats.py`
// does.
#include "choosing.h"
#include "preferring.h"
#include "simulating.h"

struct Seat {
  struct Wish wish;
  Word policy;
};
struct Naming {
  Word choice, is_list, how;
};
enum { NAMES_CARDS, NAMES_TOPS };
struct Seating {
  Word key;
  List lineups;
  List banned; // by card. If it is empty, the rest is not there
  Word is_on_taking;
  List namings, plays; // by action
  List audiences;      // by place
  List owners;         // by place
};
#define seating (*AT(const struct Seating, run.seating))

// A policy that has been refused makes its favourite of the other moves.
static uint32_t choose_by_seat(const struct Seat *seat, uint64_t luck, const uint8_t *refused,
                               uint32_t refusals) {
  if (legal_count() == 1)
    return 0;
  uint64_t draw = mixed(luck, 0) >> 32;
  List best = seat->wish.likings ? preferred(&seat->wish, refused) : 0;
  if (length(best))
    return items(best)[draw * length(best) >> 32];
  if (seat->policy && !refusals)
    return choose_by_policy(AT(struct Policy, seat->policy), luck);
  uint32_t index = draw * (legal_count() - refusals) >> 32;
  if (seat->policy) {
    const float *chances = policy_chances(AT(struct Policy, seat->policy));
    for (uint32_t at = index = 0; at < legal_count(); at++)
      index = refused[index] || (!refused[at] && chances[at] > chances[index]) ? at : index;
  } else if (refusals)
    for (uint32_t at = 0; at <= index; at++)
      index += refused[at];
  return index;
}

// The position before a move, after which come its choices, with each list as its length and then its items.
#define was(type, address) ((const type *)(uintptr_t)(SAVED + ((address) - (uintptr_t)position_start())))
#define was_at(card) (was(struct Card, CARDS)[card].place)

static bool names_card(const struct Naming *naming, const Word *choice, int card) {
  for (const Word *item = choice + naming->is_list; item < choice + 1 + (naming->is_list ? *choice : 0);
       item++)
    if (naming->how == NAMES_CARDS  ? *item == card
        : naming->how == NAMES_TOPS ? was(struct Place, POSITION)[-1 - *item].top == card
                                    : *item && *item == items(naming->how)[card])
      return true;
  return false;
}

// Whether the move just made took or played a banned card, as `uses_of` in `playtest/designs.py` judges.
static bool broke_ban(int player, Word action, const Word *const *choices) {
  List namings = items(seating.namings)[action];
  const struct Naming *naming = (void *)items(namings);
  const Word *owners = items(seating.owners), *sees = items(seating.audiences);
  bool has_played = false;
  for (int card = 1; card < length(seating.banned); card++) {
    if (card_at(card).place == was_at(card))
      continue;
    bool is_seen = was(uint8_t, game.face_up)[card] || sees[was_at(card)] >> player & 1;
    int first = 0, count = length(namings) / 3;
    while (first < count && !(names_card(&naming[first], choices[first], card) &&
                              (is_seen || naming[first].how != NAMES_TOPS)))
      first++;
    bool is_banned = items(seating.banned)[card];
    if (owners[was_at(card)] == player || owners[card_at(card).place] != player)
      has_played |= is_banned && count && !first && (is_seen || naming->how == NAMES_CARDS);
    else if ((count ? first < count : is_seen) && (is_banned || !seating.is_on_taking))
      return seating.is_on_taking;
  }
  return has_played && !seating.is_on_taking && items(seating.plays)[action];
}

// Makes the move, and takes it back if it breaks the ban.
static bool try_move(uint32_t index) {
  int player = REGISTER(ASKED);
  const Word *record = move_at(index), action = *record;
  List namings = items(seating.namings)[action];
  // The record and its lists do not outlast the move.
  Word *copy = AT(Word, SAVED + position_size());
  const Word **choices = (const Word **)copy;
  copy += length(namings);
  for (int at = 0; at < length(namings) / 3; at++) {
    const struct Naming *naming = (struct Naming *)items(namings) + at;
    Word value = record[naming->choice];
    int count = naming->is_list ? length(value) : 0;
    require(copy + count < AT(Word, CONSTANTS));
    choices[at] = copy;
    *copy++ = naming->is_list ? count : value;
    for (int item = 0; item < count; item++)
      *copy++ = items(value)[item];
  }
  make_move(record);
  if (!broke_ban(player, action, choices))
    return true;
  __builtin_memcpy(position_start(), AT(void, SAVED), *was(Word, END) - (uintptr_t)position_start());
  REGISTER(LEGAL_COUNT) = -1;
  list_moves();
  return false;
}

// Makes the seat's first choice that keeps to the ban, or if none does, its first of all. Gives the action.
// `denials` counts the times that it was turned back, and that it had no other move.
static Word move_within_ban(const struct Seat *seat, uint64_t luck, Word *denials, Word *work) {
  uint8_t *refused = AT(uint8_t, REFUSED);
  uint32_t count = legal_count(), first = 0;
  require(position_size() < (CONSTANTS - SAVED) / 2);
  __builtin_memcpy(AT(void, SAVED), position_start(), position_size());
  __builtin_memset(refused, 0, count);
  for (uint32_t refusals = 0; refusals < count; refusals++) {
    uint32_t index = choose_by_seat(seat, luck, refused, refusals);
    Word action = *move_at(index);
    first = refusals ? first : index;
    if (try_move(index)) {
      denials[0] += refusals > 0;
      return action;
    }
    refused[index] = true;
    require((*work += 2 * work_of_move()) < 10 * WORK_IN_A_CALL);
  }
  Word action = *move_at(first);
  denials[1]++;
  make_move(move_at(first));
  return action;
}

// Like `simulate`. With a ban, a row ends with its two `denials`.
void EXPORT(play_seated)(void) {
  if (run.made < 0)
    pair.seeds[0] = 0;
  for (Word work = 0; run.number < run.stop; run.number++, run.made = -1, next_seed(AT(uint8_t, TEXT))) {
    Word *row = AT(Word, run.row), *uses = row + 1, *denials = row + run.width - (seating.banned ? 2 : 0);
    if (run.made < 0) {
      __builtin_memset(row, 0, 8 * run.width);
      join_pair();
      start_game(AT(uint8_t, TEXT));
      work += work_of_move();
      run.made = 0;
    }
    const Word *lineup = items(items(seating.lineups)[run.number % length(seating.lineups)]);
    Word banned = seating.banned ? (run.number + game.players - 1) % game.players + 1 : 0;
    uint64_t key = mixed(mixed(0, seating.key), run.number);
    for (; REGISTER(ASKED); run.made++) {
      if (run.made >= run.move_limit || work > WORK_IN_A_CALL)
        return;
      for (uint32_t at = 0; run.seen && at < legal_count(); at++)
        AT(uint8_t, run.seen)[*move_at(at)] = true;
      const struct Seat *seat = (void *)items(lineup[REGISTER(ASKED) - 1]);
      if (REGISTER(ASKED) == banned)
        uses[move_within_ban(seat, mixed(key, run.made), denials, &work)]++;
      else {
        const Word *move = move_at(choose_by_seat(seat, mixed(key, run.made), 0, 0));
        work += seat->wish.likings ? work_of_move() : 0;
        uses[*move]++;
        make_move(move);
      }
      work += work_of_move() + (seat->policy ? policy_work(AT(struct Policy, seat->policy)) : 0);
    }
    work += finish_row(denials);
    if (work > WORK_IN_A_CALL)
      run.stop = run.number + 1;
  }
}

#undef seating
#undef was
#undef was_at
