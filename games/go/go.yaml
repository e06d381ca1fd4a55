format: 1
title: Go
about: >
  Take turns to put a stone on an empty point, or pass. A group with no empty point beside it is captured.
  After two passes in a row, you score your stones and the empty points that they alone surround.
credit: A traditional game from China, scored by area as John Tromp and Bill Taylor put it.
players: 2

options:
  size: {min: 2, max: 19, default: 9, about: How many lines there are each way.}
  komi: {min: 0, max: 50, default: 7, about: White's points for moving second. White also wins a tie.}
  length: {min: 1, max: 20, default: 2, about: The game ends at the latest after this many moves for each point.}

kinds:
  side:
    black: {symbol: ●, letter: B, color: black, player: p1}
    white: {symbol: ○, letter: W, color: white, player: p2}

cards:
  stones: {for: {side: side}, copies: options.size * options.size, look: piece, into: side.player.bowl}

zones:
  board: {grid: {columns: options.size, rows: options.size}, holds: 1, lines: true}
  bowl: {per: player, shown: false}

vars:
  ko: {type: place}
  passes: {start: 0}
  moves: {start: 0}

define:
  holder(point): point.top.side.player
  stones_of(player): board where holder(it) == player
  liberties(point, player): neighbours(connected(point, stones_of(player))) where not it
  surrounds(player, region): unique(holder(point) for point in neighbours(region)) == [player]
  territory(player): flatten(regions(board where not it) where surrounds(player, it))
  komi(player): options.komi if player == p2 else 0
  points(player): count(stones_of(player)) + count(territory(player)) + komi(player)

prompts:
  turn: Place a stone, or pass{" to end the game" if passes else ""}.

actions:
  place:
    about: Put a stone on an empty point, and capture each of your opponent's groups that it leaves with no liberty.
    offered: turn
    choose: {point: board}
    unless:
      That point is taken: point
      You cannot retake a ko at once: point == ko
      That would be suicide: all(neighbours(point)) and afterwards(not liberties(point, me))
    log: "{me} places a stone on {point}."
    do:
      - move me.bowl.top to point
      - let rivals = neighbours(point) where holder(it) == me.next
      - let captured = connected(rivals where not liberties(it, me.next), stones_of(me.next))
      - if: captured
        then: capture(captured)
      # One stone has taken one stone, and could be taken back in the same way.
      - ko = first(captured) if count(captured) == 1 and rivals == neighbours(point) else none
      - passes = 0
  pass:
    about: Place nothing. Capture any dead stones first, since all that are on the board will count.
    offered: turn
    log: "{me} passes."
    do: [ko = none, passes += 1]

flow:
  main:
    - turns: player
      while: passes < 2 and moves < options.length * count(board)
      do:
        - ask player for turn
        - moves += 1
        - if: not passes and times_faced(players, board)
          then: [say This board has been seen before., win nobody]
  capture(group):
    - say That captures {group}.
    - move group to holder(first(group)).bowl

result:
  score: points(player)
  wins: player == (p1 if points(p1) > points(p2) else p2)
  why: >
    {player} scores {count(stones_of(player))} for stones, {count(territory(player))} for territory
    and {komi(player)} for komi.
  estimate: count(stones_of(player)) + count(neighbours(stones_of(player)) where not it)

examples:
  A group is captured when its last liberty is filled:
    options: {size: 4}
    steps:
      - set: {board: ..../BB../WW../BB..}
      - p1: place c2
      - expect: {board: ..../BB../..B./BB..}
  Suicide is refused, but the same point is fine if it captures:
    options: {size: 4}
    steps:
      - set: {board: W.WB/.WB./W.../.W..}
      - refused: p1 place a1
        because: suicide
      - p1: place b4
      - expect: {board: WB.B/.WB./W.../.W..}
  A ko cannot be retaken until a move has been made elsewhere:
    options: {size: 4}
    steps:
      - set: {board: ..../.BW./BW.W/.BW.}
      - p1: place c2
      - refused: p2 place b2
        because: ko
      - p2: place a4
      - p1: place b4
      - p2: place b2
      - expect: {board: WB../.BW./BW.W/.BW.}
  Two passes end the game, and points that touch both colours are nobody's:
    options: {size: 5, komi: 0}
    steps:
      - set: {board: .B.W./.B.W./.B.W./.BBW./..BW.}
      - p1: pass
      - p2: pass
      - scores: [12, 10]
      - winners: [p1]
  White wins a tie:
    options: {size: 4, komi: 0}
    steps:
      - set: {board: .BW./.BW./.BW./.BW.}
      - p1: pass
      - p2: pass
      - winners: [p2]
  A stone that brings back an earlier board draws the game:
    options: {size: 2}
    steps:
      - p1: place a1
      - p2: place b2
      - p1: place b1
      - p2: place a2
      - p1: place a1
      - p2: place b1
      - p1: place a1
      - winners: []
