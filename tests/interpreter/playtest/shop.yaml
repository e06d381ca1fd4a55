format: 1
title: Shop
about: >
  Take a ware each turn, or rest. Each is worth a roll of a die and its price, and the richest player wins.
  The wares are alike, until an option plants a fault.
players: {min: 1, max: 4, default: 2}
options:
  ruby: {min: 0, max: 20, default: 4, about: What a ruby is worth.}
  head_start: {min: -20, max: 20, default: 0}
  ending: {choices: [richest, all_the_rich, when_tired, by_lot], default: richest}
kinds:
  ware:
    apple: {}
    bread: {}
    cloth: {}
    ruby: {}
cards:
  goods: {for: {ware: ware}, copies: 16, into: box}
zones:
  box: {}
  bag: {per: player}
vars:
  points: {per: player, start: 0}
  lot: {per: player, start: 0}
  tired: {start: 0}
actions:
  take:
    offered: turn
    choose: {what: ware}
    do:
      - move first(box where it.ware == what) to me.bag
      - pick pips from range(6)
      - me.points += pips + (options.ruby if what == ruby else 4)
  rest: {offered: turn, do: me.points += 0}
  linger: {offered: evening, do: me.points += 1}
  give_up: {offered: evening, do: tired += 1}
flow:
  main:
    - p1.points += options.head_start
    - repeat: 4
      do:
        - for: player in players
          do: ask player for turn
    - for: player in players
      do: [pick number from range(1000), player.lot = number]
    - while: options.ending == when_tired and not tired
      do: ask p1 for evening
result:
  score: player.lot if options.ending == by_lot else player.points
  wins: >
    player.points > 18 if options.ending == all_the_rich
    else player.lot == max(other.lot for other in players) if options.ending == by_lot
    else player.points == max(other.points for other in players)
playtest:
  measure: {taken: 64 - count(box)}
