"""The words of a pasted stat block: its title, numbers and labels, and the rules that its traits state."""

import re

from foefolio.game.formats import BULLET


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


LABELS = {
    "strengths": "strengths?",
    "weaknesses": "weakness(?:es)?",
    "weapons": "weapons?",
    "spells": "spells?",
    "abilities": "abilit(?:y|ies)",
    "immunities": "immunit(?:y|ies)|immune(?: to)?",
    "vulnerabilities": "vulnerabilit(?:y|ies)|vulnerable(?: to)?",
    "carrying": "carrying|carries|gear|equipment|loot|treasure",
    "attacks": "(?:monster )?attacks",
} | {name: name for name in ("personality", "notes", "description")}
_ANY_LABEL = f"(?:{'|'.join(LABELS.values())})"
_SIGNED = r"[-+−–—]? ?(?:[1-9]\d{0,2},\d{3}\b|\d[\d.]{0,8}(?<!\.))"
_STATS = "difficulty|threat|grit|quick|wits|hp|hit points|armou?r|speed|defen[sc]e|ap|limit"
STAT = pattern(rf"\b(?P<name>{_STATS}) {{0,4}}:? {{0,4}}(?P<value>{_SIGNED})(?: ?(?:m|meters?|metres?)\b)?")
COST = pattern(r"(\d{1,3})[- ]threats?(?: attacks?| each)?(?: ?: *|\.?$)")
ATTACK = re.compile(
    r"(\d{1,3})(?: ?[-–—−] ?(\d{1,2}))?(?: ?[-–—−.):] *(?=[^\d\s])| (?!Threat)(?=[A-Z][a-z]))"
)
FIRST_ATTACK = re.compile(r"1(?: ?[-–—] ?|[.)] )[A-Z]")
NOTHING = pattern(r"(?:none|nothing|n/a|[-–—])\.?")
ACTION = pattern(r"[^().,]{1,60}\( ?(?:TN\b|TN\d|\d*d\d)")
BEFORE_LABEL = pattern(rf"(?<=[.)!] )(?={_ANY_LABEL} ?:)")
_RATED = rf"difficulty:? ?(?P<value>{_SIGNED}|hard|easy)[.,;]?"
_NAME = rf"(?!{_ANY_LABEL}(?:[.,:]|$)|(?:{_STATS}):? ?{_SIGNED})(?P<name>[^\W\d_][^:().]{{0,59}}?)"
_BARE_TITLE = pattern(rf"{_NAME}(?:[.,:]| [-–—|]) {_RATED}")
_TITLE = pattern(
    r"(?P<name>[^\s:][^:]{0,199}?) ?\( ?(?P<word>difficulty:? {0,4})?"
    rf"(?:(?:hard|easy),? )?(?P<value>{_SIGNED}|(?:hard|easy)(?= ?\)))(?:,? \w+)? ?\)[.,:]?"
)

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


def title(text: str) -> re.Match[str] | None:
    return _TITLE.match(text) or _BARE_TITLE.match(text)


def label(text: str) -> tuple[str, int]:
    """The field that opens a line, or else any capitalised words before a colon, and where they end."""
    if not (found := re.match(r"([A-Za-z]+(?: [A-Za-z]+)?)(?: \([dD]\d+\))? ?(:|$) *", text)):
        return "", 0
    known = (name for name, words in LABELS.items() if re.fullmatch(words, found[1].lower()))
    return next(known, found[1] if found[2] and text[0].isupper() else ""), found.end()


def is_all_stats(text: str) -> bool:
    return not re.search(r"\w", STAT.sub("", text))


def is_about_rules(text: str) -> bool:
    return bool(re.match(r"D\d|TN\b", text) or ACTION.match(text) or any(rules_in(text)[:2]))


def joint(above: str, below: str, is_after_gap: bool) -> str:
    """Undoes a break inside a title, or between a statistic and its number."""
    if (rated := pattern(_RATED).match(below)) and pattern(_NAME).fullmatch(above):
        rest = usual(below[rated.end() :].lstrip())
        return ", " if STAT.match(rest) or is_all_stats(rest) else ""
    lacks_number = pattern(rf"\b(?:{_STATS}):?$").search(above) and not COST.fullmatch(above.lstrip("-* "))
    is_number = lacks_number and re.match(r"[-+−–]?\d+(?! ?[-–—)] ?[A-Z]| Threat)", below)
    is_rating = pattern(r"\( ?(?:difficulty\b|[-+−–]?\d{1,2} ?\)|hard\b|easy\b)").match(below)
    return " " if not is_after_gap and (is_number or (is_rating and above[-1] not in ".!?")) else ""


def usual(text: str) -> str:
    """A heading without its bullet, and a line of statistics with each name before its number."""
    text = pattern(rf"^{BULLET.pattern}(?={_ANY_LABEL} ?:|\d{{1,3}}(?: [-–—] | threats?:?$))").sub("", text)
    turned = pattern(r"(?<![\w+-])(\d{1,4}) (hp|hit points|armou?r)\b(?!:? ?\d)").sub(r"\2 \1", text)
    return turned if is_all_stats(turned[found.end() :] if (found := title(turned)) else turned) else text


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
