"""The whole tracker as the GM sees it."""

from collections.abc import Iterator

from foefolio.engine.fights import heroes
from foefolio.engine.fights.screen import FACES, Card, Control, Field, FightScreen, Panel, filled
from foefolio.engine.fights.table import Group, Hero
from foefolio.engine.text import number, signed
from foefolio.systems.opposition.rules import threat, tn
from foefolio.systems.opposition.rules.fight import turns
from foefolio.systems.opposition.rules.fight.state import Action, Foe, Play, left_of
from foefolio.systems.opposition.rules.situations import difficulty_in

_TARGETS = Field("targets", "Targets", "targets")
_MANNER = (Field("advantage", "Advantage", "switch"), Field("disadvantage", "Disadvantage", "switch"))
_HITS = (Control("Damage", {"do": "damage"}, primary=True), Control("Heal", {"do": "heal"}))


def screen(play: Play) -> FightScreen:
    state, waiting = play.state, heroes.waiting(play.state)
    monsters = [foe for foe in state.foes if play.sheet(foe).monster]
    left = sum(left_of(play, foe) for foe in monsters) if monsters else None
    npcs_wait = any(turns.has_turn(play, group) for group in state.groups)
    after_hero = bool(state.last) and isinstance(play.actor(state.last), Hero)
    foes_due = not state.acting and npcs_wait and (after_hero or not waiting)
    party = [heroes.card(state, hero, tn.ATTRIBUTES, not (state.acting or foes_due)) for hero in state.heroes]
    over = not (waiting or npcs_wait)
    sheets = [play.sheet(foe) for foe in state.foes]
    types = sorted({name for sheet in sheets for name in (*sheet.immunities, *sheet.vulnerabilities)})
    kind = Field("type", "Type", "choice", choices=[("", "Any other"), *((t, t.capitalize()) for t in types)])
    return FightScreen(
        figures=filled(("Round", state.round), ("Threat", left)),
        status=_status(play, over, foes_due, left),
        advance=heroes.END_TURN if state.acting else heroes.next_round_button(state, True) if over else None,
        prompts=[],
        panels=[heroes.panel(state, party), *(_group(play, group, foes_due) for group in state.groups)],
        hit_fields=[Field("amount", "Amount", low=0, required=True), *([kind] if types else [])],
        hits=_HITS,
        targets=heroes.targets(play),
        join=heroes.join_control(state),
        summary=[
            *heroes.summary(play, turns.waiting_groups(play)),
            *filled(("Threat", left)),
        ],
    )


def _status(play: Play, over: bool, foes_due: bool, left: int | None) -> str:
    if all(foe.out for foe in play.state.foes):
        return "No foes are left"
    if play.state.acting:
        return f"{heroes.called(play, play.actor(play.state.acting))} is acting"
    if over:
        return "Unspent Threat ends with the round" if left else "The round is over"
    return "The NPCs are next" if foes_due else "The heroes are next"


def _group(play: Play, group: Group, due: bool) -> Panel:
    acting, waits = play.state.acting == group.id, turns.has_turn(play, group)
    note = "Acting" if acting else "Yet to act" if waits else "Has acted" if group.turns_taken else ""
    cards = [_card(play, foe) for foe in play.state.foes if foe.group == group.id]
    buttons = [heroes.turn_button(group, due)] if waits else []
    return Panel(group.id, group.name, note, group.text, acting, buttons=buttons, cards=cards)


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
            controls=[
                Control("Back in the fight", {"do": "rejoin", "unit": foe.id}, fields=[hp], verb="Return")
            ],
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
    yield Control("Leaves the fight", {"do": "withdraw", "unit": foe.id}, minor=True)
