format: 1
extends: klondike
title: Vegas
about: The pack costs 52, and each card on a foundation pays 5. You go through the stock once, and win if you make a profit.

options:
  passes: {default: 1}

result:
  score: 5 * built - 52
  wins: 5 * built > 52
