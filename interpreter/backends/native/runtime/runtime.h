// What the parts of the runtime share. It knows no game: `GAME` describes the one that is loaded.
//
// Nothing here reports a fault. Whatever would be one, or is too large, is declined, and the reference back
// end makes that move instead.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "abi.h"

typedef int64_t Word;
typedef Word List;

#define EXPORT(name) __attribute__((export_name(#name))) name
#define AT(type, address) ((type *)(uintptr_t)(address))
#define REGISTER(address) (*AT(Word, address))
#define ARGUMENT(number) (AT(Word, ARGUMENTS)[number])

// In the order that `module.py` writes it.
struct Game {
  Word players, places, actions, stride;
  Word fuel, most_moves, unpaid;
  Word face_up, slots, result, lists; // addresses
  List start;                         // the position before play
  List list_slots;                    // the address and the depth of each slot that holds a list
  List sides;                         // for each card, its first face and how many it has
  List spots;                         // a `struct Spot` for each place
  List entries, collectors;           // the first block, by action and by site
  List columns;                       // for each action, the `Column`s that Python needs of its moves
  List lookalikes;                    // for each face, the first that is like it
};
#define game (*AT(const struct Game, GAME))

// A place's cards are a doubly linked list.
struct Place {
  uint16_t top, bottom, count, rules;
};
struct Card {
  uint16_t below, above, place, face;
};
#define place_at(number) (AT(struct Place, POSITION)[-1 - (int)(number)])
#define card_at(number) (AT(struct Card, CARDS)[(uint32_t)(number)])

// A word of a move's record: twice its position, plus one if it is a list.
typedef Word Column;

static inline void require(bool holds) {
  if (__builtin_expect(!holds, 0))
    __builtin_trap();
}

static inline Word *items(List list) { return AT(Word, (uint32_t)list); }
static inline int length(List list) { return (int)(list >> 32); }
static inline List list_of(const Word *first, int count) { return (Word)count << 32 | (uintptr_t)first; }

// For work that the rules do not pay for in full. A unit should buy 3 ns at most, so that no move takes long.
static inline void spend(Word fuel) { require((REGISTER(FUEL) -= fuel) >= 0); }

static inline Word *allocate(Word count) {
  Word top = REGISTER(ARENA_TOP);
  require(count >= 0 && count <= (KNOWN - top) >> 3);
  REGISTER(ARENA_TOP) = top + count * 8;
  return AT(Word, top);
}

// Gives back the unused end of the latest allocation.
static inline List trimmed(Word *first, int count) {
  REGISTER(ARENA_TOP) = (uintptr_t)(first + count);
  return list_of(first, count);
}

static inline uint64_t mixed(uint64_t hash, Word word) {
  hash = (hash ^ (uint64_t)word) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

// lists.c. `depth` is how deeply a value nests in lists.
struct Set {
  uint32_t *table, mask; // one more than each value's number, by hash
  Word *values;
  int count, depth;
};
struct Set new_set(int capacity, int depth);
int number_in(struct Set *set, Word value); // adds it if it is new
uint64_t hash_of(Word value, int depth);
List copy_of(List list);
List sort_by(List pairs, Word depth);
void sort_numbers(Word *numbers, int count);

// hashing.c. A hash comes in blocks of `HASH_WORDS`.
enum { HASH_WORDS = 21 };
enum Purpose { FOR_CHANCE, FOR_MOVES };
// Two games' seeds, and which is being played. With no seeds, it is the position's own, which may change at
// any time.
extern struct Pair {
  const uint8_t *seeds[2];
  int half;
  uint64_t number; // changes with the seeds
} pair;
void hash_block(enum Purpose purpose, uint64_t counter, int block, uint64_t *words);
// Gives that many blocks for `counter`, and then as many for the next counter.
void hash_two(const char *word, const uint8_t *text, uint64_t counter, int blocks, uint64_t *words);

// chance.c
uint32_t below(uint32_t bound);
void shuffle_words(Word *words, int count);

// cards.c
List cards_in(Word place);
void move_card(Word card, Word place, Word face_up);

// play.c
void start_game(const uint8_t *seed);
void list_moves(void);
void make_move(const Word *record);
List read_numbers(Word reading);
static inline uint32_t legal_count(void) { return REGISTER(LEGAL_COUNT); }
static inline Word *move_at(uint32_t index) { return AT(Word, MOVES) + index * (uint32_t)game.stride; }
List flattened(const Word *record, List columns, bool is_sorted);

// A long call returns to Python after this much work, so that Ctrl-C is soon acted on.
enum { WORK_IN_A_CALL = 20000000 };
static inline Word work_of_move(void) { return 1000 + game.unpaid + game.fuel - REGISTER(FUEL); }
