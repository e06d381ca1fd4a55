format: 1
title: Race
about: Each player presses once and rolls a die. The options bend it in ways that a report should notice.
players: {min: 1, max: 6, default: 2}
options:
  head_start: {min: 0, max: 9, default: 0}
  stall: {choices: [never, sometimes, always], default: never}
  crash: {choices: [never, sometimes, at_once], default: never}
  teams: {choices: [fair, lopsided, together], default: fair}
  skill: {default: false}
kinds:
  team:
    amber: {}
    beige: {}
cards:
  token: {into: full}
zones:
  full: {}
  empty: {}
vars:
  points: {per: player, start: 0}
  side: {per: player, type: team}
  luck: {start: 0}
actions:
  press: {offered: turn, do: me.points += 0}
  push: {offered: turn, do: me.points += 10 if options.skill else 0}
  idle: {offered: limbo, do: luck += 0}
flow:
  main:
    - pick fate from range(20)
    - luck = fate
    - if: options.crash == at_once
      then: move empty.top to full
    - for: player in players
      do:
        - pick colour from team
        - player.side = amber if options.teams == together else colour
        - ask player for turn
        - pick pips from range(6)
        - player.points += pips
    - p1.points += options.head_start
    - if: options.crash == sometimes and luck == 0
      then: move empty.top to full
    - while: options.stall == always or (options.stall == sometimes and luck == 1)
      do: ask p1 for limbo
result:
  score: player.points
  wins: >
    luck < 6 if options.teams == together
    else player.side == amber if options.teams == lopsided
    else player.points == max(other.points for other in players)
playtest:
  group_by: {team: player.side}
  measure: {luck: luck, lucky: luck < 5}
