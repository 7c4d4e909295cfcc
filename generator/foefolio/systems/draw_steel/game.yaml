format: 1
name: Draw Steel
summary: "Tactical fights on a grid: power rolls, minion squads, captains and Malice."
sample_party: the-late-watch
notice: >-
  {name} is an independent product published under the DRAW STEEL Creator License and is not affiliated
  with MCDM Productions, LLC. DRAW STEEL © 2024 MCDM Productions, LLC.

kinds:
  creature: {label: Creature}
  hero: {plural: Heroes, role: hero}
  malice: {label: Malice, plural: Malice, noun: Malice block, role: other}
  features: {label: Feature block, role: other}
  terrain: {plural: Terrain, noun: terrain object, role: other}
  encounter: {role: encounter}

filters:
  level: {label: Level, type: range, column: yes}
  ev: {label: EV, type: range, column: yes}
  organization: {label: Organization, column: yes, order: [minion, horde, platoon, elite, leader, solo]}
  role: {label: Role, column: yes}
  keyword: {label: Keyword}
  size: {label: Size, order: [1T, 1S, 1M, 1L]}
  movement: {label: Movement}
  immunity: {label: Immunity}
  weakness: {label: Weakness}
  damage: {label: Damage dealt}
  condition: {label: Condition inflicted, glossary: Inflicted by}
  potency: {label: Potency targets, order: [might, agility, reason, intuition, presence]}

# Calculators, the glossary, printed rosters and fights all work from these.
formulas:
  save_die(): d10
  save_needs(): 6
  save_chance(): pick(save(), "It ends")
  winded_at(creature): creature.stamina / 2
  dead_at(creature): 0 - winded_at(creature)
  recovery_value(creature): creature.stamina / 3
  slowed_speed(): 2
  speed_with(speed, conditions): >-
    if("grabbed" in conditions or "restrained" in conditions, 0,
    if("slowed" in conditions, min(speed, slowed_speed()), speed))
  bleeding_sides(): 6
  bleeding_loss(level): d(bleeding_sides()) + level
  bleeds_after(action): action in ("main action", "triggered action", "free triggered action")

rolls:
  save:
    listed: no
    dice: save_die()
    outcomes: {It ends: total >= save_needs(), It stays: otherwise}

calculations:
  save:
    calculator: no
    roll: save()
    values: {fate: 'if(outcome = "It ends", "ends", "stays")'}
    answer: {ends: outcome = "It ends", outcome: '"The effect {fate}"'}
    steps: ["{save_die()}: {total}, and a save needs {save_needs()} or more: the effect {fate}"]
  bleeding:
    calculator: no
    inputs: {level: {min: 0, max: 100}}
    roll: bleeding_loss(level)
    answer: {outcome: '"Loses {total} Stamina"'}
    steps: ["d{bleeding_sides()}: {faces:and} + level {level} = {total} Stamina lost, which nothing prevents"]

encounters:
  party:
    level: {default: 1, min: 1, max: 10}
    victories: {default: 0, min: 0, max: 50}
  # The game's Python rates the fight, and so says what it earns.
  reward: {victories: 0}

# Its Python adds squads, captains, Malice features, power rolls and potencies.
fight:
  order: alternate
  first: {dice: d10, players_need: 6}
  surprise: surprised
  turns: turns
  turns_apart: yes
  each_turn:
    - main action, maneuver, Catch Breath
    - maneuver, Catch Breath
    - free maneuver
  counters:
    stamina: {min: "if(hero, dead_at(full), 0)", fate: 'if(terrain, "Destroyed", "Dead")'}
    temporary: {start: 0, kept: no}
    resource: {label: Heroic resource, start: 0, when: resource_gain, refill: turn, refill_by: resource_gain}
    recoveries: recoveries
    victories: {start: victories, max: none, when: recoveries}
    malice: {shared: yes, public: yes}
    triggered: {label: Triggered action, start: 1, refill: round, for: everyone, show: changed, adjustable: yes}
    feature: {start: 1, refill: turn end, show: never}
    end_effect: {start: 1, for: foes, refill: turn, show: never}
    villain: {shared: yes, start: 1, refill: round, show: never}
    malicious: {shared: yes, refill: round, refill_by: -1, show: never}
  damage_types: acid, cold, corruption, fire, holy, lightning, poison, psychic, sonic, any
  options: ignores immunity
  damage:
    # One who is bleeding uses the ability itself, since that costs Stamina.
    - label: Halving
      when: halves and not ("dazed" in conditions or "surprised" in conditions or "bleeding" in conditions)
      reduce_by: damage - damage / 2
      spend: triggered
    - {label: Weakness, add_listed: weaknesses}
    - {label: Immunity, reduce_listed: immunities, when: not ignores_immunity}
    - take_from: temporary
    - take_from: stamina
  heroes: stamina, might, agility, reason, intuition, presence
  conditions:
    dying: {while: hero and stamina <= 0}
    winded: {while: not (minion or terrain or "dying" in conditions) and stamina <= winded_at(full)}
    bleeding:
      text: >-
        Each main action, triggered action, or Might or Agility roll costs it 1d{bleeding_sides()} + level Stamina,
        once an action. Nothing prevents the loss.
      while: '"dying" in conditions'
      offered: yes
    dazed:
      text: >-
        Its turn is a main action, a maneuver or a move, and just one. It gets no triggered actions and no free
        maneuvers.
      bars: triggered action, free triggered action, free maneuver
    frightened:
      text: It takes a bane on abilities aimed at what it fears, which has an edge in return. It will not go closer.
      source: one
    grabbed:
      text: >-
        Its speed is 0, and it takes a bane on an ability that leaves the grabber out. Only the grabber can force
        move it, and it cannot use Knockback.
      source: holds
    prone: It strikes with a bane, and melee abilities have an edge on it. Each square that it crawls costs one more.
    restrained: >-
      Its speed is 0, and it cannot stand or be force moved. It takes a bane on abilities and on Might and Agility
      tests, and abilities have an edge on it.
    slowed: Its speed is no more than {slowed_speed()}, and it cannot shift.
    taunted:
      text: While it has line of effect to the taunter, an ability that leaves the taunter out takes a double bane.
      source: one
    weakened: It takes a bane on every power roll.
    surprised: {bars: "triggered action, free triggered action"}
  durations:
    save ends: {at: turn end, roll: save, It ends: ends}
    EoT: turn end
    this round: round end
  prompts:
    Bleed:
      at: action, any time
      for: everyone
      when: '"bleeding" in conditions and bleeds_after(action otherwise "main action")'
      ask: yes
      say: It loses d{bleeding_sides()} + level Stamina, which nothing prevents
      lose: {stamina: bleeding_loss(level)}
    Catch Breath:
      at: any time
      for: heroes
      when: recoveries and stamina < full.stamina and not "dying" in conditions
      lose: {recoveries: 1}
      gain: {stamina: recovery_value(full)}
    Take a Recovery that is granted:
      at: any time
      for: heroes
      when: recoveries and "dying" in conditions
      lose: {recoveries: 1}
      gain: {stamina: recovery_value(full)}
    Ready for a fight: {at: fight start, for: heroes, when: resource_gain, restore: resource, gain: {resource: victories}}
    Respite:
      {at: rest, for: heroes, restore: "stamina, temporary, resource, recoveries, triggered", lose: {victories: victories}}

tools:
  squad:
    name: Squad
    summary: Damage, captains and attacks for a squad of minions, with the sums shown.
    icon: group
    inputs: >-
      size, pool, captain, stamina, strike, benefit, boost, amount, type, hit, area, weakness, immunity,
      ability, bonus, tier*, targets, t*-*, strikers, strike-type, pierce, faces
  power-roll:
    name: Power roll
    summary: Roll with edges and banes, and see the chance of each tier.
    icon: steps
    inputs: bonus, edges, banes, main, faces
  outcomes:
    name: Outcome odds
    summary: What an ability will likely do, how many minions fall, when a save ends.
    icon: chart
    inputs: >-
      ability, bonus, tier*, edges, banes, captain, might, agility, reason, intuition, presence, target-*,
      hero-*, stamina, size, pool, hit, area, weakness, immunity, turns, faces
