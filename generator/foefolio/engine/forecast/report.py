"""Puts a tally into words and charts. A page only draws them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, sqrt
from typing import Any

from foefolio.engine.fights.state import FOES, Combatant
from foefolio.engine.forecast.playing import LOST, MAX_ROUNDS, ROUNDS_WITHOUT_HEROES, UNFINISHED, WON
from foefolio.engine.forecast.profiles import Profiles
from foefolio.engine.forecast.tallies import HEALTH_BANDS, Tally
from foefolio.engine.text import capitalised, counted, decimal, listed, signed

Json = dict[str, Any]
_Z = 1.96
"""Standard deviations on each side, for 19 forecasts in 20."""
_SHARES = {
    Fraction(1, 20): "1 in 20",
    Fraction(1, 10): "1 in 10",
    Fraction(1, 5): "a fifth",
    Fraction(1, 4): "a quarter",
    Fraction(1, 3): "a third",
    Fraction(2, 5): "4 in 10",
    Fraction(1, 2): "half",
    Fraction(3, 5): "6 in 10",
    Fraction(2, 3): "two thirds",
    Fraction(3, 4): "three quarters",
    Fraction(9, 10): "9 in 10",
    Fraction(1): "nearly all",
}


def report_of(profiles: Profiles, tally: Tally, before: Tally | None) -> Json:
    is_full, caution = profiles.has_heroes, _caution(profiles)
    fell = [(hero.name, tally.fell.get(hero.id, 0)) for hero in _heroes(profiles)]
    report: Json = {
        "sentence": "No fights have been played yet.",
        "caution": caution,
        "glance": "",
        "margin": 0,
        "margin_text": "",
        "moved": "",
        "fights": tally.fights,
        **{
            key: tally.count(each) * is_full
            for key, each in (("wins", WON), ("losses", LOST), ("unfinished", UNFINISHED))
        },
        "rounds": dict(sorted(tally.rounds.items(), key=lambda each: int(each[0]))),
        "heroes": [{"name": name, "fell": count} for name, count in fell],
        "mean_damage": None,
        "charts": [],
        "examples": [],
    }
    if tally.fights:
        report |= (
            _with_heroes(profiles, tally, before, fell) if is_full else _foes_alone(profiles, tally, before)
        )
    return report | ({"sentence": caution, "moved": ""} if caution else {})


def _heroes(profiles: Profiles) -> list[Combatant]:
    return [hero for hero in profiles.rested.state.heroes if hero.creature]


def _with_heroes(
    profiles: Profiles, tally: Tally, before: Tally | None, fell: Sequence[tuple[str, int]]
) -> Json:
    fights, wins = tally.fights, tally.count(WON)
    low, high = _interval(wins, fights)
    standing = [
        each for hero, each in zip(_heroes(profiles), fell, strict=True) if hero.id not in profiles.fallen
    ]
    margin, (typical, worst) = ceil(100 * (high - low) / 2), tally.examples()
    report = {
        "sentence": " ".join(
            filter(
                None, (_winning(tally), _falling(standing, fights), _unfinished(tally), _unharmed(profiles))
            )
        ),
        "glance": f"Wins {_percent(wins, fights)}",
        "margin": margin,
        "margin_text": f"The party won {wins:,} of {_fights(fights)}. Its chance is very likely between "
        f"{int(100 * low)}% and {ceil(100 * high)}%, a margin of {counted(margin, 'point')}.",
        "charts": [
            _chart("rounds", "The round in which it ends", _rounds(tally)),
            _chart("fell", "Each hero's chance to fall", [_bar(name, count, fights) for name, count in fell]),
            _chart("health", "The party's health at the end", _health(tally)),
            _chart("damage", "Damage dealt in a fight", _damage(profiles, tally, fights)),
        ],
        "examples": [
            {"label": "A typical fight", "number": typical},
            {"label": "The worst fight", "number": worst},
        ],
    }
    if before and before.outcomes:
        change = _points(wins, fights) - _points(before.count(WON), before.fights)
        report |= {"moved": _moved(tally, before, change), "glance": f"{report['glance']} ({signed(change)})"}
    return report


def _foes_alone(profiles: Profiles, tally: Tally, before: Tally | None) -> Json:
    rounds = tally.fights * ROUNDS_WITHOUT_HEROES
    mean = _mean(sum(tally.dealt.values()), rounds)
    moved = ""
    if before and before.fights and not before.outcomes:
        was = _mean(sum(before.dealt.values()), before.fights * ROUNDS_WITHOUT_HEROES)
        moved = "That is as much as before." if was == mean else f"Before, it was {was}."
    return {
        "sentence": f"The foes deal about {mean} damage in a round, before the heroes' defences. "
        "Pick a party to see who wins.",
        "glance": f"{mean} damage a round",
        "margin_text": f"That is the mean of {ROUNDS_WITHOUT_HEROES} rounds in {_fights(tally.fights)}.",
        "moved": moved,
        "mean_damage": sum(tally.dealt.values()) / rounds,
        "charts": [_chart("damage", "Damage dealt in a round", _damage(profiles, tally, rounds))],
    }


def _caution(profiles: Profiles) -> str:
    sides = [side for side in profiles.harmless if profiles.has_heroes or side == FOES]
    if not sides:
        return ""
    who = "Neither side can do any harm" if len(sides) > 1 else f"The {sides[0]} can do no harm"
    by_cause: dict[str, dict[str, None]] = {}
    for each in (each for each in profiles.all if each.unit.side in sides):
        stops = each.stopped_by
        cause = f"{listed(stops)} {'stop' if stops[1:] else 'stops'} all the damage" if stops else ""
        by_cause.setdefault(cause, {})[profiles.rested.sheet(each.unit).name] = None
    causes = (
        f"For {listed(names)}, {cause or 'no action that can be played deals damage'}."
        for cause, names in by_cause.items()
    )
    return f"{who}, so there is nothing to forecast. {' '.join(causes)} Look at what was not played."


def _interval(count: int, fights: int) -> tuple[float, float]:
    """Wilson's, which holds at the ends of the scale too."""
    middle, whole = count + _Z * _Z / 2, fights + _Z * _Z
    reach = _Z * sqrt(max(count * (fights - count), 0) / fights + _Z * _Z / 4)
    return max((middle - reach) / whole, 0), min((middle + reach) / whole, 1)


def _mean(total: int, among: int) -> str:
    return decimal(Fraction(total, among), int(total < 10 * among))


def _fights(count: int) -> str:
    return f"{count:,} fight{'s' * (count != 1)}"


def _points(count: int, fights: int) -> int:
    """Only none is 0, and only all are 100."""
    return min(max((200 * count + fights) // (2 * fights), int(count > 0)), 100 - (count < fights))


def _percent(count: int, fights: int) -> str:
    return f"{_points(count, fights)}%"


def _winning(tally: Tally) -> str:
    fights, wins = tally.fights, tally.count(WON)
    tenths = (20 * wins + fights) // (2 * fights)
    often = {0: "wins hardly any fights", 5: "wins about half of its fights", 10: "wins nearly every fight"}
    words = often.get(tenths, f"wins about {counted(tenths, 'fight')} in 10")
    words = "wins every fight" if wins == fights else words if wins else "wins none of its fights"
    if not tally.rounds:
        return f"The party {words}."
    if 2 * wins >= fights:
        return f"The party {words}, usually in {_usual_rounds(tally)}."
    return f"The party {words}, and it is usually over in {_usual_rounds(tally)}."


def _usual_rounds(tally: Tally) -> str:
    """The shortest run of them in which half of the fights end, and of those the one with most."""
    counts = sorted((int(round), count) for round, count in tally.rounds.items())
    total, runs, start, held = sum(tally.rounds.values()), [], 0, 0
    for end, count in counts:
        held += count
        while counts[start][0] < end and 2 * (held - counts[start][1]) >= total:
            held, start = held - counts[start][1], start + 1
        runs.append((2 * held < total, end - counts[start][0], -held, counts[start][0], end))
    *_, first, last = min(runs)
    if last - first > 1:
        return f"rounds {first} to {last}"
    return f"round {first}" + f" or {last}" * (last > first)


def _unfinished(tally: Tally) -> str:
    count = tally.count(UNFINISHED)
    if 20 * count < tally.fights:
        return ""
    return f"{capitalised(_share(count, tally.fights))} of them are not over after {MAX_ROUNDS} rounds."


def _unharmed(profiles: Profiles) -> str:
    names = dict.fromkeys(profiles.rested.sheet(each).name for each in profiles.unharmed if not each.is_hero)
    return f"Nothing that the heroes have can harm {listed(names, 'or')}." if names else ""


def _falling(fell: Sequence[tuple[str, int]], fights: int) -> str:
    """Of whoever falls most often."""
    if not fell:
        return ""
    most = max(count for _, count in fell)
    if 40 * most < fights:
        return "A hero hardly ever falls." if most else "No hero falls."
    names = [
        name for name, count in fell if 40 * count >= fights and _share(count, fights) == _share(most, fights)
    ]
    who = (
        f"{names[0]} falls"
        if len(names) == 1
        else "Each hero falls"
        if len(names) == len(fell)
        else f"{listed(names)} each fall"
    )
    return f"{who} in {_share(most, fights)} of them."


def _share(count: int, fights: int) -> str:
    return (
        "all"
        if count == fights
        else _SHARES[min(_SHARES, key=lambda each: abs(each - Fraction(count, fights)))]
    )


def _moved(tally: Tally, before: Tally, change: int) -> str:
    was = _percent(before.count(WON), before.fights)
    if not change:
        return f"The chance to win stays at {was}."
    widths = [
        high - low for low, high in (_interval(each.count(WON), each.fights) for each in (tally, before))
    ]
    is_luck = abs(change) <= 50 * sqrt(widths[0] * widths[0] + widths[1] * widths[1])
    return (
        f"The chance to win is {'up' if change > 0 else 'down'} {counted(abs(change), 'point')}, "
        f"from {was} to {_percent(tally.count(WON), tally.fights)}{', which may be only luck' * is_luck}."
    )


def _chart(id: str, title: str, bars: Iterator[Json] | Sequence[Json]) -> Json:
    return {"id": id, "title": title, "bars": [*bars]}


def _bar(label: str, count: int, fights: int, tallest: int = 0) -> Json:
    return {"label": label, "share": count / (tallest or fights), "text": _percent(count, fights)}


def _rounds(tally: Tally) -> Iterator[Json]:
    ended, left = sorted(map(int, tally.rounds)), tally.count(UNFINISHED)
    tallest = max([*tally.rounds.values(), left])
    for round in range(ended[0], min(ended[-1], ended[0] + MAX_ROUNDS) + 1) if ended else ():
        yield _bar(str(round), tally.rounds.get(str(round), 0), tally.fights, tallest)
    if left:
        yield _bar("Unfinished", left, tally.fights, tallest)


def _health(tally: Tally) -> Iterator[Json]:
    step, tallest = 100 // HEALTH_BANDS, max(tally.health.values(), default=0)
    for band in range(HEALTH_BANDS + 1):
        label = f"{(band - 1) * step + 1}–{band * step}%" if band else "None"
        yield _bar(label, tally.health.get(str(band), 0), tally.fights, tallest)


def _damage(profiles: Profiles, tally: Tally, among: int) -> Iterator[Json]:
    """Creatures of one kind are counted together."""
    play, most = profiles.rested, max(tally.dealt.values(), default=0) or 1
    for each in sorted(profiles.all, key=lambda e: (not e.unit.is_hero, -tally.dealt.get(str(e.number), 0))):
        if each.unit.creature:
            dealt = tally.dealt.get(str(each.number), 0)
            text = _mean(dealt, among)
            yield {
                "label": play.sheet(each.unit).name,
                "share": dealt / most,
                "text": text,
                "side": each.unit.side,
            }
