// Plays the numbered games of a run at random, by the draws in `playtest/draws.py`, and counts their figures.
#include "simulating.h"

enum { OPENING = 16, BLOCK = 64, LATER = 126, DRAWS_IN_A_HASH = 2 * HASH_WORDS, OPENING_HASHES = 25 };
enum { ALL_SURVEYED = 1000, THEN_EVERY = 20 };

// The draws that are at hand for the moves after `made`. Gives how many there are.
static uint32_t draws_after(uint32_t made, const uint32_t **draws) {
  static uint64_t openings[2 * OPENING_HASHES * HASH_WORDS], later[HASH_WORDS];
  if (made < OPENING) {
    uint32_t block = (uint32_t)run.number / BLOCK, game_in_block = (uint32_t)run.number % BLOCK;
    if (run.block != (block & ~1u))
      hash_two("openings ", AT(uint8_t, MORE_TEXT), run.block = block & ~1u, OPENING_HASHES, openings);
    *draws = (uint32_t *)&openings[block % 2 * OPENING_HASHES * HASH_WORDS] + game_in_block * OPENING + made;
    return OPENING - made;
  }
  uint32_t used = (made - OPENING) % LATER;
  if (used % DRAWS_IN_A_HASH == 0)
    hash_block(FOR_MOVES, made - used, used / DRAWS_IN_A_HASH, later);
  *draws = (uint32_t *)later + used % DRAWS_IN_A_HASH;
  return DRAWS_IN_A_HASH - used % DRAWS_IN_A_HASH;
}

// Adds one to the seed, in hexadecimal. Python stops before its length would change.
static void next_seed(uint8_t *text) {
  uint8_t *digit = text + text[0];
  bool is_negative = text[1] == '-';
  while (*digit == (is_negative ? '0' : 'f') && digit > text + 1)
    *digit-- = is_negative ? 'f' : '0';
  *digit = is_negative ? (*digit == 'a' ? '9' : *digit - 1) : (*digit == '9' ? 'a' : *digit + 1);
}

// Games are hashed two at a time.
static void join_pair(void) {
  static uint64_t seeds[2][SEED_BYTES / 8];
  if (pair.seeds[0] && (pair.half = !pair.half))
    return;
  for (int word = 0; word * 8 <= *AT(uint8_t, TEXT); word++)
    seeds[0][word] = seeds[1][word] = AT(uint64_t, TEXT)[word];
  next_seed((uint8_t *)seeds[1]);
  pair = (struct Pair){{(uint8_t *)seeds[0], (uint8_t *)seeds[1]}, 0, pair.number + 1};
}

// This returns at `stop`, at a game that reaches the move limit, or early enough for Ctrl-C.
void EXPORT(simulate)(void) {
  for (Word work = 0; run.number < run.stop; run.number++, run.made = -1, next_seed(AT(uint8_t, TEXT))) {
    Word *row = AT(Word, run.row), *uses = row + 1;
    if (run.made < 0) {
      if (run.block < 0)
        pair.seeds[0] = 0;
      join_pair();
      for (int action = 0; action < game.actions; action++)
        uses[action] = 0;
      start_game(AT(uint8_t, TEXT));
      work += work_of_move();
      run.made = 0;
    }
    bool is_surveyed = run.seen && (run.number <= ALL_SURVEYED || (uint32_t)run.number % THEN_EVERY == 0);
    while (REGISTER(ASKED)) {
      if (run.made >= run.move_limit || work > WORK_IN_A_CALL)
        return;
      const uint32_t *draws;
      uint32_t left = draws_after(run.made, &draws), made = 0;
      left = left < run.move_limit - run.made ? left : run.move_limit - run.made;
      do {
        for (uint32_t at = 0; is_surveyed && at < legal_count(); at++)
          AT(uint8_t, run.seen)[*move_at(at)] = true;
        const Word *move = move_at(draws[made] % legal_count());
        uses[*move]++;
        make_move(move);
        work += work_of_move();
      } while (++made < left && REGISTER(ASKED) && work <= WORK_IN_A_CALL);
      run.made += made;
    }
    work += finish_row(row + run.width);
    if (work > WORK_IN_A_CALL)
      run.stop = run.number + 1;
  }
}

// The entry of a hash table that holds the address of an equal key, or else is empty.
static inline uint32_t *tally_for(const Word *key, int size, uint32_t *table, uint32_t mask) {
  uint64_t hash = 0;
  for (int at = 0; at < size; at++)
    hash = mixed(hash, key[at]);
  for (;; hash++) {
    uint32_t *entry = &table[hash & mask];
    Word differences = 0;
    for (int at = 0; *entry && at < size; at++)
      differences |= key[at] ^ AT(Word, *entry)[at];
    if (!differences)
      return entry;
  }
}

// Takes rows, their width, and a key: a list of sums, each a list of columns and their weights. Gives each
// distinct value of the key, followed by how many rows have it.
void EXPORT(count_rows)(void) {
  int width = ARGUMENT(1), rows = length(ARGUMENT(0)) / width, size = length(ARGUMENT(2));
  const Word *row = items(ARGUMENT(0)), *sums = items(ARGUMENT(2));
  REGISTER(FUEL) = INT64_MAX, REGISTER(ARENA_TOP) = ARENA;
  Word *found = allocate((rows + 1) * (size + 1)), *fresh = found;
  uint32_t mask = 1023, count = 0, *table = (uint32_t *)allocate(4 * rows + mask);
  __builtin_memset(table, 0, 4 * (mask + 1));
  for (int left = rows; left; left--, row += width) {
    for (int at = 0; at < size; at++) {
      fresh[at] = 0;
      for (const Word *term = items(sums[at]); term < items(sums[at]) + length(sums[at]); term += 2) {
        require(row[term[0]] >> 52 == row[term[0]] >> 63);
        fresh[at] += row[term[0]] * term[1];
      }
    }
    uint32_t *entry = tally_for(fresh, size, table, mask);
    if (!*entry) {
      *entry = (uintptr_t)fresh, fresh[size] = 0;
      fresh += size + 1, count++;
    }
    AT(Word, *entry)[size]++;
    if (2 * count > mask) {
      __builtin_memset(table, 0, 4 * ((mask = 4 * mask + 3) + 1));
      for (Word *key = found; key < fresh; key += size + 1)
        *tally_for(key, size, table, mask) = (uintptr_t)key;
    }
  }
  ARGUMENT(0) = list_of(found, fresh - found);
}
