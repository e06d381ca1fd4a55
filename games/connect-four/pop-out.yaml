format: 1
extends: connect-four
title: Pop Out
about: >
  Instead of dropping a disc, you may pop one of yours out of the bottom row. If that makes lines
  for both players, you win. The game is drawn after 200 turns.

define:
  is_mine(square): square.top.side.player == me

actions:
  drop:
    when: me.supply
  pop:
    about: Take your disc out of the bottom row. The discs above it fall.
    offered: turn
    choose:
      square: rows(board)[0] where it
    unless:
      You may pop only your own discs: not is_mine(square)
    log: "{me} pops {square} out."
    do:
      - move square to me.supply
      - let column = columns(board)[square.column - 1]
      - for: place in column[1:]
        do: move place to neighbour(place, down)
      - let lined = column where in_a_line(it)
      - if: lined
        then: win me if any(is_mine(place) for place in lined) else me.next
  pass:
    about: Only when you can neither drop nor pop.
    offered: turn
    when: not (me.supply and landing_squares) and not any(is_mine(place) for place in rows(board)[0])
    log: "{me} cannot move."

prompts:
  turn: Drop your {me.supply.top} into a column, or pop one out of the bottom row.

flow:
  main:
    - let turns_left = 200
    - turns: player
      while: turns_left > 0
      do: [ask player for turn, turns_left -= 1]

examples:
  A full board with no line is a draw: null
  You pass only when you can neither drop nor pop:
    options: {columns: 4, rows: 4, line: 5}
    steps:
      - refused: p1 pass
      - set: {board: RYY./YRYY/YYRY/RRRR}
      - p1: drop d4
      - moves: [pass]
  The discs above a popped one fall:
    options: {columns: 4, rows: 4}
    steps:
      - set: {board: ..../R.../Y.../RY..}
      - p1: pop a1
      - expect: {board: ..../..../R.../YY..}
  Popping lines for both players wins:
    steps:
      - set: {board: ......./......./......./R....../YRRR.../RYYY...}
      - p1: pop a1
      - winners: [p1]
  Popping can give the other player a line:
    steps:
      - set: {board: ......./......./......./......./YRR..../RYYYR..}
      - refused: p1 pop b1
      - p1: pop a1
      - winners: [p2]
