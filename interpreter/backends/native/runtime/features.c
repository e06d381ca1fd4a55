// Turns what the asked seat sees, and each of its moves, into features. Only this file reads the position for
// a policy, and but for `see_holdings`, it reads a card's face only through `look_at`.
#include "boards.h"
#include "network.h"

// These are in the order that `learning/sight.py` writes them. A `key` names a thing as this seat would: "the
// hand of the next player". Keys and traits are shared between seats, so that what one learns serves all.
struct Sight {
  List places, faces, slots;
  List cards; // for each, a list of the `struct SeenSlot`s of its counters
};
struct SeenPlace {
  Word key, zone; // `zone` is a key for all of an owner's places of a zone
  Word owner, parent, is_seen, is_on_board;
  Word usual_count, usual_look; // as it is before play, which needs no feature
  List slots;
};
enum { TRAITS = 5 };
struct SeenFace {
  Word traits[TRAITS]; // its look, then fields that it shares with other faces, in order of value, and then
                       // zeros
  Word pack;           // the same for faces whose first two fields can be compared, or 0
  Word stock;          // from 1, if players can hoard copies of it out of sight
  Word member;         // what it counts as in a picture
  List picture;        // that it shows, if that covers a board: a place and a member, for each that it wants
};
enum Sort { A_NUMBER, A_PLAYER, A_PLACE, A_CARD, A_NAME };
struct SeenSlot {
  Word number, key, sort, is_list, start;
  Word condition; // where `READING_SHOWN` says whether it is in view, from 1
  Word owners;    // of the places in which a counter is seen, as bits
};
struct SeenChoice {
  Word sort, is_list, spelling;
};

enum { EMPTY_LOOK = 1, HIDDEN_LOOK }; // 0 is off the board
enum { FEW_CARDS = 8, A_HAND = 16, MOST_COMPARED = 6, MOST_TALLIED = 256, LONGEST_RUN = 4, MOST_ITEMS = 64 };
// A feature that combines many things is one of very many, so it may not take the last of the rows.
enum Use { AS_INPUT, AS_TERM, AS_RARE_INPUT, AS_RARE_TERM };

static struct {
  struct Policy *policy;
  const struct Sight *sight;
  const Word *shown;
  bool is_learning;
  uint32_t me, prompt;
  struct Input *next_input;
  uint16_t *next_term;
  char *limit;
  uint32_t tallied[MOST_TALLIED], tallied_count;
  uint32_t compared[MOST_COMPARED], compared_count; // small piles that are in full view
  uint32_t pictured[MOST_COMPARED], pictured_count; // piles with a picture on top
} eye;

#define each_seen(type, name, list)                                                                          \
  for (const struct type *name = (const struct type *)items(list);                                           \
       (const Word *)name < items(list) + length(list); name++)

static inline const struct SeenPlace *seen_place(uint32_t place) {
  return (const struct SeenPlace *)items(eye.sight->places) + place;
}
static inline const struct SeenFace *seen_face(uint32_t face) {
  return (const struct SeenFace *)items(eye.sight->faces) + face;
}

// Face 0 is that of a card which the seat cannot see.
static inline const struct SeenFace *look_at(uint32_t card) {
  bool is_seen = seen_place(card_at(card).place)->is_seen || AT(uint8_t, game.face_up)[card];
  return seen_face(is_seen ? card_at(card).face : 0);
}

static inline uint32_t keyed(uint32_t first, uint32_t second, uint32_t third, uint32_t fourth) {
  uint32_t hash = first * 0x9e3779b1 + second * 0x85ebca77 + third * 0xc2b2ae3d + fourth * 0x27d4eb2f;
  return (hash ^ hash >> 15) * 0x2c1b3c6d;
}

__attribute__((noinline)) static uint32_t new_row(uint32_t key, enum Use use) {
  struct Policy *policy = eye.policy;
  if (!eye.is_learning || policy->row_count >= (use >= AS_RARE_INPUT ? MOST_ROWS / 2 : MOST_ROWS))
    return NO_ROW;
  uint32_t row = policy->row_of[key >> (32 - FEATURE_BITS)] = policy->row_count++;
  uint64_t seed = (uint64_t)key << 32 | policy->games;
  for (int unit = 0; use == AS_INPUT && unit < UNITS; unit++)
    policy->rows[row].units[unit] = (int32_t)next_luck(&seed) * 0x1p-32f;
  return row;
}

// Inputs have the even entries of the table, and terms the odd.
static inline uint32_t row_for(uint32_t key, enum Use use) {
  enum { LOWEST = 1 << (32 - FEATURE_BITS) };
  key = use % 2 ? key | LOWEST : key & ~LOWEST;
  uint32_t row = eye.policy->row_of[key / LOWEST];
  return row ? row : new_row(key, use);
}

static inline void add_input_as(uint32_t key, float size, enum Use use) {
  *eye.next_input = (struct Input){row_for(key, use), size};
  eye.next_input += !!eye.next_input->row;
}
static void add_input(uint32_t key, float size) { add_input_as(key, size, AS_INPUT); }

static inline void add_term_as(uint32_t key, enum Use use) {
  *eye.next_term = row_for(key, use);
  eye.next_term += !!*eye.next_term;
}
static void add_term(uint32_t key) { add_term_as(key, AS_TERM); }
static void add_rare_term(uint32_t key) { add_term_as(key, AS_RARE_TERM); }

// Small numbers are kept apart, and larger ones are rounded to `bits` binary digits.
static inline uint32_t rounded(Word number, int bits) {
  uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
  int dropped = 64 - __builtin_clzll(size | 1) - bits;
  uint32_t bucket = dropped > 0 ? (size >> dropped) + (dropped << bits) : size;
  return number < 0 ? -bucket : bucket;
}

static void see_number(uint32_t key, Word number) {
  float size = number < 0 ? -(float)number : number;
  add_input(keyed(1, key, rounded(number, 4), 0), 1);
  if (size > 7)
    add_input(keyed(2, key, rounded(number, 2), 0), 1);
  size = size > 100 ? 3 + 0.1f * (64 - __builtin_clzll((uint64_t)size) - 7) : 0.3f * __builtin_sqrtf(size);
  if (number)
    add_input(keyed(3, key, 0, 0), number < 0 ? -size : size);
}

// A value as the seat would name it.
static uint32_t value_seen(enum Sort sort, Word value) {
  if (sort == A_PLAYER)
    return value ? 1 + (value - eye.me + game.players) % game.players : 0;
  if (sort == A_CARD)
    return look_at(value)->traits[0];
  return sort == A_PLACE ? seen_place(value)->key : sort == A_NUMBER ? rounded(value, 4) : value;
}

static inline bool is_in_view(const struct SeenSlot *slot, uint32_t place) {
  return (!slot->condition || eye.shown[slot->condition - 1]) && slot->owners >> seen_place(place)->owner & 1;
}

static void see_slots(List slots, uint32_t whose, uint32_t place) {
  each_seen(SeenSlot, slot, slots) {
    Word value = AT(Word, game.slots)[slot->number];
    if (!is_in_view(slot, place) ||
        (slot->is_list ? !length(value) : slot->sort != A_CARD && value == slot->start))
      continue;
    require((char *)eye.next_input < eye.limit);
    uint32_t key = keyed(4, slot->key, whose, 0);
    if (slot->is_list) {
      see_number(key, length(value));
      for (int at = length(value) > MOST_ITEMS ? length(value) - MOST_ITEMS : 0; at < length(value); at++)
        add_input(keyed(5, key, value_seen(slot->sort, items(value)[at]), 0), 1);
      add_input(keyed(6, key, value_seen(slot->sort, items(value)[length(value) - 1]), 0), 1);
    } else if (slot->sort == A_NUMBER) {
      add_input(key, 1);
      see_number(key, value);
    } else
      add_input(keyed(7, key, value_seen(slot->sort, value), 0), 1);
  }
}

// Counts a face's traits, or takes them off again.
static inline void tally_face(const struct SeenFace *face, int times) {
  uint16_t *tallies = eye.policy->desk->tallies;
  for (int at = 0; at < TRAITS && face->traits[at]; at++) {
    uint32_t trait = face->traits[at];
    if (!tallies[trait] && (times < 0 || eye.tallied_count == MOST_TALLIED))
      continue;
    if (!tallies[trait])
      eye.tallied[eye.tallied_count++] = trait;
    tallies[trait] += times;
  }
}

// Makes features of the tallies, and clears them. Gives a hash of them all, whatever their order.
static uint32_t spend_tallies(uint32_t key, enum Use use, float size) {
  uint16_t *tallies = eye.policy->desk->tallies;
  uint32_t whole = 0;
  for (uint32_t at = 0; at < eye.tallied_count; at++) {
    uint32_t trait = eye.tallied[at], count = tallies[trait], exactly = keyed(8, key, trait, count);
    tallies[trait] = 0;
    if (!count)
      continue;
    whole += exactly ^ exactly >> 16;
    if (use == AS_TERM)
      add_term(exactly);
    else {
      add_input(keyed(9, key, trait, 0), size * __builtin_sqrtf(count));
      if (count > 1 && count < FEW_CARDS && size == 1)
        add_input(exactly, 1);
    }
  }
  eye.tallied_count = 0;
  return whole;
}

static void see_face(uint32_t key, const struct SeenFace *face) {
  for (int at = 0; at < TRAITS && face->traits[at]; at++)
    add_input(keyed(10, key, face->traits[at], 0), 1);
}

static void see_pile(uint32_t place) {
  const struct SeenPlace *seen = seen_place(place);
  const struct Place *pile = &place_at(place);
  const struct SeenFace *top = look_at(pile->top), *hidden = seen_face(0);
  bool is_mixed = false, is_ordered = pile->rules & PLACE_IS_ORDERED;
  for (uint32_t card = pile->bottom; card; card = card_at(card).above) {
    const struct SeenFace *face = look_at(card);
    is_mixed |= face->traits[0] != top->traits[0];
    if (length(eye.sight->cards) && face != hidden)
      see_slots(items(eye.sight->cards)[card], seen->key + (pile->count > 1) * 77777 * face->traits[0],
                place);
  }
  uint32_t look = !pile->count ? EMPTY_LOOK : is_mixed && !is_ordered ? HIDDEN_LOOK : top->traits[0];
  eye.policy->desk->contents[place] = look;
  if (look > HIDDEN_LOOK && length(top->picture) && eye.pictured_count < MOST_COMPARED &&
      (seen->owner || !seen->is_seen || pile->count == 1))
    eye.pictured[eye.pictured_count++] = place;
  if (!is_mixed && pile->count == seen->usual_count && look == seen->usual_look)
    return;

  if (pile->count > 1) {
    add_input(keyed(11, seen->key, rounded(pile->count, 3), 0), 1);
    add_input(keyed(11, seen->key, 0, 1), 0.3f * __builtin_sqrtf(pile->count));
  }
  if (!is_mixed) {
    add_input(keyed(12, seen->key, look, 0), 1);
    if (pile->count && (pile->count == 1 || seen->owner) && !seen->is_on_board && top != hidden) {
      tally_face(top, pile->count);
      spend_tallies(seen->key, AS_INPUT, 1);
    }
  } else {
    for (uint32_t card = pile->bottom; card; card = card_at(card).above)
      tally_face(look_at(card), 1);
    float size = pile->count <= A_HAND && (seen->owner || pile->count <= FEW_CARDS) ? 1 : 0.4f;
    uint32_t whole = spend_tallies(seen->key, AS_INPUT, size);
    if (eye.policy->sights->has_few_faces && pile->count <= FEW_CARDS)
      add_input_as(keyed(13, whole, 0, 0), 1, AS_RARE_INPUT);
    if (is_ordered)
      see_face(keyed(14, seen->key, 0, 0), top);
    if (is_ordered && pile->count <= FEW_CARDS)
      see_face(keyed(15, seen->key, 0, 0), look_at(pile->bottom));
  }
  if (seen->is_seen && top->pack && pile->count && pile->count <= A_HAND &&
      eye.compared_count < MOST_COMPARED)
    eye.compared[eye.compared_count++] = place;
}

static inline uint32_t member_on(uint32_t place) {
  return eye.policy->desk->contents[place] > HIDDEN_LOOK ? look_at(place_at(place).top)->member : 0;
}

// How far a board is from the picture on top of a pile.
static void see_picture(uint32_t pile) {
  List picture = look_at(place_at(pile).top)->picture;
  uint32_t key = seen_place(pile)->key, missing = 0;
  for (const Word *wish = items(picture); wish < items(picture) + length(picture); wish += 2)
    if (member_on(wish[0]) != wish[1])
      missing++, add_input(keyed(56, key, wish[0], wish[1]), 1), add_input(keyed(57, key, wish[1], 0), 1);
  add_input(keyed(58, key, missing, 0), 2);
}

void see_position(struct Policy *policy, struct Decision *decision, bool is_learning) {
  // A call that was declined may have left some.
  while (eye.tallied_count)
    eye.policy->desk->tallies[eye.tallied[--eye.tallied_count]] = 0;
  eye.policy = policy, eye.is_learning = is_learning, eye.me = REGISTER(ASKED),
  eye.compared_count = eye.pictured_count = 0;
  eye.sight = (const struct Sight *)items(policy->sights->seats) + eye.me - 1;
  eye.prompt = items(policy->sights->prompts)[REGISTER(SITE)];
  eye.limit = (char *)policy->desk + DESK_BYTES - (1 << 20);
  eye.shown = policy->sights->has_conditions ? items(read_aside(policy->desk, READING_SHOWN)) : 0;
  eye.next_input = decision->inputs = (struct Input *)(decision + 1);

  add_input(keyed(16, eye.prompt, 0, 0), 2);
  add_input(keyed(17, eye.me, 0, 0), 1);
  add_input(keyed(18, rounded(legal_count(), 2), 0, 0), 1);
  for (uint32_t place = 1; place < game.places; place++) {
    require((char *)eye.next_input < eye.limit);
    see_pile(place);
  }
  // How many of each thing are on the boards.
  for (uint32_t place = 1; place < game.places; place++)
    if (seen_place(place)->is_on_board && place_at(place).count)
      tally_face(&(struct SeenFace){.traits = {policy->desk->contents[place]}}, 1);
  spend_tallies(19, AS_INPUT, 1);
  for (uint32_t at = 0; at < eye.pictured_count; at++)
    see_picture(eye.pictured[at]);
  see_slots(eye.sight->slots, 0, 0);

  decision->seat = eye.me - 1;
  decision->end = (char *)(decision->inputs_end = eye.next_input);
}

// For the critic alone, which may know secrets: how many copies of each card each player has. Without this it
// could not tell what a card was worth once that had gone into a deck.
void see_holdings(struct Decision *decision) {
  uint16_t *tallies = eye.policy->desk->tallies;
  for (int card = 1; eye.policy->sights->has_stocks && card < length(game.sides) / 2; card++) {
    uint32_t owner = seen_place(card_at(card).place)->owner, stock = seen_face(card_at(card).face)->stock;
    if (owner && stock)
      tally_face(&(struct SeenFace){.traits = {stock * MOST_SEATS + value_seen(A_PLAYER, owner)}}, 1);
  }
  struct Input *next = decision->holdings = (struct Input *)decision->end;
  while (eye.tallied_count) {
    uint32_t holding = eye.tallied[--eye.tallied_count];
    *next++ =
        (struct Input){row_for(keyed(55, holding, 0, 0), AS_TERM), 0.3f * __builtin_sqrtf(tallies[holding])};
    next -= !next[-1].row, tallies[holding] = 0;
  }
  decision->end = (char *)(decision->holdings_end = next);
}

// The rest describes moves. `choice` is a key for one choice of one action.

static void describe_slots(uint32_t choice, List slots, uint32_t place) {
  each_seen(SeenSlot, slot, slots) {
    Word value = AT(Word, game.slots)[slot->number];
    if (is_in_view(slot, place))
      add_term(keyed(20, choice, slot->key,
                     slot->is_list ? (uint32_t)length(value) : value_seen(slot->sort, value)));
  }
}

// What lies each way: the nearest thing, how many of it in a row, and what comes after them.
static void describe_surroundings(uint32_t choice, uint32_t place) {
  static const uint8_t OPPOSITE_WAYS[] = {UP, DOWN, LEFT, RIGHT, UP_LEFT, DOWN_RIGHT, UP_RIGHT, DOWN_LEFT};
  const uint16_t *contents = eye.policy->desk->contents;
  const struct Spot *spot = spot_at(place);
  uint32_t ring = 0, last_look = 0, last_run = 0;
  choice += 1000003 * eye.me;
  for (int at = 0; length(board_at(spot)->directions) && at < 8; at++) {
    uint32_t way = OPPOSITE_WAYS[at], next = spot->steps[way], look = contents[next], run = 0;
    for (; next && contents[next] == look && run < 2 * LONGEST_RUN; run++)
      next = step(next, way);
    run = run < LONGEST_RUN ? run : LONGEST_RUN;
    if (look)
      add_term(keyed(21 + way, choice, look * 8 + (look == EMPTY_LOOK ? run > 1 : run), contents[next]));
    if (at % 2 && look > EMPTY_LOOK && look == last_look)
      add_term(keyed(30, choice, look, run + last_run));
    last_look = look, last_run = run;
  }
  for (int at = 0; at < length(spot->neighbours); at++)
    ring = ring * 1021 + contents[items(spot->neighbours)[at]];
  if (length(spot->neighbours) <= 6)
    add_rare_term(keyed(31, choice, ring, 0));
  for (int at = 0; !length(board_at(spot)->directions) && at < length(spot->neighbours) && at < A_HAND; at++)
    add_term(keyed(32, choice, contents[items(spot->neighbours)[at]], 0));
  for (int at = 0; at < length(spot->touching) && at < A_HAND; at++)
    add_term(keyed(33, choice, contents[items(spot->touching)[at]], 0));
}

static void describe_face(uint32_t choice, const struct SeenFace *face) {
  for (int at = 0; at < TRAITS && face->traits[at]; at++)
    add_term(keyed(34, choice, face->traits[at], 0));
}

static void describe_place(uint32_t choice, uint32_t place) {
  const struct SeenPlace *seen = seen_place(place);
  uint32_t look = eye.policy->desk->contents[place], count = place_at(place).count;
  add_term(keyed(35, choice, seen->key, 0));
  add_term(keyed(36, choice, seen->zone, look * 64 + rounded(count, 3)));
  if (look > HIDDEN_LOOK && !seen->is_on_board)
    describe_face(keyed(37, choice, seen->owner == eye.me, 0), look_at(place_at(place).top));
  if (seen->parent)
    add_term(keyed(38, choice, seen->zone, eye.policy->desk->contents[seen->parent]));
  if (seen->is_on_board)
    describe_surroundings(choice, place);
  describe_slots(choice, seen->slots, place);
}

// In each small pile: how many cards share one field with this one, and how many of those beat it in the
// other.
static void compare_with_piles(uint32_t choice, const struct SeenFace *face) {
  for (uint32_t at = 0; at < eye.compared_count; at++) {
    uint32_t alike[2] = {0}, higher[2] = {0};
    for (uint32_t card = place_at(eye.compared[at]).bottom; card; card = card_at(card).above) {
      const struct SeenFace *other = look_at(card);
      for (int field = 0; field < 2 && other->pack == face->pack; field++)
        if (other->traits[1 + field] == face->traits[1 + field])
          alike[field]++, higher[field] += other->traits[2 - field] > face->traits[2 - field];
    }
    for (int field = 0; field < 2; field++)
      add_term(keyed(39 + field, choice, seen_place(eye.compared[at])->key,
                     rounded(alike[field], 2) * 4 + (higher[field] < 2 ? higher[field] : 2)));
  }
}

// A move's text names a chosen card, even one that is out of sight.
static inline const struct SeenFace *face_chosen(uint32_t card, Word spelling) {
  uint32_t faces = length(eye.sight->faces) * sizeof(Word) / sizeof(struct SeenFace);
  return look_at(card) != seen_face(0) ? look_at(card) : seen_face((uint32_t)spelling % faces);
}

// What was chosen, and what kind of thing that is.
struct Chosen {
  uint32_t which, what;
};

static struct Chosen describe_one(uint32_t choice, enum Sort sort, Word value, Word spelling) {
  if (sort == A_PLACE) {
    describe_place(choice, value);
    return (struct Chosen){seen_place(value)->key, eye.policy->desk->contents[value]};
  }
  if (sort != A_CARD) {
    uint32_t seen = value_seen(sort, value);
    add_term(keyed(41, choice, seen, 0));
    if (sort == A_NUMBER && (value > 7 || value < -7))
      add_term(keyed(42, choice, rounded(value, 2), 0));
    return (struct Chosen){seen, seen};
  }
  const struct SeenFace *face = face_chosen(value, spelling);
  describe_face(choice, face);
  if (face->pack)
    compare_with_piles(choice, face);
  if (look_at(value) == seen_face(0))
    return (struct Chosen){face->traits[0], face->traits[0]};
  uint32_t place = card_at(value).place;
  if (length(eye.sight->cards))
    describe_slots(choice, items(eye.sight->cards)[value], place);
  if (!seen_place(place)->is_on_board) {
    add_term(keyed(43, choice, seen_place(place)->zone, 0));
    return (struct Chosen){face->traits[0], face->traits[0]};
  }
  describe_place(choice, place);
  return (struct Chosen){seen_place(place)->key, face->traits[0]};
}

// Several cards count as a set. If they are picked from a hand, so do those that are left.
static uint32_t describe_cards(uint32_t choice, List cards, List spellings) {
  uint32_t place = card_at(items(cards)[0]).place;
  for (int at = 0; at < length(cards); at++) {
    tally_face(face_chosen(items(cards)[at], items(spellings)[at]), 1);
    place *= card_at(items(cards)[at]).place == place;
  }
  uint32_t whole = spend_tallies(keyed(44, choice, 0, 0), AS_TERM, 1);
  if (!place || !seen_place(place)->is_seen || place_at(place).count > FEW_CARDS)
    return whole;
  for (uint32_t card = place_at(place).bottom; card; card = card_at(card).above)
    tally_face(look_at(card), 1);
  for (int at = 0; at < length(cards); at++)
    tally_face(look_at(items(cards)[at]), -1);
  uint32_t left = spend_tallies(keyed(45, choice, 0, 0), AS_TERM, 1);
  if (eye.policy->sights->has_few_faces)
    add_rare_term(keyed(46, left, 0, 0));
  return whole;
}

static struct Chosen describe_several(uint32_t choice, enum Sort sort, List values, List spellings) {
  uint32_t whole = 0;
  add_term(keyed(47, choice, length(values), 0));
  if (length(values) && sort == A_CARD)
    whole = describe_cards(choice, values, spellings);
  for (int at = 0; sort != A_CARD && at < length(values) && at < MOST_ITEMS; at++)
    whole += keyed(48, describe_one(choice, sort, items(values)[at], 0).which, 0, 0) >> 4;
  return (struct Chosen){whole, length(values)};
}

// What a picture makes of a member's going from one place to another: whether it is wanted at each, or
// elsewhere.
static uint32_t fit_to_picture(List picture, uint32_t member, uint32_t from, uint32_t to) {
  uint32_t fit = 0;
  for (const Word *wish = items(picture); wish < items(picture) + length(picture); wish += 2)
    if (wish[1] == member)
      fit |= wish[0] == from ? 1 : wish[0] == to ? 2 : member_on(wish[0]) != member ? 4 : 0;
  return fit;
}

static void describe_journey(uint32_t choice, uint32_t from, uint32_t to) {
  const struct Spot *start = spot_at(from), *end = spot_at(to);
  uint32_t offset = (end->x - start->x) * 1024 + end->y - start->y;
  add_term(keyed(53, choice * 64 + eye.me, eye.policy->desk->contents[from], offset));
  for (uint32_t at = 0; at < eye.pictured_count; at++) {
    List picture = look_at(place_at(eye.pictured[at]).top)->picture;
    uint32_t key = seen_place(eye.pictured[at])->key;
    add_term(keyed(59, choice, key, fit_to_picture(picture, member_on(from), from, to)));
    add_term(keyed(60, choice, key, fit_to_picture(picture, member_on(to), to, from)));
  }
}

// `first` is the action's first move, by which a number is known as "the least" or "one more than that".
static void describe_move(const Word *move, const Word *first) {
  uint32_t whole = keyed(49, move[0], eye.prompt, 0), column = 0, last_place = 0;
  struct Chosen last = {0};
  add_term(whole);
  each_seen(SeenChoice, seen, items(eye.policy->sights->choices)[move[0]]) {
    uint32_t choice = move[0] * 64 + ++column;
    Word value = move[column], spelling = move[seen->spelling];
    struct Chosen chosen = seen->is_list ? describe_several(choice, seen->sort, value, spelling)
                                         : describe_one(choice, seen->sort, value, spelling);
    if (seen->sort == A_NUMBER && !seen->is_list)
      add_term(keyed(50, choice, rounded(value - first[column], 3), 0));
    if (column > 1) {
      add_term(keyed(51, choice, last.what, chosen.what));
      add_rare_term(keyed(52, choice, last.what, chosen.which));
    }
    uint32_t place = seen->sort == A_PLACE && !seen->is_list && seen_place(value)->is_on_board ? value : 0;
    if (place && last_place)
      describe_journey(choice, last_place, place);
    if (seen->is_list && eye.policy->sights->has_few_faces)
      add_rare_term(keyed(54, choice, chosen.which, 0));
    last = chosen, last_place = place;
  }
}

void see_moves(struct Decision *decision) {
  eye.next_term = decision->terms = (uint16_t *)decision->end;
  const Word *first = move_at(0);
  for (uint32_t at = 0; at < legal_count(); at++) {
    require((char *)eye.next_term < eye.limit);
    first = *move_at(at) == *first ? first : move_at(at);
    describe_move(move_at(at), first);
    *eye.next_term++ = NO_ROW;
  }
  decision->moves = legal_count();
  decision->end = (char *)(((uintptr_t)eye.next_term + 3) & ~3);
}
