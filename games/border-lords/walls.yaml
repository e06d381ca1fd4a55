format: 1
extends: border-lords
title: Walls
about: Instead of marching, build a wall on a border of one of your lands. It adds 2 to the cover, for either side.

cards:
  walls: {copies: 5, show: "#", look: piece, into: quarry}

zones:
  quarry: {title: Walls left, look: count}

define:
  defence(origin, target): base + 2 * count(link(origin, target))

prompts:
  campaign: March across a border, build a wall on one, or rest.

actions:
  build:
    offered: campaign
    when: quarry
    choose: {site: border where me in (lord(place) for place in touching(it, land))}
    unless: {There is a wall there already: site}
    log: "{me} builds a wall on the {site} border."
    do: move quarry.top to site

examples:
  A wall turns an attack away:
    steps:
      - set: {moor: H H H H}
      - p1: raise fen
      - refused: p1 build moor_crag
      - p1: build fen_moor
      - p2: raise cove
      - chance: roll gives 3
      - p2: march moor fen 3
      - expect: lord(fen) == p1 and defence(moor, fen) == 8
