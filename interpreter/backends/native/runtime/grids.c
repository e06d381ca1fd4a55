// Squares, patterns and pictures, as in `rulesdsl/model/geometry.py`. A stride is the list [right, up,
// distance].
#include "runtime.h"

// A place that is not a square is on a grid of no size. `x` and `y` count from 0.
struct Square {
  Word first, columns, rows, x, y;
  uint16_t neighbours[8]; // in the order of the directions
};

enum { FARTHEST = 1000, MOST_ARRANGEMENTS = 100000 };
static const int8_t OFFSETS[9][2] = {{0, 0},  {0, 1}, {0, -1},  {-1, 0}, {1, 0},
                                     {-1, 1}, {1, 1}, {-1, -1}, {1, -1}};
static const int8_t LINES[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};

static inline const struct Square *square_at(Word place) {
  return (const struct Square *)items(game.squares) + (uint32_t)place;
}

static inline const struct Square *grid_of(List squares) {
  return square_at(length(squares) ? items(squares)[0] : 0);
}

static inline Word at(const struct Square *grid, uint64_t x, uint64_t y) {
  return x < (uint64_t)grid->columns && y < (uint64_t)grid->rows ? grid->first + y * grid->columns + x : 0;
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

// The squares are marked in a bit set, so that they come out in order and once each.
List EXPORT(reach)(Word place, List pattern, Word stops_at_cards) {
  const struct Square *from = square_at(place);
  uint64_t marks[21];
  int words = (from->columns * from->rows + 63) / 64, count = 0;
  for (int word = 0; word < words; word++)
    marks[word] = 0;
  for (int each = 0; each < length(pattern); each++) {
    const Word *stride = items(items(pattern)[each]);
    uint64_t x = from->x, y = from->y;
    for (Word left = stride[0] || stride[1] ? stride[2] : 0, square; left > 0; left--) {
      if (!(square = at(from, x += stride[0], y += stride[1])))
        break;
      marks[(square - from->first) / 64] |= 1ull << (square - from->first) % 64;
      count++;
      if (stops_at_cards && place_at(square).count)
        break;
    }
  }
  spend(words + 3 * count);
  Word *squares = allocate(count);
  count = 0;
  for (int word = 0; word < words; word++)
    for (uint64_t bits = marks[word]; bits; bits &= bits - 1)
      squares[count++] = from->first + 64 * word + __builtin_ctzll(bits);
  return trimmed(squares, count);
}

Word EXPORT(neighbour)(Word place, Word direction) {
  return direction ? square_at(place)->neighbours[direction - 1] : 0;
}

Word EXPORT(square)(List squares, Word column, Word row) {
  return at(grid_of(squares), (uint64_t)column - 1, (uint64_t)row - 1);
}

// That many squares in a straight line, or nothing if they do not fit.
static List line_from(const struct Square *grid, Word x, Word y, int right, int up, Word count) {
  if (count < 1 || count > FARTHEST || !at(grid, x, y) ||
      !at(grid, x + right * (count - 1), y + up * (count - 1)))
    return 0;
  Word *line = allocate(count);
  for (int each = 0; each < count; each++)
    line[each] = at(grid, x + right * each, y + up * each);
  return list_of(line, count);
}

List EXPORT(rows)(List squares, Word are_columns) {
  const struct Square *grid = grid_of(squares);
  int count = are_columns ? grid->columns : grid->rows;
  Word *lines = allocate(count);
  for (int each = 0; each < count; each++)
    lines[each] = are_columns ? line_from(grid, each, 0, 0, 1, grid->rows)
                              : line_from(grid, 0, each, 1, 0, grid->columns);
  return list_of(lines, count);
}

List EXPORT(lines)(List squares, Word size) {
  const struct Square *grid = grid_of(squares);
  Word *lines = allocate(4 * grid->columns * grid->rows);
  int count = 0;
  spend(grid->columns * grid->rows);
  for (int y = 0; y < grid->rows; y++)
    for (int x = 0; x < grid->columns; x++)
      for (int way = 0; way < (size == 1 ? 1 : 4); way++)
        if ((lines[count] = line_from(grid, x, y, LINES[way][0], LINES[way][1], size)))
          count++;
  return list_of(lines, count);
}

List EXPORT(lines_through)(Word place, Word size) {
  const struct Square *from = square_at(place);
  if (size < 1 || size > from->columns + from->rows)
    return 0;
  Word *pairs = allocate(8 * size);
  int count = 0;
  for (int way = 0; way < (size == 1 ? 1 : 4); way++)
    for (int back = 0; back < size; back++) {
      int right = LINES[way][0], up = LINES[way][1];
      List line = line_from(from, from->x - right * back, from->y - up * back, right, up, size);
      if (line)
        pairs[count++] = line, pairs[count++] = line;
    }
  return sort_by(list_of(pairs, count), 1);
}

static inline int face_on(uint32_t place) { return card_at(place_at(place).top).face; }

// It first finds, with no branches, the few directions that are worth following.
Word EXPORT(line_length)(Word place) {
  static const uint8_t AXES[8] = {0, 0, 1, 1, 2, 3, 3, 2};
  const struct Square *from = square_at(place);
  uint32_t face = face_on(place), alike = 0, counts = 0x01010101; // a byte for each axis
  if (!face || !from->columns)
    return 0;
#pragma unroll
  for (int way = 0; way < 8; way++)
    alike |= (face_on(from->neighbours[way]) == (int)face) << way;
  for (; alike; alike &= alike - 1) {
    uint32_t way = __builtin_ctz(alike), square = from->neighbours[way];
    do
      counts += 1 << 8 * AXES[way];
    while (face_on(square = square_at(square)->neighbours[way]) == (int)face);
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
  const struct Square *grid = grid_of(squares);
  int height = length(picture), width = height ? length(items(picture)[0]) : 0, count = 0;
  Word *ways = allocate(grid->columns * grid->rows);
  for (int bottom = 0; height && bottom + height <= grid->rows; bottom++)
    for (int left = 0; left + width <= grid->columns; left++) {
      Word *demands = allocate(width * height), member;
      int wanted = 0;
      spend(width * height);
      for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
          if ((member = items(items(picture)[height - 1 - y])[x])) {
            Word *demand = allocate(2);
            demand[0] = at(grid, left + x, bottom + y), demand[1] = member;
            demands[wanted++] = list_of(demand, 2);
          }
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
