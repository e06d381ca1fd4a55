format: 1
title: Spades
about: >
  Bid how many tricks you will take, and make the total with the partner across from you.
  Follow suit if you can. Spades are always trumps.
include: [playing-cards]
players: 4

teams:
  north_south: {members: [p1, p3], title: North–South}
  east_west: {members: [p2, p4], title: East–West}

options:
  play_to:
    about: Deal until a team leads with this many points, or has lost as many. 500 is usual, and 0 is one deal.
    min: 0
    max: 1000
    default: 0
  nil_bonus: {min: 0, max: 200, default: 100, about: "What a bid of nil wins, or loses."}
  spades_break:
    default: true
    about: Whether spades may be led once one has been played. If not, they are led only from a hand of nothing else.

cards:
  playing_cards:
    sorted_by: index([diamonds, clubs, hearts, spades], suit)
    into: deck

zones:
  deck: {seen_by: nobody, shown: false}
  trick: {look: row, holds: 4}
  played: {shown: false}
  hand: {per: player, seen_by: owner}

vars:
  bid: {per: player, start: -1, look: box, title: Bid}   # -1 is no bid yet
  tricks: {per: player, title: Tricks}
  points: {per: team, look: sheet, title: Points}
  bags: {per: team, look: sheet, title: Bags, about: "Tricks past the contract. Every ten cost 100 points."}
  broken: {start: false, title: Spades broken}
  opener: {start: p1}
  leader: {start: p1}

define:
  led: trick.bottom.suit
  contract(team): sum(max(0, player.bid) for player in team)
  taken(team): sum(player.tricks for player in team)
  bags_allowed: 10
  nil_points(player): 0 if player.bid > 0 else -options.nil_bonus if player.tricks else options.nil_bonus
  is_decided:
    - let scores = [team.points for team in teams]
    - max(scores) > min(scores) and (max(scores) >= options.play_to or min(scores) <= -options.play_to)

prompts:
  bidding: How many tricks will you take? 0 is nil, a promise to take none.
  turn: "{'Follow suit if you can.' if trick else 'Lead a card.'}"

actions:
  bid:
    about: Your bid and your partner's add up to your team's contract.
    offered: bidding
    choose:
      number: 0..13
    unless:
      You and your partner cannot bid more than 13: contract(me.team) + number > 13
    log: "{me} bids {number}{', for nil' if number == 0 else ''}."
    do: me.bid = number

  play:
    about: Follow suit if you can. The highest spade takes the trick, or else the highest card of the suit led.
    offered: turn
    choose:
      card: me.hand
    unless:
      You must follow suit: trick and card.suit != led and any(other.suit == led for other in me.hand)
      Spades have not been broken: >
        not trick and not broken and card.suit == spades and any(other.suit != spades for other in me.hand)
    log: "{me} {'plays' if trick else 'leads'} {card}."
    do:
      - move card to trick
      - if: card.suit == spades and options.spades_break
        then: broken = true

flow:
  main:
    - play_deal()
    - while: options.play_to > 0 and not is_decided
      do:
        - move played to deck
        - opener = opener.next
        - play_deal()

  play_deal:
    about: One player bids first and leads first. With each deal, that passes to the left.
    do:
      - for: player in players
        do: [player.bid = -1, player.tricks = 0]
      - broken = false
      - shuffle deck
      - deal 13 from deck to each of hand
      - for: player in players_from(opener)
        do: ask player for bidding
      - leader = opener
      - repeat: 13
        do: play_trick()
      - for: team in teams
        do: score(team)

  play_trick:
    about: Whoever takes a trick leads to the next.
    do:
      - for: player in players_from(leader)
        do: ask player for turn
      - let top_suit = spades if any(card.suit == spades for card in trick) else led
      - let best = max((trick where it.suit == top_suit) by it.rank)
      - leader = players_from(leader)[index(trick, best)]
      - say {leader} takes the trick with {best}.
      - leader.tricks += 1
      - move trick to played

  score(team):
    about: >
      A contract that is made scores 10 a trick, and each trick past it is a bag, worth 1.
      One that fails loses 10 a trick. Every ten bags cost 100. A nil wins or loses its bonus by itself.
    do:
      - let over = taken(team) - contract(team)
      - let change = sum(nil_points(player) for player in team)
      - if: over < 0
        then: change -= 10 * contract(team)
        else:
          - team.bags += over
          - change += 10 * contract(team) + over - 100 * (team.bags // bags_allowed)
          - team.bags = team.bags % bags_allowed
      - team.points += change
      - say {team} bid {contract(team)} and took {taken(team)}, for {change} points.

result:
  score: player.team.points
  why: Bid {player.bid} and took {player.tricks}.

playtest:
  measure:
    contracts_made: count(teams where taken(it) >= contract(it))

examples:
  Partners bid no more than 13 between them:
    steps:
      - p1: bid 9
      - p2: bid 13
      - refused: p3 bid 5
        because: more than 13
      - p3: bid 4
      - moves: [bid 0]
  Spades wait to be broken, and then beat any other suit:
    steps:
      - until: ask p1 for turn
      - set: {p1.hand: AH 2S, p2.hand: 3H 4S, p3.hand: 2C 3S 5S, p4.hand: KD 9C}
      - refused: p1 play 2S
        because: not been broken
      - p1: play AH
      - refused: p2 play 4S
        because: follow suit
      - p2: play 3H
      - p3: play 3S
      - p4: play KD
      - expect: {p3.tricks: 1, broken: true}
      - moves: [play 2C, play 5S]
  A partner's tricks make the contract, and partners win together:
    steps:
      - p1: bid 6
      - p2: bid 1
      - p3: bid 4
      - p4: bid 2
      - set: {p1.hand: 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS}
      - until: end
      - scores: [103, -30, 103, -30]
      - winners: [p1, p3]
  Nil wins 100 if it takes no trick, and loses 100 if it takes any:
    steps:
      - p1: bid 0
      - p2: bid 0
      - p3: bid 13
      - p4: bid 1
      - set: {p1.hand: 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS}
      - until: end
      - scores: [30, 90, 30, 90]
  Ten bags cost 100, and the next deal is opened by the next player:
    options: {play_to: 500}
    steps:
      - p1: bid 6
      - p2: bid 1
      - p3: bid 4
      - p4: bid 1
      - set: {north_south.bags: 8, p1.hand: 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS}
      - until: ask p2 for bidding
      - expect: {north_south.points: 3, north_south.bags: 1, east_west.points: -20, p1.bid: -1}
