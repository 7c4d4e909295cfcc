"""Reads Opposition's stat blocks from pasted text. Its labels and sums are those of game.yaml."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from foefolio.game.formats import Document, Draft, Drafting, Fields, Formats, Labels, Passage, Reader
from foefolio.game.rules import capitalised, signed
from foefolio.game.text import lower_dice, quoted, suggest, whole_number
from foefolio.systems.opposition.formats import actions, passages, traits

_ABILITIES = ("weapons", "spells", "abilities")


def formats(formulas: Any, labels_of: Callable[..., Labels]) -> Formats:
    def read(document: Document) -> list[Draft]:
        labels = replace(labels_of("npc", "monster"), unit="m|meters?|metres?")
        blocks = passages.blocks_in(document.text, labels)
        return [_Reading(formulas, block).draft() for block in blocks]

    reader = Reader("Opposition stat blocks as text", (".txt", ".md", ".markdown"), read)
    return Formats([reader], signed=frozenset({"difficulty", "attributes", "skill"}))


FORMATS = formats


class _Reading(Drafting):
    def __init__(self, formulas: Any, block: passages.Block) -> None:
        super().__init__(block.position)
        self.formulas, self.block, self.cost = formulas, block, 0
        self.name, rating = block.title.group("name", "value")
        named = {str(formulas.difficulty_names.get(n)).lower(): str(n) for n in range(-20, 21)}
        self.put_title(self.name)
        self.values["difficulty"] = named.get(rating.lower(), rating)
        self.lists: dict[str, list[Any]] = defaultdict(list)

    def draft(self) -> Draft:
        for passage in self.block.passages:
            self.places.setdefault(passage.label, passage.position)
            self._read(passage)
        for ability in (each for key in _ABILITIES for each in self.lists[key] if "tn" in each):
            self._recover_skill(ability)
        for key, items in self.lists.items():
            self.values[key] = "\n\n".join(items) if self.block.labels.passages.get(key) == "text" else items
        return Draft(self.fields("monster" if self.block.is_monster else "npc"), self.notes, fit=0.9)

    def _read(self, passage: Passage) -> None:
        label, text, position = passage.label, lower_dice(passage.text), passage.position
        label = "weapons" if label == "attacks" and not self.block.is_monster else label
        for line in passage.lines if label not in (passages.HEAD, passages.OUTSIDE) else ():
            # A foe whose title is not recognised would otherwise vanish into the one before it.
            if re.search(r"(?:^|[.,] )(?:HP|Hit Points):? \d|\)\.? \d+ HP\b", line.text):
                cause = f"This line gives HP, but it is taken as more about {self.name}."
                mend = "If another foe starts here, open it like `Bog Imp (Difficulty -1).`"
                self.notes.warn(line.position, "assumed", cause, mend)
        holds = self.block.labels.passages.get(label)
        match label:
            case _ if holds and passage.is_nothing:
                pass
            case passages.HEAD:
                self.put_numbers(passage.lines, self.block.labels)
            case passages.ATTACK:
                self._attack(passage)
            case passages.COST | "attacks":
                self.cost = passage.numbers.start
                self.keep(text, position, "It is no numbered attack")
            case "weapons" | "spells" | "abilities" if self.block.is_monster:
                why = f"A monster has attacks in place of {label}"
                self.keep(f"{capitalised(label)}: {text}", position, why)
            case "weapons" | "spells" | "abilities":
                self.lists[label] += actions.read_abilities(passage, self.notes)
            case "strengths" | "weaknesses":
                for trait in passage.statements():
                    self._trait(lower_dice(trait), passage)
            case _ if holds == "list":
                items = passage.items(actions.ACTION)
                self.lists[label] += (lower_dice(item.removeprefix("and ")) for _, item in items)
            case _ if holds == "text":
                (self.kept if label == "notes" else self.lists[label]).append(text)
            case passages.UNLABELLED:
                self.lists["description"].append(text)
                self.assume_description(position)
            case passages.OUTSIDE:
                self.leave_out(passage.lines)
            case _:
                mend = suggest(label, self.block.labels.passages.keys() - {label}, "")
                self.keep(f"{capitalised(label)}: {text}", position, "No field takes it", mend, passage.lines)

    def _trait(self, trait: str, passage: Passage) -> None:
        """A strength or weakness. One that says more than the fields can hold stays as well."""
        protections, stated, is_all = traits.rules_in(trait)
        situations = [each for each in stated if self.block.is_monster or "difficulty" in each]
        self.lists[passage.label] += [] if is_all and situations == stated else [trait]
        for field, damage_type in protections:
            self.lists[field] += {damage_type} - {*map(str.lower, self.lists[field])}
        for new in situations:
            same = [each for each in self.lists["situations"] if each["when"] == new["when"]]
            if same and same[0].keys() & new.keys() == {"when"}:
                same[0].update(new)
            else:
                self.lists["situations"].append(Fields(passage.position, {}, **new))
        if not situations and re.search(r"\bdifficulty\b.{0,20}\d|\d (?:\w+ )?threat\b", trait.lower()):
            cause = f"{quoted(trait)} is not understood as a situation, so tools will not apply it."
            self.notes.warn(
                passage.position, "kept-as-text", cause, "Add it to the new entry's `situations`."
            )

    def _attack(self, passage: Passage) -> None:
        attacks, attack = self.lists["attacks"], actions.read_attack(passage)
        price, number = int(attack.pop("cost", 0)) or self.cost, passage.numbers.start
        if number != len(attacks) + 1 and not self.notes.failed:
            cause = f"This attack has the number {number}, but it is number {len(attacks) + 1} in the list."
            mend = "Number the attacks from 1, with no gap."
            self.notes.error(passage.position, "wrong-count", cause, mend)
        for _ in passage.numbers:
            cost = {} if price in (0, self.formulas.usual_cost(len(attacks) + 1)) else {"cost": price}
            attacks.append(Fields(passage.position, {}, **attack, **cost))

    def _recover_skill(self, ability: Fields) -> None:
        """Replaces a TN with an attribute and skill that derive it. If none can, it stays to be reported."""
        attributes = {name: whole_number(n) or 0 for name, n in self.values.get("attributes", {}).items()}
        foe, most = (whole_number(self.values["difficulty"]) or 0, attributes), self.formulas.most_skill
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
