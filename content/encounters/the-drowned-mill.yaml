system: opposition
kind: encounter
name: The Drowned Mill
description: >-
  The wheel has stopped, the ducks are gone, and the miller is on the roof and won't come down. Out in the
  millpond, two of the lily pads turn to look at you.
party: the-toll-dodgers
groups:
  - name: The millpond
    text: It lies 8 meters from the bank, with only its eyes showing.
    members:
      - {creature: tentacled-quigling, situations: [in the water]}
notes: |
  Open with Sticky Tongue on the biggest character, to bring the fight into the pond. Keep 1 Threat back for
  Defense until the last player has acted.

  The characters have three ways to even the odds:

  - **Bait it ashore.** It follows any large meal, and loses its extra Threat on land.
  - **Open the sluice.** The gate takes a Grit test, and the pond drains by the end of the next round.
  - **Bring fire.** There is a keg of lamp oil in the mill.

  At 10 HP or less it leaps the weir and flees downstream.
credit: Original to this project.
