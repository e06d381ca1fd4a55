// Numbers and lists.
#include "runtime.h"

Word EXPORT(multiply)(Word left, Word right) {
  uint64_t a = left < 0 ? -(uint64_t)left : (uint64_t)left,
           b = right < 0 ? -(uint64_t)right : (uint64_t)right;
  require(!((a | b) >> 31) || !a || b <= INT64_MAX / a);
  return left * right;
}

Word EXPORT(divide)(Word left, Word right) {
  require(right && (left != INT64_MIN || right != -1));
  return left / right - (left % right && (left < 0) != (right < 0));
}

Word EXPORT(remainder_of)(Word left, Word right) {
  require(right);
  Word rest = right == -1 ? 0 : left % right;
  return rest && (rest < 0) != (right < 0) ? rest + right : rest;
}

Word EXPORT(is_equal)(Word left, Word right, Word depth) {
  if (left == right || !depth)
    return left == right;
  if (length(left) != length(right))
    return false;
  spend(length(left));
  for (int at = 0; at < length(left); at++)
    if (!is_equal(items(left)[at], items(right)[at], depth - 1))
      return false;
  return true;
}

// Keys are numbers, or lists of them.
Word EXPORT(is_less)(Word left, Word right, Word depth) {
  if (!depth)
    return left < right;
  spend(length(left));
  for (int at = 0; at < length(left) && at < length(right); at++)
    if (items(left)[at] != items(right)[at])
      return items(left)[at] < items(right)[at];
  return length(left) < length(right);
}

uint64_t hash_of(Word value, int depth) {
  if (!depth)
    return mixed(0, value);
  uint64_t hash = (uint64_t)length(value) + 1;
  spend(length(value));
  for (int at = 0; at < length(value); at++)
    hash = mixed(hash, depth > 1 ? (Word)hash_of(items(value)[at], depth - 1) : items(value)[at]);
  return hash;
}

struct Set new_set(int capacity, int depth) {
  uint32_t size = 4u << (31 - __builtin_clz(capacity | 1));
  Word *table = allocate(size / 2);
  spend(size);
  for (uint32_t at = 0; at < size / 2; at++)
    table[at] = 0;
  return (struct Set){(uint32_t *)table, size - 1, allocate(capacity), 0, depth};
}

static uint32_t *entry_for(struct Set *set, Word value) {
  for (uint32_t at = hash_of(value, set->depth), tries = 0;; at++) {
    uint32_t *entry = &set->table[at & set->mask];
    if (!*entry || is_equal(set->values[*entry - 1], value, set->depth))
      return entry;
    spend(++tries > 4 ? 4 : 0);
  }
}

int number_in(struct Set *set, Word value) {
  uint32_t *entry = entry_for(set, value);
  if (!*entry) {
    set->values[set->count] = value;
    *entry = ++set->count;
  }
  return *entry - 1;
}

static struct Set set_of(List list, int depth) {
  struct Set set = new_set(length(list), depth);
  for (int at = 0; at < length(list); at++)
    number_in(&set, items(list)[at]);
  return set;
}

List EXPORT(unique)(List list, Word depth) {
  struct Set set = set_of(list, depth);
  return trimmed(set.values, set.count);
}

List EXPORT(without)(List list, List unwanted, Word depth) {
  struct Set set = set_of(unwanted, depth);
  Word *kept = allocate(length(list));
  spend(2 * length(list));
  int count = 0;
  for (int at = 0; at < length(list); at++)
    if (!*entry_for(&set, items(list)[at]))
      kept[count++] = items(list)[at];
  return trimmed(kept, count);
}

Word EXPORT(index_of)(List list, Word wanted, Word depth) {
  for (int at = 0; at < length(list); at++)
    if (is_equal(items(list)[at], wanted, depth))
      return at;
  return -1;
}

List EXPORT(copy_of)(List list) {
  Word *copy = allocate(length(list));
  for (int at = 0; at < length(list); at++)
    copy[at] = items(list)[at];
  return list_of(copy, length(list));
}

List EXPORT(reversed)(List list) {
  Word *copy = allocate(length(list));
  for (int at = 0; at < length(list); at++)
    copy[at] = items(list)[length(list) - 1 - at];
  return list_of(copy, length(list));
}

static int clamped(Word index, int count) {
  index += index < 0 ? count : 0;
  return index < 0 ? 0 : index > count ? count : index;
}

List EXPORT(slice)(List list, Word start, Word stop) {
  int first = clamped(start, length(list)), last = clamped(stop, length(list));
  return first < last ? list_of(items(list) + first, last - first) : 0;
}

// A stable merge sort of records of `width` words, by the last word of each.
static Word *sorted(Word *records, int count, int width, int depth) {
  Word *spare = allocate(count * width);
  for (int run = 1; run < count; run *= 2) {
    spend(3 * count);
    for (int start = 0; start < count; start += 2 * run) {
      int middle = start + run < count ? start + run : count,
          end = middle + run < count ? middle + run : count;
      for (int left = start, right = middle, to = start; to < end; to++) {
        bool is_right = left == middle || (right < end && is_less(records[(right + 1) * width - 1],
                                                                  records[(left + 1) * width - 1], depth));
        int from = is_right ? right++ : left++;
        for (int word = 0; word < width; word++)
          spare[to * width + word] = records[from * width + word];
      }
    }
    Word *done = spare;
    spare = records;
    records = done;
  }
  return records;
}

void sort_numbers(Word *numbers, int count) {
  Word top = REGISTER(ARENA_TOP), *in_order = sorted(numbers, count, 1, 0);
  for (int at = 0; at < count; at++)
    numbers[at] = in_order[at];
  REGISTER(ARENA_TOP) = top;
}

// `pairs` is a new list, which has each item followed by its key.
List EXPORT(sort_by)(List pairs, Word depth) {
  int count = length(pairs) / 2;
  Word *in_order = sorted(items(pairs), count, 2, depth);
  for (int at = 0; at < count; at++)
    in_order[at] = in_order[2 * at];
  return list_of(in_order, count);
}

List EXPORT(selections)(List list, Word least, Word most) {
  int count = length(list), found = 0;
  int smallest = least < 0 ? 0 : least > count ? count + 1 : least;
  int largest = most < 0 ? -1 : most > count ? count : most;
  Word total = 0, weight = 0;
  for (int size = smallest; size <= largest; size++) {
    Word ways = 1;
    for (int taken = 0; taken < size && taken < count - size; taken++)
      require((ways = ways * (count - taken) / (taken + 1)) <= game.most_moves);
    total += ways;
    require((weight += ways * (1 + size / 20)) <= game.most_moves);
  }
  Word *all = allocate(total), *indexes = allocate(largest + 1);
  for (int size = smallest; size <= largest; size++) {
    for (int at = 0; at < size; at++)
      indexes[at] = at;
    for (int moved = 0; moved >= 0;) {
      Word *picked = allocate(size);
      spend(size);
      for (int at = 0; at < size; at++)
        picked[at] = items(list)[indexes[at]];
      all[found++] = list_of(picked, size);
      for (moved = size - 1; moved >= 0 && indexes[moved] == count - size + moved;)
        moved--;
      for (int at = moved; moved >= 0 && at < size; at++)
        indexes[at] = at == moved ? indexes[at] + 1 : indexes[at - 1] + 1;
    }
  }
  return list_of(all, found);
}

// It pays at least what `position_of` in `sizes.py` does, and so takes no short cut for shared parts.
static bool is_equal_in_full(List left, List right, int depth) {
  int count = length(left), same = 0;
  if (count != length(right))
    return false;
  spend(depth > 1 ? 3 * count : 0);
  while (same < count && (depth > 1 ? is_equal_in_full(items(left)[same], items(right)[same], depth - 1)
                                    : items(left)[same] == items(right)[same]))
    same++;
  spend(2 * same + 4);
  return same == count;
}

Word EXPORT(find_list)(List list, List wanted, Word depth) {
  spend(length(list));
  for (int at = 0; at < length(list); at++)
    if (is_equal_in_full(items(list)[at], wanted, depth))
      return at;
  return -1;
}

// The prices are for each list and for each other item, in hundredths. No list costs less than a unit here.
List EXPORT(charge_whole)(List list, Word list_price, Word item_price, Word depth) {
  spend(2 + (list_price + (depth > 1 ? 0 : item_price * length(list))) / 100);
  for (int at = 0; depth > 1 && at < length(list); at++)
    charge_whole(items(list)[at], list_price, item_price, depth - 1);
  return list;
}
