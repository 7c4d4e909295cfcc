"""What the labels in game.yaml cannot say of a pasted stat block: its attacks, its traits and its TNs."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from foefolio.game.formats import Document, Draft, Drafting, Fields, Formats, Passage, TextHooks
from foefolio.game.rules import signed
from foefolio.game.text import lower_dice, quoted, whole_number
from foefolio.systems.opposition.formats import actions, attacks, copied_pages, traits

_ABILITIES = ("weapons", "spells", "abilities")
_SIGN = traits.pattern(
    r"culty\W{0,9}(?:\d|hard|easy)|culty\W*\||(?<![\d\s])\s?\(\s?(?:\W?\d\d?|hard|easy)(?:,? \S+)?\s?\)"
    r"[\s\S]{0,400}?\b(?:hp|hit points|threat)\b"
)
_SITUATION = traits.pattern(
    r"(?:when )?(?P<when>[^:]+): (?:difficulty (?P<difficulty>[-+−]?\d+)(?: for every test)?(?:\. ?|$))?"
    r"(?:\+(?P<extra_threat>\d+) threat(?:\. ?|$))?(?P<text>.*)"
)


def formats(formulas: Any) -> Formats:
    readers: dict[str, Callable[[Passage, Drafting], None]] = (
        dict.fromkeys(_ABILITIES, actions.put_abilities)
        | dict.fromkeys(("strengths", "weaknesses"), _put_traits)
        | {"attacks": partial(attacks.put_attacks, formulas)}
        | {"situations": _put_situations}
    )
    reword, finish = partial(_reworded, formulas), partial(_finished, formulas)
    text = TextHooks(reword, attacks.opens, readers, finish, kinds=("npc", "monster"))
    return Formats(text=text, signed=frozenset({"difficulty", "attributes", "skill"}))


FORMATS = formats


def _reworded(formulas: Any, document: Document) -> str:
    """With numbers for the names of difficulties, and without the attacks' die."""
    if not _SIGN.search(text := document.body):
        return ""
    text = copied_pages.as_printed(text)
    for number in range(-20, 21):
        if name := formulas.difficulty_names.get(number):
            text = re.sub(rf"(?i){name},? (?=\W?\d+ ?\))|(?<=\d),? {name}(?= ?\))", "", text)
            text = re.sub(
                rf"(?im)(\(|difficulty[:*| \n]{{1,6}}){name}(?=[).,;*]| \||$)", rf"\g<1>{number}", text
            )
    text = re.sub(r"(?i)(?<=attacks) \(d\d+\)", "", text)
    return lower_dice(text)


def _put_traits(passage: Passage, draft: Drafting) -> None:
    """A strength or weakness that says more than the fields can hold stays as well."""
    for trait in passage.statements():
        protections, stated, is_all = traits.rules_in(trait)
        situations = [each for each in stated if "threat" in draft.values or "difficulty" in each]
        draft.extend(passage.label, [] if is_all and situations == stated else [trait], passage.position)
        for field, damage_type in protections:
            new = {damage_type} - {*map(str.lower, draft.values.get(field, ()))}
            draft.extend(field, new, passage.position)
        for each in situations:
            same = [held for held in draft.values.get("situations", ()) if held["when"] == each["when"]]
            if same and same[0].keys() & each.keys() == {"when"}:
                same[0].update(each)
            else:
                draft.extend("situations", [Fields(passage.position, {}, **each)], passage.position)
        if not situations and re.search(r"\bdifficulty\b.{0,20}\d|\d (?:\w+ )?threat\b", trait.lower()):
            cause = f"{quoted(trait)} is not understood as a situation, so tools will not apply it."
            draft.notes.warn(
                passage.position, "kept-as-text", cause, "Add it to the new entry's `situations`."
            )


def _put_situations(passage: Passage, draft: Drafting) -> None:
    """Each bullet, or else the whole passage, is one: `wet: Difficulty +2. It sulks.`"""
    is_list = any(line.text[0] in "-*•" for line in passage.lines)
    for text in passage.statements() if is_list else [passage.text]:
        found = _SITUATION.fullmatch(text)
        stated = [found.groupdict()] if found else traits.rules_in(text)[1]
        for each in stated:
            values = {name: value for name, value in each.items() if value}
            draft.extend("situations", [Fields(passage.position, {}, **values)], passage.position)
        if not (found or traits.rules_in(text)[2]):
            draft.keep(text, passage.position, "Not all of it is understood as a situation")


def _finished(formulas: Any, draft: Draft) -> Draft:
    if "threat" in draft.fields or "attacks" in draft.fields:
        draft.fields["kind"] = "monster"
    for ability in (each for key in _ABILITIES for each in draft.fields.get(key, ())):
        named = (
            ability.pop("attribute") if ability.get("attribute") == "difficulty" else ability.get("attribute")
        )
        if "tn" in ability:
            _recover_skill(formulas, draft, ability, named)
    return draft


def _recover_skill(formulas: Any, draft: Draft, ability: Fields, named: str | None) -> None:
    """Replaces a TN with an attribute and skill that derive it. If none can, it stays to be reported."""
    attributes = {name: whole_number(n) or 0 for name, n in draft.fields.get("attributes", {}).items()}
    foe, most = (whole_number(draft.fields.get("difficulty", "")) or 0, attributes), formulas.most_skill
    choices = [ability.get("attribute")] if named else [None, *attributes]
    skills = {each: int(ability["tn"]) - formulas.ability_tn(*foe, each, 0) for each in choices}
    # Of the readings that fit, the one that needs the least skill is likeliest, and aiming is Quick.
    best = min(skills, key=lambda e: (abs(skills[e]), e != ("quick" if "range" in ability else None)))
    ability.update({"attribute": best} if best else {})
    readings = {
        each: f"{(each or '').capitalize() or 'the general difficulty'} with "
        + (f"skill {signed(skill)}" if skill else "no skill")
        for each, skill in skills.items()
        if abs(skill) <= most
    }
    if taken := readings.pop(best, None):
        del ability["tn"]
        ability.update({"skill": skills[best]} if skills[best] else {})
        derivation = formulas.tn_sum(*foe, best, skills[best])
        cause = f"{ability.get('name', 'This')} is taken to use {taken}: {derivation}."
        mend = f"It could also be {' or '.join(readings.values())}." if readings else ""
        draft.notes.warn(ability.position, "assumed", cause, mend or "Nothing else gives that TN.")
