// Neighbours, tracks and searches, as in `geometry.py` and `routes.py` in `rulesdsl/model/`.
#include "boards.h"

enum { NO_WAY = 9999, VISIT = 15, LONGEST_LIST = 100000 };

Word EXPORT(neighbour)(Word place, Word direction) { return step(place, direction); }
List EXPORT(neighbours)(Word place) { return spot_at(place)->neighbours; }
List EXPORT(touching)(Word place) { return spot_at(place)->touching; }
List EXPORT(directions)(List places) { return board_of(places)->directions; }

// A flood's queue, which may lie beyond the top of the arena.
List EXPORT(in_order)(Word first, Word end) {
  if (first == end)
    return 0;
  if (REGISTER(ARENA_TOP) < end)
    REGISTER(ARENA_TOP) = end;
  Marks marks = new_marks();
  for (Word *place = AT(Word, first); place < AT(Word, end); place++)
    mark(marks, *place);
  return marked(marks);
}

static inline bool has(List places, Word place) { return index_of(places, place, 0) >= 0; }

List EXPORT(around)(List places) {
  Marks marks = new_marks();
  for (int each = 0; each < length(places); each++) {
    List next = neighbours(items(places)[each]);
    spend(length(next));
    for (int other = 0; other < length(next); other++)
      mark(marks, items(next)[other]);
  }
  for (int each = 0; each < length(places); each++)
    unmark(marks, items(places)[each]);
  return marked(marks);
}

Word EXPORT(link_between)(Word one, Word other) {
  List touched = has(neighbours(one), other) ? touching(one) : 0;
  for (int each = 0; each < length(touched); each++) {
    Word edge = items(touched)[each];
    if (spot_at(edge)->junctions[1] && has(touching(edge), other))
      return edge;
  }
  return 0;
}

List EXPORT(ray)(Word start, Word direction) {
  Word *places = allocate(board_at(spot_at(start))->size);
  int count = 0;
  for (uint32_t place = step(start, direction); place && place != start; place = step(place, direction))
    places[count++] = place;
  return trimmed(places, count);
}

Word EXPORT(along)(Word place, Word count) {
  const struct Board *board = board_at(spot_at(place));
  if (board->shape != TRACK)
    return 0;
  if (board->loops)
    return board->first + (place - board->first + remainder_of(count, board->size)) % board->size;
  return (uint64_t)(place - board->first + count) < (uint64_t)board->size ? place + count : 0;
}

List EXPORT(walk)(Word place, Word count) {
  const struct Board *board = board_at(spot_at(place));
  require(-LONGEST_LIST <= count && count <= LONGEST_LIST);
  int most = count < 0 ? -count : count, found = 0;
  Word *places = allocate(most);
  while (board->shape == TRACK && found < most && (place = along(place, count < 0 ? -1 : 1)))
    places[found++] = place;
  return trimmed(places, found);
}

// Those of the places that are on a board.
static Marks marks_of(List places) {
  Marks marks = new_marks();
  for (int each = 0; each < length(places); each++)
    if (board_at(spot_at(items(places)[each]))->size)
      mark(marks, items(places)[each]);
  return marks;
}

// Takes what it finds out of `left`.
static List take_region(List starts, Marks left) {
  Marks region = new_marks();
  Word *queue = allocate(game.places);
  int count = 0;
  List next = starts;
  for (int done = 0;; next = neighbours(queue[done++])) {
    for (int each = 0; each < length(next); each++)
      if (is_marked(left, items(next)[each])) {
        unmark(left, queue[count++] = items(next)[each]);
        mark(region, items(next)[each]);
      }
    if (done == count)
      break;
  }
  spend(VISIT * count);
  trimmed(queue, 0);
  return marked(region);
}

List EXPORT(connected)(List starts, List among) { return take_region(starts, marks_of(among)); }

List EXPORT(regions)(List among) {
  Marks left = marks_of(among);
  List in_order = marked(left);
  Word *found = allocate(length(in_order));
  int count = 0;
  spend(VISIT * length(in_order));
  for (int each = 0; each < length(in_order); each++)
    if (is_marked(left, items(in_order)[each]))
      found[count++] = take_region(list_of(items(in_order) + each, 1), left);
  return list_of(found, count);
}

List EXPORT(path)(Word start, Word goal, List through, Word is_limited) {
  Word *found = allocate(game.places), *came_from = allocate(game.places), *queue = allocate(game.places);
  Marks passable = marks_of(through), seen = new_marks();
  int count = 1, visits = 0;
  mark(seen, queue[0] = start);
  for (; visits < count && !is_marked(seen, goal); visits++) {
    List next = neighbours(queue[visits]);
    for (int each = 0; each < length(next); each++) {
      Word other = items(next)[each];
      if (is_marked(seen, other))
        continue;
      mark(seen, other);
      came_from[other] = queue[visits];
      if (!is_limited || is_marked(passable, other))
        queue[count++] = other;
    }
  }
  spend(VISIT * visits);
  int size = 0;
  for (Word place = goal; place != start && is_marked(seen, goal); place = came_from[place])
    queue[size++] = place;
  for (int each = 0; each < size; each++)
    found[each] = queue[size - 1 - each];
  return trimmed(found, size);
}

Word EXPORT(distance)(Word start, Word goal, List through, Word is_limited) {
  if (start && start == goal)
    return 0;
  Word top = REGISTER(ARENA_TOP), steps = length(path(start, goal, through, is_limited));
  REGISTER(ARENA_TOP) = top;
  return steps ? steps : NO_WAY;
}

// A place of the route so far, the junction by which it is left, and how many ways on from it have been
// tried. There are two ways to take each place: towards its first end, and towards its second.
struct Leg {
  uint16_t place, exit, tried;
};

static bool is_stop(List stops, uint32_t junction) {
  spend(length(stops));
  for (int each = 0; each < length(stops); each++) {
    const uint16_t *junctions = spot_at(items(stops)[each])->junctions;
    if (junctions[0] == junction && !junctions[1])
      return true;
  }
  return false;
}

static bool can_follow(const struct Leg *last, uint32_t place, int end, List stops) {
  const uint16_t *ends = spot_at(place)->junctions;
  if (!ends[1])
    return !end && (!last->place || has(neighbours(last->place), place));
  return !last->place || (ends[!end] == last->exit && !is_stop(stops, last->exit));
}

Word EXPORT(longest_route)(List all, List all_lengths, List stops) {
  Word top = REGISTER(ARENA_TOP), best = 0, total = 0, most = 0;
  Word *lengths = allocate(game.places), *places = allocate(game.places);
  Marks unused = new_marks();
  int count = 0;
  for (int each = 0; each < length(all); each++) {
    Word place = items(all)[each];
    lengths[place] = items(all_lengths)[each];
    require(lengths[place] == (int32_t)lengths[place]);
    if (board_at(spot_at(place))->size && !is_marked(unused, place))
      mark(unused, places[count++] = place);
  }
  for (int each = 0; each < count; each++)
    most += lengths[places[each]] > 0 ? lengths[places[each]] : 0;
  struct Leg *route = (struct Leg *)allocate(count + 1), *last = route;
  *last = (struct Leg){0};
  while (best < most && (last > route || last->tried < 2 * count)) {
    if (last->tried == 2 * count) {
      mark(unused, last->place);
      total -= lengths[last->place];
      last--;
      continue;
    }
    int end = last->tried % 2, place = places[last->tried++ / 2];
    if (is_marked(unused, place) && can_follow(last, place, end, stops)) {
      const uint16_t *ends = spot_at(place)->junctions;
      spend(VISIT + 2 * count);
      unmark(unused, place);
      *++last = (struct Leg){.place = place, .exit = ends[1] ? ends[end] : 0};
      total += lengths[place];
      best = total > best ? total : best;
    }
  }
  REGISTER(ARENA_TOP) = top;
  return best;
}
