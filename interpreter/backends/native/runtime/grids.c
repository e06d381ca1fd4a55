// Patterns, lines and pictures, as in `rulesdsl/model/geometry.py`. A stride is the list [right, up,
// distance].
#include "boards.h"

enum { MOST_ARRANGEMENTS = 100000 };
static const int8_t OFFSETS[9][2] = {{0, 0},  {0, 1}, {0, -1},  {-1, 0}, {1, 0},
                                     {-1, 1}, {1, 1}, {-1, -1}, {1, -1}};
// Each way that a line can run, and its opposite.
static const uint8_t AXES[4][2] = {{RIGHT, LEFT}, {UP, DOWN}, {UP_RIGHT, DOWN_LEFT}, {UP_LEFT, DOWN_RIGHT}};

static inline Word at(const struct Board *board, uint64_t x, uint64_t y) {
  bool is_inside = x < (uint64_t)board->columns && y < (uint64_t)board->rows;
  return is_inside ? items(board->cells)[y * board->columns + x] : 0;
}

// Of a row of hexagons, in half hexagons.
static inline Word indent(const struct Board *board, Word y) { return board->leans ? y : y & 1; }

static Word leap(const struct Spot *from, Word right, Word up) {
  const struct Board *board = board_at(from);
  if (board->shape != HEXES)
    return at(board, from->x + right, from->y + up);
  Word halves = right + indent(board, from->y) - indent(board, from->y + up);
  return halves & 1 ? 0 : at(board, from->x + (halves >> 1), from->y + up);
}

static List stride_of(Word right, Word up, Word distance) {
  Word *stride = allocate(3);
  stride[0] = right, stride[1] = up, stride[2] = distance;
  return list_of(stride, 3);
}

List EXPORT(rays)(List directions, Word distance) {
  Word *pattern = allocate(length(directions));
  int count = 0;
  for (int each = 0; each < length(directions); each++)
    if (items(directions)[each])
      pattern[count++] =
          stride_of(OFFSETS[items(directions)[each]][0], OFFSETS[items(directions)[each]][1], distance);
  return list_of(pattern, count);
}

List EXPORT(leaps)(Word across, Word along) {
  require(across != INT64_MIN && along != INT64_MIN);
  Word one = across < 0 ? -across : across, other = along < 0 ? -along : along;
  Word near = one < other ? one : other, far = one < other ? other : one, *pattern = allocate(8);
  const Word in_order[8][2] = {{-far, -near}, {-far, near}, {-near, -far}, {-near, far},
                               {near, -far},  {near, far},  {far, -near},  {far, near}};
  struct Set set = new_set(8, 1);
  for (int each = 0; each < 8; each++) {
    List stride = stride_of(in_order[each][0], in_order[each][1], 1);
    pattern[number_in(&set, stride)] = stride;
  }
  return list_of(pattern, set.count);
}

List EXPORT(hex_leaps)(Word across, Word along) {
  static const int8_t WAYS[6][2] = {{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}};
  require(across == (int32_t)across && along == (int32_t)along);
  Word one = across < 0 ? -across : across, other = along < 0 ? -along : along;
  struct Set set = new_set(12, 1);
  for (int each = 0; each < 12; each++) {
    const int8_t *first = WAYS[each / 2], *then = WAYS[(each / 2 + (each % 2 ? 5 : 1)) % 6];
    number_in(&set, stride_of(one * first[0] + other * then[0], one * first[1] + other * then[1], 1));
  }
  return list_of(set.values, set.count);
}

List EXPORT(facing)(Word player, List pattern) {
  if (player % 2)
    return pattern;
  Word *turned = allocate(length(pattern));
  for (int each = 0; each < length(pattern); each++) {
    const Word *stride = items(items(pattern)[each]);
    turned[each] = stride_of(-stride[0], -stride[1], stride[2]);
  }
  return list_of(turned, length(pattern));
}

List EXPORT(reach)(Word place, List pattern, Word stops_at_cards) {
  static const uint8_t DIRECTION_OF[3][3] = {
      {DOWN_LEFT, LEFT, UP_LEFT}, {DOWN, 0, UP}, {DOWN_RIGHT, RIGHT, UP_RIGHT}};
  Marks marks = new_marks();
  int count = 0;
  for (int each = 0; each < length(pattern); each++) {
    const Word *stride = items(items(pattern)[each]);
    if ((uint64_t)stride[0] + 1 > 2 || (uint64_t)stride[1] + 1 > 2) {
      mark(marks, leap(spot_at(place), stride[0], stride[1]));
      count++;
      continue;
    }
    uint32_t way = DIRECTION_OF[stride[0] + 1][stride[1] + 1], next = place;
    for (Word left = stride[2]; left > 0 && (next = step(next, way)) && next != place; left--) {
      mark(marks, next);
      count++;
      if (stops_at_cards && place_at(next).count)
        break;
    }
  }
  spend(3 * count);
  return marked(marks);
}

Word EXPORT(square)(List squares, Word column, Word row) {
  return at(board_of(squares), (uint64_t)column - 1, (uint64_t)row - 1);
}

// That many places in a straight line, or nothing if they do not fit.
static List line_from(uint32_t place, int way, Word count) {
  if (count < 1 || count > game.places)
    return 0;
  Word *line = allocate(count);
  int found = 0;
  for (; place && found < count; place = step(place, way))
    line[found++] = place;
  spend(found);
  return trimmed(line, found == count ? found : 0) * (found == count);
}

List EXPORT(rows)(List squares, Word are_columns) {
  const struct Board *board = board_of(squares);
  int count = are_columns ? board->columns : board->rows, size = are_columns ? board->rows : board->columns;
  Word *lines = allocate(count);
  for (int each = 0; each < count; each++) {
    Word *line = allocate(size);
    int found = 0;
    for (int along = 0; along < size; along++)
      found += !!(line[found] = are_columns ? at(board, each, along) : at(board, along, each));
    lines[each] = list_of(line, found);
  }
  return list_of(lines, count);
}

// How many of `AXES` the board's lines of that size run along.
static inline int axes_of(const struct Board *board, Word size) {
  return !board->size || board->shape == TRACK || size < 1 ? 0 : size == 1 ? 1 : 4;
}

List EXPORT(lines)(List squares, Word size) {
  const struct Board *board = board_of(squares);
  Word *lines = allocate(4 * board->size);
  int count = 0;
  spend(board->size);
  for (int place = board->first; place < board->first + board->size; place++)
    for (int axis = 0; axis < axes_of(board, size); axis++)
      if ((lines[count] = line_from(place, AXES[axis][0], size)))
        count++;
  return list_of(lines, count);
}

List EXPORT(lines_through)(Word place, Word size) {
  const struct Board *board = board_at(spot_at(place));
  if (size < 1 || size > board->size)
    return 0;
  Word *pairs = allocate(8 * size);
  int count = 0;
  for (int axis = 0; axis < axes_of(board, size); axis++)
    for (int back = 0, start = place; start && back < size; back++, start = step(start, AXES[axis][1])) {
      List line = line_from(start, AXES[axis][0], size);
      if (line)
        pairs[count++] = line, pairs[count++] = line;
    }
  return sort_by(list_of(pairs, count), 1);
}

static inline int face_on(uint32_t place) { return card_at(place_at(place).top).face; }

// It first finds, with no branches, the few directions that are worth following.
Word EXPORT(line_length)(Word place) {
  static const uint8_t AXIS_OF[8] = {0, 0, 1, 1, 2, 3, 3, 2};
  const struct Spot *from = spot_at(place);
  uint32_t face = face_on(place), alike = 0, counts = 0x01010101; // a byte for each axis
  if (!face || !axes_of(board_at(from), 2))
    return 0;
#pragma unroll
  for (int way = 0; way < 8; way++)
    alike |= (face_on(from->steps[way + 1]) == (int)face) << way;
  for (; alike; alike &= alike - 1) {
    uint32_t way = __builtin_ctz(alike), square = from->steps[way + 1];
    do
      counts += 1 << 8 * AXIS_OF[way];
    while (face_on(square = step(square, way + 1)) == (int)face);
  }
  uint32_t longest = 0;
  for (int axis = 0; axis < 4; axis++, counts >>= 8)
    longest = (counts & 255) > longest ? counts & 255 : longest;
  return longest;
}

List EXPORT(pictured)(List picture) {
  Word *members = allocate(length(picture) ? length(picture) * length(items(picture)[0]) : 0);
  int count = 0;
  for (int row = 0; row < length(picture); row++) {
    spend(length(items(picture)[row]) >> 2);
    for (int column = 0; column < length(items(picture)[row]); column++)
      if (items(items(picture)[row])[column])
        members[count++] = items(items(picture)[row])[column];
  }
  return trimmed(members, count);
}

// Each way that the picture fits, as a list of [square, member].
List EXPORT(placements)(List squares, List picture) {
  const struct Board *grid = board_of(squares);
  int height = length(picture), width = height ? length(items(picture)[0]) : 0, count = 0;
  Word *ways = allocate(grid->columns * grid->rows);
  for (int bottom = 0; height && bottom + height <= grid->rows; bottom++)
    for (int left = 0; left + width <= grid->columns; left++) {
      Word *demands = allocate(width * height), member;
      int wanted = 0;
      bool fits = true;
      spend(width * height);
      for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
          if ((member = items(items(picture)[height - 1 - y])[x])) {
            Word *demand = allocate(2);
            Word lean = grid->shape == HEXES ? (y + indent(grid, bottom) - indent(grid, bottom + y)) / 2 : 0;
            demand[0] = at(grid, left + x + lean, bottom + y), demand[1] = member;
            fits &= demand[0] != 0;
            demands[wanted++] = list_of(demand, 2);
          }
      if (fits)
        ways[count++] = list_of(demands, wanted);
    }
  return list_of(ways, count);
}

// Both are lists of [square, member]. Gives them together, or -1 if they clash or need more than the supply.
static List merged(List layout, List placement, List supply) {
  Word *all = allocate(length(layout) + length(placement));
  int count = 0;
  for (int each = 0; each < length(layout) + length(placement); each++) {
    List demand = each < length(layout) ? items(layout)[each] : items(placement)[each - length(layout)];
    int spare = 0, known = 0;
    spend(1 + ((count + length(supply)) >> 2));
    while (known < count && items(all[known])[0] != items(demand)[0])
      spare -= items(all[known++])[1] == items(demand)[1];
    if (known < count && items(all[known])[1] != items(demand)[1])
      return -1;
    if (known < count)
      continue;
    for (int card = 0; card < length(supply); card++)
      spare += items(supply)[card] == items(demand)[1];
    if (spare < 1)
      return -1;
    all[count++] = demand;
  }
  return list_of(all, count);
}

Word EXPORT(can_match)(List squares, List pictures, List supply) {
  Word top = REGISTER(ARENA_TOP), *layouts = allocate(1);
  int count = 1;
  layouts[0] = 0;
  for (int each = 0; each < length(pictures); each++) {
    List ways = placements(squares, items(pictures)[each]);
    Word tries = (Word)count * length(ways), *fitting = allocate(tries);
    require(tries * length(pictured(items(pictures)[each])) <= MOST_ARRANGEMENTS);
    spend(tries);
    count = 0;
    for (int next = 0; next < tries; next++) {
      List both = merged(layouts[next / length(ways)], items(ways)[next % length(ways)], supply);
      if (both != -1)
        fitting[count++] = both;
    }
    layouts = fitting;
  }
  REGISTER(ARENA_TOP) = top;
  return count > 0;
}
