format: 1
title: Liar's dice
about: >
  Roll your dice in secret, then bid on how many of all the dice show some face.
  Raise the last bid, or call it a lie. Whoever is wrong loses.
players: {min: 2, max: 6, default: 2}

options:
  dice: {min: 1, max: 6, default: 1, about: Dice for each player. Five is usual.}
  wild: {min: 0, max: 6, default: 6, about: "The face that counts as any other. 1 is usual, and 0 is none."}
  knockout:
    default: false
    about: Play the usual long game. The loser of a round gives up a die, and the last player with dice wins.

cards:
  dice:
    copies: options.dice * count(players)
    sides: {spots: "range(1, 7)"}
    look: die
    into: box

zones:
  cup: {per: player, seen_by: owner, look: row}
  box: {shown: false}

vars:
  bidder: {type: player, title: Bid by, shown: bidder}
  bid_quantity: {start: 0, title: Dice bid, shown: bidder}
  bid_face: {start: 0, title: Face bid, shown: bidder}
  wild_face: {start: options.wild, title: Wild, shown: wild_face > 0}
  asked: {start: p1}
  winner: {type: player}
  loser: {type: player}

define:
  in_play: dice - box
  found: count(in_play where it.spots == bid_face or it.spots == wild_face)
  first_from(player): first(players_from(player) where it.cup)

prompts:
  opening: Bid how many of the {count(in_play)} dice show some face.
  answer: "{bidder} bids {bid_quantity} × {bid_face}. Bid higher, or call it a lie."

actions:
  bid:
    about: Claim that at least this many dice show this face, or the wild one.
    offered: [opening, answer]
    choose:
      quantity: range(1, count(in_play) + 1)
      face: range(1, 7)
    unless:
      Bid more dice, or as many of a higher face: >
        quantity < bid_quantity or (quantity == bid_quantity and face <= bid_face)
    label: Bid {quantity} × {face}
    log: "{me} bids {quantity} × {face}."
    do: [bidder = me, bid_quantity = quantity, bid_face = face]

  liar:
    title: Liar!
    about: Lift the cups. The bidder wins if the bid is true, and you win if it is not.
    offered: answer
    log: "{me} calls {bidder} a liar."
    do: lift_cups(bidder if found >= bid_quantity else me, me)

flow:
  main:
    - deal options.dice from box to each of cup
    - play_round()
    - while: options.knockout and count(in_play) - count(winner.cup) > 1
      do:
        - say The dice made {found} × {bid_face}, so {loser} gives up a die.
        - move loser.cup.top to box
        - asked = first_from(loser)
        - play_round()

  play_round:
    about: Bids go round the table until somebody calls one a lie.
    do:
      - hide cup
      - roll cup
      - bid_quantity = 0
      - bid_face = 0
      - bidder = none
      - loser = none
      - ask asked for opening
      - while: not loser
        do:
          - asked = first_from(asked.next)
          - ask asked for answer

  lift_cups(victor, caller):
    - reveal cup
    - say The dice are {in_play}, which makes {found} × {bid_face}.
    - winner = victor
    - loser = caller if victor == bidder else bidder

result:
  score: 1 if player == winner else -1 if player == loser or options.knockout else 0
  why: The last bid was {bid_quantity} × {bid_face}, and the dice made {found}.

playtest:
  measure:
    bidder_won: winner == bidder

examples:
  A six counts as any face:
    steps:
      - chance: roll gives 3 6
      - sees: {p1: {p1.cup: 3, p2.cup: unknown}}
      - p1: bid 2 3
      - refused: p2 bid 2 2
        because: higher face
      - refused: p2 bid 2 3
      - p2: liar
      - scores: [1, -1]
      - sees: {p1: {p2.cup: 6}}
  A false bid loses:
    steps:
      - chance: roll gives 3 4
      - p1: bid 1 3
      - p2: bid 1 5
      - p1: liar
      - winners: [p1]
  In the long game the loser gives up a die, and starts:
    options: {dice: 2, knockout: true}
    steps:
      - chance: roll gives 2 2 3 4
      - p1: bid 2 2
      - p2: liar
      - expect: count(p2.cup) == 1
      - asked: p2 for opening
      - sees: {p2: {p1.cup: unknown unknown}}
      - set: {p1.cup: 1 2, p2.cup: 3}
      - p2: bid 1 4
      - p1: bid 1 5
      - p2: liar
      - asked: p1 for opening
      - set: {p1.cup: 1, p2.cup: 3}
      - p1: bid 1 3
      - p2: liar
      - winners: [p1]
