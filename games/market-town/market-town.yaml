format: 1
title: Market Town
about: >
  Start with a few pennies, and buy the workers, buildings and coins that make your deck richer.
  Then spend it on land before the Shires run out. Most points wins.
players: {min: 2, max: 4, default: 2}

options:
  market:
    about: The ten wares on sale. `first` is a set to learn with, and `random` draws them by lot.
    choices: [first, random]
    default: first
  days: {min: 1, max: 99, default: 30, about: Rounds after which the market closes in any case.}

kinds:
  type:
    coin: {color: yellow, about: Laid down when you first buy in a turn.}
    worker: {color: cyan, about: "Played for its effect, and discarded in the evening."}
    building: {color: orange, about: "Played once, and then stays in your street for good."}
    land: {color: green, about: Does nothing until it is scored.}
    burden: {color: purple, about: Costs you points.}

cards:
  staples:
    about: On sale in every game.
    into: supply
    corners: [cost, points]
    text: +{coins} {"coin" if coins == 1 else "coins"}
    named:
      penny: {copies: 7 * count(players) + 10, fields: {type: coin, cost: 0, coins: 1}}
      shilling: {copies: 24, fields: {type: coin, cost: 3, coins: 2}}
      crown: {copies: 16, fields: {type: coin, cost: 6, coins: 3}}
      cottage: {copies: 3 * count(players) + 8, fields: {type: land, cost: 2, points: 1}}
      manor: {copies: 8, fields: {type: land, cost: 5, points: 3}}
      shire: {copies: 2 * count(players) + 4, fields: {type: land, cost: 8, points: 6}}
      debt: {copies: 4 * count(players), fields: {type: burden, cost: 0, points: -1}}

  wares:
    about: Ten of these are on sale in a game.
    from: wares.csv
    copies: 6
    into: box
    corners: [cost, points]
    text: |
      +{draws} {"card" if draws == 1 else "cards"}
      +{plays} {"play" if plays == 1 else "plays"}
      +{buys} {"buy" if buys == 1 else "buys"}
      +{coins} {"coin" if coins == 1 else "coins"}
    do:
      - draw(me, this.draws)
      - plays_left += this.plays
      - buys_left += this.buys
      - purse += this.coins
    while: this in me.in_play + me.street
    named:
      sweep:
        choose: {junk: {from: me.hand, min: 0, max: 2}}
        prompt: Scrap up to 2 cards from your hand.
        label: Scrap {junk}
        do: move junk to scrap
      watchdog:
        while: this in me.hand
        whenever:
          attack:
            when: victim == me
            may: Loose the Watchdog
            instead: [move this to me.discards, "draw(me, 2)"]
      angler:
        choose: {wanted: type}
        prompt: Name the type of card that you hope for.
        label: Fish for a {wanted}
        do:
          repeat: 2
          do:
            - restock(me)
            - let catch = me.deck.top
            - if: catch
              then:
                - reveal catch
                - say {me} turns up {catch}.
                - move catch to (me.hand if catch.type == wanted else me.discards)
      porter:
        whenever:
          buy:
            by: me
            when: card in me.discards
            may: Put {card} on your deck
            after: move card to me.deck
      tinker:
        choose:
          old: me.hand
          new: on_sale where price(it) <= price(old) + 3
        prompt: Scrap a card, and gain one that costs up to 3 more.
        label: Scrap {old} for {new}
        do: [move old to scrap, "gain(me, new)"]
      haggler:
        define:
          price(card): max(0, base - 1)
      mimic:
        choose: {other: me.hand where it.type == worker and it != mimic}
        may: Play {other} twice
        prompt: You may play a worker twice.
        do: [move other to me.in_play, resolve other, resolve other]
      pickpocket:
        do:
          - attack_rivals()
          - who: victims where count(it.hand) > 4
            choose: {lost: {from: me.hand, count: count(me.hand) - 4}}
            prompt: Discard down to 4 cards.
            label: Discard {lost}
            do: move lost to me.discards
      surveyor:
        do:
          - let lands = me.hand where it.type == land
          - move lands to me.discards
          - draw(me, count(lands))
      bailiff:
        do:
          - attack_rivals()
          - who: victims
            choose: {bribe: "me.hand where it in [shilling, crown]"}
            may: Discard {bribe}
            prompt: Discard a Shilling or a Crown, or else gain a Debt.
            do: move bribe to me.discards
            else: gain(me, debt.supply.top)
      notary:
        whenever:
          buy: {by: me, when: card.type == land, after: me.seals += 1}
      almshouse:
        whenever:
          gain: {when: player == me and card == debt, instead: "gain(me, penny.supply.top)"}
      well:
        whenever:
          morning:
            by: me
            choose: {spare: me.hand}
            may: Swap {spare} at the Well
            after: [move spare to me.discards, "draw(me, 1)"]
      guildhall:
        whenever:
          morning: {by: me, after: plays_left += 1}
      tollgate:
        whenever:
          buy: {by: rivals, when: card.type == land, after: "draw(me, 1)"}
      bakery:
        whenever:
          morning: {by: me, after: purse += 1}
      mill:
        whenever:
          morning: {by: me, after: "draw(me, 1)"}
      orchard:
        while: this in holdings(me)
        define:
          points(player): base + (2 * count(me.street) if player == me else 0)

zones:
  supply: {per: staples, look: pile}
  stall: {per: 10, look: pile, about: Each holds one of the wares on sale.}
  box: {per: wares, shown: false}
  scrap: {look: pile, about: Cards that have left the game.}
  deck: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  in_play: {per: player, look: row}
  street: {per: player, look: row, about: Your buildings.}
  discards: {per: player, look: pile}

vars:
  day: {start: 0, title: Day}
  plays_left: {start: 0, title: Plays}
  buys_left: {start: 0, title: Buys}
  purse: {start: 0, title: Purse, about: "Coins to spend this turn, besides those still in hand."}
  seals: {per: player, title: Seals, about: Each is worth a point., shown: any(player.seals for player in players)}
  victims: {type: list of player}

define:
  first_market: [sweep, watchdog, innkeeper, carter, haggler, mimic, bailiff, notary, mill, bakery]
  rivals: players_from(me.next) - [me]
  on_sale: pile.top for pile in supply + stall if pile
  price(card): card.cost
  coins_in_hand: me.hand where it.type == coin
  budget: purse + sum(card.coins for card in coins_in_hand)
  holdings(player): player.deck + player.hand + player.in_play + player.street + player.discards
  owned(player, name): count(holdings(player) where it == name)
  points(player): player.seals + sum(card.points for card in holdings(player))
  closing: not shire.supply or count(stall where not it) >= 3 or day >= options.days

prompts:
  turn: >-
    {"Play a card, or buy" if plays_left else "Buy"} with {budget} {"coin" if budget == 1 else "coins"}.
  instead_of_attack: You are attacked.
  after_morning: It is morning, and you may use your buildings.
  after_buy: You have bought {card}.

actions:
  play:
    about: Use one of your plays on a worker or a building from your hand.
    offered: turn
    choose: {card: me.hand}
    unless:
      Coins are laid down for you when you buy: card.type == coin
      Only workers and buildings can be played: card.type not in [worker, building]
      You have no plays left: not plays_left
    log: "{me} plays {card}."
    do:
      - plays_left -= 1
      - move card to (me.street if card.type == building else me.in_play)
      - resolve card

  buy:
    about: >
      Lay down the coins in your hand, and pay for a card, which goes to your discards.
      You can play nothing more this turn.
    offered: turn
    choose: {card: on_sale}
    unless:
      "{card} costs {price(card)}, and you have {budget}": price(card) > budget
    label: Buy {card} for {price(card)}
    log: "{me} buys {card}."
    do:
      - purse = budget - price(card)
      - move coins_in_hand to me.in_play
      - plays_left = 0
      - buys_left -= 1
      - gain(me, card)

  end_turn:
    about: Give up any plays, buys and coins that you have left.
    offered: turn
    log: "{me} goes home."
    ends: true

flow:
  main:
    about: Each day, everyone takes a turn. The game ends with the day on which the Shires or three stalls sell out.
    do:
      - set_up()
      - while: not closing
        do:
          - day += 1
          - for: player in players
            do:
              - morning(player)
              - ask player for turn while buys_left
              - evening(player)

  set_up:
    about: Fill the ten stalls. Everyone shuffles 7 Pennies and 3 Cottages, and draws 5.
    do:
      - for: at in range(10)
        do:
          - if: options.market == first
            then: move first_market[at].box to stall[at]
            else: [pick pile from box where it, "move pile to stall[at]"]
      - deal 7 from penny.supply to each of deck
      - deal 3 from cottage.supply to each of deck
      - shuffle deck
      - for: player in players
        do: draw(player, 5)

  morning(player):
    about: Start with one play and one buy.
    do: [plays_left = 1, buys_left = 1]

  evening(player):
    about: Discard your hand and the cards that you have in play, but not your street. Draw 5.
    do:
      - purse = 0
      - move player.in_play + player.hand to player.discards
      - draw(player, 5)

  draw(player, number):
    - repeat: number
      do:
        - restock(player)
        - deal min(1, count(player.deck)) from player.deck to player.hand

  restock(player):
    about: When you need a card and your deck is empty, shuffle your discards to make a new one.
    do:
      - if: player.discards and not player.deck
        then: [move player.discards to player.deck, shuffle player.deck]

  gain(player, card):
    about: A card that you gain goes to your discards. If its pile is empty, you gain nothing.
    do:
      - if: card
        then: move card to player.discards

  attack_rivals:
    about: An attack is made on each rival in turn. It affects those who do not fend it off.
    do:
      - victims = []
      - for: rival in rivals
        do: attack(rival)

  attack(victim): victims += [victim]

result:
  about: The most points, among all the cards that you own, win.
  score: points(player)
  why: "{points(player)} points, with {count(holdings(player) where it == shire)} of the Shires."

table:
  figures: {cost: price(card)}

strategies:
  money:
    about: Buy only money and land, and never a ware.
    prefer:
      - buy shire
      - {move: buy manor, when: count(shire.supply) <= 4}
      - {move: buy cottage, when: count(shire.supply) <= 2}
      - buy crown
      - buy shilling
      - end_turn
      - decline
      - {move: pickpocket, by: -sum(card.coins for card in lost)}
  carters:
    about: Buy money, and two Carters to draw more of it.
    prefer:
      - play carter
      - {move: buy carter, when: "budget < 6 and owned(me, carter) < 2"}
      - money
  builder:
    about: Put up Mills and Bakeries in the first days, and then buy money.
    prefer:
      - play
      - {move: buy bakery, when: day <= 6}
      - {move: buy mill, when: day <= 8}
      - money

playtest:
  measure:
    days: day
    shires_sold_out: not shire.supply

examples:
  Coins are laid down when you buy, and what you buy goes to your discards:
    steps:
      - set: {p1.hand: penny penny shilling cottage cottage}
      - refused: p1 buy manor
        because: costs 5, and you have 4
      - p1: buy shilling
      - expect: shilling in p1.discards and count(p1.hand) == 5
      - asked: p2 for turn
  You have one play, unless a card gives you more:
    steps:
      - set: {p1.hand: innkeeper carter carter carter}
      - p1: play innkeeper
      - p1: play carter
      - p1: play carter
      - refused: p1 play carter
        because: no plays left
  Each Haggler takes 1 off every price:
    steps:
      - set: {p1.hand: haggler haggler crown penny}
      - p1: play haggler
      - p1: play haggler
      - p1: buy shire
      - p1: buy cottage
      - refused: p1 buy shilling
        because: costs 1, and you have 0
  A Mimic plays a Notary twice, but only one Notary is in play to give a seal:
    steps:
      - set: {p1.hand: mimic notary penny}
      - p1: play mimic
      - moves: [mimic notary, decline]
      - p1: mimic notary
      - expect: purse == 4 and buys_left == 3
      - p1: buy manor
      - expect: p1.seals == 1
  A Bailiff takes a bribe or leaves a Debt:
    players: 3
    steps:
      - set: {p1.hand: bailiff, p2.hand: penny crown, p3.hand: penny penny}
      - p1: play bailiff
      - p2: bailiff crown
      - moves: [decline]
      - p3: decline
      - expect: {p2.discards: crown, p3.discards: debt}
  Once a Watchdog is about, everyone who might hold it is asked:
    players: 3
    steps:
      - set: {p1.hand: bailiff, p2.hand: penny penny, p3.hand: watchdog}
      - p1: play bailiff
      - moves: [decline]
      - p2: decline
      - p3: watchdog
      - p2: decline
      - expect: {p2.discards: debt, p3.discards: watchdog}
      - expect: count(p3.hand) == 2
  An Almshouse turns a Debt into a Penny:
    steps:
      - set: {p1.hand: bailiff, p2.street: almshouse}
      - p1: play bailiff
      - p2: decline
      - expect: {p2.discards: penny}
  A Pickpocket leaves each rival 4 cards:
    steps:
      - set: {p1.hand: pickpocket, p2.hand: penny penny penny shilling cottage}
      - p1: play pickpocket
      - p2: pickpocket cottage
      - expect: {p2.hand: penny penny penny shilling}
  A building stays in your street, and works each morning:
    steps:
      - set: {p1.hand: mill, p1.street: bakery guildhall, p1.discards: crown}
      - p1: play mill
      - p1: end_turn
      - p2: end_turn
      - expect: count(p1.hand) == 6 and purse == 1 and plays_left == 2
  A Well swaps one card each morning:
    steps:
      - set: {p2.street: well, p2.hand: cottage, p2.deck: crown}
      - p1: end_turn
      - p2: well cottage
      - expect: {p2.hand: crown}
      - asked: p2 for turn
  A Porter puts what you buy on your deck, and a Tollgate profits from land:
    steps:
      - set: {p1.hand: porter, p2.street: tollgate}
      - p1: play porter
      - p1: buy cottage
      - p1: porter
      - expect: count(p2.hand) == 6 and cottage in p1.hand
  An Angler keeps what was fished for:
    steps:
      - set: {p1.hand: angler, p1.deck: crown manor}
      - p1: play angler
      - p1: angler coin
      - expect: {p1.hand: crown, p1.discards: manor}
  A Sweep scraps, and a Tinker trades up:
    steps:
      - set: {p1.hand: sweep tinker penny cottage cottage, plays_left: 2}
      - p1: play sweep
      - p1: sweep penny cottage
      - p1: play tinker
      - refused: p1 tinker cottage crown
      - p1: tinker cottage manor
      - expect: {p1.hand: empty, p1.discards: manor}
  A Surveyor changes lands for fresh cards:
    steps:
      - set: {p1.hand: surveyor cottage manor, p1.deck: crown shilling}
      - p1: play surveyor
      - expect: {p1.hand: shilling crown}
  When the Shires sell out the day is finished, and every card that you own is scored:
    steps:
      - do: move shire.supply[1:] to scrap
      - set: {p2.street: mill bakery, p2.discards: orchard debt}
      - do: deal 3 from crown.supply to p1.hand
      - p1: buy shire
      - p2: end_turn
      - scores: [9, 6]
