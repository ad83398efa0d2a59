"""An input validator: holds the input against the rules in `settings`."""

from __future__ import annotations

import math
import operator
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from typing import Any

from columns import Columns, apply, read_columns, variant

RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "Less": operator.lt,
    "AtMost": operator.le,
    "Equal": operator.eq,
    "Unequal": lambda a, b: bool(a < b or a > b),
    "AtLeast": operator.ge,
    "Greater": operator.gt,
}


def compare(
    columns: Columns, comparison: list[Any], at: tuple[int, ...]
) -> bool | None:
    left, right = (
        columns.evaluate(comparison[0], at),
        columns.evaluate(comparison[2], at),
    )
    if left is None or right is None:
        return None
    if isinstance(left, float) or isinstance(right, float):
        left, right = float(left), float(right)
    return RELATIONS[comparison[1]](left, right)


def is_plainly_kept(columns: Columns, check: Any) -> bool:
    """Settles bounds and alphabets, the commonest rules, with one scan of a column."""

    def candidates(expression: Any) -> list[Any]:
        name, variable = variant(expression)
        return list(set(columns.values[variable])) if name == "Variable" else []

    def holds(left: Any, relation: str, right: Any) -> bool:
        return (
            isinstance(left, int)
            and isinstance(right, int)
            and RELATIONS[relation](left, right)
        )

    name, fields = variant(check)
    if name == "Compare":
        left, right = columns.evaluate(fields[0], ()), columns.evaluate(fields[2], ())
        if left is None and (values := candidates(fields[0])):
            return all(holds(it, fields[1], right) for it in values)
        if right is None and (values := candidates(fields[2])):
            return all(holds(left, fields[1], it) for it in values)
    if name == "OneOf" and (values := candidates(fields[0])):
        ranges = [[columns.evaluate(end, ()) for end in ends] for ends in fields[1]]
        return all(
            any(
                holds(low, "AtMost", it) and holds(it, "AtMost", high)
                for low, high in ranges
            )
            for it in values
        )
    return False


def whole(columns: Columns, variable: int, rows: range) -> tuple[Any, ...]:
    """The values in `rows` of a column, with everything within them."""
    inner = [
        index for index, it in enumerate(columns.variables) if it["within"] == variable
    ]
    starts = columns.starts[variable]
    within = [
        whole(columns, it, range(starts[rows.start], starts[rows.stop])) for it in inner
    ]
    return (*columns.values[variable][rows.start : rows.stop], *within)


def has_no_cycle(edges: list[tuple[int, int]]) -> bool:
    leaving, entering = defaultdict(list), Counter(head for _, head in edges)
    for tail, head in edges:
        leaving[tail].append(head)
    free = [vertex for vertex in leaving if not entering[vertex]]
    while free:
        for head in leaving[free.pop()]:
            entering[head] -= 1
            if not entering[head]:
                free.append(head)
    return not any(entering.values())


def has_property(columns: Columns, graph: Any, at: tuple[int, ...]) -> bool:
    first, last = (
        columns.evaluate(graph["first"], at),
        columns.evaluate(graph["last"], at),
    )
    if not isinstance(first, int) or not isinstance(last, int):
        return True
    edges = list(zip(columns.below(graph["from"], at), columns.below(graph["to"], at)))
    if not all(first <= vertex <= last for edge in edges for vertex in edge):
        return False
    if graph["property"] == "NoParallelEdges":
        return len({frozenset(edge) for edge in edges}) == len(edges)
    if graph["property"] == "Acyclic":
        return has_no_cycle(edges)
    parents: dict[int, int] = {}

    def root(vertex: int) -> int:
        while vertex in parents:
            parents[vertex] = parents.get(parents[vertex], parents[vertex])
            vertex = parents[vertex]
        return vertex

    for tail, head in edges:
        if root(tail) != root(head):
            parents[root(tail)] = root(head)
    is_forest, is_connected = len(parents) == len(edges), len(parents) >= last - first
    return {
        "Tree": is_forest and is_connected,
        "Forest": is_forest,
        "Connected": is_connected,
    }[graph["property"]]


def is_search_tree(values: list[int], children: list[int], gap: int) -> bool:
    allowed = deque([(-math.inf, math.inf)])
    for value, sides in zip(values, children):
        low, high = allowed.popleft()
        if not low <= value <= high:
            return False
        if sides & 1:
            allowed.append((low, value - gap))
        if sides & 2:
            allowed.append((value + gap, high))
    return True


def is_kept(columns: Columns, check: Any, at: tuple[int, ...]) -> bool:
    """A rule says nothing where a position does not exist."""
    name, fields = variant(check)
    if name == "Compare":
        return compare(columns, fields, at) is not False
    if name == "OneOf":
        sides = [
            ([low, "AtMost", fields[0]], [fields[0], "AtMost", high])
            for low, high in fields[1]
        ]
        return any(
            all(compare(columns, it, at) is not False for it in both) for both in sides
        )
    if name == "OneOfWords":
        return "".join(map(chr, columns.below(fields["letter"], at))) in fields["words"]
    if name == "Remainder":
        value, modulus = (
            columns.evaluate(fields["value"], at),
            columns.evaluate(fields["modulus"], at),
        )
        return (
            value is None
            or modulus is None
            or apply("Modulo", value, modulus) == fields["remainder"]
        )
    if name == "Sorted":
        values = columns.below(fields[0], at)
        return all(map(RELATIONS[fields[1]], values, values[1:]))
    if name == "Distinct":
        keys = [
            [whole(columns, it, range(row, row + 1)) for row in columns.span(it, at)]
            for it in fields
        ]
        return len(set(zip(*keys))) == min(map(len, keys))
    if name == "Among":
        part, others = (
            Counter(columns.below(fields[it], at)) for it in ("part", "whole")
        )
        return not (
            part - others if fields["is_permutation"] else part.keys() - others.keys()
        )
    if name == "NoLeadingZero":
        letters = columns.below(fields["letter"], at)
        return len(letters) < 2 or letters[0] != ord("0")
    if name == "Graph":
        return has_property(columns, fields, at)
    assert name == "SearchTree", name
    values, children = (columns.below(fields[it], at) for it in ("value", "children"))
    return is_search_tree(values, children, 0 if fields["allows_equal"] else 1)


def complaint(settings: Any, group: str, content: bytes) -> str | None:
    try:
        columns = read_columns(settings, content.decode())
    except ValueError as error:
        return str(error)
    for rule in settings["rules"] + settings["groups"].get(group, []):
        if is_plainly_kept(columns, rule["check"]):
            continue
        for at in columns.items(rule["each"]):
            applies = not rule["only_if"] or compare(columns, rule["only_if"], at)
            if applies and not is_kept(columns, rule["check"], at):
                place = f" at the position {list(at)}, counted from 0" if at else ""
                return f"the input breaks `{rule['line']['text']}`{place}"
    return None


def main(settings: Any) -> int:
    group = sys.argv[-1] if sys.argv[-2:-1] == ["--group"] else ""
    message = complaint(settings, group, sys.stdin.buffer.read())
    if message:
        print(message, file=sys.stderr)
    return 43 if message else 42
