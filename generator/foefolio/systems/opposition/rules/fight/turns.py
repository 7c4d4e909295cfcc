"""Rounds, turns, and foes coming and going. The game gives no turn order, so none is enforced."""

from foefolio.engine.fields import integer, text
from foefolio.engine.fights import turns
from foefolio.engine.fights.actions import Actions
from foefolio.engine.fights.events import Gained
from foefolio.engine.fights.rules import Rules
from foefolio.engine.fights.state import Actor, Hero, identify
from foefolio.systems.opposition.rules.fight import acting
from foefolio.systems.opposition.rules.fight.state import Creature, Fight, Foe, Member, Play
from foefolio.systems.opposition.rules.fight.tn import DEFAULT_AP

ACTIONS = Actions(turns.ACTIONS | acting.ACTIONS)


class OppositionRules(Rules[Fight, Creature, Member]):
    state, sheet, member, actions = Fight, Creature, Member, ACTIONS

    def enter(self, play: Play, member: Member, group: str) -> None:
        sheet, foes = play.cast[member.creature], play.state.foes
        for _ in range(member.count):
            named = identify(foes, sheet, sheet.name)
            foes.append(Foe(**named, group=group, hp=sheet.hp, situations=[*member.situations]))

    def leave(self, play: Play, unit: str) -> None:
        play.state.foe(unit).fled = True

    def quick_sheet(self, known: dict[str, str], health: int) -> dict[str, object]:
        return {**known, "hp": health, "pool": DEFAULT_AP}

    def on_fight_end(self, play: Play, earned: int) -> None:
        """The game has no experience, but the defeated leave what they carried."""
        for foe in play.state.foes if play.state.ended == "won" else ():
            if not (foe.hp or foe.loot) and play.sheet(foe).carrying:
                play.roller.roll_the_rest()
                acting.loot(play, foe.id)

    def turns_of(self, play: Play, actor: Actor) -> int:
        """Only NPCs take turns. A monster spends its Threat between any."""
        if isinstance(actor, Hero):
            return super().turns_of(play, actor)
        return int(any(not play.sheet(foe).monster for foe in play.state.members(actor)))

    def due(self, play: Play) -> list[Actor]:
        """The sides usually alternate, and the heroes start."""
        latest, waiting = play.state.acting or play.state.last, play.waiting()
        heroes = [each for each in waiting if isinstance(each, Hero)]
        groups = [each for each in waiting if not isinstance(each, Hero)]
        after_hero = latest and isinstance(play.actor(latest), Hero)
        return [*(groups or heroes)] if after_hero else [*(heroes or groups)]

    def on_round_start(self, play: Play) -> None:
        for foe in play.state.foes:
            foe.spent, sheet = 0, play.sheet(foe)
            if sheet.monster and not foe.out:
                pool = sheet.refill(foe.situations)
                play.emit(Gained(sheet.resource, pool.left, pool.left, foe.id, working=pool.steps))


@ACTIONS.add(unit=text, hp=integer())
def rejoin(play: Play, unit: str, hp: int) -> None:
    foe = play.state.foe(unit)
    turns.bring_back(play, foe, hp, (1, play.sheet(foe).hp), "HP")
    foe.fled, foe.hp = False, hp
