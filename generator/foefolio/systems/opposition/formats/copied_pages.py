"""Rewords a stat block that was copied from one of our own pages or cards, as the rulebook prints it."""

_DETAILS = r"((?:(?:\d*d\d.*|\d+ [a-z]+|(?:Range|Burst) \d+ m)\n)*)\n?"
_ABILITY = rf"\n(Free gambit\n)?(TN\s\d+)\s+[\d.]+%\n{_DETAILS}TN \d+ = (?:.*\((Grit|Quick|Wits))?.*"
_LABELS = "Strengths|Weaknesses|Personality|Carrying|Attacks"
_TEXT = rf"(?:\n\n(?!{_LABELS})(.+[.!?])$)?"
CHANGES = {
    r"^(.+)\n(?:NPC|Monster)\n(.*)\n+Difficulty\s(\S+)(?:\n(?:Hard|Easy))?": r"\1 (Difficulty \3)\nTags: \2",
    r"^Threat\n1\n(?:\d+\n)*Refills.*|^.+\n\n\d of \d$|^Original to .*|\sRoll an attack\sd\d+\s.*": "",
    r"Difficulty by attribute |Drawing May draw, with a limit of \d+|^Tags: $": "",
    r"Other tests TN (\d+) [\d.]+%": r"Default TN \1",
    r"(?<=\w) (?=(?:Immune|Vulnerable) [A-Z]|When [a-z])": ". ",
    rf"\b(Immune|Vulnerable) (?=[A-Z])|^((?i:{_LABELS}))(?: (?=\w)|$)": r"\1\2: ",
    r"When (.+?) (Difficulty \S+|\+\d+ Threat)(?: for every test)?\.": r"Strengths: \2 when \1.",
    rf"^(.+)\nSpell{_ABILITY}{_TEXT}": r"Spells: \1 (\2\3, \4\5) \6",
    rf"^(.+){_ABILITY}{_TEXT}": r"Weapons: \1 (\2\3, \4\5) \6",
    rf"^(\d+)\n(.+)\n{_DETAILS}(?:(.+)\n\n)?(\d+ Threat)$": r"\1 - \2 (\3\5) \4",
}
