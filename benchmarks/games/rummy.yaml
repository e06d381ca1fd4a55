# The recipe in docs/cookbook.md, except that a meld counts only once it is laid down.
format: 1
title: Rummy
include: [aces-low]
players: 2
cards: {playing_cards: {into: stock}}
define:
  values(group): card.rank.value for card in group
  is_set(group): count(unique(values(group))) == 1
  is_flush(group): all(card.suit == group[0].suit for card in group)
  is_run(group): is_flush(group) and max(values(group)) - min(values(group)) == count(group) - 1
  melds(held): subsets(held, 3..5) where is_set(it) or is_run(it)
  worth(group): sum(min(value, 10) for value in values(group))
zones:
  stock: {seen_by: nobody}
  discards: {}
  hand: {per: player, seen_by: owner}
  laid: {per: player, look: row}
log: discards
actions:
  draw: {offered: drawing, do: deal 1 from stock to me.hand}
  take: {offered: drawing, do: move discards.top to me.hand}
  meld: {offered: turn, choose: {group: melds(me.hand)}, do: move group to me.laid}
  discard: {offered: turn, choose: {card: me.hand}, do: move card to discards, ends: true}
flow:
  main:
    - shuffle stock
    - deal 7 from stock to each of hand
    - deal 1 from stock to discards
    - turns: player
      while: stock and all(each.hand for each in players)
      do: [ask player for drawing, ask player for turn while player.hand]
result:
  score: -worth(player.hand)
