"""Only a game's own folder speaks of that game."""

import re

import pytest

from foefolio.data import SHIPPED_GAMES
from foefolio.game_file.registry import Games
from support import sites

TERMS = """bane captain director echelon ev malice minion potency potencies squad stamina terrain
threat tier tn victory victories villain"""
PHRASES = ["free strike", "power roll", "challenge rating", "armor class", "5e"]
FOLDERS = ["generator/foefolio", "schemas", "site_overrides"]
PICTURES_AND_FONTS = (".png", ".woff2", ".ttx", ".svg")


def words_of(text):
    """`hasCaptain`, `HAS_CAPTAIN` and `has-captain` all as `has captain`."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text)
    return " ".join(re.findall(r"[a-z0-9]+", parted.lower()))


@pytest.fixture(scope="module")
def game_word():
    names = [name for game in Games().values() for name in (game.id, game.name)]
    words = map(words_of, [*TERMS.split(), *PHRASES, *names])
    return re.compile(rf"\b(?:{'|'.join(word.replace(' ', ' ?') for word in words)})(?:s|ed)?\b")


@pytest.mark.parametrize("text", ["isMinion", "MAX_TIERS", "<draw-steel-x>", "the TN", "totalEVs", "Cairn's"])
def test_a_word_is_found_however_code_spells_it(game_word, text):
    assert game_word.search(words_of(text))


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_core_and_the_theme_use_no_games_word(game_word, folder):
    files = [
        path
        for path in sorted((sites.ROOT / folder).rglob("*"))
        if path.is_file() and path.suffix not in (".pyc", *PICTURES_AND_FONTS)
        if not path.is_relative_to(SHIPPED_GAMES)
    ]
    found = [
        f"{path.relative_to(sites.ROOT)}:{number} {word[0]}"
        for path in files
        for number, line in enumerate([path.name, *path.read_text("utf-8").splitlines()])
        if (word := game_word.search(words_of(line)))
    ]
    assert files and not found, "\n".join(found)
