"""The whole tracker as the GM sees it."""

from collections.abc import Iterator

from foefolio.engine.fights import board
from foefolio.engine.fights.screen import FACES, Card, Control, Field, FightScreen, filled
from foefolio.engine.fights.state import Group, Hero
from foefolio.engine.text import number, signed
from foefolio.systems.opposition.rules.fight import threat, tn
from foefolio.systems.opposition.rules.fight.situations import difficulty_in
from foefolio.systems.opposition.rules.fight.state import Action, Foe, Play, left_of

_TARGETS = Field("targets", "Targets", "targets")
_MANNER = (Field("advantage", "Advantage", "switch"), Field("disadvantage", "Disadvantage", "switch"))


def screen(play: Play) -> FightScreen:
    state, due = play.state, board.due_now(play)
    monsters = [foe for foe in state.foes if play.sheet(foe).monster]
    left = sum(left_of(play, foe) for foe in monsters) if monsters else None
    party = [
        board.hero_card(state, hero, tn.ATTRIBUTES, hero in due, (), (), "HP", _defenses(hero))
        for hero in state.heroes
    ]
    groups = [
        board.group_panel(play, group, due, [_card(play, foe) for foe in state.foes if foe.group == group.id])
        for group in state.groups
    ]
    sheets = [play.sheet(foe) for foe in state.foes]
    own = {name for hero in state.heroes for trait in hero.traits for name in hero.listed(trait)}
    types = sorted(own | {name for sheet in sheets for name in (*sheet.immunities, *sheet.vulnerabilities)})
    kind = Field("type", "Type", "choice", choices=[("", "Any other"), *((t, t.capitalize()) for t in types)])
    with_threat = {foe.group for foe in monsters if left_of(play, foe)}
    return board.fight_screen(
        play,
        figures=filled(("Threat", left)),
        status=_status(play, left),
        panels=[board.heroes_panel(state, party), *groups],
        hit_fields=[kind] if types else [],
        waiting=[each for each in play.rules.actors(play) if each.id in with_threat or play.turns_left(each)],
    )


def _defenses(hero: Hero) -> list[Field]:
    return [
        Field("scores.armor", "Armor", value=hero.scores.get("armor"), low=0),
        board.trait_field(hero, "immunities", "Immunities", "fire, poison"),
        board.trait_field(hero, "vulnerabilities", "Vulnerabilities"),
    ]


def _status(play: Play, threat_left: int | None) -> str:
    due = play.rules.due(play)
    if all(foe.out for foe in play.state.foes):
        return "No foes are left"
    if threat_left and not (due or play.state.acting):
        return "Unspent Threat ends with the round"
    return board.status(play, f"The {'NPCs' if due and isinstance(due[0], Group) else 'heroes'} are next")


def _card(play: Play, foe: Foe) -> Card:
    sheet, left = play.sheet(foe), left_of(play, foe)
    figures = filled(("HP", f"{foe.hp}/{sheet.hp}"), (sheet.resource, None if foe.out else left))
    if foe.out:
        search = Control("Roll the loot", {"do": "loot", "unit": foe.id}, primary=True)
        hp = Field("hp", "HP", value=foe.hp or 1, low=1, high=sheet.hp)
        return Card(
            foe.id,
            foe.name,
            sheet.route,
            "Left the fight" if foe.fled else "Defeated",
            figures,
            tags=foe.loot,
            out=True,
            buttons=[search] if sheet.carrying and not (foe.loot or foe.fled) else [],
            controls=[board.rejoin_control(foe, hp)],
        )
    changed = difficulty_in(sheet.active(foe.situations))
    difficulties = [f"Difficulty {signed(sheet.difficulty if changed is None else changed)}"]
    if changed is None:
        difficulties += [f"{name.capitalize()} {signed(value)}" for name, value in sheet.attributes.items()]
    counter = [] if sheet.limit is None else [f"Drawn {foe.drawn} of limit {sheet.limit}"]
    return Card(
        foe.id,
        foe.name,
        sheet.route,
        " · ".join(
            part.replace(" ", "\N{NO-BREAK SPACE}") for part in [*difficulties, f"Armor {sheet.armor}"]
        ),
        figures,
        fill=foe.hp / sheet.hp if sheet.hp else 0,
        tags=[*foe.situations, *counter],
        conditions=foe.situations,
        acting=bool(left) if sheet.monster else foe.group == play.state.acting,
        aim=[Field("defend", "Threat on Defense", low=0, high=left)] if sheet.monster else [],
        controls=[*(_monster if sheet.monster else _npc)(play, foe, left), *_others(play, foe)],
        facts=[
            *filled(
                ("Speed", sheet.speed),
                ("Defense", sheet.defense),
                ("Immune", ", ".join(sheet.immunities)),
                ("Vulnerable", ", ".join(sheet.vulnerabilities)),
            ),
            *filled(*((f"When {each.when}", each.text) for each in sheet.situations)),
            *((note[0], note[-1]) for note in sheet.notes if note),
        ],
    )


def _words(action: Action) -> list[tuple[str, str]]:
    damage = f"{action.dice} {action.damage_type}".strip()
    return [*filled(("Damage", damage), ("Reach", action.reach), ("", action.text))]


def _monster(play: Play, foe: Foe, left: int) -> Iterator[Control]:
    actions, attack = play.sheet(foe).actions, {"do": "attack", "unit": foe.id}
    fields = [_TARGETS, FACES]
    yield Control("Roll an attack", attack, f"d{len(actions)}", fields=fields, verb="Roll", disabled=not left)
    for at, action in enumerate(actions, start=1):
        cost, chosen = f"{action.cost} Threat", {**attack, "choice": at}
        yield Control(
            action.name, chosen, cost, _words(action), fields, "Attack", disabled=action.cost > left
        )
    for basic in ("move", "reroll"):
        spend, cost = {"do": "spend", "unit": foe.id, "on": basic}, f"{threat.BASIC_ACTION_COST} Threat"
        yield Control(threat.BASIC_ACTIONS[basic], spend, cost, disabled=not left)


def _npc(play: Play, foe: Foe, left: int) -> Iterator[Control]:
    sheet, test = play.sheet(foe), {"do": "test", "unit": foe.id}
    cost = Field("ap", "AP it costs", value=1, low=0)
    for at, action in enumerate(sheet.actions):
        gambit = Field("gambit", "Gambit, at no cost" if action.free_gambit else "Gambit", "switch")
        fields = [_TARGETS, cost, FACES, gambit, *_MANNER]
        yield Control(
            action.name, {**test, "ability": at}, f"TN {number(action.tn)}", _words(action), fields, "Roll"
        )
    fields = [cost, FACES, Field("gambit", "Gambit", "switch"), *_MANNER]
    yield Control("Any other test", test, f"TN {number(sheet.default_tn)}", fields=fields, verb="Roll")
    yield Control("Another action", {"do": "spend", "unit": foe.id}, "1 AP", disabled=not left)


def _others(play: Play, foe: Foe) -> Iterator[Control]:
    sheet = play.sheet(foe)
    fields = [
        Field("hero", "Hero", "choice", choices=[(hero.id, hero.name) for hero in play.state.heroes]),
        Field(
            "attribute", "Attribute", "choice", choices=[(name, name.capitalize()) for name in tn.ATTRIBUTES]
        ),
        Field("score", "Score, if not saved"),
        Field("skill", "Skill"),
        FACES,
        *_MANNER,
    ]
    yield Control(
        "A hero's test against it", {"do": "test_against", "unit": foe.id}, fields=fields, verb="Roll"
    )
    for at, each in enumerate(sheet.situations):
        toggle = {"do": "toggle_situation", "unit": foe.id, "situation": at}
        yield Control(each.when[:1].upper() + each.when[1:], toggle, pressed=each.when in foe.situations)
    if sheet.limit is not None:
        counter = [Field("drawn", "Drawn so far", value=foe.drawn + 1, low=0)]
        yield Control(
            "Draw", {"do": "set_drawn", "unit": foe.id}, f"Limit {sheet.limit}", fields=counter, verb="Set"
        )
    yield board.leave_button(foe)
