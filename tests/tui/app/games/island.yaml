format: 1
title: Island
about: Hexagons with huts on their corners and paths on their edges.
players: 3
kinds:
  side:
    red: {letter: r, color: red, player: p1}
    white: {letter: w, color: white, player: p2}
    blue: {letter: b, color: blue, player: p3}
  terrain:
    wood: {color: green}
    clay: {color: orange}
    corn: {color: yellow}
    ore: {color: grey}
cards:
  huts: {for: {side: side}, show: ▲, copies: 4, look: piece, into: side.player.spare_huts}
  paths: {for: {side: side}, show: "=", copies: 4, look: piece, into: side.player.spare_paths}
  tiles: {for: {terrain: terrain}, copies: 5, into: box}
zones:
  land: {hexes: {radius: 2}}
  corner: {corners_of: land, holds: 1}
  trail: {edges_of: land, holds: 1}
  spare_huts: {per: player, title: Huts, look: count}
  spare_paths: {per: player, title: Paths, look: count}
  box: {shown: false}
vars:
  yields_on: {per: land, title: "On"}
actions:
  settle: {offered: hut, choose: {spot: corner where not it}, do: move me.spare_huts.top to spot}
  pave:
    offered: path
    choose: {way: "trail where not it and any(it.top.side.player == me for it in touching(it, corner) + neighbours(it))"}
    do: move me.spare_paths.top to way
flow:
  main:
    - shuffle box
    - for: field in land
      do: [move box.top to field, field.yields_on = 2 + (3 * field.row + 5 * field.column) % 11]
    - turns: player
      while: player.spare_huts
      do: [ask player for hut, ask player for path]
result: {score: 0}
