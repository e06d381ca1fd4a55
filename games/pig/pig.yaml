format: 1
title: Pig
about: >
  Roll the die as often as you dare, adding up the spots. Hold to bank them, or roll a 1 and lose them.
  The first to bank 100 wins.
credit: First described by John Scarne.
players: {min: 2, max: 10, default: 2}

options:
  target: {min: 1, max: 1000, default: 100, about: Points needed to win.}
  must_roll: {default: false, about: "Whether a turn must start with a roll, as it usually does."}
  must_hold: {default: true, about: Whether you must hold once you have enough to win. Usually you may roll on.}
  move_limit:
    about: The game is drawn after this many moves. 0 is no limit.
    min: 0
    max: 100000
    default: 1000

cards:
  dice: {sides: {spots: "range(1, 7)"}, look: die, into: tray}

zones:
  tray: {title: Last roll, look: row}

vars:
  banked: {per: player, start: 0, title: Banked}
  at_stake: {start: 0, title: At stake}
  roller: {start: p1}
  moves: {start: 0}

define:
  rolled: sum(die.spots for die in tray)
  bust: any(die.spots == 1 for die in tray)
  out_of_moves: options.move_limit > 0 and moves >= options.move_limit

prompts:
  turn: Roll, or hold and bank {at_stake} points.

actions:
  roll:
    about: Add the roll to the points at stake. A 1 loses them, and ends your turn.
    offered: turn
    unless:
      You have enough to win, so hold: options.must_hold and me.banked + at_stake >= options.target
    log: "{me} rolls."
    do:
      - roll tray
      - if: bust
        then:
          - say It comes up {tray.cards}! {me} loses the turn, and {at_stake} points.
          - end_turn()
        else:
          - at_stake += rolled
          - say It comes up {tray.cards}, so {at_stake} points are at stake.

  hold:
    about: Bank the points at stake, and end your turn.
    offered: turn
    unless:
      Roll at least once: options.must_roll and at_stake == 0
    log: "{me} banks {at_stake}, and has {me.banked + at_stake}."
    do:
      - me.banked += at_stake
      - end_turn()
      - if: me.banked >= options.target
        then: win me

flow:
  main:
    - while: not out_of_moves
      do: [ask roller for turn, moves += 1]

  end_turn:
    - at_stake = 0
    - roller = roller.next

result:
  why: Banked {player.banked} points.
  # For bots. Having the die is worth a few points, and more while there is little to lose.
  estimate: player.banked + (max(at_stake, 8 + at_stake * 3 // 5) if player == roller else 0)

playtest:
  measure:
    lowest_bank: min(player.banked for player in players)

examples:
  Holding banks the rolls:
    steps:
      - chance: roll gives 4 6
      - p1: roll
      - p1: roll
      - p1: hold
      - expect: {p1.banked: 10, at_stake: 0}
      - asked: p2 for turn
  A one loses what is at stake:
    steps:
      - set: {p1.banked: 30, at_stake: 12}
      - chance: roll gives 1
      - p1: roll
      - expect: {p1.banked: 30, at_stake: 0}
      - asked: p2 for turn
  Points win only once they are banked:
    steps:
      - set: {p1.banked: 95, at_stake: 5}
      - moves: [hold]
      - p1: hold
      - winners: [p1]
  By the usual rules you must roll once, and may roll on:
    options: {must_roll: true, must_hold: false}
    steps:
      - moves: [roll]
      - set: {p1.banked: 95, at_stake: 5}
      - moves: [roll, hold]
  The game is drawn at the move limit:
    options: {move_limit: 2}
    steps:
      - p1: hold
      - p2: hold
      - winners: []
