format: 1
title: Spell Duel
about: >
  Two wizards draw from one library. Summon creatures, throw spells, and bring your rival's life to 0.
  Mana that you do not spend is still there in your rival's turn, when you may need it to unsay a spell.
players: 2

options:
  life: {min: 1, max: 99, default: 15, about: Each wizard's life at the start.}

cards:
  creatures:
    about: A creature joins your field, and can attack from your next turn. Damage stays on it.
    copies: 2
    into: library
    corners: [cost, power, health]
    do: [move this to me.field, this.resting = true]
    while: this in me.field
    named:
      hedge_imp:
        copies: 3
        fields: {cost: 1, power: 2, health: 1}
      ember_moth:
        fields: {cost: 1, power: 1, health: 1, burst: 2}
        text: When this dies, it deals {burst} damage to your rival.
        whenever:
          die: {when: creature == this, before: "hurt(me.next, this.burst)"}
      owl:
        fields: {cost: 2, power: 2, health: 1}
        text: When this dies, draw a card.
        whenever:
          die: {when: creature == this, before: draw(me)}
      gargoyle:
        copies: 3
        fields: {cost: 2, power: 1, health: 4, guard: true}
        text: "Guard: it must be attacked first."
      storm_hare:
        fields: {cost: 3, power: 3, health: 2}
        text: It can attack at once.
        do: this.resting = false
      war_drummer:
        fields: {cost: 3, power: 2, health: 3}
        text: Your other creatures have +1 power.
        define:
          power(creature): base + 1 if creature in me.field and creature != this else base
      oak_mother:
        fields: {cost: 4, power: 2, health: 5}
        text: Your other creatures have +2 health.
        define:
          health(creature): base + 2 if creature in me.field and creature != this else base
      carrion_crow:
        fields: {cost: 3, power: 3, health: 3}
        text: Whenever another creature dies, gain 1 life.
        whenever:
          die: {when: creature != this, after: me.life += 1}
      phoenix:
        copies: 1
        fields: {cost: 5, power: 4, health: 3}
        text: When this would die, it returns to your hand instead.
        whenever:
          die:
            when: creature == this
            instead: ["say {this} rises from its ashes.", "leave_field(this, me.hand)"]
      hill_giant:
        fields: {cost: 6, power: 6, health: 6}

  spells:
    about: A spell takes effect, and is then discarded unless it says otherwise.
    copies: 2
    into: library
    corners: [cost]
    named:
      spark:
        copies: 3
        fields: {cost: 1, force: 2}
        text: Deal {force} damage to a creature.
        choose: {target: in_battle}
        label: Spark at {target.zone.owner}'s {target}
        do: target.damage += this.force
      fireball:
        fields: {cost: 4, force: 4}
        text: Deal {force} damage to your rival.
        do: hurt(me.next, this.force)
      hailstorm:
        fields: {cost: 4, force: 2}
        text: Deal {force} damage to each of your rival's creatures.
        do: {for: target in me.next.field, do: target.damage += this.force}
      gust:
        fields: {cost: 2}
        text: Return a creature to its wizard's hand.
        choose: {target: in_battle}
        label: Blow away {target.zone.owner}'s {target}
        do: leave_field(target, target.zone.owner.hand)
      study:
        fields: {cost: 3}
        text: Draw 2 cards.
        do: [draw(me), draw(me)]
      glass_ward:
        fields: {cost: 2}
        text: This stays beside you. Whenever you would take damage, take 1 less.
        do: move this to me.wards
        while: this in me.wards
        whenever:
          hurt: {when: wizard == me, instead: [amount -= 1, base]}
      unsay:
        copies: 5
        fields: {cost: 2, reply: true}
        text: Cast this in reply to any card that your rival casts. That card is discarded, and has no effect.
        while: this in me.hand
        whenever:
          take_effect:
            when: caster != me and spell in casting and me.mana >= this.cost
            may: Unsay {spell}
            before: pay_and_cast(me, this)
        do:
          - say {casting[-2]} is unsaid.
          - move casting[-2] to discards

zones:
  library: {seen_by: nobody}
  casting: {look: row, about: Cards that have been cast and have yet to take effect. The last goes first.}
  discards: {look: pile}
  hand: {per: player, seen_by: owner}
  field: {per: player, look: row}
  wards: {per: player, look: row, shown: any(wards)}

vars:
  life: {per: player, start: options.life, title: Life}
  mana: {per: player, title: Mana}
  round: {start: 0, title: Round}
  damage: {per: creatures, title: Damage}
  resting: {per: creatures, start: false, title: Resting, about: It cannot attack until its wizard's next turn.}

define:
  in_battle: flatten(field)
  power(creature): creature.power
  health(creature): creature.health
  guards(wizard): wizard.field where it.guard
  dying: in_battle where it.damage >= health(it)

prompts:
  turn: Cast a card with your {me.mana} mana, attack, or end your turn.
  before_take_effect: "{caster} is casting {spell}."

actions:
  cast:
    about: Pay a card's cost in mana. Your rival may reply before it takes effect.
    offered: turn
    choose: {card: me.hand}
    unless:
      "{card} can only be cast in reply": card.reply
      "{card} costs {card.cost} mana, and you have {me.mana}": card.cost > me.mana
    log: "{me} casts {card}."
    do: [pay_and_cast(me, card), bury_the_dead()]

  attack:
    about: One of your creatures and one of your rival's deal damage to each other, equal to their power.
    offered: turn
    choose: {attacker: me.field, target: me.next.field}
    unless:
      "{attacker} is resting": attacker.resting
      A guard must be attacked first: guards(me.next) and not target.guard
    label: "{attacker} attacks {target}, dealing {power(attacker)} and taking {power(target)}"
    log: "{me}'s {attacker} attacks {target}."
    do:
      - attacker.resting = true
      - target.damage += power(attacker)
      - attacker.damage += power(target)
      - bury_the_dead()

  charge:
    about: One of your creatures deals damage to your rival, equal to its power.
    offered: turn
    choose: {attacker: me.field}
    unless:
      "{attacker} is resting": attacker.resting
      A guard must be attacked first: guards(me.next)
    label: "{attacker} charges at {me.next} for {power(attacker)}"
    log: "{me}'s {attacker} charges."
    do: [attacker.resting = true, "hurt(me.next, power(attacker))"]

  end_turn:
    offered: turn
    log: "{me} ends the turn with {me.mana} mana."
    ends: true

flow:
  main:
    about: The first wizard starts with 3 cards, and the second with 5.
    do:
      - shuffle library
      - deal 3 from library to p1.hand
      - deal 5 from library to p2.hand
      - turns: wizard
        do: [begin_turn(wizard), ask wizard for turn while true]

  begin_turn(wizard):
    about: Your mana becomes the number of the round, up to 8. Your creatures stop resting. Draw a card.
    do:
      - if: wizard == p1
        then: round += 1
      - wizard.mana = min(round, 8)
      - for: creature in wizard.field
        do: creature.resting = false
      - draw(wizard)

  draw(wizard):
    about: If the library is empty, you take 3 damage instead of drawing.
    do:
      - if: library
        then: deal 1 from library to wizard.hand
        else: hurt(wizard, 3)

  pay_and_cast(caster, spell):
    - caster.mana -= spell.cost
    - move spell to casting
    - take_effect(caster, spell)
    - move (casting where it == spell) to discards

  take_effect(caster, spell):
    about: A card takes effect unless it has been unsaid. Its targets are chosen only then.
    do:
      - if: spell in casting
        then: resolve spell for caster

  hurt(wizard, amount):
    about: A wizard whose life falls to 0 loses at once.
    do:
      - if: amount <= 0
        then: stop
      - wizard.life -= amount
      - say {wizard} takes {amount} damage.
      - if: wizard.life <= 0
        then: win wizard.next

  bury_the_dead:
    about: Creatures with as much damage as health die one at a time, which may take away another's bonus.
    do:
      - while: dying
        do: die(first(dying))

  die(creature):
    - say {creature.zone.owner}'s {creature} dies.
    - leave_field(creature, discards)

  leave_field(creature, place):
    about: A creature that leaves the field loses its damage.
    do: [creature.damage = 0, creature.resting = false, move creature to place]

result:
  why: "{max(0, player.life)} life left."

table:
  figures: {power: power(card), health: health(card)}

playtest:
  measure:
    rounds: round
    library_ran_out: not library

examples:
  A creature rests in the turn that it is summoned:
    steps:
      - set: {p1.hand: hedge_imp storm_hare, p1.mana: 4}
      - p1: cast hedge_imp
      - p1: cast storm_hare
      - moves: [charge storm_hare, end_turn]
      - p1: charge storm_hare
      - expect: p2.life == 12
  A guard is attacked first, and keeps its damage:
    steps:
      - set: {p1.hand: empty, p1.field: storm_hare, p2.field: gargoyle owl}
      - moves: [attack storm_hare gargoyle, end_turn]
      - p1: attack storm_hare gargoyle
      - p1: end_turn
      - expect: p2.field[0].damage == 3 and p1.field[0].damage == 1
  Two War Drummers add up, and each helps the other:
    steps:
      - set: {p1.field: war_drummer war_drummer hedge_imp}
      - p1: charge hedge_imp
      - p1: charge war_drummer
      - expect: p2.life == 15 - 4 - 3
  A creature dies when it loses the health that kept it alive:
    steps:
      - set: {p1.hand: spark gust, p1.mana: 3, p2.field: oak_mother hedge_imp}
      - p1: cast spark
      - p1: spark hedge_imp
      - expect: {p2.field: oak_mother hedge_imp}
      - p1: cast gust
      - p1: gust oak_mother
      - expect: {p2.field: empty, discards: spark gust hedge_imp}
  A hailstorm sets off each death in turn:
    steps:
      - set: {p1.hand: hailstorm, p1.mana: 4, p1.field: carrion_crow, p2.field: ember_moth hedge_imp}
      - p1: cast hailstorm
      - expect: p1.life == 15 - 2 + 1 + 1
  An Owl that dies draws for its own wizard:
    steps:
      - set: {p1.field: hill_giant, p2.field: owl, p2.hand: empty}
      - p1: attack hill_giant owl
      - expect: count(p2.hand) == 1
  The Phoenix does not die, so the Crow gets nothing:
    steps:
      - set: {p1.field: carrion_crow hill_giant, p2.hand: empty, p2.field: phoenix}
      - p1: attack hill_giant phoenix
      - expect: {p2.hand: phoenix, p1.life: 15}
      - expect: p2.hand.top.damage == 0
  Each Glass Ward takes 1 off the damage:
    steps:
      - set: {p1.hand: fireball, p1.mana: 4, p2.wards: glass_ward glass_ward}
      - p1: cast fireball
      - expect: p2.life == 13
  A card that is unsaid has no effect:
    steps:
      - set: {p1.hand: hill_giant, p1.mana: 6, p2.hand: unsay, p2.mana: 2}
      - p1: cast hill_giant
      - p2: unsay
      - expect: {p1.field: empty, discards: hill_giant unsay, p2.mana: 0}
  An Unsay can be unsaid, and so can that one:
    steps:
      - set: {p1.hand: fireball unsay, p1.mana: 6, p2.hand: unsay unsay, p2.mana: 4}
      - p1: cast fireball
      - p2: unsay
      - p1: unsay
      - expect: {casting: fireball unsay unsay}
      - p2: unsay
      - expect: {p2.life: 15, casting: empty}
      - asked: p1 for turn
  When the Unsay is unsaid, the spell goes through:
    steps:
      - set: {p1.hand: fireball unsay, p1.mana: 6, p2.hand: unsay, p2.mana: 2}
      - p1: cast fireball
      - p2: unsay
      - p1: unsay
      - expect: p2.life == 11
  A wizard with mana and a hidden card is asked, with an Unsay or without:
    steps:
      - set: {p1.hand: study, p1.mana: 3, p2.hand: owl, p2.mana: 2}
      - p1: cast study
      - asked: p2 for before_take_effect
      - moves: [decline]
  An empty library hurts, and a wizard with no life loses:
    steps:
      - set: {p2.life: 3}
      - do: move library to discards
      - p1: end_turn
      - winners: [p1]
