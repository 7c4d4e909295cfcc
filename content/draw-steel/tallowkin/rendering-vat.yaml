system: draw-steel
kind: terrain
name: Rendering Vat
description: A copper cauldron of simmering fat, hung on a pivot. Do not ask what kind of fat.
level: 2
category: hazard
role: controller
ev: 3
stamina: 20
size: 2
features:
  - name: Tip the Vat
    action: maneuver
    action_note: Any adjacent creature, once
    keywords: [area]
    distance: 3 cube within 1
    target: Each creature in the area
    effects:
      - roll: +2
        tiers:
          - 3 fire damage
          - 6 fire damage; A<1 slowed (save ends)
          - 9 fire damage; A<2 slowed (save ends)
      - text: The area becomes difficult terrain.
  - name: Burst
    text: At 0 Stamina, a full vat tips away from whoever broke it.
  - name: Douse the Coals
    text: An adjacent creature can use a main action to put out the fire. The tallow sets, and the vat is harmless.
credit: Original to this project.
