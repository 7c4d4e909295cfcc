"""A piece of terrain whose tiers a test writes, and the controls of a fight's cards."""

from support import sites
from support.playing import Shelf

SPITTER = """\
system: draw-steel
kind: terrain
name: Spitter
features:
  - name: Spit
    action: main action
    effects:
      - roll: +0
        tiers: [1d6 + 1 fire damage, 2 damage; 1d6 damage next round, 1d0 damage]
"""


def join_spitter(fight, folder, tier, more=""):
    """It joins the tutorial fight as f11, with this text in every tier."""
    entry = f"{SPITTER.partition('tiers:')[0]}tiers: {[tier] * 3}{more}"
    fight.cast.append(Shelf(sites.compile_files(folder, {"spitter.yaml": entry})).sheet("spitter")["fight"])
    fight.do("join", creature="spitter")


def field(control, name):
    return next(each for each in control["fields"] if each["name"] == name)
