system: fifth-edition
kind: monster
name: Peat Drake
size: large
type: dragon
alignment: neutral evil
ac: 16 (natural armor)
hp: 85
hit_dice: 10d10+30
speed: {walk: 30, fly: 60}
hover: yes
scores: {str: 18, dex: 12, con: 16, int: 8, wis: 13, cha: 10}
saves: {dex: +4, con: +6}
skills: {perception: +4, sleight of hand: +4}
resistances: [cold, "bludgeoning, piercing, and slashing from nonmagical attacks"]
immunities: [fire]
condition_immunities: [charmed, prone]
senses: {darkvision: 60}
passive_perception: 14
languages: Common, Draconic
cr: 5
traits:
  - "Legendary Resistance (2/Day). It may turn a failed save into a success."
actions:
  - "Bite. Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 13 (2d8 + 4) piercing damage."
  - "Ember Breath (Recharge 5-6). Dexterity Saving Throw: DC 14, whoever stands in the smoke. Failure: 21 (6d6) fire damage. Success: Half damage."
bonus_actions:
  - "Sink (Recharges after a Short or Long Rest). The drake sinks into the mud."
reactions:
  - "Shrug (3/Day). The drake adds 2 to its AC against one attack."
legendary_actions:
  - "Lunge (Costs 2 Actions). The drake makes one Bite attack."
