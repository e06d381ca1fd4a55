format: 1
title: Crazy Eights
about: >
  Match the top discard by suit or rank, or play an eight and name a suit.
  Be first to empty your hand. Cards left in a hand count against it.
include: [playing-cards]
players: {min: 2, max: 7, default: 5}

options:
  draws:
    about: Cards that you draw in a turn before you may pass. 104 is the usual no limit.
    min: 1
    max: 104
    default: 5
  must_play: {default: false, about: "Whether you may pass only when you cannot play, as is usual."}
  reshuffle: {default: false, about: Whether the discards make a new stock when it runs out.}
  scoring:
    about: Eights cost 50 and court cards 10. Usually the rest cost their spots, but OpenSpiel charges up to 37.
    choices: [openspiel, usual]
    default: openspiel

cards:
  playing_cards:
    copies: 2 if count(players) > 5 else 1
    fields: {penalty: "penalty_for(rank, suit)"}
    sorted_by: index([clubs, diamonds, spades, hearts], suit)
    into: stock

zones:
  stock: {seen_by: nobody}
  discards: {look: pile}
  hand: {per: player, seen_by: owner}

vars:
  suit_to_match: {type: suit, title: Suit}
  drawn: {start: 0, title: Drawn this turn}
  idle_turns: {start: 0}

define:
  hand_size: 7 if count(players) == 2 else 5
  spots(card_rank): 1 if card_rank == ace else index(rank, card_rank) + 2
  penalty_for(card_rank, card_suit): >
    50 if card_rank == eight
    else 10 if card_rank in [jack, queen, king]
    else spots(card_rank) if options.scoring == usual
    else 10 if card_rank == ace
    else 4 * spots(card_rank) - 6 + index([clubs, diamonds, hearts, spades], card_suit)
  fits(card): card.rank == eight or card.suit == suit_to_match or card.rank == discards.top.rank
  following(player): player.next
  may_draw: stock and drawn < options.draws
  blocked: idle_turns >= count(players) + (0 if options.must_play else 1)
  held(player): sum(card.penalty for card in player.hand)

prompts:
  turn: Match {suit_to_match} or the {discards.top.rank}, play an eight, or {"draw" if may_draw else "pass"}.
  naming: Name the suit that the next player must match.

actions:
  play:
    about: Discard a card of the same suit or rank, or any eight.
    offered: turn
    choose:
      card: me.hand
    unless:
      Match the suit or the rank, or play an eight: not fits(card)
    log: "{me} plays {card}."
    do:
      - move card to discards
      - suit_to_match = card.suit
      - idle_turns = 0
      - if: card.rank == eight and me.hand
        then: ask me for naming
    ends: true

  name:
    title: Name a suit
    offered: naming
    choose:
      wanted: suit
    label: "{wanted.symbol} {wanted.title}"
    log: "{me} names {wanted}."
    do: suit_to_match = wanted

  draw:
    about: Take the top card of the stock. You may draw even if you could play.
    offered: turn
    unless:
      The stock is empty: not stock
      You have drawn all that you may in one turn: not may_draw
    log: "{me} draws {stock.top}."
    do:
      - draw_card(me)
      - drawn += 1

  pass:
    about: End your turn. The game ends if the stock is empty and everyone keeps passing.
    offered: turn
    unless:
      You may pass only when you cannot draw: may_draw
      You must play if you can: options.must_play and any(fits(card) for card in me.hand)
    log: "{me} passes."
    do: idle_turns = 0 if stock else idle_turns + 1
    ends: true

flow:
  main:
    - pick dealer from players
    - set_up(dealer)
    - let player = dealer
    - while: player.hand and not blocked
      do:
        - player = following(player)
        - take_turn(player)
    - reveal hand

  set_up(dealer):
    about: Deal five cards each, or seven to two players. Turn up a starter that is not an eight.
    do:
      - shuffle stock
      - deal hand_size from stock to each of (player.hand for player in players_from(dealer.next))
      - while: stock.top.rank == eight
        do: shuffle stock
      - deal 1 from stock to discards
      - suit_to_match = discards.top.suit
      - say {dealer} deals, and turns up {discards.top}.

  take_turn(player):
    - drawn = 0
    - restock()
    - ask player for turn while true

  draw_card(player):
    - deal 1 from stock to player.hand
    - restock()

  restock:
    - if: options.reshuffle and not stock and count(discards) > 1
      then:
        - say The discards are shuffled into a new stock.
        - move discards[:-1] to stock
        - shuffle stock

result:
  about: The cards left in your hand count against you. The smallest penalty wins.
  score: -held(player)
  why: "{'Holds cards worth' if player.hand else 'Went out, for a penalty of'} {held(player)}."

playtest:
  measure:
    blocked: blocked
    stock_ran_out: not stock

examples:
  The starter is never an eight:
    players: 2
    steps:
      - chance: pick gives p2
      - chance: shuffle stock gives 2C 2D 3C 3D 4C 4D 5C 5D 6C 6D 7C 7D 9C 9D 8H
      - chance: shuffle stock gives 5H
      - expect: {p1.hand: 2C 3C 4C 5C 6C 7C 9C, discards: 5H, suit_to_match: hearts}
      - sees: {p2: {p1.hand: unknown unknown unknown unknown unknown unknown unknown}}
  Matching the rank changes the suit:
    players: 2
    steps:
      - chance: pick gives p2
      - set: {discards: 5H, suit_to_match: hearts, p1.hand: 5C KD, p2.hand: 9C 9H}
      - p1: play 5C
      - moves: [play 9C, draw]
  An eight is wild, and names the suit:
    players: 2
    steps:
      - chance: pick gives p2
      - set: {discards: 5H, suit_to_match: hearts, p1.hand: 5C 9H 8S KD, p2.hand: 2S 3D}
      - moves: [play 5C, play 9H, play 8S, draw]
      - p1: play 8S
      - p1: name diamonds
      - moves: [play 3D, draw]
  You may pass once you have drawn all that you may:
    options: {draws: 1}
    steps:
      - chance: pick gives p5
      - refused: p1 pass
      - p1: draw
      - refused: p1 draw
      - p1: pass
      - asked: p2 for turn
  Going out leaves the others to pay for their cards:
    players: 2
    options: {scoring: usual}
    steps:
      - chance: pick gives p2
      - set: {discards: 5H, suit_to_match: hearts, p1.hand: 9H, p2.hand: AS 7D 8C KC}
      - p1: play 9H
      - scores: [0, -68]
  With no stock, a round of passes and one more ends the game:
    players: 2
    steps:
      - chance: pick gives p2
      - set: {stock: empty, p1.hand: KS, p2.hand: 8C}
      - p1: pass
      - p2: pass
      - p1: pass
      - scores: [-10, -50]
  By the usual rule you must play if you can:
    players: 2
    options: {must_play: true}
    steps:
      - chance: pick gives p2
      - set: {stock: empty, p1.hand: 8S KS}
      - refused: p1 pass
        because: must play
  The discards can make a new stock:
    players: 2
    options: {reshuffle: true}
    steps:
      - chance: pick gives p2
      - do: move stock[1:] to discards
      - p1: draw
      - expect: count(discards) == 1 and count(stock) == 36
