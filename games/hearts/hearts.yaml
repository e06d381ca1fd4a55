format: 1
title: Hearts
about: >
  Follow suit, and avoid taking points: each heart is 1, and the queen of spades is 13.
  Take them all to shoot the moon, and everyone else gets 26 instead.
include: [playing-cards]
players: 4

options:
  passing:
    about: Which way cards are passed. In turn is the usual left, right, across, and then no pass.
    choices: [at_random, in_turn, never]
    default: at_random
  play_to:
    about: Deal until somebody has this many points. 100 is usual, and 0 is one deal.
    min: 0
    max: 500
    default: 0
  queen_breaks_hearts: {default: true, about: "Whether hearts may be led once the queen of spades is played."}

kinds:
  way:
    to_the_left: {title: to the left, seats: 1}
    to_the_right: {title: to the right, seats: 3}
    across: {title: across, seats: 2}
    nowhere: {title: nowhere, seats: 0}

cards:
  playing_cards:
    fields: {penalty: 1 if suit == hearts else 13 if rank == queen and suit == spades else 0}
    sorted_by: index([clubs, diamonds, spades, hearts], suit)
    into: deck

zones:
  deck: {seen_by: nobody, shown: false}
  trick: {look: row, holds: 4}
  hand: {per: player, seen_by: owner}
  passed: {per: player, seen_by: owner, shown: is_passing}
  taken: {per: player, shown: false}

vars:
  points: {per: player, start: 0, title: Points}
  pass_way: {type: way, title: Passing, shown: is_passing}
  broken: {start: false, title: Hearts broken, shown: not is_passing}
  leader: {type: player}
  deals: {start: 0}

define:
  is_passing: not leader
  receiver(player): players_from(player)[pass_way.seats]
  led: trick.bottom.suit
  first_trick: count(me.hand) == 13
  opens(card): card.rank == two and card.suit == clubs
  shot_the_moon(player): all(card.zone == player.taken for card in cards if card.penalty > 0)

prompts:
  passing: Pass three cards to {receiver(me)}, one at a time.
  turn: "{'Follow suit if you can.' if trick else 'Lead a card.'}"

actions:
  pass:
    about: Set a card aside. Nobody picks up until everyone has passed three.
    offered: passing
    choose:
      card: {from: me.hand, seen_by: me}
    log: "{me} passes {card}."
    do: move card to me.passed

  play:
    about: Follow suit if you can. The highest card of the suit led takes the trick.
    offered: turn
    choose:
      card: me.hand
    unless:
      You must follow suit: trick and card.suit != led and any(other.suit == led for other in me.hand)
      The two of clubs leads first: first_trick and not trick and not opens(card)
      No points may be played to the first trick: >
        first_trick and card.penalty > 0 and any(other.penalty <= 0 for other in me.hand)
      Hearts have not been broken: >
        not trick and not broken and card.suit == hearts and any(other.suit != hearts for other in me.hand)
    log: "{me} {'plays' if trick else 'leads'} {card}."
    do:
      - move card to trick
      - if: card.suit == hearts or (card.penalty > 0 and options.queen_breaks_hearts)
        then: broken = true

flow:
  main:
    - play_deal()
    - while: all(player.points < options.play_to for player in players)
      do:
        - move cards to deck
        - play_deal()

  play_deal:
    - leader = none
    - broken = false
    - shuffle deck
    - deal 13 from deck to each of hand
    - choose_way()
    - if: pass_way != nowhere
      then: pass_cards()
    - leader = first(players where any(opens(card) for card in it.hand))
    - repeat: 13
      do: play_trick()
    - for: player in players where shot_the_moon(it)
      do: shoot_the_moon(player)
    - deals += 1

  choose_way:
    - if: options.passing == at_random
      then: [pick chosen from way, pass_way = chosen]
      else: pass_way = way[deals % 4] if options.passing == in_turn else nowhere

  pass_cards:
    - for: player in players
      do:
        - repeat: 3
          do: ask player for passing
    - for: player in players
      do: move player.passed to receiver(player).hand

  play_trick:
    about: Whoever takes a trick leads to the next.
    do:
      - for: player in players_from(leader)
        do: ask player for turn
      - let best = max((trick where it.suit == led) by it.rank)
      - leader = players_from(leader)[index(trick, best)]
      - let penalty = sum(card.penalty for card in trick)
      - say {leader} takes {trick.cards}, for {penalty} point{'' if penalty == 1 else 's'}.
      - leader.points += penalty
      - move trick to leader.taken

  shoot_the_moon(shooter):
    about: Whoever takes all 26 points gives them to each of the others instead.
    do:
      - say {shooter} shoots the moon!
      - for: player in players
        do: player.points += -26 if player == shooter else 26

result:
  about: The fewest points win.
  score: -player.points
  why: "Points taken: {player.points}.{' Shot the moon!' if shot_the_moon(player) else ''}"

playtest:
  measure:
    moon_shot: any(shot_the_moon(player) for player in players)

examples:
  Passed cards arrive once everyone has passed:
    steps:
      - chance: shuffle deck gives QS
      - chance: pick gives to_the_left
      - p1: pass QS
      - until: ask p2 for passing
      - sees: {p2: {p1.passed: unknown unknown unknown}}
      - until: ask p4 for turn
      - expect: any(card.penalty == 13 for card in p2.hand)
  The first trick takes no points, and hearts wait to be broken:
    options: {passing: never}
    steps:
      - chance: shuffle deck gives 2C
      - set:
          p1.hand: 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC 2D 2H
          p2.hand: KC AC 3D 4D 5D 6D 7D 8D 9D 10D JD QD 3H
          p3.hand: KD QS 4H 5H 6H 7H 8H 9H 10H JH QH KH AH
          p4.hand: AD 2S 3S 4S 5S 6S 7S 8S 9S 10S JS KS AS
      - moves: [play 2C]
      - p1: play 2C
      - refused: p2 play 3D
        because: follow suit
      - p2: play KC
      - moves: [play KD]
      - p3: play KD
      - p4: play AS
      - refused: p2 play 3H
        because: not been broken
  A discarded heart breaks hearts, and is a point:
    options: {passing: never}
    steps:
      - chance: shuffle deck gives 2C
      - set: {p1.hand: 2C 2H, p2.hand: 3H 4H, p3.hand: 5C 5H, p4.hand: AS 6H}
      - p1: play 2C
      - p2: play 3H
      - p3: play 5C
      - p4: play AS
      - asked: p3 for turn
      - expect: {broken: true, p3.points: 1}
  Taking every point shoots the moon:
    options: {passing: never}
    steps:
      - chance: shuffle deck gives 2C
      - set: {p1.hand: 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC}
      - until: end
      - scores: [0, -26, -26, -26]
