"""Keeps users' text as text in the Homebrewery and in Obsidian, which both add marks to Markdown."""

from __future__ import annotations

import html
import re

# Code may run in Obsidian, `\page` ends a page, and colons make gaps, definitions, icons and alignment.
_MARK = re.compile(r"[`$^}]|%(?=%)|=(?==)|(?<![&\w])#(?=\w)|\\(?=[a-z])|:(?=:|\w+:|- )|(?<![^\s-]):", re.M)
_TABLE_ROW = re.compile(r"^&#124;.*&#124; *$", re.M)
_TABLE_RULE = re.compile(r"^&#124;(?:&#124;|&#58;|[-: ])+$", re.M)
_CALL_OUT = re.compile(r"^((?:> ?)+)&#91;(?=![\w-]+\][-+]?(?: |$))", re.M)
_HARMLESS = re.compile(
    r"&#(?:36|58|94|96|123|125);|&lt;(?!!--)"
    r"|&#(?:35|61|92);(?=[\w=])|&#91;(?!&#91;|[^\]\n]{0,300}\][(\]])"
)


def escaped(markdown: str) -> str:
    """Takes what is safe in other renderers. Tables work again, and call-outs, which may mark a secret."""
    text = _MARK.sub(lambda mark: f"&#{ord(mark[0])};", markdown)
    text = _TABLE_RULE.sub(lambda rule: html.unescape(rule[0]), text)
    return _CALL_OUT.sub(r"\1[", _TABLE_ROW.sub(lambda row: row[0].replace("&#124;", "|"), text))


def restored(prose: str) -> str:
    """With the characters themselves, where they start nothing in an entry."""
    return _HARMLESS.sub(lambda entity: html.unescape(entity[0]), prose).replace("\n&#42; ", "\n\\* ")
