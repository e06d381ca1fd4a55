format: 1
extends: market-town
title: River Trade
about: >
  An expansion of six wares. Their cargo gives you crates, which keep from turn to turn.
  Sell a crate for a coin whenever you like, or keep them: every three are worth a point.

cards:
  wares:
    from: river-trade.csv
    text: |
      {base}
      +{cargo} {"crate" if cargo == 1 else "crates"}
    do: [base, me.crates += this.cargo]
    named:
      smuggler:
        do:
          - attack_rivals()
          - for: victim in victims where it.crates
            do: [victim.crates -= 1, me.crates += 1]
      wharf:
        whenever:
          buy: {by: me, when: card.type == worker, after: me.crates += 1}

vars:
  crates: {per: player, title: Crates}

define:
  first_market: [sweep, watchdog, ferryman, pilot, carter, docker, wharf, bargee, smuggler, mill]
  points(player): base + player.crates // 3

actions:
  sell:
    title: Sell a crate
    about: Turn one of your crates into a coin for this turn.
    offered: turn
    when: me.crates
    log: "{me} sells a crate."
    do: [me.crates -= 1, purse += 1]

examples:
  A crate keeps until it is sold:
    steps:
      - set: {p1.hand: docker}
      - p1: play docker
      - expect: count(p1.hand) == 2 and p1.crates == 1
      - p1: end_turn
      - p2: end_turn
      - set: {p1.hand: penny penny}
      - refused: p1 buy shilling
      - p1: sell
      - p1: buy shilling
      - expect: p1.crates == 0
  A Watchdog sees off the Smuggler:
    players: 3
    steps:
      - set: {p1.hand: smuggler, p2.hand: watchdog, p2.crates: 2, p3.crates: 2}
      - p1: play smuggler
      - p2: watchdog
      - expect: p1.crates == 1 and p2.crates == 2 and p3.crates == 1
  Three crates are worth a point:
    options: {days: 1}
    steps:
      - set: {p2.crates: 7}
      - p1: end_turn
      - p2: end_turn
      - scores: [3, 5]
