"""Rewords a stat block that was copied from one of our own pages, cards or books, as the rulebook has it."""

import re

from foefolio.game.formats import rewritten, without_book_marks

_DETAILS = r"((?:(?:\d*d\d.*|\d+ [a-z]+|(?:Range|Burst) \d+ m)\n)*)\n?"
_SUM = r"TN \d+ = (?:.*\((Grit|Quick|Wits|difficulty))?.*"
_ABILITY = rf"\n(Free gambit\n)?(TN\s\d+)\s+[\d.]+%\n{_DETAILS}{_SUM}"
_LABELS = "Strengths|Weaknesses|Personality|Carrying|Attacks"
_TEXT = rf"(?:\n\n(?!{_LABELS})(.+[.!?])$)?"
_NEXT = rf"(?:{_LABELS}|For the GM)$|When [a-z]|\d+ [A-Z]|.+\nTN \d+(?: ·|$)|.+\n(?:NPC|Monster)"
_MORE = rf"((?:\n+(?!{_NEXT}).+){{0,12}})"
_OF_BOOKS = {
    r"( ·| Range| Burst)\n(.*)|\n(· .*)": r"\1 \2\3",
    r"^(.+)\n(?:NPC|Monster)(?: · (.*))?\nDifficulty(\S+).*": r"\1 (Difficulty \3)\nTags: \2",
    rf"^(.+)\n(TN \d+)(.*)\n{_SUM}{_MORE}": r"Weapons: \1 (\2\3, \4)\5",
    r"^(Weapons: .+) Free gambit \(": r"\1 (free gambit, ",
    r"^Weapons: (.+) (Spell|Ability) \(": r"\2: \1 (",
    r"^(\d+) ([A-Z][^·\n]*?)(?: · (.*))? (\d Threat)$": r"\1 - \2 (\4, \3)",
    rf"^(\d+) (?!Threat)([A-Z][^·\n]*?)(?: · (.*))?{_MORE}\n+(\d Threat)$": r"\1 - \2 (\5, \3)\4",
    rf"^(When [a-z].*){_MORE}": r"\1\2",
    r"^For the GM$": "Notes:",
    r" ?· ?": ", ",
}
_OF_PAGES = {
    r"^(.+)\n(?:NPC|Monster)\n(.*)\n+Difficulty\s(\S+)(?:\n(?:Hard|Easy))?": r"\1 (Difficulty \3)\nTags: \2",
    r"^Threat\n1\n(?:\d+\n)*Refills.*|^.+\n\n\d of \d$|^Original to .*|\sRoll an attack\sd\d+,?\s.*": "",
    r"Difficulty by attribute |Drawing May draw, with a limit of \d+|^Tags: $": "",
    r"Other tests TN (\d+)(?: [\d.]+%)?": r"Default TN \1",
    r"(?<=\w) (?=(?:Immune|Vulnerable) [A-Z]|When [a-z])": ". ",
    rf"\b(Immune|Vulnerable) (?=[A-Z])|^((?i:{_LABELS}))(?: (?=\w)|$)": r"\1\2: ",
    r"When (.+?) (?=Difficulty \S+ for every test\.|\+\d+ Threat\.)": r"Situations: \1: ",
    rf"^(.+)\n(Spell|Ability){_ABILITY}{_TEXT}": r"\2: \1 (\3\4, \5\6) \7",
    rf"^(.+){_ABILITY}{_TEXT}": r"Weapons: \1 (\2\3, \4\5) \6",
    rf"^(\d+)\n(.+)\n{_DETAILS}(?:(.+)\n\n)?(\d+ Threat)$": r"\1 - \2 (\3\5) \4",
}


def as_printed(text: str) -> str:
    if re.search(r"^(?:NPC|Monster)\b.*\nDifficulty[-+−\d]", text, re.MULTILINE):
        return rewritten(without_book_marks(text), _OF_BOOKS | _OF_PAGES)
    return rewritten(text, _OF_PAGES) if "\nNPC\n" in text or "\nMonster\n" in text else text
