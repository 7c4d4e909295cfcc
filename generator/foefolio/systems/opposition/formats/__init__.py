"""Reads Opposition's stat blocks from pasted text. Its sums are the `formulas` of game.yaml."""

import re
import string
from collections import defaultdict
from typing import Any

from foefolio.game.formats import Document, Draft, Fields, Formats, Notes, Passage, Position, Reader
from foefolio.game.rules import signed
from foefolio.game.text import lower_dice, quoted, suggest, whole_number
from foefolio.systems.opposition.formats import actions, passages, wording

_MOVE_IT = "Move it in the new entry if it has a place."
_SPELLINGS = {"hit points": "hp", "armour": "armor", "defence": "defense"}
_ABILITIES, _PARAGRAPHS = ("weapons", "spells", "abilities"), ("description", "personality", "notes")


def formats(formulas: Any) -> Formats:
    def read(document: Document) -> list[Draft]:
        return [_Reading(formulas, *block).draft() for block in passages.blocks_in(document.text)]

    reader = Reader("Opposition stat blocks as text", (".txt", ".md", ".markdown"), read)
    return Formats([reader], signed=frozenset({"difficulty", "attributes", "skill"}))


FORMATS = formats


class _Reading:
    def __init__(self, formulas: Any, title: re.Match[str], position: Position, found: list[Passage]) -> None:
        self.formulas, self.name, self.position, self.passages = formulas, title["name"], position, found
        named = {str(formulas.difficulty_names.get(n)).lower(): str(n) for n in range(-20, 21)}
        self.numbers = {"difficulty": named.get(title["value"].lower(), title["value"])}
        self.places, self.notes = {"difficulty": position}, Notes()
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self.is_monster, self.cost = passages.is_monster(found), 0

    def draft(self) -> Draft:
        for passage in self.passages:
            self.places.setdefault(passage.label, passage.position)
            self._read(passage)
        attributes = {n: self.numbers.pop(n) for n in list(self.numbers) if n in ("grit", "quick", "wits")}
        for ability in (each for key in _ABILITIES for each in self.lists[key] if "tn" in each):
            self._recover_skill(ability, {name: whole_number(n) or 0 for name, n in attributes.items()})
        values = {
            key: "\n\n".join(items) if key in _PARAGRAPHS else items for key, items in self.lists.items()
        }
        values["kind"] = "monster" if self.is_monster else "npc"
        values["name"] = string.capwords(self.name) if self.name.isupper() else self.name
        own = Fields(self.position, self.places, **attributes)
        return Draft(Fields(self.position, self.places, **values, attributes=own, **self.numbers), self.notes)

    def _read(self, passage: Passage) -> None:
        label, text, position = passage.label, lower_dice(passage.text), passage.position
        label = "weapons" if label == "attacks" and not self.is_monster else label
        for line in passage.lines if label not in (passages.HEAD, passages.OUTSIDE) else ():
            # A foe whose title is not recognised would otherwise vanish into the one before it.
            if re.search(r"(?:^|[.,] )(?:HP|Hit Points):? \d|\)\.? \d+ HP\b", line.text):
                cause = f"This line gives HP, but it is taken as more about {self.name}."
                mend = "If another foe starts here, open it like `Bog Imp (Difficulty -1).`"
                self.notes.warn(line.position, "assumed", cause, mend)
        match label:
            case _ if label in wording.LABELS and wording.NOTHING.fullmatch(text):
                pass
            case passages.HEAD:
                self._head(passage)
            case passages.ATTACK:
                self._attack(passage)
            case passages.COST | "attacks":
                self.cost = passage.numbers.start
                self._keep(position, text)
            case "weapons" | "spells" | "abilities" if self.is_monster:
                mend = f"A monster has attacks in place of {label}. {_MOVE_IT}"
                self._keep(position, f"{label.capitalize()}: {text}", mend)
            case "weapons" | "spells" | "abilities":
                self.lists[label] += actions.read_abilities(passage, self.notes)
            case "strengths" | "weaknesses":
                for trait in passage.statements():
                    self._trait(label, lower_dice(trait), position)
            case "immunities" | "vulnerabilities" | "carrying":
                items = passage.items(wording.ACTION)
                self.lists[label] += (lower_dice(item.removeprefix("and ")) for _, item in items)
            case "description" | "personality" | "notes":
                self.lists[label].append(text)
            case passages.UNLABELLED:
                self.lists["description"].append(text)
                cause = "The text from here on is taken as the description."
                self.notes.warn(position, "assumed", cause, "If it belongs to the line before, move it.")
            case passages.OUTSIDE:
                cause = f"{quoted(passage.text)} is not part of a stat block, so it is left out."
                self.notes.warn(position, "left-out", cause, "To keep it, label it `Notes:` in its block.")
            case _:
                self._keep(position, f"{label}: {text}", suggest(label, wording.LABELS, ""))

    def _trait(self, label: str, trait: str, position: Position) -> None:
        """A strength or weakness. One that says more than the fields can hold stays as well."""
        protections, stated, is_all = wording.rules_in(trait)
        situations = [each for each in stated if self.is_monster or "difficulty" in each]
        self.lists[label] += [] if is_all and situations == stated else [trait]
        for field, damage_type in protections:
            self.lists[field] += {damage_type} - {*self.lists[field]}
        for new in situations:
            same: dict[str, str] = next(
                (each for each in self.lists["situations"] if each["when"] == new["when"]), {}
            )
            if same.keys() & new.keys() == {"when"}:
                same.update(new)
            else:
                self.lists["situations"].append(Fields(position, {}, **new))
        if not situations and re.search(r"\bdifficulty\b.{0,20}\d|\d (?:\w+ )?threat\b", trait.lower()):
            cause = f"{quoted(trait)} is not understood as a situation, so tools will not apply it."
            self.notes.warn(position, "kept-as-text", cause, "Add it to `situations` in the new entry.")

    def _head(self, passage: Passage) -> None:
        for line in passage.lines:
            for stat in wording.STAT.finditer(line.text):
                name = _SPELLINGS.get(stat["name"].lower(), stat["name"].lower())
                at = line.after(stat.start()).position
                if name in self.numbers:
                    cause = f"`{name}` is given twice, on lines {self.places[name].line} and {at.line}."
                    self.notes.error(at, "duplicate-key", cause, "Keep one of them.")
                if dice := wording.pattern(r"d\d+").match(line.text, stat.end("value")):
                    cause = f"{quoted(stat[0] + dice[0])} is dice, but an entry takes a whole number there."
                    self.notes.error(at, "wrong-type", cause, "Roll them or take their average.")
                self.numbers[name], self.places[name] = stat["value"], at
            # Words among the numbers qualify them, so the whole line is kept.
            self._keep(line.position, "" if wording.is_all_stats(line.text) else line.text)

    def _attack(self, passage: Passage) -> None:
        attacks, attack = self.lists["attacks"], actions.read_attack(passage)
        price, number = int(attack.pop("cost", 0)) or self.cost, passage.numbers.start
        if number != len(attacks) + 1 and not self.notes.failed:
            cause = f"This attack has the number {number}, but it is number {len(attacks) + 1} in the list."
            self.notes.error(
                passage.position, "wrong-count", cause, "Number the attacks from 1, with no gap."
            )
        for _ in passage.numbers:
            cost = {} if price in (0, self.formulas.usual_cost(len(attacks) + 1)) else {"cost": price}
            attacks.append(Fields(passage.position, {}, **attack, **cost))

    def _keep(self, position: Position, text: str, mend: str = "") -> None:
        if text:
            self.lists["notes"].append(text)
            cause = f"{quoted(text)} is not wholly understood, so it is kept in `notes`."
            self.notes.warn(position, "kept-as-text", cause, mend or _MOVE_IT)

    def _recover_skill(self, ability: Fields, attributes: dict[str, int]) -> None:
        """Replaces a TN with an attribute and skill that derive it. If none can, it stays to be reported."""
        foe, most = (whole_number(self.numbers["difficulty"]) or 0, attributes), self.formulas.most_skill
        choices = [ability["attribute"]] if "attribute" in ability else [None, *attributes]
        skills = {each: int(ability["tn"]) - self.formulas.ability_tn(*foe, each, 0) for each in choices}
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
            derivation = self.formulas.tn_sum(*foe, best, skills[best])
            cause = f"{ability.get('name', 'This')} is taken to use {taken}: {derivation}."
            mend = f"It could also be {' or '.join(readings.values())}." if readings else ""
            self.notes.warn(ability.position, "assumed", cause, mend or "Nothing else gives that TN.")
