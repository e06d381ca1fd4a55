format: 1
title: Boxes
about: Roll five dice, and write in a box of the score sheet.
players: {min: 1, max: 6, default: 2}
kinds:
  box: [ones, twos, threes, fours, fives, sixes, three_alike, four_alike, full_house, short_run, long_run, five_alike, chance]
cards:
  dice: {copies: 5, sides: {pips: 1..6}, into: tray, look: die}
zones:
  tray: {look: row}
vars:
  written: {per: [player, box], start: -1, look: sheet}
  total: {per: player, look: sheet}
define:
  worth(line): sum(die.pips for die in tray if die.pips == index(box, line) + 1)
actions:
  write:
    offered: turn
    choose: {line: "box where me.written[it] < 0"}
    label: "{line} for {worth(line)} points"
    do:
      - me.written[line] = worth(line)
      - me.total += worth(line)
flow:
  main:
    - turns: player
      while: -1 in player.written
      do: [roll tray, ask player for turn]
result:
  score: player.total
