format: 1
extends: klondike
title: Vegas
about: >
  The pack costs 52, and each card on a foundation pays 5.
  You go through the stock once, and win if you make a profit.

options:
  passes: {default: 1}

result:
  about: You win if you build 11 cards or more, which makes a profit.
  score: 5 * built - 52
  wins: 5 * built > 52
  why: Paid 52, and won back {5 * built}.

examples:
  There is no redeal, and each card built pays 5:
    steps:
      - set: {stock: empty, column1: AH face up}
      - p1: move AH hearts.foundation
      - refused: p1 redeal stock
        because: no redeals
      - p1: give_up
      - scores: [-47]
