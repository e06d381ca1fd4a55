format: 1
extends: hearts
title: Jack of diamonds
about: The jack of diamonds takes 10 points off. It is not needed to shoot the moon.

cards:
  playing_cards:
    fields: {penalty: -10 if rank == jack and suit == diamonds else base}

examples:
  Taking every point shoots the moon: null
  Taking every trick gains the jack as well as the moon:
    options: {passing: never}
    steps:
      - chance: shuffle deck gives 2C
      - set: {p1.hand: 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC}
      - until: end
      - scores: [10, -26, -26, -26]
