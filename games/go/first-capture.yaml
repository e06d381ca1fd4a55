format: 1
extends: go
title: First capture
about: The first player to capture anything wins. This is how Go is often taught.

flow:
  capture(group):
    - let captor = holder(first(group)).next
    - base
    - win captor

examples:
  A ko cannot be retaken until a move has been made elsewhere: null
  A stone that brings back an earlier board draws the game: null
  One stone is enough:
    options: {size: 4}
    steps:
      - set: {board: ..../..../B.../W...}
      - p1: place b1
      - winners: [p1]
