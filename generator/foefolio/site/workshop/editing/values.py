"""An entry's values as the form shows them: in the author's spelling, under their fields' own names."""

from __future__ import annotations

from collections.abc import Iterator

from foefolio.content.problems import FieldPath, Position
from foefolio.content.reading.yaml_tree import Mapping, Node, Scalar, Sequence
from foefolio.content.schemas.shapes import Shape, field_name

Step = str | int


def inner_shape(shape: Shape, step: Step) -> Shape:
    return shape.items if isinstance(step, int) else shape.fields.get(step, shape.others)


def named_pairs(node: Mapping, shape: Shape) -> dict[str, tuple[Scalar, Node]]:
    """Each field once, as the compiler takes it: the first that is written, or else a merged one."""
    pairs: dict[str, tuple[Scalar, Node]] = {}
    for key, value in node.pairs + node.merged:
        pairs.setdefault(field_name(key.text, shape.schema.get("properties", {})), (key, value))
    return pairs


def children(node: Node, shape: Shape) -> dict[Step, Node]:
    if isinstance(node, Mapping):
        return {name: value for name, (_, value) in named_pairs(node, shape).items()}
    return dict(enumerate(node.items)) if isinstance(node, Sequence) else {}


def node_at(node: Node, shape: Shape, path: FieldPath) -> Node | None:
    if not path:
        return node
    inner = children(node, shape).get(path[0])
    return node_at(inner, inner_shape(shape, path[0]), path[1:]) if inner else None


def is_word_list(shape: Shape) -> bool:
    """Whether the form takes a list as one line, with a separator between its items."""
    return bool(shape.separator) and "array" in shape.types and "x-reference" not in shape.items.schema


def shown(node: Node, shape: Shape) -> object:
    """Text, a list, or `{"pairs": […]}`, since JavaScript would reorder a table's numbered rows."""
    if isinstance(node, Scalar):
        return "" if node.is_null else node.text.rstrip("\n")
    inside = {step: shown(child, inner_shape(shape, step)) for step, child in children(node, shape).items()}
    if isinstance(node, Mapping):
        return {"pairs": list(inside.items())}
    words = [each for each in inside.values() if isinstance(each, str) and str(shape.separator) not in each]
    if is_word_list(shape) and node.flow and len(words) == len(inside):
        return f"{shape.separator} ".join(words)
    return list(inside.values())


def places(node: Node, shape: Shape, path: FieldPath = ()) -> Iterator[tuple[Position, FieldPath]]:
    """Where each key and value is. Of two at one place, the inner one comes later."""
    yield node.position, path
    if isinstance(node, Mapping):
        yield from ((key.position, (*path, name)) for name, (key, _) in named_pairs(node, shape).items())
    for step, child in children(node, shape).items():
        yield from places(child, inner_shape(shape, step), (*path, step))
