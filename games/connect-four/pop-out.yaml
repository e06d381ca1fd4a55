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
      square: rows(board)[0] where is_mine(it)
    log: "{me} pops {square} out."
    do:
      - move square to me.supply
      - let column = columns(board)[square.column - 1]
      - for: place in column[1:]
        do: move place to neighbour(place, down)
      - let lined = column where it and in_a_line(it)
      - if: lined
        then:
          - winner = me if any(is_mine(place) for place in lined) else me.next
          - end
  pass:
    offered: turn
    when: not (me.supply and landing_squares) and not any(is_mine(place) for place in rows(board)[0])
    log: "{me} cannot move."

flow:
  main:
    - for: turn in range(200)
      do: ask players[turn % 2] for turn

examples:
  Popping can give the other player a line:
    steps:
      - set: {board: ......./......./......./......./YRR..../RYYYR..}
      - refused: p1 pop b1
      - p1: pop a1
      - winners: [p2]
