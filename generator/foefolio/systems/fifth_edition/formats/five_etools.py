"""The creatures of a 5etools homebrew file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from foefolio.game.formats import Notes, Translated
from foefolio.game.text import quoted, whole_number
from foefolio.systems.fifth_edition.formats.creatures import Creature, Feature, Value, joined, noted
from foefolio.systems.fifth_edition.formats.five_etools_copies import UnresolvedError, resolved
from foefolio.systems.fifth_edition.formats.five_etools_text import prose, spellcasting, words

_SIZES = {"T": "tiny", "S": "small", "M": "medium", "L": "large", "H": "huge", "G": "gargantuan"}
_ALIGNMENTS = {
    "L": "lawful",
    "C": "chaotic",
    "G": "good",
    "E": "evil",
    "U": "unaligned",
    "A": "any alignment",
    **dict.fromkeys(("N", "NX", "NY"), "neutral"),
}
_RANGES = {
    "C E G NY": "any chaotic alignment",
    "E G L NY": "any lawful alignment",
    "C G L NX": "any good alignment",
    "C E L NX": "any evil alignment",
    "N NX NY": "any neutral alignment",
    "C E L NX NY": "any non-good alignment",
    "C G L NX NY": "any non-evil alignment",
    "C E G NX NY": "any non-lawful alignment",
    "E G L NX NY": "any non-chaotic alignment",
}
_LISTS = {
    "trait": "traits",
    "action": "actions",
    "bonus": "bonus_actions",
    "reaction": "reactions",
    "legendary": "legendary_actions",
    "mythic": "mythic_actions",
}
_DEFENCES = {
    "vulnerable": "vulnerabilities",
    "resist": "resistances",
    "immune": "immunities",
    "conditionImmune": "condition_immunities",
}
# What the site searches by is worked out from the text.
_FOR_THE_SITE = (
    "alias page srd srd52 basicRules basicRules2024 otherSources reprintedAs referenceSources shortName "
    "uniqueId isNpc isNamedCreature familiar hasToken token tokenUrl tokenHref tokenCredit tokenCustom "
    "altArt soundClip hasFluff hasFluffImages attachedItems dragonAge dragonCastingColor traitTags "
    "senseTags actionTags languageTags damageTags damageTagsSpell damageTagsLegendary spellcastingTags "
    "miscTags conditionInflict conditionInflictSpell conditionInflictLegendary savingThrowForced "
    "savingThrowForcedSpell savingThrowForcedLegendary"
)
_READ_LISTS = ("_meta", "_test", "$schema", "monster", "monsterFluff", "legendaryGroup")


def is_creature(record: Value) -> bool:
    is_coded = record["size"].peek()[:2].rstrip(",") in _SIZES and record.has("str", "source")
    return record.has("_copy") or is_coded or (record["hp"].has("average") and record.has("str", "cr"))


def is_book(root: Value) -> bool:
    return root["_meta"].has("sources") or any(map(is_creature, root["monster"]))


def read_book(book: Value) -> Iterator[Translated]:
    for record in book["monster"]:
        # What several creatures share is read anew for each.
        translate(creature := Creature(record), Value(book.node))
        yield creature.translated()
    notes = Notes()
    for key, value in book.pairs:
        if key not in _READ_LISTS and value:
            cause = f"Only the monsters of a 5etools file are imported, so {quoted(key)} is left out."
            notes.warn(value.node.position, "left-out", cause, "Copy it to a page, if you want it.")
    yield Translated(None, notes)


def translate(creature: Creature, book: Value | None = None) -> None:
    source = creature.source
    book = book or source["monster"]
    try:
        source = creature.source = resolved(source, book["monster"])
    except UnresolvedError as error:
        name, original = (quoted(each["name"].peek()) for each in (source, source["_copy"]))
        cause = f"{name} only says how it differs from {original}, {error}."
        mend = "Load the file in 5etools, and import the JSON that it shows for this creature."
        creature.notes.error(source["_copy"].node.position, "unresolved-copy", cause, mend)
        return
    if source["_versions"].take():
        cause = f"The other versions of {quoted(source['name'].peek())} are left out."
        mend = "Write each as a variant, with `extends`."
        creature.notes.warn(source["_versions"].node.position, "left-out", cause, mend)
    source.drop(_FOR_THE_SITE)
    _put_head(creature)
    _put_numbers(creature)
    for key, name in _DEFENCES.items():
        creature.put(name, "; ".join(_defence(each, key) for each in source[key]), source[key])
    for name in ("senses", "languages", "treasure"):
        creature.put(name, words(source[name]), source[name])
    creature.put("habitat", words(source["environment"]), source["environment"])
    creature.put("gear", ", ".join(map(_gear, source["gear"])), source["gear"])
    for key, name in _LISTS.items():
        creature.put_features(name, _features(source, key))
    creature.put_legendary_uses(prose(source["legendaryHeader"]), source["legendaryHeader"])
    creature.move(legendary_uses="legendaryActions", lair_legendary_uses="legendaryActionsLair")
    for key, name in _LISTS.items():
        for header in (source[f"{key}Header"], source[f"{key}Note"]) if key != "legendary" else ():
            creature.keep(name.replace("_", " ").capitalize(), prose(header), header)
    _put_lore(creature, book)


def _put_head(creature: Creature) -> None:
    source, kind = creature.source, creature["type"]
    sizes = [_SIZES.get(size, size) for size in map(Value.take, source["size"])]
    creature.put("size", joined(sizes, "or"), source["size"])
    own = kind["type"] or kind
    name = joined(map(Value.take, own["choose"] or own), "or")
    if swarm := kind["swarmSize"].take():
        plural = name if name in ("undead", "fey") else re.sub("y$", "ie", name) + "s"
        name = f"swarm of {_SIZES.get(swarm, swarm).title()} {plural}"
    creature.put("type", name, kind)
    tags = (f"{tag['prefix'].take()} {(tag['tag'] or tag).take()}".strip() for tag in kind["tags"])
    creature.put("subtype", ", ".join(tags), kind)
    alignment = f"{source['alignmentPrefix'].take()} {_alignment(source['alignment'])}"
    creature.put("alignment", alignment.strip(), source["alignment"])


def _alignment(value: Value) -> str:
    if all(each.is_text for each in value):
        codes = list(map(Value.take, value))
        return _RANGES.get(" ".join(sorted(codes))) or " ".join(_ALIGNMENTS.get(code, code) for code in codes)
    choices = (
        noted(
            words(each["special"]) or _alignment(each["alignment"]),
            f"{each['chance'].take()}%" if each["chance"] else words(each["note"]),
        )
        for each in value
    )
    return " or ".join(choices)


def _put_numbers(creature: Creature) -> None:
    source, health, rating = creature.source, creature["hp"], creature["cr"]
    first, *others = [*map(_armor, source["ac"])] or [""]
    creature.put("ac", noted(first, "; ".join(others)), source["ac"])
    creature.put("hp", health["average"].take() or words(health["special"]), health)
    creature.put("hit_dice", health["formula"].take(), health)
    speed = source["speed"]
    creature.put("hover", "yes" * (speed["canHover"].take() == "true"), speed)
    speeds = {key: _speed(speed[key], speed["walk"]) for key in ("walk", "burrow", "climb", "fly", "swim")}
    creature.put("speed", {key: feet for key, feet in speeds.items() if feet}, speed)
    for name, key in (("saves", "save"), ("skills", "skill")):
        bonuses = {
            own: words(bonus) for own, bonus in source[key].pairs if bonus.is_text and own != "special"
        }
        creature.put(name, bonuses, source[key])
    creature.put_passive_perception()
    creature.put("cr", cr := (rating["cr"] or rating).take(), rating)
    creature.put("xp", rating["xp"].take(), rating)
    creature.put("lair_xp", rating["xpLair"].take(), rating)
    for key, label in (("lair", "in its lair"), ("coven", "in a coven")):
        creature.keep("CR", rating[key].take() and f"{rating[key].peek()} {label}", rating)
    initiative = source["initiative"]
    if times := whole_number(initiative["proficiency"].take()):
        proficiency = max(2, ((whole_number(cr) or 0) + 7) // 4)
        creature.put_initiative(source["dex"], times * proficiency, initiative)
    creature.put("initiative", initiative["initiative"].take(), initiative)


def _armor(armor: Value) -> str:
    armor.drop("braces")
    if not armor["ac"]:
        return words(armor["special"] or armor)
    return f"{noted(armor['ac'].take(), words(armor['from']))} {words(armor['condition'])}".strip()


def _speed(speed: Value, walk: Value) -> str:
    """`true` means as fast as it walks."""
    if speed.peek() == "true":
        speed.take()
        return (walk["number"] or walk).peek()
    return f"{(speed['number'] or speed).take()} {words(speed['condition'])}".strip()


def _defence(value: Value, key: str) -> str:
    if not value[key]:
        return words(value["special"] or value)
    value.drop("cond")
    types = joined((_defence(each, key) for each in value[key]), "and")
    return f"{words(value['preNote'])} {types} {words(value['note'])}".strip()


def _gear(gear: Value) -> str:
    return noted((gear["item"] or gear).take().partition("|")[0], gear["quantity"].take())


def _features(source: Value, key: str) -> Iterator[tuple[Feature, Value]]:
    for item in source[key]:
        item.drop("type sort")
        yield {"name": words(item["name"]), "text": prose(item["entries"] if item.pairs else item)}, item
    for item in source["spellcasting"]:
        if (item["displayAs"].peek() or "trait") == key:
            item.drop("displayAs")
            yield {"name": words(item["name"]), "text": spellcasting(item)}, item


def _put_lore(creature: Creature, book: Value) -> None:
    source, fluff, group = creature.source, creature["fluff"], creature["legendaryGroup"]
    reference = fluff["_monsterFluff"] or fluff["_appendMonsterFluff"]
    shared = _named(book["monsterFluff"], (reference or source)["name"].peek())
    with suppress(UnresolvedError):
        shared = resolved(shared, book["monsterFluff"])
    fluff.drop("name source images" + " _monsterFluff _appendMonsterFluff" * bool(shared))
    lore = [prose(fluff["entries"]), prose(shared["entries"]), prose(source["variant"])]
    creature.put("description", "\n\n".join(filter(None, lore)), fluff)
    # A group from another file is left unread, and so is kept and reported.
    lair = _named(book["legendaryGroup"], group["name"].peek())
    with suppress(UnresolvedError):
        lair = resolved(lair, book["legendaryGroup"])
    if lair and not lair["_copy"]:
        source.drop("legendaryGroup")
        creature.put_features(
            "lair_actions",
            [({"name": "", "text": prose(lair["lairActions"])}, lair)] if lair["lairActions"] else [],
        )
        creature.put("regional_effects", prose(lair["regionalEffects"]), lair)
        creature.keep("Mythic encounter", prose(lair["mythicEncounter"]), lair)
    code = source["source"].take()
    about = next((each for each in book["_meta"]["sources"] if each["json"].peek() == code), source["source"])
    credit = filter(None, (about["full"].peek() or code, joined(map(Value.peek, about["authors"]), "and")))
    creature.put("credit", ", by ".join(credit), source["source"])


def _named(records: Value, name: str) -> Value:
    return next((each for each in records if each["name"].peek() == name), records["name"]["name"])
