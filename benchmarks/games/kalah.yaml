format: 1
title: Kalah
about: Sow the seeds of one of your pits, one to a pit. Whoever stores more wins.
credit: William Julius Champion Jr.
players: 2

kinds:
  pits: [a, b, c, d, e, f]

vars:
  seeds: {per: [player, pits], start: 4, title: Seeds}
  store: {per: player, start: 0, title: Store}
  mover: {start: p1}

define:
  left(player): sum(player.seeds[pit] for pit in pits)
  number_of(pit): first(number for number in range(6) if pits[number] == pit)

actions:
  sow:
    about: >
      End in your store, and go again. End in an empty pit of yours, and store that seed with those opposite.
    offered: turn
    choose:
      pit: pits where me.seeds[it] > 0
    do:
      - let held = me.seeds[pit]
      - let last = (number_of(pit) + held) % 13
      - me.seeds[pit] = 0
      - for: step in 1..held
        do: drop(me, (number_of(pit) + step) % 13)
      - if: last < 6 and me.seeds[pits[last]] == 1 and me.next.seeds[pits[5 - last]] > 0
        then:
          - me.store += 1 + me.next.seeds[pits[5 - last]]
          - me.seeds[pits[last]] = 0
          - me.next.seeds[pits[5 - last]] = 0
      - mover = me if last == 6 else me.next

flow:
  main:
    - while: all(left(player) > 0 for player in players)
      do: ask mover for turn

  drop(me, at):
    - if: at < 6
      then: me.seeds[pits[at]] += 1
    - if: at == 6
      then: me.store += 1
    - if: at > 6
      then: me.next.seeds[pits[at - 7]] += 1

result:
  score: player.store + left(player)
