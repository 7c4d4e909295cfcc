"""Drafts entries from JSON, YAML or a spreadsheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from foefolio.content.problems import Position, quoted, suggest
from foefolio.content.prose.marks import hides
from foefolio.content.reading import yaml_tree
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar
from foefolio.content.schemas.shapes import fold
from foefolio.convert.documents import Document, is_native
from foefolio.convert.drafts import Draft, Fields
from foefolio.convert.formats import Translator
from foefolio.convert.records import label_of
from foefolio.game_file.imports.filling import Filling
from foefolio.game_file.imports.picking import Picker, pairs_of
from foefolio.game_file.imports.plans import Plan
from foefolio.game_file.imports.sheets import BEYOND_HEADINGS, records_in
from foefolio.game_file.imports.tidying import without_local_links

_SAMPLED_RECORDS = 20
_LEAST_FIT = 0.3
_DEEPEST_LIST = 3


def read_data(plans: Sequence[Plan], document: Document) -> list[Draft]:
    drafts: list[Draft] = []
    for tree in document.trees:
        starts = (Picker().pick(plan.rule.start, tree) for plan in plans if plan.rule.start)
        drafts += _within(plans, next(filter(None, starts), tree), document, _DEEPEST_LIST)
    return drafts


def read_translated(plans: Sequence[Plan], translator: Translator, document: Document) -> list[Draft]:
    """Nothing, for a copy of the game that has done away with the kind."""
    if (plan := next((plan for plan in plans if plan.kind == translator.kind), None)) is None:
        return []
    drafts, places = [], dict[str, Position]()
    for each in translator.translate(document):
        if each.record is None:
            drafts.append(Draft.left_out(each.notes))
        elif each.notes.failed:
            drafts.append(Draft(Fields(each.record.position, {}), each.notes))
        else:
            filling = plan.filling(each.record.position)
            filling.put_record(filling.picker.record(plan.rule, each.record) or each.record)
            drafts.append(draft := draft_of(plan, filling, each.record, places))
            draft.notes.items += each.notes.items
    return drafts


def read_sheet(plans: Sequence[Plan], document: Document) -> list[Draft]:
    def known(headings: Mapping) -> int:
        return max(sum(fold(key.text) in plan.keys for key, _ in headings.pairs) for plan in plans)

    return read_rows(plans, records_in(document.text, known), document)


def read_rows(plans: Sequence[Plan], rows: Sequence[Mapping], document: Document) -> list[Draft]:
    drafts = _drafts(plans, rows, document)
    for draft, row in zip(drafts, rows, strict=False):
        if extra := Picker().at(row, BEYOND_HEADINGS):
            cause = "This row has more cells than there are headings, so some may be in the wrong column."
            draft.notes.error(extra.position, "csv-syntax", cause, "Put a cell that holds a comma in quotes.")
    return drafts


def draft_of(plan: Plan, filling: Filling, record: Node | None, first_places: dict[str, Position]) -> Draft:
    if record:
        _keep_unused(filling, record, first_places)
    filling.kept[:] = (without_local_links(Scalar(filling.position, e), filling.notes) for e in filling.kept)
    understood = len(filling.values)
    missing = [] if plan.hooks.kinds or plan.hooks.printed else filling.missing
    fit = understood / max(1, understood + len(filling.kept) + 3 * len(missing))
    return Draft(filling.fields(plan.kind), filling.notes, fit=fit / 2 if filling.notes.failed else fit)


def _keep_unused(filling: Filling, record: Node, first_places: dict[str, Position]) -> None:
    """A field that many records have is reported where it comes first."""
    unused: dict[str, list[Scalar]] = {}
    for steps, value in filling.picker.unused(record):
        unused.setdefault(".".join(steps), []).append(value)
    for path, values in unused.items():
        if hides(path, [value.text for value in values]):
            filling.values["audience"] = "gm"
        if fold(path) == "audience":
            continue
        filling.kept.append(
            f"{label_of(path.replace('.', ' '))}: {', '.join(v.text.strip() for v in values)}"
        )
        absent = [name for name in filling.names.fields if name not in filling.values]
        mend = suggest(path, absent, "In game.yaml, give it a field under `import`, or list it in `ignore`.")
        cause = f"No field takes {quoted(path)}, so it is kept in `notes` wherever it has a value."
        filling.notes.warn(first_places.setdefault(cause, values[0].position), "kept-as-text", cause, mend)


def _within(plans: Sequence[Plan], node: Node, document: Document, depth: int) -> Iterator[Draft]:
    """A record, a list of them, or lists and records under other keys."""
    records = node.items if isinstance(node, yaml_tree.Sequence) else [node]
    if drafts := _drafts(plans, records, document):
        yield from drafts
    elif depth and isinstance(node, Mapping) and not is_native(node):
        named = [_named(key, value) for key, value in pairs_of(node) if isinstance(value, Mapping)]
        if drafts := _drafts(plans, named, document):
            yield from drafts
        for _, value in pairs_of(node):
            if isinstance(value, yaml_tree.Sequence) or not drafts:
                yield from _within(plans, value, document, depth - 1)


def _named(key: Scalar, record: Mapping) -> Mapping:
    """`Goblin: {hp: 4}` is named by its key."""
    if Picker().at(record, "name"):
        return record
    return replace(record, pairs=[(Scalar(key.position, "name"), key), *record.pairs])


def _drafts(plans: Sequence[Plan], records: Sequence[Node], document: Document) -> list[Draft]:
    """If some of a list's records are of a kind, the others are read as that kind, to say what they lack."""
    sample = (_best(plans, record, document, {}) for record in records[:_SAMPLED_RECORDS])
    kinds = Counter(draft.fields["kind"] for draft in sample if draft)
    if not kinds:
        return []
    usual = next(plan for plan in plans if plan.kind == kinds.most_common()[0][0])
    places: dict[str, Position] = {}
    drafts = []
    for record in records:
        draft = _best(plans, record, document, places)
        if draft is None and (filling := _filled(usual, record)):
            draft = draft_of(usual, filling, record, places)
        if draft is None:
            draft = draft_of(usual, usual.filling(record.position), None, {})
            cause = "This is not a record that the game's `import` takes, so it is not imported."
            draft.notes.error(record.position, "no-match", cause, "Remove it, or correct it.")
        if not document.name.lower().endswith((".csv", ".tsv", ".json")) and record.end:
            document.note_mistakes(record, draft.notes)
        drafts.append(draft)
    return drafts


def _best(
    plans: Sequence[Plan], record: Node, document: Document, places: dict[str, Position]
) -> Draft | None:
    keys = {fold(key.text) for key, _ in pairs_of(record)}
    fitting = []
    for plan in plans if not is_native(record) else ():
        filling = _filled(plan, record) if len(keys & plan.keys) > 1 else None
        if filling and plan.is_enough(set(filling.fields(plan.kind)), document.is_game_named):
            draft = draft_of(plan, filling, record, dict(places))
            if document.is_game_named or (draft.fit or 0) >= _LEAST_FIT:
                fitting.append(draft)
    best = max(fitting, key=lambda draft: draft.fit or 0, default=None)
    for note in best.notes.items if best else ():
        places.setdefault(note.cause, note.position)
    return best


def _filled(plan: Plan, record: Node) -> Filling | None:
    filling = plan.filling(record.position)
    if not isinstance(record, Mapping) or (picked := filling.picker.record(plan.rule, record)) is None:
        return None
    filling.put_record(picked)
    return filling
