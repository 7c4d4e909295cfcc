"""A game whose rolls have many shapes, for a site's `games/`."""

from foefolio.content.problems import ProblemsError
from foefolio.game_file.registry import Games
from support import sites

GAME = """\
name: Lanterns
lookups:
  die_by_rank: {1-2: d6, 3+: d10}
kinds:
  moth:
    fields:
      text: prose
rolls:
  save:
    dice: d20
    outcomes:
      Success: natural = 1 or (natural < 20 and total <= value)
      Failure: otherwise
  test:
    inputs: {difficulty: 0, skill: {default: 0, assume: yes}, advantage: no}
    dice: if(advantage, 2d20kl1, d20)
    values: {TN: 10 − difficulty + skill}
    outcomes: {Success: total ≤ TN, Failure: otherwise}
  action:
    inputs: {pool: {default: 2, min: 0, max: 10}}
    dice: if(pool = 0, 2d6kl1, (pool)d6kh1)
    outcomes:
      Critical: pool > 0 and count(faces = 6) >= 2
      Success: 6
      Partial: 4-5
      Failure: otherwise
  pool:
    inputs: {size: 1-40, target: 8}
    dice: size d10
    total: count(faces >= target)
    outcomes: {Botch: total = 0 and 1 in faces, Success: 1+}
  hits:
    inputs: {size: 1-40}
    dice: (size)d6cs>=5
    outcomes: {Glitch: count(faces = 1) > size / 2, Hit: 1+, Miss: otherwise}
  doubles:
    inputs: {other: d8}
    dice: 2d6 + other
    outcomes: {Triple: most_alike(faces) = 3, Double: most_alike(faces) = 2, Plain: otherwise}
  duality:
    inputs: {bonus: 0, difficulty: 12}
    dice: {hope: d12, fear: d12}
    total: natural + bonus
    outcomes:
      Critical: hope = fear
      Success with hope: total >= difficulty and hope > fear
      Success with fear: total >= difficulty
      Failure: otherwise
  move:
    inputs: {stat: 2}
    dice: {action: d6, challenge: 2d10}
    total: min(10, action + stat)
    values: {beaten: count(challenge.faces < total)}
    outcomes: {Strong: beaten = 2, Weak: beaten = 1, Miss: otherwise}
  mood:
    inputs: {rank: 1-5}
    dice: die_by_rank(rank) + d4r1
    total: natural - min(faces) + count(faces = 2 or faces = 4)
    outcomes: {3 or less: Sour, 4-6: Wary, 7+: Glad}
wording:
  "{a:die}+{b:die}": max(a, b)
  "{value} save": save
  "{n}-dice pool[ at {target}]": {roll: pool, with: {size: n}}
  "{damage:dice} {type:phy|mag}": damage
  "ATK {bonus:signed}": d20 + bonus
"""
FILE = "games/lanterns/game.yaml"


def games_of(folder, text=GAME):
    sites.write(folder, {FILE: text})
    return Games(folder)


def faults(folder, text):
    """Each problem of a game, with the text from its column on."""
    try:
        games_of(folder, f"name: Lanterns\n{text}")
    except ProblemsError as error:
        return [(each.code, each.source_line[each.column - 1 :], each.message) for each in error.problems]
    return []
