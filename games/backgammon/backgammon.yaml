format: 1
title: Backgammon
about: >
  Race your checkers round the board and into your home, and then bear them off. A lone checker can be hit,
  and must start again. The first to bear off every checker wins.
credit: Traditional.
players: 2

kinds:
  side:
    white: {letter: W, symbol: ○, color: white, player: p1}
    red: {letter: R, symbol: ●, color: red, player: p2}

cards:
  checkers: {for: {side: side}, copies: count(starting_points), look: piece, into: side.player.off}
  dice: {copies: 4, sides: {pips: 1..6}, look: die, into: cup}

zones:
  point: {track: 24, look: column}
  bar: {per: player, title: Bar, look: row}
  off: {per: player, title: Tray, look: count}
  roll: {title: To play, look: row}
  cup: {shown: false}

define:
  starting_points: "[24, 24, 13, 13, 13, 13, 13, 8, 8, 8, 6, 6, 6, 6, 6]"
  holder(place): place.top.side.player
  # Each player counts the points from their own home. White's numbers are the ones on the board.
  to_go(player, place): 25 if place == player.bar else place.number if player == p1 else 25 - place.number
  point_at(player, number): point[number - 1 if player == p1 else 24 - number]
  held(player): "[player.bar] + point where holder(it) == player"
  furthest(player): max(to_go(player, it) for it in held(player))
  landing(origin, pips): point_at(me, to_go(me, origin) - pips) if pips < to_go(me, origin) else me.off
  # Two dice may both bear a checker off, and then the lower is enough.
  die_for(origin, destination): min(roll where landing(origin, it.pips) == destination by it.pips)
  can_play_more(pips): can(me, move where die_for(origin, destination).pips > pips)
  pip_count(player): sum(to_go(player, it) * count(it) for it in held(player))
  # A gammon counts double, and a backgammon triple.
  stake(loser): 1 if loser.off else 3 if furthest(loser) > 18 else 2

prompts:
  turn: "{'Enter from the bar' if me.bar else 'Move a checker'}, with {roll.cards}."

actions:
  move:
    about: >
      Move a checker by one of the dice. A lone enemy checker where it lands goes to the bar.
      Once all of yours are home, you may bear them off.
    offered: turn
    choose:
      origin: held(me)
      destination: landing(origin, die.pips) for die in roll
    unless:
      You must enter from the bar first: me.bar and origin != me.bar
      That point is blocked: holder(destination) == me.next and count(destination) > 1
      All your checkers must be home before you bear off: destination == me.off and furthest(me) > 6
      A higher die can bear off only your furthest checker: >
        destination == me.off and die_for(origin, destination).pips > to_go(me, origin)
        and to_go(me, origin) < furthest(me)
      You must play both dice if you can: >
        count(roll) == 2 and not afterwards(can(me, move)) and can(me, move where afterwards(can(me, move)))
      You can play only one die, so it must be the higher: >
        count(roll) == 2 and not afterwards(can(me, move)) and can_play_more(die_for(origin, destination).pips)
    label: "{origin} to {destination}"
    log: "{me}: {origin} to {destination}{', hitting a blot' if holder(destination) == me.next else ''}."
    do:
      - move die_for(origin, destination) to cup
      - if: holder(destination) == me.next
        then: move destination to me.next.bar
      - move origin.top to destination

flow:
  main:
    - for: player in players
      do:
        for: number in starting_points
        do: move player.off.top to point_at(player, number)
    - deal 2 from cup to roll
    - while: roll.bottom.pips == roll.top.pips
      do: roll roll
    - say {p1} throws {roll.bottom} and {p2} throws {roll.top}. The higher starts, with both dice.
    - turns: player from p1 if roll.bottom.pips > roll.top.pips else p2
      do: take_turn(player)
  take_turn(player):
    about: Play as many of the dice as you can, one at a time.
    do:
      - if: not roll
        then: throw(player)
      - ask player for turn while can(player, turn)
      - if: not held(player)
        then: win player
      - if: roll
        then: ["say {player} cannot play {roll.cards}.", move roll to cup]
  throw(player):
    about: Throw two dice. A double is played four times.
    do:
      - deal 2 from cup to roll
      - roll roll
      - say {player} throws {roll.cards}.
      - if: roll.bottom.pips == roll.top.pips
        then:
          for: die in cup
          do: [die.pips = roll.top.pips, move die to roll]

result:
  score: 0 if not winners else stake(player.next) if player in winners else -stake(player)
  why: "{pip_count(player)} pips to go."
  estimate: pip_count(player.next) - pip_count(player)

playtest:
  measure:
    gammon: not p1.off or not p2.off

examples:
  The higher die starts, with both dice:
    steps:
      - chance: roll gives 4 4 1 3
      - asked: p2 for turn
      - p2: move point17 point20
      - p2: move point19 point20
      - expect: {point17: R R, point19: R R R R, point20: R R}
      - asked: p1 for turn
  A double is played four times:
    steps:
      - chance: roll gives 1 3 6 6
      - p2: move point17 point20
      - p2: move point19 point20
      - p1: move point24 point18
      - p1: move point24 point18
      - p1: move point13 point7
      - p1: move point13 point7
      - asked: p2 for turn
  Two checkers block a point:
    steps:
      - chance: roll gives 5 2
      - refused: p1 move point24 point19
        because: blocked
  A blot that is hit must enter before anything else moves:
    steps:
      - chance: roll gives 2 1 6 3
      - set: {point19: R R R R, point22: R}
      - p1: move point24 point22
      - p1: move point6 point5
      - expect: {p2.bar: R}
      - refused: p2 move point12 point15
        because: from the bar
      - moves: [move p2.bar point3]
  Both dice must be played if they can be:
    steps:
      - chance: roll gives 6 1
      - set: {point: empty, point24: W, point8: W, point18: R R, point1: R R}
      - refused: p1 move point8 point7
        because: both dice
      - p1: move point24 point23
      - p1: move point8 point2
  If only one die can be played, it is the higher:
    steps:
      - chance: roll gives 6 1
      - set: {point: empty, point24: W, point17: R R}
      - refused: p1 move point24 point23
        because: the higher
      - p1: move point24 point18
      - asked: p2 for turn
  Bearing off begins when every checker is home:
    steps:
      - chance: roll gives 6 2
      - set: {point: empty, point7: W, point2: W W, point24: R}
      - refused: p1 move point2 p1.off
        because: must be home
      - p1: move point7 point5
      - refused: p1 move point2 p1.off
        because: furthest
      - p1: move point5 p1.off
  A gammon counts double:
    steps:
      - chance: roll gives 6 5
      - set: {point24: empty, point13: empty, point8: empty, point6: empty, point1: W, point7: R R}
      - p1: move point1 p1.off
      - scores: [2, -2]
  A backgammon counts triple:
    steps:
      - chance: roll gives 6 5
      - set: {point24: empty, point13: empty, point8: empty, point6: empty, point2: W}
      - p1: move point2 p1.off
      - scores: [3, -3]
