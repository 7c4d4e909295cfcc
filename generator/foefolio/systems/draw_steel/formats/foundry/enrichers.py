"""Turns Foundry's buttons and links, such as `[[/damage 5 fire]]`, into the words that they stand for."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from markupsafe import Markup

from foefolio.game.formats import Record
from foefolio.game.rules import listed
from foefolio.game.text import quoted, whole_number
from foefolio.systems.draw_steel.formats.foundry.scope import Scope
from foefolio.systems.draw_steel.formats.foundry.vocabulary import DURATIONS, key_in_words
from foefolio.systems.draw_steel.rules.damage import DAMAGE_TYPES
from foefolio.systems.draw_steel.rules.potency import CHARACTERISTICS, STRENGTHS

_ENRICHER = re.compile(
    r"(?:\[\[(?P<command>/[a-z]+|(?:potency|lookup|reference)\b)?"
    r"(?P<config>(?:[^\[\]<]|\[[^\[\]<]{0,40}\]){0,300})\]\]"
    r"|@(?:UUID|Embed|Compendium|Actor|Item|JournalEntry|RollTable|Macro|Scene)\[(?P<link>[^\[\]<]{1,300})\])"
    r"(?:\{(?P<label>[^{}]{1,500})\})?",
    re.IGNORECASE,
)
_ARGUMENT = re.compile(r'(?:(\w+)=)?(?:"([^"]*)"|([^\s"]+))')
_SAYS_DAMAGE = re.compile(
    rf"\s*(?:(?:{'|'.join(DAMAGE_TYPES)}|extra|additional|bonus|more|points?|of|or),? )*damage\b", re.I
)
_SAYS_STAMINA = re.compile(r"\s*(?:temporary )?stamina\b", re.IGNORECASE)
_SAYS_DURATION = re.compile(r"\s*(?:\((?:save|eo[te]|end)|until\b)", re.IGNORECASE)
_ID = re.compile(r"(?=.*[A-Z\d])[A-Za-z\d]{16}")
_LOOKED_AHEAD = 120
_BY_SPELLING = {spelling: name for name in CHARACTERISTICS for spelling in (name, name[0])}


@dataclass(frozen=True)
class _Call:
    command: str
    arguments: list[str]
    """Those with no name, and the values of those that change its words."""
    after: str
    """The text that follows, which may say a part of it already."""
    scope: Scope
    record: Record

    def amount(self) -> str:
        terms = [each for each in self.arguments if not re.fullmatch(r"[A-Za-z|/]{2,}", each)]
        return self.scope.worked_out(" ".join(terms), self.record) if terms else ""

    @property
    def words(self) -> list[str]:
        return [word for each in self.arguments for word in re.split("[|/]", each.lower()) if word.isalpha()]


def with_words(markup: str, scope: Scope, record: Record) -> str:
    """HTML in which each enricher has become text. What is not understood is reported at `record`."""

    def replace(match: re.Match[str]) -> str:
        command = (match["command"] or "/roll").lower().removeprefix("/")
        # The label of these two is only for when they fail.
        is_fallback = command in ("potency", "lookup")
        if match["label"] and not is_fallback:
            return match["label"]
        config = html.unescape(match["link"] or match["config"]).replace("\u00a0", " ")
        after = Markup(markup[match.end() : match.end() + _LOOKED_AHEAD]).striptags()
        call = _Call(command, _arguments(config), after, scope, record)
        spell = _linked if match["link"] else _SPELLERS.get(command)
        if words := spell and spell(call):
            return html.escape(words)
        if match["label"]:
            return match["label"]
        cause = (
            f"{quoted(html.unescape(match[0]))} has no words that can be told here, so it is kept as text."
        )
        record.warn("kept-as-text", cause, "Write what it means in the new entry.")
        return html.escape(config.strip() or command)

    return _ENRICHER.sub(replace, markup)


def _arguments(config: str) -> list[str]:
    silent = ("stacking", "scaling", "edges", "banes", "ignoredimmunities", "resultsource", "style")
    found = _ARGUMENT.findall(config)
    return [within_quotes or bare for name, within_quotes, bare in found if name.lower() not in silent]


def _damage(call: _Call) -> str:
    """`5 fire & 3 cold` is two amounts."""
    amounts = []
    for part in " ".join(call.arguments).split("&"):
        one = _Call(call.command, part.split(), call.after, call.scope, call.record)
        types = [word for word in one.words if word in DAMAGE_TYPES and word not in call.after.split()[:1]]
        others = [word for word in one.words if word not in (*DAMAGE_TYPES, "damage", "scaling")]
        if amount := one.amount():
            amounts.append(" ".join(filter(None, [amount, *others, listed(types, "or") if types else ""])))
    return " damage and ".join(amounts) + ("" if _SAYS_DAMAGE.match(call.after) or not amounts else " damage")


def _healing(call: _Call) -> str:
    is_temporary = any(word.startswith("temp") for word in call.words)
    noun = "" if _SAYS_STAMINA.match(call.after) else " temporary Stamina" if is_temporary else " Stamina"
    return (amount := call.amount()) and amount + noun


def _applied(call: _Call) -> str:
    ends = [DURATIONS[each.lower()] for each in call.arguments if each.lower() in DURATIONS]
    keys = [each.rpartition(".")[2] for each in call.arguments if each.lower() not in DURATIONS]
    name = " ".join(call.scope.names.get(key) or ("" if _ID.fullmatch(key) else key) for key in keys).strip()
    return name and " ".join([name, *([] if _SAYS_DURATION.match(call.after) else ends[:1])])


def _potency(call: _Call) -> str:
    lower = [each.lower() for each in call.arguments]
    names = [_BY_SPELLING[each] for each in lower if each in _BY_SPELLING]
    values = [call.scope.values[f"potency.{each}"] for each in lower if each in STRENGTHS]
    values += [each for each in lower if whole_number(each) is not None]
    return f"{names[0][0].upper()}<{values[0]}" if names and values else ""


def _test(call: _Call) -> str:
    names = [_BY_SPELLING[word].capitalize() for word in call.words if word in _BY_SPELLING]
    difficulty = [word for word in call.words if word in ("easy", "medium", "hard")]
    noun = [] if call.after.lstrip().lower().startswith("test") else ["test"]
    return " ".join([*difficulty, listed(names, "or"), *noun]) if names else ""


def _gain(call: _Call) -> str:
    resource = next(iter(call.words), "") if call.command == "gain" else call.command
    amount = call.amount()
    if call.after.lstrip().lower().startswith(resource[:5]):
        return amount
    return amount and f"{amount} {resource}{'s' if resource == 'surge' and amount != '1' else ''}"


def _lookup(call: _Call) -> str:
    if "evaluate" in call.words:
        return call.amount()
    value = next((call.scope.values.get(each[1:], "") for each in call.arguments if each[:1] == "@"), "")
    return value.lower() if "lowercase" in call.words else value


def _roll(call: _Call) -> str:
    formula = re.sub(r"#.*|\[[^\[\]]*\]", "", " ".join(call.arguments)).strip()
    return call.scope.worked_out(formula, call.record) if re.search(r"[\d@]", formula) else ""


def _linked(call: _Call) -> str:
    return call.scope.names.get(call.arguments[0].rpartition(".")[2], "") if call.arguments else ""


_SPELLERS: Mapping[str, Callable[[_Call], str]] = {
    "damage": _damage,
    "apply": _applied,
    "potency": _potency,
    "test": _test,
    "lookup": _lookup,
    "reference": lambda call: key_in_words(" ".join(call.arguments)).lower(),
    **dict.fromkeys(("heal", "healing"), _healing),
    **dict.fromkeys(("gain", "surge", "heroic", "epic", "renown", "wealth", "victory"), _gain),
    **dict.fromkeys(("r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr"), _roll),
}
