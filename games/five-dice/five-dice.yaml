format: 1
title: Five Dice
about: >
  Roll five dice up to three times, keeping what you like, and then fill one of the thirteen boxes on your sheet.
  Each box is filled once. The highest total wins.
players: {min: 1, max: 6, default: 2}
log: rolls

options:
  rolls: {min: 1, max: 5, default: 3, about: Rolls in a turn.}
  goal: {min: 0, max: 500, default: 200, about: "Alone, you win with this many points."}

kinds:
  boxes:
    ones: {face: 1, about: The ones added up., fits: true, points: total_of(1)}
    twos: {face: 2, about: The twos added up., fits: true, points: total_of(2)}
    threes: {face: 3, about: The threes added up., fits: true, points: total_of(3)}
    fours: {face: 4, about: The fours added up., fits: true, points: total_of(4)}
    fives: {face: 5, about: The fives added up., fits: true, points: total_of(5)}
    sixes: {face: 6, about: The sixes added up., fits: true, points: total_of(6)}
    three_of_a_kind: {face: 0, about: "With three alike, all the dice added up.", fits: most_alike >= 3, points: total}
    four_of_a_kind: {face: 0, about: "With four alike, all the dice added up.", fits: most_alike >= 4, points: total}
    full_house: {face: 0, about: "Three of one number and two of another: 25.", fits: is_full_house, points: 25}
    small_straight: {face: 0, about: "Four numbers in a row: 30.", fits: has_run(4), points: 30}
    large_straight: {face: 0, about: "Five numbers in a row: 40.", fits: has_run(5), points: 40}
    five_of_a_kind: {face: 0, about: "All five alike: 50.", fits: most_alike == 5, points: 50}
    chance: {face: 0, about: All the dice added up., fits: true, points: total}

cards:
  five_dice: {copies: 5, sides: {spots: 1..6}, look: die, into: tray}

zones:
  tray: {title: Dice, look: row}

vars:
  sheet: {per: [player, boxes], start: -1, look: sheet, title: Sheet}   # -1 is an empty box
  upper: {per: player, look: sheet, title: Upper total, about: The first six boxes added up.}
  bonus: {per: player, look: sheet, title: Bonuses}
  points: {per: player, look: sheet, title: Total}
  rolls_left: {start: 0, title: Rolls left}

define:
  is_open(box): me.sheet[box] < 0
  showing(number): count(tray where it.spots == number)
  total_of(number): number * showing(number)
  total: sum(die.spots for die in tray)
  most_alike: max(showing(die.spots) for die in tray)
  is_full_house: most_alike == 3 and any(showing(die.spots) == 2 for die in tray)
  has_run(length): any(all(showing(low + step) > 0 for step in range(length)) for low in 1..7 - length)

  # Five of a kind, once that box is filled, is a joker: it fits any of the lower boxes.
  is_joker: not is_open(five_of_a_kind) and most_alike == 5
  own_box: first(boxes where it.face == tray.top.spots)
  worth(box): box.points if box.fits or is_joker else 0

  upper_bonus: 35
  upper_target: 63
  extra_bonus: 100

prompts:
  turn: "{'Roll some dice again, or fill a box.' if rolls_left else 'Fill a box.'}"

actions:
  reroll:
    title: Roll again
    about: Roll any of the dice again, and keep the rest.
    offered: turn
    when: rolls_left > 0
    choose:
      dice: {from: tray, min: 1}
    log: "{me} picks up {dice}."
    do: [roll dice, rolls_left -= 1]

  score:
    about: >
      Fill a box, with 0 if the dice do not fit it. The first six boxes earn a bonus of 35 once they add up to 63.
      If your five of a kind box has 50 in it, each further five of a kind earns a bonus of 100.
    offered: turn
    choose:
      box: boxes where is_open(it)
    unless:
      A joker must go in {own_box} while that is open: is_joker and is_open(own_box) and box != own_box
      A joker must go in one of the lower boxes while any is open: >
        is_joker and box.face and box != own_box and any(is_open(each) for each in boxes if not each.face)
    label: "{box}: {worth(box)}"
    log: "{me} puts {tray.cards} in {box}, for {worth(box)}."
    do:
      - let points = worth(box)
      - if: is_joker and me.sheet[five_of_a_kind] > 0
        then: ["say {me} has another five of a kind!", earn(extra_bonus)]
      - me.sheet[box] = points
      - me.points += points
      - if: box.face
        then:
          - if: me.upper < upper_target <= me.upper + points
            then: earn(upper_bonus)
          - me.upper += points
    ends: true

flow:
  main:
    - repeat: count(boxes)
      do:
        - for: player in players
          do: take_turn(player)

  take_turn(me):
    - roll tray
    - rolls_left = options.rolls - 1
    - ask me for turn while true

  earn(amount):
    - say {me} earns a bonus of {amount}.
    - me.bonus += amount
    - me.points += amount

result:
  score: player.points
  wins: player.points >= (options.goal if count(players) == 1 else max(each.points for each in players))
  why: "{player.points} points, with {player.upper} in the upper boxes and {player.bonus} in bonuses."

playtest:
  measure:
    upper_bonuses: count(players where it.upper >= upper_target)

examples:
  A turn is three rolls and a box:
    steps:
      - chance: roll gives 2 2 3 5 6
      - chance: roll gives 2 4 4
      - p1: reroll 3 5 6
      - chance: roll gives 6 6
      - p1: reroll 4 4
      - refused: p1 reroll 6
      - p1: score full_house
      - expect: p1.sheet[full_house] == 25 and p1.points == 25
      - asked: p2 for turn
  A box that does not fit scores nothing, and is used up:
    players: 1
    steps:
      - set: {tray: 1 2 3 4 6}
      - expect: small_straight.fits and not large_straight.fits
      - p1: score large_straight
      - expect: p1.points == 0
      - refused: p1 score large_straight
  Five of a kind is no full house by itself:
    steps:
      - set: {tray: 4 4 4 4 4}
      - p1: score full_house
      - expect: p1.points == 0
  The upper bonus comes once, at 63:
    players: 1
    steps:
      - set: {p1.upper: 45, tray: 6 6 6 1 2}
      - p1: score sixes
      - set: {tray: 6 6 6 1 2}
      - p1: score ones
      - expect: {p1.upper: 64, p1.bonus: 35, p1.points: 54}
  Another five of a kind earns 100, and is a joker:
    players: 1
    steps:
      - set: {tray: 3 3 3 3 3}
      - p1: score five_of_a_kind
      - set: {tray: 3 3 3 3 3}
      - refused: p1 score large_straight
        because: must go in threes
      - p1: score threes
      - set: {tray: 3 3 3 3 3}
      - refused: p1 score ones
        because: lower boxes
      - p1: score large_straight
      - expect: {p1.bonus: 200, p1.points: 305}
  After a zero for five of a kind, it is a joker but earns no bonus:
    players: 1
    steps:
      - set: {tray: 1 2 2 4 6}
      - p1: score five_of_a_kind
      - set: {tray: 1 2 2 4 6}
      - p1: score twos
      - set: {tray: 2 2 2 2 2}
      - p1: score full_house
      - expect: {p1.bonus: 0, p1.points: 29}
