system: fifth-edition
kind: glossary
name: Fifth edition terms
terms:
  - name: Advantage
    reminder: Keep the higher of two d20.
    definition: Roll two d20 and keep the higher. With disadvantage as well, roll one, however many of each there are.
  - name: Disadvantage
    reminder: Keep the lower of two d20.
    definition: Roll two d20 and keep the lower. With advantage as well, roll one, however many of each there are.
  - name: DC
    match: exact-case
    reminder: The total that a check or save must reach.
    definition: Difficulty class. A check or a save succeeds when its total is this or more.
  - name: Resistance
    reminder: Half damage, rounded down.
    definition: Halves damage of that type, rounded down. It comes before any vulnerability.
  - name: Vulnerability
    reminder: Double damage.
    definition: Doubles damage of that type, after any resistance has halved it.
  - name: Temporary hit points
    aliases: [temporary HP]
    definition: A buffer that damage takes first. A new amount replaces the old or is turned down; the two never add up.
  - name: Legendary action
    aliases: [legendary actions]
    reminder: Spend one as another's turn ends. They return as its own starts.
    definition: >-
      Something that a monster does as another creature's turn ends. It usually has 3 to spend, some choices cost 2
      or 3, and all return as its own turn starts.
  - name: Legendary Resistance
    reminder: Spend one to turn a failed save into a success.
    definition: When the monster fails a save, it may spend one use and succeed. Some have one more use in their lair.
  - name: Lair action
    aliases: [lair actions]
    reminder: One in each round, at initiative 20.
    definition: Something that a monster's home does for it once in each round, at initiative 20, after anyone who rolled that.
  - name: Multiattack
    definition: One action, which makes all the attacks and other actions that it names.
  - name: Concentration
    reminder: Damage calls for a CON save at half the damage, and at least DC 10.
    definition: >-
      What keeps some magic going. Damage calls for a CON save, at a DC of half the damage and at least 10. A failure
      ends it, and so does being incapacitated.
  - name: Death save
    aliases: [death saves, death saving throw]
    reminder: A bare d20, on which 10 succeeds. The third success steadies, and the third failure kills.
    definition: >-
      A bare d20 that starts each turn of a character at 0 HP, on which 10 or more succeeds. A 1 is two failures, and a
      20 wakes them with 1 HP. The third success leaves them stable, and the third failure kills them.
  - name: XP budget
    definition: >-
      The XP of monsters that a party can take on at low, moderate or high difficulty. It is an amount for each
      character, by their level.
  - name: Blinded
    group: condition
    reminder: Attacks with disadvantage, and is attacked with advantage.
    definition: It sees nothing, so any check by sight fails. It attacks with disadvantage, and is attacked with advantage.
  - name: Charmed
    group: condition
    reminder: Will not harm its charmer.
    definition: It will not attack its charmer or aim harm at them, and they have advantage when they try to sway it.
  - name: Deafened
    group: condition
    definition: It hears nothing, so any check by ear fails.
  - name: Exhaustion
    group: condition
    reminder: Six levels, each worse, ending in death.
    definition: >-
      It comes in levels that pile up. 1: disadvantage on checks. 2: half speed. 3: disadvantage on attacks and saves.
      4: half its greatest HP. 5: speed 0. 6: death. The newer rules have other effects below 6. A long rest with food and water removes one.
  - name: Frightened
    group: condition
    reminder: Disadvantage while it sees what it fears, and comes no closer.
    definition: It will come no closer to what it fears, and has disadvantage on attacks and checks while that is in view.
  - name: Grappled
    group: condition
    reminder: Speed 0.
    definition: Its speed is 0. That lasts until the two are forced apart, or whoever holds it is incapacitated.
  - name: Incapacitated
    group: condition
    definition: It has no actions and no reactions.
  - name: Invisible
    group: condition
    reminder: Attacks with advantage, and is attacked with disadvantage.
    definition: >-
      Ordinary eyes miss it, though sounds and footprints may give it away. It attacks with advantage, and is attacked
      with disadvantage.
  - name: Paralyzed
    group: condition
    reminder: Cannot act or move. Attacked with advantage, and hits within 5 feet are critical.
    definition: >-
      It is incapacitated, motionless and mute, and fails every STR and DEX save. It is attacked with advantage, and a
      hit from within 5 feet is critical.
  - name: Petrified
    group: condition
    reminder: Turned to stone. It resists all damage.
    definition: >-
      It has turned to stone or the like: incapacitated, unaware, ageless and ten times as heavy. It fails every STR and
      DEX save and is attacked with advantage, but resists all damage, and poison and disease have no hold on it.
  - name: Poisoned
    group: condition
    definition: Its attacks and checks have disadvantage.
  - name: Prone
    group: condition
    reminder: Attacks with disadvantage. Attacked with advantage within 5 feet, and disadvantage beyond.
    definition: >-
      It crawls until it stands, and attacks with disadvantage. Those within 5 feet attack it with advantage, and
      everyone else with disadvantage.
  - name: Restrained
    group: condition
    reminder: Speed 0. Disadvantage on attacks and DEX saves. Attacked with advantage.
    definition: Its speed is 0. Its attacks and DEX saves have disadvantage, and it is attacked with advantage.
  - name: Stunned
    group: condition
    reminder: Cannot act or move. Attacked with advantage.
    definition: >-
      It is incapacitated, rooted and barely able to speak. It fails every STR and DEX save, and is attacked with
      advantage.
  - name: Unconscious
    group: condition
    reminder: Prone, and cannot act. Attacked with advantage, and hits within 5 feet are critical.
    definition: >-
      It is incapacitated, prone, empty-handed and unaware, and fails every STR and DEX save. It is attacked with
      advantage, and a hit from within 5 feet is critical.
