format: 1
title: Border Lords
about: >
  Raise troops and march them across the borders. Your realm is your richest group of lands that are joined
  to one another. Build one worth 12, or have the richest when the last round ends.
credit: Made for rulesdsl.
players: {min: 2, max: 4, default: 2}

options:
  rounds: {min: 1, max: 30, default: 8, about: How many turns each lord gets.}
  crown: {min: 5, max: 20, default: 12, about: The worth of a realm that wins at once.}

kinds:
  house:
    fox: {symbol: ◆, letter: F, color: red, lord: p1, home: fen}
    heron: {symbol: ●, letter: H, color: blue, lord: p2, home: cove}
    boar: {symbol: ■, letter: B, color: green, lord: p3, home: crag}
    owl: {symbol: ▲, letter: O, color: yellow, lord: p4, home: marsh}

cards:
  troops: {for: {house: house}, where: house.lord, copies: 20, look: piece, into: house.lord.camp}
  luck: {sides: {pips: [1, 1, 2, 2, 3, 3]}, look: die, into: cup}

zones:
  land:
    title: The Borders
    map: |
      fen ------- moor ------- crag
       |  \       /  \       /  |
       |   \     /    \     /   |
      wold - abbey ---- keep - vale
       |   /     \    /     \   |
       |  /       \  /       \  |
      marsh ----- heath ------ cove
    places:
      fen: {worth: 1}
      moor: {worth: 2}
      crag: {worth: 1}
      wold: {worth: 2}
      abbey: {worth: 4}
      keep: {worth: 4}
      vale: {worth: 2}
      marsh: {worth: 1}
      heath: {worth: 2}
      cove: {worth: 1}
    links:
      abbey - keep: {cover: 2}
      fen - abbey: {cover: 1}
      marsh - abbey: {cover: 1}
      crag - keep: {cover: 1}
      cove - keep: {cover: 1}
  border: {edges_of: land, about: Its cover counts for whoever is attacked across it.}
  camp: {per: player, title: Troops in camp, look: count}
  cup: {title: Luck}

vars:
  round: {start: 0, title: Round}

define:
  lord(place): place.top.house.lord
  lands(player): land where lord(it) == player
  realm(player): max(sum(place.worth for place in region) for region in regions(lands(player)))
  levy: min(2 + realm(me) // 4, count(me.camp))
  defence(origin, target): count(target) + link(origin, target).cover + 1

prompts:
  muster: Raise {levy} troops in one of your lands.
  campaign: March across a border, or rest.

actions:
  raise:
    about: Raise two troops, and one more for every 4 that your realm is worth. A lord with no land takes an empty one.
    offered: muster
    choose: {place: lands(me) if lands(me) else land where not it}
    log: "{me} raises {levy} troops in {place}."
    do: deal levy from me.camp to place
  march:
    about: Move troops to a neighbouring land, leaving at least one behind. If a rival holds it, they fight.
    offered: campaign
    choose:
      origin: lands(me)
      target: neighbours(origin)
      army: 1..count(origin) - 1
    label: "{army} from {origin} to {target}"
    log: "{me} marches {army} from {origin} to {target}."
    do:
      - if: lord(target) in [me, none]
        then: deal army from origin to target
        else: battle(origin, target, army)
  rest:
    offered: campaign
    log: "{me} rests."

flow:
  main:
    - for: each in house where it.lord
      do: deal 3 from each.lord.camp to each.home
    - repeat: options.rounds
      do:
        - round += 1
        - for: player in players
          do: take_turn(player)
  take_turn(player):
    - if: player.camp and (lands(player) or not all(land))
      then: ask player for muster
    - ask player for campaign
    - if: realm(player) >= options.crown
      then: win player
  battle(origin, target, army):
    about: >
      The attackers add the die, and must beat the defenders plus the border's cover plus one. If they do, the defenders
      go back to camp and the attackers move in. If not, the attackers go back to camp.
    do:
      - roll luck
      - if: army + cup.top.pips > defence(origin, target)
        then:
          - say The die adds {cup.top.pips}, and {target} falls.
          - move target to lord(target).camp
          - deal army from origin to target
        else:
          - say The die adds {cup.top.pips}, but {target} holds.
          - deal army from origin to lord(origin).camp

result:
  score: realm(player)
  why: "{player}'s realm is worth {realm(player)}."
  estimate: 4 * realm(player) + sum(count(place) + place.worth for place in lands(player))

examples:
  Only lands that are joined make a realm, and a richer realm raises more:
    steps:
      - set: {fen: F, wold: F, abbey: F, crag: F, vale: F}
      - expect: realm(p1) == 7
      - p1: raise crag
      - expect: count(crag) == 4
  An army goes to a neighbour, and leaves a troop behind:
    steps:
      - p1: raise fen
      - refused: p1 march fen keep 1
      - refused: p1 march fen moor 5
      - p1: march fen moor 4
      - expect: {fen: F, moor: 4*F}
  Cover saves a land that would otherwise fall:
    steps:
      - set: {fen: F F, abbey: H H H}
      - p1: raise fen
      - chance: roll gives 2
      - p1: march fen abbey 3
      - expect: {fen: F, abbey: H H H}
  The same attack succeeds across an open border:
    steps:
      - set: {fen: F F, moor: H H H}
      - p1: raise fen
      - chance: roll gives 2
      - p1: march fen moor 3
      - expect: {fen: F, moor: F F F}
  A lord with no land starts again in an empty one:
    steps:
      - set: {fen: H}
      - refused: p1 raise fen
      - p1: raise keep
      - expect: {keep: F F}
  A realm worth 12 takes the crown:
    steps:
      - set: {fen: F, wold: F, abbey: F, marsh: F}
      - p1: raise abbey
      - p1: march abbey keep 1
      - winners: [p1]
