format: 1
title: Othello
about: >
  Place a disc so that it traps a line of your opponent's against one of your own, and turn the trapped
  discs over. When neither player can move, the colour with more discs wins.
credit: Goro Hasegawa's form of Reversi, which Lewis Waterman and John Mollett each claimed to have invented.
players: 2

kinds:
  side:
    dark: {symbol: ●, letter: D, color: black, player: p1}
    light: {symbol: ○, letter: L, color: white, player: p2}

cards:
  discs: {sides: {side: side}, copies: 64, look: piece, into: box}

zones:
  board: {grid: 8x8, holds: 1, color: green}
  box: {shown: false}

define:
  holder(square): square.top.side.player
  colour_of(player): dark if player == p1 else light
  rivals(player, square, way): ray(square, way) while holder(it) == player.next
  traps(player, square, way): holder(neighbour(last(rivals(player, square, way)), way)) == player
  can_take(player, square): not square and any(traps(player, square, way) for way in directions(board))
  can_play(player): any(can_take(player, square) for square in board)
  # Bots prize these, since a disc on one is never turned over.
  corners: [a1, h1, a8, h8]
  discs_of(player): count(board where holder(it) == player)

prompts:
  turn: >
    You are {colour_of(me)}, with {discs_of(me)} to their {discs_of(me.next)}.
    {"Trap some of theirs" if can_play(me) else "You cannot trap any discs"}.

actions:
  place:
    about: Put a disc on an empty square, and turn over every line of discs that it traps.
    offered: turn
    choose: {square: board}
    unless:
      That square is taken: square
      A disc there would trap nothing: not can_take(me, square)
    log: "{me} places a disc on {square}."
    do:
      - put(me, square)
      - for: way in directions(board) where traps(me, square, it)
        do: flip each.top for each in rivals(me, square, way)
  pass:
    about: Pass only if you cannot place a disc.
    offered: turn
    when: not can_play(me)
    log: "{me} has to pass."

flow:
  main:
    - for: square in [d4, e4, d5, e5]
      do: put(p2 if square.column == square.row else p1, square)
    - turns: player
      while: can_play(player) or can_play(player.next)
      do: ask player for turn
  put(player, square):
    - box.top.side = colour_of(player)
    - move box.top to square

result:
  about: The player with more discs wins.
  score: discs_of(player)
  wins: discs_of(player) > discs_of(player.next)
  why: "{player} has {discs_of(player)} discs."
  estimate: count(board where can_take(player, it)) + 10 * count(corners where holder(it) == player)

examples:
  Dark opens in one of four places:
    steps:
      - moves: [place d3, place c4, place f5, place e6]
      - refused: p1 place c3
        because: trap nothing
  A disc turns every line that it traps, but not a line with a gap or an open end:
    steps:
      - set:
          board: |
            ........
            ........
            D.......
            ........
            L.D.....
            LL......
            .LLD....
            L.......
      - p1: place a2
      - expect:
          board: |
            ........
            ........
            D.......
            ........
            L.D.....
            LD......
            DDDD....
            L.......
  A player who cannot trap must pass, and when neither can the game is over:
    steps:
      - set: {board: DL....../......../......../......../......../......../......../DL.....L}
      - p1: place c1
      - moves: [pass]
      - p2: pass
      - p1: place c8
      - scores: [6, 1]
      - winners: [p1]
