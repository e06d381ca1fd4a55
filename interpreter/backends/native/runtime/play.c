// Starts a game and makes its moves, by calling the generated code.
#include "runtime.h"

#define generated(place) ((Word (*)(Word))(place))

static inline void refuel(void) {
  REGISTER(FUEL) = game.fuel;
  REGISTER(DEPTH) = 0;
  REGISTER(BUILD_TOP) = BUILD;
  REGISTER(TRAIL_TOP) = TRAIL;
}

void start_game(const uint8_t *seed) {
  __builtin_memcpy(&place_at(game.places - 1), items(game.start), 8 * length(game.start));
  for (int word = 0; word * 8 <= seed[0]; word++)
    AT(Word, SEED)[word] = ((const Word *)seed)[word];
  refuel();
  REGISTER(ARENA_TOP) = ARENA;
  generated(RUN)(0);
}

void list_moves(void) {
  if (REGISTER(LEGAL_COUNT) < 0) {
    refuel();
    generated(LIST_MOVES)(0);
  }
}

void make_move(const Word *record) {
  Word collector = items(game.collectors)[REGISTER(SITE)];
  REGISTER(ANSWER) = list_of(record, game.stride);
  refuel();
  generated(RUN)(collector ? collector : items(game.entries)[record[0]]);
}

List read_numbers(Word reading) {
  refuel();
  return generated(READ)(reading);
}

// Copies a list to the arena, with its addresses as they will be once it has moved by `shift`.
static Word staged_list(List list, int depth, Word shift);
static inline Word staged(List list, int depth, Word shift) {
  return !length(list) ? 0 : (uint32_t)list >= CONSTANTS ? list : staged_list(list, depth, shift);
}

static Word staged_list(List list, int depth, Word shift) {
  Word *copy = allocate(length(list));
  for (int at = 0; at < length(list); at++)
    copy[at] = items(list)[at];
  for (int at = 0; depth > 1 && at < length(list); at++)
    copy[at] = staged(copy[at], depth - 1, shift);
  return list_of(copy, length(list)) + shift;
}

// Makes the slots' lists part of the position, before the arena is emptied.
void EXPORT(keep_lists)(void) {
  Word *first = allocate(0), *home = AT(Word, game.lists);
  for (int at = 0; at < length(game.list_slots); at += 2) {
    Word *slot = AT(Word, items(game.list_slots)[at]);
    *slot = staged(*slot, items(game.list_slots)[at + 1], game.lists - (uintptr_t)first);
  }
  int count = allocate(0) - first;
  require((REGISTER(END) = game.lists + 8 * count) <= HASHES);
  spend(count);
  for (int at = 0; at < count; at++)
    home[at] = first[at];
  REGISTER(HAS_NEW_LIST) = false;
}

// Some of a move's words as one list, in which an inner list is its length followed by its items.
List flattened(const Word *record, List columns, bool is_sorted) {
  Word *first = allocate(0);
  for (int at = 0; at < length(columns); at++) {
    Column column = items(columns)[at];
    Word word = record[column / 2];
    *allocate(1) = column % 2 ? length(word) : word;
    if (column % 2) {
      Word *copy = items(copy_of(word));
      if (is_sorted)
        sort_numbers(copy, length(word));
    }
  }
  return list_of(first, allocate(0) - first);
}

// Most lists have no repeats, which a mark for each move's hash can show without comparing any.
static bool may_repeat(const Word *record, const Word *end, List columns) {
  static uint32_t marks[4096], mark;
  mark++;
  for (; record < end; record += game.stride) {
    uint32_t hash = 0;
    for (int at = 0; at < length(columns); at++) {
      Word word = record[items(columns)[at] >> 1];
      bool is_list = items(columns)[at] & 1;
      if (is_list && length(word) > 1)
        return true;
      hash = hash * 67 + (!is_list ? word : length(word) ? items(word)[0] : 0);
    }
    if (marks[hash % 4096] == mark)
      return true;
    marks[hash % 4096] = mark;
  }
  return false;
}

// Of the moves from `start` to `end`, keeps the first that has each set of values in `columns`. Gives the new
// end.
Word EXPORT(drop_repeats)(Word start, Word end, List columns, Word is_sorted) {
  if (!may_repeat(AT(Word, start), AT(Word, end), columns))
    return end;
  int stride = game.stride, count = (uint32_t)(end - start) / 8 / stride;
  Word top = REGISTER(ARENA_TOP), *kept = AT(Word, start);
  struct Set seen = new_set(count, 1);
  for (Word *record = kept; record < AT(Word, end); record += stride) {
    int known = seen.count;
    if (number_in(&seen, flattened(record, columns, is_sorted)) == known)
      for (int word = 0; word < stride; word++)
        *kept++ = record[word];
  }
  REGISTER(ARENA_TOP) = top;
  return (uintptr_t)kept;
}
