// The best split of some items into groups, as `best_split` in `melds.py` finds it. Sets of items are bits.
#include "runtime.h"

enum { MOST_SPLIT_ITEMS = 63, NO_GROUP = -1 };

struct Split {
  const Word *worths;
  Word *members, *next;         // by group. `next` is the one after it with the same earliest item
  int first[MOST_SPLIT_ITEMS];  // by earliest item
  struct Set searched;          // sets of free items
  Word *totals, *choices, room; // by their numbers in `searched`
};

static void make_room(struct Split *split, Word room) {
  struct Set larger = new_set(room, 0);
  Word *totals = allocate(room), *choices = allocate(room);
  for (int at = 0; at < split->searched.count; at++) {
    number_in(&larger, split->searched.values[at]);
    totals[at] = split->totals[at];
    choices[at] = split->choices[at];
  }
  split->searched = larger;
  split->totals = totals;
  split->choices = choices;
  split->room = room;
}

static Word best_total(struct Split *split, Word free) {
  if (!free)
    return 0;
  if (split->searched.count == split->room)
    make_room(split, 4 * split->room);
  int known = split->searched.count, number = number_in(&split->searched, free);
  if (number < known)
    return split->totals[number];
  spend(60);
  Word best = -1, choice = NO_GROUP, total;
  for (Word group = split->first[__builtin_ctzll(free)]; group != NO_GROUP; group = split->next[group]) {
    spend(6);
    if (split->members[group] & ~free)
      continue;
    Word rest = best_total(split, free ^ split->members[group]);
    require(!__builtin_add_overflow(rest, split->worths[group], &total));
    if (total > best)
      best = total, choice = group;
  }
  if ((total = best_total(split, free & (free - 1))) > best)
    best = total, choice = NO_GROUP;
  split->choices[number] = choice;
  return split->totals[number] = best;
}

// Fills in `members`, `first` and `next`, and gives all the items.
static Word index_groups(struct Split *split, List groups) {
  struct Set seen = new_set(MOST_SPLIT_ITEMS + 1, 0);
  for (int group = 0; group < length(groups); group++) {
    List held = items(groups)[group];
    spend(3 * (1 + (Word)length(held)));
    split->members[group] = 0;
    for (int at = 0; at < length(held) && split->worths[group] > 0; at++) {
      int bit = number_in(&seen, items(held)[at]);
      require(bit < MOST_SPLIT_ITEMS);
      split->members[group] |= (Word)1 << bit;
    }
  }
  for (int bit = 0; bit < seen.count; bit++)
    split->first[bit] = NO_GROUP;
  for (int group = length(groups) - 1; group >= 0; group--)
    if (split->members[group]) {
      int *first = &split->first[__builtin_ctzll(split->members[group])];
      split->next[group] = *first;
      *first = group;
    }
  return ((uint64_t)1 << seen.count) - 1;
}

List EXPORT(best_split)(List groups, List worths) {
  Word *taken = allocate(MOST_SPLIT_ITEMS);
  struct Split split;
  split.worths = items(worths);
  split.members = allocate(length(groups));
  split.next = allocate(length(groups));
  split.searched.count = 0;
  make_room(&split, 31);
  Word free = index_groups(&split, groups);
  best_total(&split, free);
  int count = 0;
  while (free) {
    Word group = split.choices[number_in(&split.searched, free)];
    free = group == NO_GROUP ? free & (free - 1) : free ^ split.members[group];
    if (group != NO_GROUP)
      taken[count++] = group;
  }
  sort_numbers(taken, count);
  for (int at = 0; at < count; at++)
    taken[at] = items(groups)[taken[at]];
  return trimmed(taken, count);
}
