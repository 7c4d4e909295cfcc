"""The form's changes to an entry's text."""

import difflib
import random

import pytest

from foefolio.content.reading.yaml_tree import Scalar
from foefolio.content.schemas.loading import schemas_of
from foefolio.content.schemas.shapes import shape_of
from foefolio.game_file.registry import Games
from foefolio.site.workshop.editing.edits import EditError, Editor, tree_of
from foefolio.site.workshop.editing.values import children, inner_shape, shown
from support import sites

TEXT = """\
# Our own.
system: draw-steel
kind: creature
name: 'Bog Lurker'
description: >-  # read aloud
  It waits under 2 feet
  of water for 3 days.
level: 1
keywords: [beast,  swamp]
Stamina: 15   # was 12
characteristics: {might: -2, agility: +2}
features:
  # The usual one.
  - name: Bite
    effects:
      - roll: +2
        tiers: [3 damage, 4 damage, 5 damage]

  # Rarely.
  - name: Sink
    text: It hides.
# The end.
"""


def editor(text):
    root = tree_of(text)
    head = {key.text: value.text for key, value in root.pairs if isinstance(value, Scalar)}
    return Editor(text, root, shape_of(schemas_of(Games()[head.get("system", "cairn")])[head["kind"]]))


def changes(old, new):
    return [line for line in difflib.ndiff(old.split("\n"), new.split("\n")) if line[0] in "+-"]


@pytest.mark.parametrize(
    ("action", "path", "value", "expected"),
    [
        ("set", ["stamina"], "20", ["- Stamina: 15   # was 12", "+ Stamina: 20   # was 12"]),
        ("set", ["stamina"], " 15 ", []),
        ("set", ["stamina"], "", ["- Stamina: 15   # was 12", "+ # was 12"]),
        ("set", ["level"], "", ["- level: 1"]),
        ("set", ["speed"], "5", ["+ speed: 5"]),
        ("set", ["name"], "Bog King", ["- name: 'Bog Lurker'", "+ name: 'Bog King'"]),
        ("set", ["name"], "Bog's", ["- name: 'Bog Lurker'", "+ name: Bog's"]),
        ("set", ["description"], "It waits under 2 feet of water for 10 days.", ["-   of water for 3 days.", "+   of water for 10 days."]),
        ("set", ["keywords"], "beast, no,", ["- keywords: [beast,  swamp]", '+ keywords: [beast, "no"]']),
        ("set", ["characteristics", "reason"], "+1", ["- characteristics: {might: -2, agility: +2}", "+ characteristics: {might: -2, agility: +2, reason: +1}"]),
        ("set", ["characteristics", "might"], "", ["- characteristics: {might: -2, agility: +2}", "+ characteristics: {agility: +2}"]),
        ("set", ["features", 0, "effects", 0, "tiers", 1], "4, then: #1", ["-         tiers: [3 damage, 4 damage, 5 damage]", '+         tiers: [3 damage, "4, then: #1", 5 damage]']),
        ("set", ["features", 0, "signature"], "true", ["+     signature: true"]),
        ("set", ["features", 1, "text"], "Reach: 2 # far", ["-     text: It hides.", "+     text: 'Reach: 2 # far'"]),
        ("set", ["features", 1, "name"], "", ["-   - name: Sink", "-     text: It hides.", "+   - text: It hides."]),
        ("add", ["features"], None, ["+   - name:"]),
        ("add", ["features", 1, "effects"], None, ["+     effects:", "+       - {}"]),
        ("remove", ["features", 1], None, ["-   - name: Sink", "-     text: It hides."]),
        ("remove", ["features", 0, "effects", 0], None, ["-     effects:", "-       - roll: +2", "-         tiers: [3 damage, 4 damage, 5 damage]"]),
        ("rename", ["level"], "speed", ["- level: 1", "+ speed: 1"]),
    ],
)  # fmt: skip
def test_a_change_touches_only_its_own_lines(action, path, value, expected):
    arguments = [] if value is None else [value]
    assert sorted(changes(TEXT, getattr(editor(TEXT), action)(tuple(path), *arguments))) == sorted(expected)


def test_an_item_that_moves_takes_its_comment_along():
    moved = editor(TEXT).move_down(("features", 0))
    assert (
        "features:\n  # Rarely.\n  - name: Sink\n    text: It hides.\n\n  # The usual one.\n  - name: Bite"
        in moved
    )
    assert editor(moved).move_down(("features", 0)) == TEXT


def test_an_alias_can_be_replaced_but_what_it_repeats_is_refused():
    text = "system: draw-steel\nkind: creature\nspeed: &same 5\nstamina: *same\n"
    assert editor(text).set(("stamina",), "6") == text.replace("*same", "6")
    with pytest.raises(EditError, match="Change it in the YAML"):
        editor(text).set(("speed",), "6")


def paths_in(node, shape, path=()):
    for step, child in children(node, shape).items():
        yield (*path, step), child
        yield from paths_in(child, inner_shape(shape, step), (*path, step))


def value_at(text, path):
    made = editor(text)
    node, shape = made.root, made.shape
    for step in path:
        node, shape = children(node, shape)[step], inner_shape(shape, step)
    return shown(node, shape)


def test_any_run_of_changes_to_any_shipped_entry_is_made_and_keeps_its_comments():
    chance = random.Random(14)
    words = [
        "7",
        "-1",
        "no",
        "a: b",
        "# c",
        "it's",
        '"q"',
        "[x]",
        "é😀",
        "two\n\nlines",
        "long " * 40 + "end",
        "- d",
    ]
    texts = [TEXT, *(path.read_text("utf-8") for path in sorted((sites.ROOT / "content").rglob("*.yaml")))]
    assert len(texts) > 20
    for text in texts:
        for _ in range(12):
            made = editor(text)
            path, node = chance.choice(list(paths_in(made.root, made.shape))[2:])
            comments = [line for line in text.split("\n") if line.startswith("#")]
            if isinstance(node, Scalar) and chance.random() < 0.8:
                text = made.set(path, typed := chance.choice(words))
                assert value_at(text, path) == typed
            elif isinstance(path[-1], int):
                text = chance.choice([made.remove, made.move_down, lambda at: made.add(at[:-1])])(path)  # noqa: B023
            elif len(made.root.pairs) > 4:
                text = made.remove(path)
            assert set(comments) <= set(text.split("\n"))
