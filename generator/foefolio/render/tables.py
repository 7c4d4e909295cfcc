"""The buttons of a random table in Markdown, and the parts of it that a roll lights."""

from __future__ import annotations

from collections.abc import Iterator

from markdown_it.token import Token

from foefolio.content.entries.entry import Entry
from foefolio.content.prose.parsed import Parsed
from foefolio.content.tables.grids import Grid, grids_in
from foefolio.content.tables.markdown import bare, rollables_in
from foefolio.render.inline import InlineView

_OPENINGS = ("table_open", "ordered_list_open", "bullet_list_open")


def frame_of(grid: Grid, name: str) -> dict[str, str]:
    """The attributes of the `div` around a table and its buttons."""
    return {
        "class": "random",
        "data-rolls": "",
        "data-name": bare(grid.headings[0]) if grid.headings else name,
    }


def buttons(grid: Grid, view: InlineView, prefix: str = "") -> str:
    assert view.origin
    rollables = rollables_in(grid)
    rolls = [
        {
            "table": view.renderer.tables.of_grid(grid, rollable, view.origin),
            "prefix": prefix + _prefix(index),
            "title": rollable.choices[0].results[0][0] if len(rollables) > 1 else "",
        }
        for index, rollable in enumerate(rollables)
    ]
    return view.renderer.environment.get_template("parts/table-roll.html").render(view=view, rolls=rolls)


def marks_of(grid: Grid, prefix: str = "") -> Iterator[tuple[int, int | None, dict[str, str]]]:
    """The row and column of what each result lights, and its attributes. With no column, it is the row."""
    for index, table in enumerate(rollables_in(grid)):
        for number, choice in enumerate(table.choices, 1):
            row, places = choice.number[0], {choice.number, *(place for _, place in choice.results)}
            mark = {"data-row": f"{prefix}{_prefix(index)}{number}"}
            if grid.kind == "ol":
                # A d66 list skips some numbers.
                yield row, None, mark | {"value": grid.cells[row][0]}
            elif places == {(row, column) for column in range(len(grid.cells[row]))}:
                yield row, None, mark
            else:
                yield from ((at, column, mark) for at, column in places)


def _prefix(index: int) -> str:
    return f"{index}-" if index else ""


def with_random_tables(tokens: list[Token], text: str, view: InlineView) -> Iterator[Token]:
    """The tokens of an entry's text, with a frame and buttons for each table or list that rolls."""
    has_any = any(token.type in _OPENINGS for token in tokens)
    grids = {it.lines[0]: it for it in grids_in(Parsed(text)) if rollables_in(it)} if has_any else {}
    closing = None
    for at, token in enumerate(tokens):
        grid = token.type in _OPENINGS and token.map and grids.get(token.map[0] + 1)
        if grid and isinstance(view.origin, Entry) and not closing:
            end = next(end for end in range(at + 1, len(tokens)) if tokens[end].level == token.level)
            closing = tokens[end]
            # An ability may have numbered rows of its own, around this table.
            _mark(tokens[at:end], grid, "text-")
            yield Token("frame_open", "div", 1, attrs={**frame_of(grid, view.origin.name)})
            yield Token("html_block", "", 0, content=buttons(grid, view, "text-"))
        yield token
        if token is closing:
            closing = None
            yield Token("frame_close", "div", -1)


def _mark(tokens: list[Token], grid: Grid, prefix: str) -> None:
    rows: list[list[Token]] = [] if grid.kind == "table" else [[]]
    for token in tokens:
        if token.type == "tr_open" or (token.type == "list_item_open" and token.level == tokens[0].level + 1):
            rows.append([token])
        elif token.type in ("th_open", "td_open"):
            rows[-1].append(token)
    for row, column, attributes in marks_of(grid, prefix):
        for token in rows[row][0 if column is None else column + 1 :][:1] if row < len(rows) else ():
            token.attrs.update(attributes)
