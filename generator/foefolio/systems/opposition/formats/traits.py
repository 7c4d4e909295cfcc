"""Reads the rules that a strength or weakness states."""

import re
from functools import partial

pattern = partial(re.compile, flags=re.IGNORECASE)

_START, _END = r"(?:^|(?<=[,;] )|(?<= and )|(?<= but ))", r"(?=[,;]|[.!]?$| \(| (?:and|but) )"
_WORD = r"\b(?!(?:and|but|when|while|its|all|any|most|being|damage|attacks|the|has|can)\b)[a-z]{3,20}"
_TYPE = rf"{_WORD}(?: damage| attacks)?"
_COMMON = "(?:acid|cold|crushing|fire|lightning|poison|slashing|stabbing)"
# Without a closing `and`, what follows a comma is more likely the next trait: `Immune to cold, fast`.
_TYPES = rf"({_TYPE}(?:(?:, {_TYPE}){{0,8}},? (?:and|or|&) {_TYPE}|(?:, {_COMMON}(?: damage)?){{1,8}})?)"
_SUBJECT = r"(?:(?:it|he|she|they) )?(?:(?:is|are|it['’]s) )?(?:(?:also|very|completely|especially) )?"
_CANNOT = r"(?:cannot|can['’]t|does not|doesn['’]t)"
_PROTECTIONS = [
    (field, pattern(rf"{_START}{_SUBJECT}{words}{_END}"))
    for field, words in (
        ("immunities", rf"(?:(?:immune|immunity|impervious) to|(?:unharmed|unhurt) by) {_TYPES}"),
        ("immunities", rf"(?:takes? no damage from|{_CANNOT} be (?:hurt|harmed) by) {_TYPES}"),
        ("immunities", rf"takes? no ({_COMMON}) damage"),
        ("immunities", rf"({_COMMON}) (?:immunity|{_CANNOT} (?:hurt|harm) (?:it|them|him|her))"),
        ("vulnerabilities", rf"(?:vulnerable|vulnerability|susceptible|weak) (?:to|against) {_TYPES}"),
        ("vulnerabilities", rf"({_COMMON}) (?:vulnerability|weakness)"),
    )
]
_UNLESS = re.compile(r"(?:,? but |, | \()(?:only|except|unless|while|when|if|until)\b")
_BECOMES = r"(?:becomes|is|of|(?:changes|drops|rises|goes) to)"
_DIFFICULTY = rf"(?:(?:its|their|his|her|the) )?difficulty:? (?:{_BECOMES} )?(?P<difficulty>[-+−–]?\d\d?)"
# `Has 2 Threat` may be its whole Threat, so a gain needs a word or a sign that says so.
_GAINS = r"(?:(?:it|they) )?(?:gains? |(?:(?:gets?|has|have) )?(?=\+|\d+ (?:extra|more|additional)))"
_THREAT = rf"{_GAINS}\+?(?P<extra_threat>\d\d?) (?:extra |more |additional )?threat(?: (?:each|per) round)?"
_PLACES = "in|on|at|under|underwater|near|during|inside|within|after|among"
_IF = rf"(?:(?:when(?:ever)?|while|if|once) |(?=(?:{_PLACES})\b))"
_WHEN = rf"{_IF}(?P<when>[^,;.]{{2,40}}(?:, [a-z -]{{2,20}}){{1,4}},? or [^,;.]{{2,60}}?|[^,;.]{{2,120}}?)"
_SITUATIONS = [
    pattern(words)
    for change in (_DIFFICULTY, _THREAT, r"threat:? \+(?P<extra_threat>\d\d?)")
    for words in (
        rf"(?:{_START}|(?<=\()){change} {_WHEN}(?=[,;)]|[.!]?$| (?:and|but) (?:\+\d|difficulty|gains?))",
        rf"{_START}{_WHEN}[,:]? {change}{_END}",
    )
]


def rules_in(trait: str) -> tuple[list[tuple[str, str]], list[dict[str, str]], bool]:
    """Each field with a damage type, each situation, and whether the trait says nothing else."""
    # Only protections that always hold are taken, since tools apply them without asking.
    matches = ((field, match) for field, words in _PROTECTIONS for match in words.finditer(trait))
    found = [(f, m) for f, m in matches if not (pattern(_IF).match(trait) or _UNLESS.match(trait, m.end()))]
    changes: list[re.Match[str]] = []
    for match in (match for words in _SITUATIONS for match in words.finditer(trait)):
        if all(match.start() >= each.end() or match.end() <= each.start() for each in changes):
            changes.append(match)
    taken = {at for match in (*(match for _, match in found), *changes) for at in range(*match.span())}
    rest = "".join(" " if at in taken else letter for at, letter in enumerate(trait))
    lowered, changes = trait[:1].lower() + trait[1:], sorted(changes, key=re.Match.start)
    situations = [each.groupdict() | {"when": lowered[slice(*each.span("when"))]} for each in changes]
    protections = [(field, word) for field, match in found for word in re.findall(_WORD, match[1].lower())]
    return protections, situations, bool(taken and re.fullmatch(r"(?:\W|\band\b|\bbut\b)*", rest))
