// Draws and shuffles. They must match `reference/chance.py` to the bit.
#include "runtime.h"

// Long division, in which each word's own quotient does not wait for the one before.
__attribute__((always_inline)) static inline uint32_t divide_pool(uint64_t *pool, uint64_t bound) {
  uint64_t whole = UINT64_MAX / bound, spare = -(whole * bound), rest = 0; // of 2 to the 64th
#pragma unroll
  for (int at = 3; at >= 0; at--) {
    uint64_t quotient = pool[at] / bound, left = pool[at] - quotient * bound + rest * spare,
             more = left / bound;
    pool[at] = quotient + rest * whole + more;
    rest = left - more * bound;
  }
  return rest;
}

uint32_t below(uint32_t bound) {
  uint64_t *pool = AT(uint64_t, POOL);
  if (!(pool[1] | pool[2] | pool[3])) {
    static uint64_t drawn[HASH_WORDS];
    hash_block(FOR_CHANCE, ++REGISTER(DRAWS), 0, drawn);
    for (int at = 0; at < 4; at++)
      pool[at] = drawn[at];
  }
  // Dividing by a constant is several times as quick, so coins and common dice have their own copies.
  return bound == 6 ? divide_pool(pool, 6) : bound == 2 ? divide_pool(pool, 2) : divide_pool(pool, bound);
}

Word EXPORT(pick)(List list) {
  require(length(list));
  return items(list)[below(length(list))];
}

// Sorts them by random keys. Those are spread evenly, so their first bits nearly settle the order.
void shuffle_words(Word *words, int count) {
  int bits = 33 - __builtin_clz(count), buckets = 1 << bits;
  uint64_t *keys = (uint64_t *)allocate(count + HASH_WORDS), *ordered_keys = (uint64_t *)allocate(count);
  Word *original = items(copy_of(list_of(words, count))), *starts = allocate(buckets + 1);
  for (int at = 0; at <= buckets; at++)
    starts[at] = 0;
  REGISTER(DRAWS)++;
  for (int block = 0; block * HASH_WORDS < count; block++)
    hash_block(FOR_CHANCE, REGISTER(DRAWS), block, keys + block * HASH_WORDS);
  for (int at = 0; at < count; at++)
    starts[1 + (keys[at] >> (64 - bits))]++;
  for (Word at = 1, total = 0; at <= buckets; at++)
    starts[at] = total += starts[at];
  for (int at = 0; at < count; at++) {
    int to = starts[keys[at] >> (64 - bits)]++;
    ordered_keys[to] = keys[at];
    words[to] = original[at];
  }
  for (int at = 1; at < count; at++)
    for (int to = at; to && ordered_keys[to - 1] > ordered_keys[to]; to--) {
      uint64_t key = ordered_keys[to];
      Word word = words[to];
      ordered_keys[to] = ordered_keys[to - 1], words[to] = words[to - 1];
      ordered_keys[to - 1] = key, words[to - 1] = word;
    }
}
