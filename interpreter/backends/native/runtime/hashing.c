// SHAKE-128 (FIPS 202), of two messages at once. A run plays its games in pairs, so that the second finds
// most of its hashes already made.
#include "runtime.h"

typedef uint64_t Lane __attribute__((vector_size(16)));
struct Sponge {
  Lane lanes[25];
};

static const uint64_t ROUND_CONSTANTS[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000, 0x000000000000808b,
    0x0000000080000001, 0x8000000080008081, 0x8000000000008009, 0x000000000000008a, 0x0000000000000088,
    0x0000000080008009, 0x000000008000000a, 0x000000008000808b, 0x800000000000008b, 0x8000000000008089,
    0x8000000000008003, 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};
static const int ROTATIONS[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                  25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

static inline Lane rotated(Lane lane, int by) { return by ? lane << by | lane >> (64 - by) : lane; }

// The lanes stay in memory, since there are too few registers for them.
static struct Sponge even, odd;
__attribute__((always_inline)) static inline void keccak_round(const volatile Lane *from, volatile Lane *to,
                                                               uint64_t constant) {
  Lane parity[5], effect[5];
#pragma unroll
  for (int x = 0; x < 5; x++)
    parity[x] = from[x] ^ from[x + 5] ^ from[x + 10] ^ from[x + 15] ^ from[x + 20];
#pragma unroll
  for (int x = 0; x < 5; x++)
    effect[x] = parity[(x + 4) % 5] ^ rotated(parity[(x + 1) % 5], 1);
#pragma unroll
  for (int y = 0; y < 5; y++) {
    Lane row[5];
#pragma unroll
    for (int x = 0; x < 5; x++) {
      int column = (x + 3 * y) % 5, lane = column + 5 * x;
      row[x] = rotated(from[lane] ^ effect[column], ROTATIONS[lane]);
    }
#pragma unroll
    for (int x = 0; x < 5; x++)
      to[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]) ^ (x || y ? 0 : constant);
  }
}

__attribute__((noinline)) static void permute(void) {
  for (int round = 0; round < 24; round += 2) {
    keccak_round(even.lanes, odd.lanes, ROUND_CONSTANTS[round]);
    keccak_round(odd.lanes, even.lanes, ROUND_CONSTANTS[round + 1]);
  }
}

static void copy_lanes(struct Sponge *to, const struct Sponge *from) {
  for (int lane = 0; lane < 25; lane++)
    to->lanes[lane] = from->lanes[lane];
}

// The message is `word`, `text` (which starts with its length), a colon, and the counter in hexadecimal.
static void absorb(int half, const char *word, const uint8_t *text, uint64_t counter) {
  uint64_t message[25];
  for (int lane = 0; lane < 25; lane++)
    message[lane] = 0;
  uint8_t *next = (uint8_t *)message;
  while (*word)
    *next++ = *word++;
  for (int at = 0; at < text[0]; at += 8)
    __builtin_memcpy(next + at, text + 1 + at, 8);
  next += text[0];
  __builtin_memset(next, 0, 8);
  *next++ = ':';
  for (int shift = (63 - __builtin_clzll(counter | 1)) & ~3; shift >= 0; shift -= 4)
    *next++ = "0123456789abcdef"[counter >> shift & 15];
  *next = 0x1f;
  message[HASH_WORDS - 1] = 1ull << 63;
  for (int lane = 0; lane < 25; lane++)
    ((uint64_t *)&even.lanes[lane])[half] = message[lane];
}

static void take_half(const struct Sponge *sponge, int half, uint64_t *words) {
  for (int lane = 0; lane < HASH_WORDS; lane++)
    words[lane] = ((const uint64_t *)&sponge->lanes[lane])[half];
}

void hash_two(const char *word, const uint8_t *text, uint64_t counter, int blocks, uint64_t *words) {
  absorb(0, word, text, counter);
  absorb(1, word, text, counter + 1);
  for (int block = 0; block < blocks; block++) {
    permute();
    take_half(&even, 0, words + block * HASH_WORDS);
    take_half(&even, 1, words + (blocks + block) * HASH_WORDS);
  }
}

// The latest few blocks of one message's hash, for each game of the pair.
enum { BLOCKS_KEPT = 3, STREAMS = 32 };
struct Stream {
  uint64_t pair, counter;
  int blocks;
  struct Sponge kept[BLOCKS_KEPT];
};
_Static_assert(2 * STREAMS * sizeof(struct Stream) <= TRAIL - HASHES, "the hashes fit their region");
struct Pair pair;

void hash_block(enum Purpose purpose, uint64_t counter, int block, uint64_t *words) {
  struct Stream *stream = AT(struct Stream, HASHES) + purpose * STREAMS + (uint32_t)counter % (STREAMS - 1);
  const char *word = purpose == FOR_MOVES ? "moves " : "";
  pair.number += !pair.seeds[0] && !block;
  if (stream->pair != pair.number || stream->counter != counter || block < stream->blocks - BLOCKS_KEPT) {
    stream->pair = pair.number, stream->counter = counter, stream->blocks = 0;
    absorb(0, word, pair.seeds[0] ? pair.seeds[0] : AT(uint8_t, SEED), counter);
    if (pair.seeds[0])
      absorb(1, word, pair.seeds[1], counter);
  } else if (block >= stream->blocks)
    copy_lanes(&even, &stream->kept[(stream->blocks - 1) % BLOCKS_KEPT]);
  for (; stream->blocks <= block; stream->blocks++) {
    permute();
    copy_lanes(&stream->kept[stream->blocks % BLOCKS_KEPT], &even);
  }
  take_half(&stream->kept[block % BLOCKS_KEPT], pair.half, words);
}
