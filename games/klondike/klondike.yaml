format: 1
title: Klondike
about: >
  The classic patience. Build the columns down in alternating colours to uncover their cards,
  and build each suit up from ace to king on its foundation.
include: [aces-low]
players: 1

options:
  draw: {min: 1, max: 3, default: 1, about: Cards turned from the stock at a time.}
  passes: {min: 1, max: 99, default: 3, about: Times that you may go through the stock.}
  move_limit:
    about: The game ends after this many moves, since cards can go to and fro for ever.
    min: 100
    max: 100000
    default: 500

cards:
  playing_cards: {into: stock}

zones:
  stock: {seen_by: nobody, look: pile}
  waste: {look: pile}
  foundation: {per: suit, look: pile}
  column: {per: 7, seen_by: nobody, look: column}

vars:
  redeals: {start: options.passes - 1, title: Redeals}
  moves: {start: 0}

define:
  built: sum(count(pile) for pile in foundation)
  in_columns: flatten(pile.cards for pile in column)
  face_down: in_columns where not it.face_up
  # A column's face-up cards are always a run, so any of them can move with those on top of it.
  movable: (pile.top for pile in [waste] + foundation if pile) + (in_columns where it.face_up)
  goes_up(card): not above(card) and card.rank.value == count(card.suit.foundation) + 1
  goes_on(card, pile): >
    card.rank.value == pile.top.rank.value - 1 and card.suit.is_red != pile.top.suit.is_red

prompts:
  turn: Move a card, or {"draw" if stock else "turn the waste over" if waste and redeals else "give up"}.

actions:
  draw:
    about: Turn cards from the stock onto the waste.
    offered: turn
    when: stock
    choose:
      pile: [stock]
    label: Draw
    log: "{me} draws."
    do: deal min(options.draw, count(stock)) from stock to waste

  redeal:
    about: Turn the waste over to make the stock again.
    offered: turn
    when: waste and not stock
    choose:
      pile: [stock]
    unless:
      You have no redeals left: redeals == 0
    label: Redeal
    log: "{me} turns the waste over."
    do:
      - deal count(waste) from waste to stock
      - redeals -= 1

  move:
    about: Move a card to its foundation, or to a column along with the cards on top of it.
    offered: turn
    choose:
      card: movable
      destination: ([card.suit.foundation] + column) - [card.zone]
    unless:
      A foundation is built up from the ace, one card at a time: destination in foundation and not goes_up(card)
      Only a king can fill an empty column: destination in column and not destination and card.rank != king
      A column is built down, in alternating colours: >
        destination in column and destination and not goes_on(card, destination)
    label: "{card} to {destination}"
    log: "{me} moves {card} to {destination}."
    do:
      - let source = card.zone
      - move [card] + above(card) to destination face up
      - if: source and not source.top.face_up
        then:
          - reveal source.top
          - say That uncovers {source.top}.

  give_up:
    about: Stop, and score the cards on the foundations.
    offered: turn
    unless:
      Go through the stock first: stock
    log: "{me} gives up."
    do: end

flow:
  main:
    - shuffle stock
    - for: start in range(count(column))
      do:
        - deal 1 from stock to each of column[start:]
        - reveal column[start].top
    - while: built < count(cards) and moves < options.move_limit
      do:
        - ask p1 for turn
        - moves += 1
        - if: not stock and not waste and not face_down and built < count(cards)
          then: finish()

  finish:
    about: With every card face up in the columns, the game cannot be lost.
    do:
      - say The rest of the cards go up by themselves.
      - for: card in cards
        do: move card to card.suit.foundation

result:
  about: You win if every card reaches its foundation.
  wins: built == count(cards)
  score: built
  why: Built {built} of {count(cards)} cards, in {moves} moves.
  # For bots. Uncovering cards matters most, and with nothing better to do, going on through the stock.
  estimate: >
    20 * built - 60 * count(face_down)
    - 30 * (count(stock) + count(waste)) - count(stock) - 25 * redeals

playtest:
  measure:
    still_face_down: count(face_down)

examples:
  Only the top card of each column is dealt face up:
    steps:
      - chance: shuffle stock gives 5H 2C 3C 4C 5C 6C 7C 9S
      - sees: {p1: {column1: 5H, column2: unknown 9S}}
      - expect: count(column7) == 7 and count(stock) == 24
  A run moves together, and uncovers a card:
    steps:
      - set: {column1: 9D face up, column2: 4C 8S 7H, column3: 9C face up}
      - do: reveal column2[1:]
      - refused: p1 move 8S column3
        because: alternating colours
      - p1: move 8S column1
      - expect: {column1: 9D 8S 7H face up, column2: 4C face up}
  Only a king fills an empty column:
    steps:
      - set: {column1: empty, column2: QH face up, waste: KS}
      - refused: p1 move QH column1
        because: Only a king
      - p1: move KS column1
      - p1: move QH column1
  Foundations start with the ace:
    steps:
      - set: {column1: 2H face up, waste: AH}
      - refused: p1 move 2H hearts.foundation
      - p1: move AH hearts.foundation
      - p1: move 2H hearts.foundation
      - expect: built == 2
  A redeal keeps the order of the stock:
    options: {draw: 3, passes: 2}
    steps:
      - set: {stock: 2C 3C 4C 5C, waste: empty}
      - p1: draw stock
      - p1: draw stock
      - expect: {waste: 5C 4C 3C 2C}
      - p1: redeal stock
      - expect: {stock: 2C 3C 4C 5C, redeals: 0}
      - p1: draw stock
      - refused: p1 redeal stock
      - p1: draw stock
      - refused: p1 redeal stock
        because: no redeals
  The last king wins:
    steps:
      - do:
          - for: card in cards
            do: move card to card.suit.foundation
          - move hearts.foundation.top to waste
      - p1: move KH hearts.foundation
      - winners: [p1]
  Once every card is face up in a column, the rest go up by themselves:
    steps:
      - do:
          - for: card in cards
            do: move card to card.suit.foundation
          - move spades.foundation.top to column1 face up
          - move hearts.foundation.top to column2 face up
          - move hearts.foundation.top to waste
      - p1: move QH column1
      - winners: [p1]
  You may give up once the stock is empty:
    steps:
      - refused: p1 give_up
      - do: move stock to waste
      - p1: give_up
      - winners: []
