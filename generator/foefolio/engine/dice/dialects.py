"""Where Roll20, Foundry and Avrae spell dice otherwise: notes on what we read, mends for what we refuse."""

import re
from dataclasses import replace

from foefolio.engine.dice.groups import MAX_EXPLOSIONS, Dice, Faces

_FACES = r"(?P<faces>(?:[<>]=?|=)?[0-9]{1,7})"
_ORDER = "Write each modifier once, in the order r, !, keep or drop, cs, as in 4d6r1kh3. r1r2 is r<=2."
# What may follow a group of dice. `dice` is the group, and `die` is one of its dice.
_MODIFIERS = (
    (r"!!", "Compounding dice (!!) are not supported. {dice}! gives the same total when every die is added."),
    (
        r"!p",
        "Penetrating dice (!p) are not supported. {dice}! explodes without taking 1 from each added die.",
    ),
    (rf"rr{_FACES}?", "rr is written r here: {dice}r{faces} rerolls until the face is another."),
    (r"(?:xo|ra)(?![a-z])", "Exploding once (xo, ra) is not supported. {dice}! goes on exploding."),
    (r"e(?P<faces>[0-9]{1,7})?(?![a-z<>=])", "Exploding (e) is written ! here: {dice}!{faces}."),
    (r"[ex](?P<faces>[<>]=?[0-9]{1,7})", "Exploding (e, x) is written ! here: {dice}!{faces}."),
    (r"x(?=\s*(?:$|[-+)])|k|d[hl]|cs|=)", "Exploding (x) is written ! here: {dice}!. To multiply, write x2."),
    (r"min?(?P<faces>[0-9]{1,7})", "A lowest face (mi, min) is written max({die}, {faces}), for each die."),
    (r"max?(?P<faces>[0-9]{1,7})", "A highest face (ma, max) is written min({die}, {faces}), for each die."),
    (
        rf"cf{_FACES}?",
        "Counting failures (cf) is not supported. Count those faces with cs, as in {plain}cs=1.",
    ),
    (
        rf"(?:[ds]?f|ms){_FACES}",
        "Taking off failures or a margin (f, df, sf, ms) is not supported. cs counts successes.",
    ),
    (
        r"d(?P<faces>[0-9]{1,7})",
        "Say which dice to drop: {dice}dl{faces} for the lowest, or {dice}dh{faces}.",
    ),
    (
        r"p(?P<end>[hl])(?P<faces>[0-9]{1,7})",
        "Dropping (p{end}) is written d{end} here: {dice}d{end}{faces}.",
    ),
    (r"s[ad]?(?![a-z])", "Sorting (s, sa, sd) is not supported, and changes no total. Write {dice}."),
    (
        r"(?:mt?|even|odd)(?![a-z])",
        "Counting matches, evens or odds is not supported. cs=6 counts the sixes.",
    ),
    (r"(?:ro?|k[hl]?|d[hl]|cs|adv|dis)(?![a-z])|!(?!=)", _ORDER),
)
# What may stand where a term or an operator should.
_TERMS = (
    (
        r"@[\w{]|[?%]\{",
        "There is no character sheet to read @, ?{{…}} or %{{…}} from. Write the number itself.",
    ),
    (r"\[\[", "An inline roll needs no [[ ]] here. Write the dice alone, or in parentheses."),
    (r"#", "A comment (#) is written as a label here, as in d20[attack]."),
    (r"floor\(", "floor is not needed: / rounds down, as in d6 / 2."),
    (
        r"(?:ceil|round)\(",
        "ceil and round are not supported. / rounds down, so (d6 + 1) / 2 rounds a half up.",
    ),
    (
        r"abs\(",
        "abs is not supported. To keep a total from going below 0, write max(d6 − 3, 0).",
    ),
    (r"(?<=/)/", "// is written / here, which rounds down."),
    (r"(?<=[0-9])\.[0-9]", "Numbers are whole here. For × 1.5, write × 3 / 2."),
    (r"(?<=\))d[0-9]", "The number of dice must be written out, as in 3d6."),
    (r"(?<=[0-9])\s+(?:r[or]?|k[hl]?|d[hl]|cs[<>=]*)[0-9]", "Leave out the space before a modifier: 4d6kh3."),
    (
        r"/(?:gm?r(?:oll)?|br|sr|pr)\b|!rr\b",
        "Secret and repeated rolls are not supported. Start with /r, or nothing.",
    ),
)


def refused_modifier(dice: Dice, rest: str) -> str:
    """Why the text after some dice cannot be read, if it is a modifier that we know of."""
    if not (rest[:1].isalpha() or rest.startswith("!")):
        return ""
    plain = Dice(dice.count, dice.sides, dice.count, fate=dice.fate)
    die = replace(plain, count=1, keep=1)
    for pattern, message in _MODIFIERS:
        if found := re.match(pattern, rest):
            return message.format(dice=dice, plain=plain, die=die, **found.groupdict(""))
    return ""


def refused_term(text: str, position: int) -> str:
    """Why the text at `position` cannot be read, if it is something that we know of."""
    found = (message for pattern, message in _TERMS if re.compile(pattern).match(text, position))
    return next(found, "").format()


def strictness(faces: Faces) -> str:
    if faces.comparator not in ("<", ">"):
        return ""
    return f"{faces} leaves {faces.value} out. For Roll20's meaning, write {faces.comparator}={faces.value}."


def notes(dice: Dice, rest: str) -> tuple[str, ...]:
    """What a player who learned these dice elsewhere could mistake. `rest` is the text after them."""
    said = []
    if dice.reroll and not dice.reroll_once:
        said.append(
            f"r rerolls as often as it takes. To reroll once, as Foundry does, write ro{dice.reroll}."
        )
    if dice.explode:
        said.append(f"A die explodes at most {MAX_EXPLOSIONS} times.")
        if dice.explode.comparator != "=":
            said.append(
                f"!{dice.explode} names the faces that explode. To compare the total, put a space after !."
            )
    if dice.successes and dice.count == 1:
        said.append("cs counts successes, as in Foundry. To mark a critical hit, as in Roll20, leave it out.")
    said += (strictness(faces) for faces in (dice.reroll, dice.explode, dice.successes) if faces)
    if dice.by_digits:
        said.append(f"d{dice.sides} is a d6 for each digit.")
    if dice.uniform and not dice.fate and re.match(rf"x{dice.sides}(?![0-9])", rest):
        exploding = replace(dice, explode=Faces("=", dice.sides))
        said.append(f"x{dice.sides} multiplies by {dice.sides}. For dice that explode, write {exploding}.")
    return tuple(note.removesuffix(".") for note in said if note)


def counting_note(dice: Dice, comparator: str, target: int) -> str:
    """For `7d10>=8`, which counts successes in Roll20."""
    if dice.keep == 1 or dice.successes or comparator == "!=" or target not in dice.faces:
        return ""
    counting = replace(dice, successes=Faces(comparator, target))
    return f"This compares the total with {target}. To count the dice that succeed, write {counting}"
