// The addresses that the runtime, the generated code and Python agree on. `abi.py` reads this file.
//
// Every value is one 64-bit word. A list is its address in the low half and its length in the high half.
// Lists are never changed, so they can share their items.
#pragma once

// Registers. The runtime's own stack and data lie below them.
#define FUEL 0x20000
#define DEPTH 0x20008
#define ARENA_TOP 0x20010
#define BUILD_TOP 0x20018
#define ANSWER 0x20020       // the move being made, as a list
#define LEGAL_COUNT 0x20028  // of the moves, or -1 if they have not been listed
#define HAS_NEW_LIST 0x20030 // whether a slot may point outside the position
#define TRAIL_TOP 0x20038
#define ARGUMENTS 0x20040 // eight words, to and from Python
#define TEXT 0x20080      // a seed, as text
#define MORE_TEXT 0x20100
#define GAME 0x20180 // a `struct Game`

// The position is one stretch of bytes: the places, downwards from POSITION; these fields; the cards; whether
// each is face up; the slots; and the lists that the slots hold. A place and a card are four 16-bit numbers
// each.
#define POSITION 0x30000
#define END 0x30000
#define SITE 0x30008
#define ASKED 0x30010
#define DRAWS 0x30018
#define POOL 0x30020 // 256 bits
#define SEED 0x30040 // its length in one byte, and then its text
#define SEED_BYTES 88
#define CARDS 0x30098
#define PLACE_TOP 0
#define PLACE_BOTTOM 2
#define PLACE_COUNT 4
#define PLACE_ROOM 0x0fff // its fourth number has these three parts
#define PLACE_IS_ORDERED 0x1000
#define PLACE_IS_OPEN 0x2000
#define CARD_ABOVE 2
#define CARD_PLACE 4
#define CARD_FACE 6

// Each region ends where the next begins. A move that needs more is declined.
#define HASHES 0x200000 // those that a later game may need too
#define TRAIL 0x220000  // the words that supposed steps have changed
#define MOVES 0x260000  // a record of `stride` words for each legal move
#define BUILD 0x640000  // a stack of unfinished lists
#define ARENA 0xa40000  // lists that last until the next pause
#define KNOWN 0x1a40000 // the moves and offers that Python has been told of
#define ROWS 0x2240000
#define SEATS 0x2440000   // in `ROWS`, when a run has seats: their structs,
#define REFUSED 0x2540000 // a mark for each move that a ban has refused,
#define SAVED 0x2550000   // and the position before such a move
#define CONSTANTS 0x2740000

// The generated functions' places in the table.
#define RUN 1
#define LIST_MOVES 2
#define READ 3
#define READING_COUNT 2 // that `READ` takes
