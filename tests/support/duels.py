"""A duel in each shipped game, solved exactly from the game's rules. Nothing here uses Foefolio.

A state is `(hero, foe)`, until it is `WON` or `LOST`. A turn takes a state, and gives the next ones with their chances.
"""

from collections import Counter
from functools import cache
from itertools import product

WON, LOST = "won", "lost"


def spread(chances, turn):
    after = Counter()
    for state, chance in chances.items():
        for following, share in [(state, 1)] if state in (WON, LOST) else turn(state):
            after[following] += chance * share
    return +after


def ends(start, *orders):
    """The chance of each `(result, round)`. An order is its chance, and the turns of a round by its number."""
    ended = Counter()
    for chance, turns_of in orders:
        chances = {start: chance}
        for number in range(1, 21):
            for turn in turns_of(number):
                chances = spread(chances, turn)
            for result in (WON, LOST):
                ended[result, number] += chances.pop(result, 0)
    assert abs(sum(ended.values()) - 1) < 1e-5
    return ended


@cache
def dice(count, sides):
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return [(total, ways / sides**count) for total, ways in totals.items()]


def hurt_foe(damage):
    return lambda state: [((state[0], state[1] - n) if n < state[1] else WON, p) for n, p in damage]


def hurt_hero(damage):
    return lambda state: [((state[0] - n, state[1]) if n < state[0] else LOST, p) for n, p in damage]


OPPOSITION = (
    "kind: hero\nscores: {grit: 10, quick: 9, wits: 8}\nskills: {axes: 1}\nhp: 9\narmor: 1\n"
    "weapons: [{name: Axe, attribute: grit, skill: axes, damage: d8 slashing}]",
    "kind: npc\ndifficulty: -2\nattributes: {grit: 1}\nhp: 10\narmor: 2\n"
    "weapons: [{name: Root, skill: 1, damage: d8 stabbing}]",
)


def opposition():
    """Each has 2 AP, and so two tests in a turn. The hero goes first."""

    def test(tn, armor):
        return [(0, 1 - tn / 20), *((max(n - armor, 0), p * tn / 20) for n, p in dice(1, 8))]

    hero, foe = hurt_foe(test(10 + 1 + 1, armor=2)), hurt_hero(test(10 + 2 + 1, armor=1))
    return ends((9, 10), (1, lambda _: [hero, hero, foe, foe]))


CAIRN = (
    "kind: hero\nhp: 4\narmor: 1\nstr: 11\ndex: 9\nwil: 9\nattacks: [axe (d8)]",
    "kind: monster\nhp: 5\narmor: 2\nstr: 13\ndex: 9\nwil: 14\nattacks: [claws (d6+d6)]",
)


def cairn():
    """A creature is its HP and its STR."""

    def save(score):
        return min(max(score, 1), 19) / 20

    def struck(creature, damage):
        """What it becomes, and the chance that it is still up."""
        hp, strength = creature
        if damage <= hp:
            return (hp - damage, strength), 1
        strength -= damage - hp
        return (0, strength), save(strength) if strength > 0 else 0

    def hero(state):
        for roll, chance in dice(1, 8):
            after, stays = struck(state[1], max(roll - 2, 0))
            if state[1][0] > 0 == after[0]:
                stays *= save(14)
            yield (state[0], after), chance * stays
            yield WON, chance * (1 - stays)

    def foe(state):
        for rolls in product(range(1, 7), repeat=2):
            after, stays = struck(state[0], max(rolls) - 1)
            yield (after, state[1]), stays / 36
            yield LOST, (1 - stays) / 36

    ready = save(9), lambda _: [hero, foe]
    slow = 1 - save(9), lambda number: [foe] if number == 1 else [hero, foe]
    return ends(((4, 11), (5, 13)), ready, slow)


_SCORES = "scores: {{str: 16, dex: {}, con: 10, int: 10, wis: 10, cha: 10}}"
FIFTH_EDITION = (
    f"kind: hero\nlevel: 1\nac: 14\nhp: 13\nhit_die: d10\n{_SCORES.format(16)}\nresistances: [fire]\nactions:\n"
    '  - {name: Sword, text: "*Melee:* +5 to hit, reach 5 ft. *Hit:* 7 (1d8 + 3) slashing damage."}',
    f"kind: monster\nsize: medium\ntype: beast\ncr: 1\nac: 13\nhp: 16\n{_SCORES.format(10)}\nactions:\n"
    "  - {name: Multiattack, text: The foe makes two Bite attacks.}\n"
    '  - {name: Bite, text: "*Melee:* +4 to hit, reach 5 ft. *Hit:* 8 (2d6 + 1) fire damage."}',
)


def fifth_edition():
    """A party with nobody conscious has lost. The rules leave a tie in initiative open, and the hero has it."""

    def attack(bonus, ac, count, sides, plus, divisor=1):
        hits = sum(natural + bonus >= ac for natural in range(2, 20))
        return [
            (0, (19 - hits) / 20),
            *(((n + plus) // divisor, p * hits / 20) for n, p in dice(count, sides)),
            *(((n + plus) // divisor, p / 20) for n, p in dice(2 * count, sides)),
        ]

    hero, foe = hurt_foe(attack(5, 13, 1, 8, 3)), hurt_hero(attack(4, 14, 2, 6, 1, divisor=2))
    first = sum(mine + 3 >= its for mine, its in product(range(1, 21), repeat=2)) / 400
    return ends((13, 16), (first, lambda _: [hero, foe, foe]), (1 - first, lambda _: [foe, foe, hero]))


_STRIKE = (
    "level: 1\nspeed: 5\nstability: 0\n"
    "characteristics: {{might: 0, agility: 0, reason: 0, intuition: 0, presence: 0}}\n"
    "features:\n  - {{name: Strike, action: main action, signature: true, keywords: [melee, strike], distance: Melee 1,\n"
    "     target: One creature, effects: [{{roll: {}, tiers: [{} damage, {} damage, {} damage]}}]}}"
)
DRAW_STEEL = (
    f"kind: hero\nstamina: 15\nrecoveries: 1\n{_STRIKE.format(2, 4, 7, 11)}",
    "kind: creature\norganization: platoon\nrole: brute\nev: 6\nsize: 1M\nstamina: 26\nfree_strike: 1\n"
    f"{_STRIKE.format(1, 4, 6, 9)}",
)


def draw_steel():
    """Whoever picks the first side picks their own. With no characteristic above 0, Malice buys nothing.

    The hero is Stamina and Recoveries, catches breath when winded, and dies at -7. A dead party has not won.
    """

    def tier(natural, bonus):
        return 2 if natural >= 19 else (natural + bonus >= 12) + (natural + bonus >= 17)

    def breath(state):
        (stamina, recoveries), foes = state
        return [(((stamina + 5, 0), foes) if recoveries and 0 < stamina <= 7 else state, 1)]

    @cache
    def hero(state):
        after, ((stamina, recoveries), foes) = Counter(), state
        bleeding = [(n + 1, p) for n, p in dice(1, 6)] if stamina <= 0 else [(0, 1)]
        for (natural, chance), (lost, share) in product(dice(2, 10), bleeding):
            own, its = stamina - lost, foes - (4, 7, 11)[tier(natural, 2)]
            now = {LOST if own <= -7 else WON if its <= 0 else ((own, recoveries), its): chance * share}
            after.update(spread(now, hero) if natural >= 19 else now)
        return after.items()

    @cache
    def foe(state):
        after, ((stamina, recoveries), foes) = Counter(), state
        for natural, chance in dice(2, 10):
            left = stamina - (4, 6, 9)[tier(natural, 1)]
            now = {LOST if left <= -7 else ((left, recoveries), foes): chance}
            after.update(spread(now, foe) if natural >= 19 else now)
        return after.items()

    return ends(((15, 1), 26), (0.5, lambda _: [breath, hero, foe]), (0.5, lambda _: [foe, breath, hero]))


DUELS = {
    "opposition": (OPPOSITION, opposition),
    "cairn": (CAIRN, cairn),
    "fifth-edition": (FIFTH_EDITION, fifth_edition),
    "draw-steel": (DRAW_STEEL, draw_steel),
}


def files_of(game):
    """A site's content, whose encounter is `duel`."""
    hero, foe = DUELS[game][0]
    bodies = {
        "hero": hero,
        "foe": foe,
        "alone": "kind: party\nheroes: [hero]",
        "duel": "kind: encounter\nparty: alone\ngroups: [{members: [{creature: foe}]}]",
    }
    return {
        f"{name}.yaml": f"system: {game}\nname: {name.title()}\n{body}\n" for name, body in bodies.items()
    }
