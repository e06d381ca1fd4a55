# yaml-language-server: $$schema=$schema
# A whole game, which plays as it stands. Change a line, save, and run `rulesdsl check` on this file.
# Everything after a `#` is a comment. Indent with spaces, never tabs.
format: 1
title: $title
about: Play cards in turn onto one pile. Whoever takes its total to the target, or past it, loses.

players: {min: 2, max: 4, default: 2}

# Settings, as in `--set target=30`. The rules read this one as `options.target`.
options:
  target: {min: 5, max: 40, default: 21, about: The total that nobody wants to reach.}

# One card for each value of `for`, times `copies`.
cards:
  pack:
    for:
      value: 1..5
    copies: 8
    into: deck

# The places where cards lie, and who may look at them.
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  pile: {seen_by: everyone}

# The log tells of rolls, and of cards that land face up in these zones, with no `say` for each.
log: [rolls, pile]

# What the game must remember. With a `title`, it is shown on the table.
vars:
  total: {start: 0, title: Total}

# Give each ruling a name, so that a house rule can change it in one line.
define:
  hand_size: 3
  is_bust: total >= options.target

# What a player reads when asked. Braces put a value into text.
prompts:
  turn: Play a card. Stay under {options.target}.

# What a player may do. `me` is the player being asked.
actions:
  play:
    about: Play a card onto the pile, and draw another.
    offered: turn
    choose:
      card: me.hand
    log: "{me} plays {card}."
    do:
      - move card to pile
      - total += card.value
      - if: is_bust
        then: win players where it != me
      - deal 1 from deck to me.hand

# The order of play. `main` is the game.
flow:
  main:
    - shuffle deck
    - deal hand_size from deck to each of hand
    - turns: player from p1
      do: ask player for turn

# A position, some moves, and what must then be true. `rulesdsl test` runs these.
examples:
  Reaching the target loses:
    players: 2
    options: {target: 21}
    steps:
      - set: {total: 18, p1.hand: 1 2 3}
      - p1: play 3
      - winners: [p2]
