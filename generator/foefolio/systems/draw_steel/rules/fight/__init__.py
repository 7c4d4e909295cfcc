"""What Draw Steel adds to the one fight: squads, captains, Malice features, power rolls and potencies.

Its game.yaml says all the rest.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from foefolio.game.fights import (
    Aimed,
    Card,
    Cast,
    Combatant,
    Control,
    Extension,
    Field,
    Game,
    Noted,
    Panel,
    PlannedMember,
    Play,
    Reward,
    Sheet,
    Usage,
    change_counter,
    conditions_of,
    enter_fight,
    filled,
    party_of,
    yet_to_act,
)
from foefolio.game.rules import Roller
from foefolio.systems.draw_steel.rules import encounter, malice
from foefolio.systems.draw_steel.rules.fight import (
    abilities,
    building,
    controls,
    power_rolls,
    sheets,
    squads,
    stored,
    usage,
)
from foefolio.systems.draw_steel.rules.fight.power_rolls import POTENCY_BONUS, STRIKE_BONUS
from foefolio.systems.draw_steel.rules.fight.sheets import FEATURE, MALICE, RESOURCE, STAMINA, monster_of
from foefolio.systems.draw_steel.rules.fight.squads import CAPTAIN
from foefolio.systems.draw_steel.rules.operations.squads import status_of
from foefolio.systems.draw_steel.rules.squad import MAX_SQUAD_SIZE, NO_HEALING

VICTORIES = {"trivial": 0, "easy": 1, "standard": 1, "hard": 2, "extreme": 2}
_MARKS = {
    "level": "Level {}",
    POTENCY_BONUS: "+{} to its next potency",
    STRIKE_BONUS: "+{} damage on its next strike",
}


class DrawSteel(Extension):
    builder = building.Draft
    actions = squads.ACTIONS | abilities.ACTIONS
    member_noun = "minion"

    def read_sheet(self, value: object, path: str) -> Sheet:
        return sheets.read_monster(value, path)

    def upgrade(self, game: Game, cast: Cast, state: dict[str, Any]) -> None:
        stored.upgrade(cast, state)

    def quick_sheet(self, known: Mapping[str, str], values: dict[str, int]) -> dict[str, object]:
        return {**known, STAMINA: values[STAMINA], "size": "1M", "speed": 5}

    sheet_of = staticmethod(monster_of)

    def newcomers(self, sheet: Sheet, member: PlannedMember) -> list[Combatant]:
        level = member.level if isinstance(member, building.PlannedMonster) else 0
        most = MAX_SQUAD_SIZE if sheet.values["minion"] else 0
        return [
            Combatant(
                id="",
                name=f"{sheet.name} squad" if most else sheet.name,
                size=min(member.count - placed, most),
                scores={"level": level} if level else {},
            )
            for placed in range(0, member.count, most or 1)
        ]

    def on_entered(self, play: Play, member: PlannedMember, units: Sequence[Combatant]) -> None:
        for unit in units:
            squads.fill_pool(play, unit)
        for each in member.left_behind():
            squads.lead(play, units[0], enter_fight(play, each, units[0].group)[0])

    def on_health_changed(self, play: Play, unit: Combatant, before: int) -> None:
        if unit.size and play.explains:
            after = squads.squad_of(play, unit)
            squads.count_the_dead(play, unit, replace(after, pool=before), after)
        elif (
            unit.creature
            and not (unit.size or unit.now[STAMINA])
            and (part := monster_of(play, unit).creature.stamina_per)
        ):
            unit.now[STAMINA] = unit.full[STAMINA]
            working = (f"The next {part} has {unit.now[STAMINA]} Stamina",)
            play.announce(Noted(text=f"One {part} of {unit.name} is destroyed", working=working))
            play.remind(unit, "out")

    def on_out(self, play: Play, unit: Combatant) -> None:
        for squad in play.state.foes:
            if CAPTAIN in squad.links and unit.id in (squad.id, squad.links[CAPTAIN]):
                squads.release(play, squad, "lost")

    def on_round_start(self, play: Play) -> None:
        state = play.state
        living = sum(not hero.out for hero in state.heroes)
        income = malice.malice_gained(living, state.round, party_of(play)["victories"])
        if state.foes:
            change_counter(play, state.gm, MALICE, income.gained, income.steps)

    def on_round_end(self, play: Play) -> None:
        """A feature that is bought between turns belongs to the buyer's next, unless the round ends first."""
        for actor in yet_to_act(play):
            for unit in (each for each in play.state.members(actor) if FEATURE in each.now):
                unit.now[FEATURE] = 1

    def on_fight_end(self, play: Play) -> None:
        play.state.gm.now[MALICE] = 0
        for hero in play.state.heroes:
            hero.now |= {name: 0 for name in ("temporary", RESOURCE) if name in hero.now}

    def action_objection(self, play: Play, unit: Combatant, index: int) -> str:
        moves = monster_of(play, unit).moves if unit.creature else ()
        return abilities.objection(play, unit, moves[index]) if index < len(moves) else ""

    def healing_objection(self, play: Play, unit: Combatant) -> str:
        return NO_HEALING if unit.size else ""

    def reward(self, play: Play) -> Reward:
        """By the difficulty of all who have been in the fight."""
        party = party_of(play)
        foes = [
            encounter.CreatureCount.of(monster_of(play, f).creature, f.size or 1) for f in play.state.foes
        ]
        rating = encounter.rate(party["heroes"], party["level"], party["victories"], creatures=foes)
        return Reward(VICTORIES[rating.band.name], (f"EV {rating.ev} is {rating.band.name} for this party",))

    def action_controls(self, play: Play, unit: Combatant, index: int, usual: Control) -> Iterator[Control]:
        return controls.ability_controls(play, unit, index, usual)

    def is_offered_elsewhere(self, play: Play, unit: Combatant, index: int) -> bool:
        """A Malice feature is bought in the Malice panel, which makes its first roll."""
        return monster_of(play, unit).moves[index].feature.family

    def odds_against(
        self, play: Play, hero: Combatant, index: int, foe: Combatant
    ) -> tuple[str, Sequence[str], Mapping[str, Fraction]] | None:
        moves = monster_of(play, hero).moves[index : index + 1]
        if not (moves and moves[0].feature.rolls and moves[0].feature.rolls[0].roll is not None):
            return "", (), {}
        return power_rolls.odds(play, power_rolls.use_of(play, hero, moves[0], 0, "", ()), foe)

    def usages(self, play: Play, unit: Combatant, index: int, usual: Usage) -> Iterator[Usage]:
        return usage.usages(play, unit, index, usual)

    def aims(
        self,
        play: Play,
        unit: Combatant,
        index: int,
        ranked: Sequence[Combatant],
        most: int,
        is_focused: bool,
    ) -> list[Aimed]:
        return usage.aims(play, unit, index, ranked, most, is_focused)

    def outcome_of(
        self, play: Play, action: Mapping[str, Any], target: Combatant
    ) -> Callable[[Roller], int] | None:
        user = play.state.anyone(action["unit"])
        moves = monster_of(play, user).moves[action["action"] :]
        if not (moves and moves[0].feature.rolls):
            return None
        return power_rolls.tier_against(play, user, moves[0], int(action.get("way", 0)), target)

    def has_one_action(self, play: Play, unit: Combatant) -> bool:
        return bool(unit.size) or any(each.name == "dazed" for each in unit.conditions)

    def upkeep(self, play: Play) -> dict[str, object] | None:
        return usage.new_captain(play)

    def after_turn(self, play: Play, unit: Combatant) -> dict[str, object] | None:
        return usage.end_effect(play, unit)

    def assumptions(self, play: Play) -> Iterator[str]:
        return usage.assumptions(play)

    def controls(self, play: Play) -> Iterator[tuple[str, Control]]:
        yield from (("gm", each) for each in controls.malice_controls(play))
        yield from controls.end_effect_controls(play)
        yield from squads.controls(play)

    def hit_fields(self, play: Play) -> list[Field]:
        return [Field("area", "Area", "switch")]

    def questions(self, play: Play) -> Iterator[Panel]:
        return squads.questions(play)

    def card(self, play: Play, unit: Combatant, usual: Card) -> Card:
        if not unit.creature:
            return usual
        creature, benefit = monster_of(play, unit).creature, squads.benefit_of(play, unit)
        led = [f"Captain of {each.name}" for each in play.state.foes if each.links.get(CAPTAIN) == unit.id]
        scope: dict[str, Any] = {
            "speed": creature.speed + benefit.to("speed"),
            "conditions": conditions_of(play, unit),
        }
        speed = play.game.value("speed_with(speed, conditions)", scope)
        body = (
            None
            if creature.terrain
            else f"Size {creature.size} · Speed {speed} · Stability {creature.stability}"
        )
        marks = (words.format(unit.scores[name]) for name, words in _MARKS.items() if name in unit.scores)
        card = replace(
            usual,
            route=sheets.address(creature.route, unit.scores.get("level", 0)),
            note=unit.fate or next(iter(led), creature.summary),
            tags=[*usual.tags, *(() if unit.out else marks)],
            facts=[*filled(("", body)), *usual.facts],
        )
        if unit.is_hero:
            return _hero_card(play, creature.resource_name, replace(card, note=usual.note))
        if creature.stamina_per:
            return replace(
                card, figures=[(f"Per {creature.stamina_per}", text) for _, text in card.figures[:1]]
            )
        if not unit.size:
            return card
        status = status_of(squads.squad_of(play, unit), unit.size)
        note = (
            f"With captain: {creature.with_captain or 'no benefit'}"
            if CAPTAIN in unit.links
            else "No captain"
        )
        hit = Field("minions", "Minions hit", value=1, low=1, high=status["alive"])
        return replace(
            card,
            note=unit.fate or note,
            figures=filled(("Pool", status["pool"]), ("Alive", status["alive"])),
            fill=None,
            pips=status["pips"],
            pips_label="Stamina of each minion",
            aim=None if card.aim is None else [hit, *card.aim],
        )

    def terms(self, play: Play) -> list[str]:
        standing = [foe for foe in play.state.foes if foe.size and not foe.out]
        return [
            *["Minion", "Squad"] * bool(standing),
            *["Captain"] * any(CAPTAIN in squad.links for squad in standing),
            *["Potency"] * any(not prompt.rule for prompt in play.state.prompts),
        ]


def _hero_card(play: Play, resource: str, card: Card) -> Card:
    """A row of the roster has room for conditions and the resource. The slower counters go with the facts."""
    slow = tuple(play.setup.label_of(name) for name in ("recoveries", "victories") if play.state.round)
    tags = (each.replace(play.setup.label_of(RESOURCE), resource.capitalize()) for each in card.tags)
    counts = " · ".join(each for each in card.tags if each.startswith(slow))
    return replace(
        card,
        tags=[each for each in tags if not each.startswith(slow)],
        facts=[*filled(("", counts)), *card.facts],
    )


FIGHT = DrawSteel()
