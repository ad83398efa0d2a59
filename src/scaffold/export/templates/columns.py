"""Reads an input into columns, one for each variable, and evaluates expressions on them.

A list is a variable whose value is its length. The variables `within` it have a value for each of
its items. An item is named by its positions, one for each list around it.
"""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Iterator
from typing import Any

from values import read_values

SPACES = re.compile(r"[ \t\r]*")
TOKEN = re.compile(r"[ \t\r]*([^ \t\r\n\f]*)")
WHOLE = re.compile(r"0|-?[1-9][0-9]{0,18}")
REAL = re.compile(r"[+-]?([0-9]*\.[0-9]+|[0-9]+\.?)([eE][+-]?[0-9]+)?")
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Add": operator.add,
    "Subtract": operator.sub,
    "Multiply": operator.mul,
    "Divide": lambda a, b: a // b if isinstance(a % b, int) and a % b == 0 else a / b,
    "FloorDivide": lambda a, b: (
        a // b if isinstance(a + b, int) else float(math.floor(a / b))
    ),
    "Modulo": lambda a, b: a % abs(b),
    "Power": lambda a, b: (
        a**b
        if isinstance(a + b, int) and b >= 0 and (b < 128 or abs(a) < 2)
        else math.pow(a, b)
    ),
    "Min": min,
    "Max": max,
}


def variant(tagged: Any) -> tuple[str, Any]:
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


def apply(name: str, left: Any, right: Any) -> Any:
    """Stays in integers while that is exact. NaN is in no relation to anything."""
    try:
        result = OPERATORS[name](left, right)
        return result if abs(result) < 2**127 else float(result)
    except OverflowError:
        return math.inf
    except (ZeroDivisionError, ValueError):
        return math.nan


class Columns:
    def __init__(self, variables: list[Any]) -> None:
        self.variables = variables
        self.values: list[list[Any]] = [[] for _ in variables]
        # For each list, the running total of its lengths.
        self.starts = [[0] for _ in variables]
        self.lists: list[list[int]] = []
        for variable in variables:
            within = variable["within"]
            self.lists.append([] if within is None else [*self.lists[within], within])
        self.sums: dict[tuple[int, tuple[int, ...]], Any] = {}

    def push_length(self, variable: int, length: int) -> None:
        self.values[variable].append(length)
        self.starts[variable].append(self.starts[variable][-1] + length)

    def push_string(self, fields: Any, text: str) -> None:
        self.push_length(fields["length"], len(text))
        self.values[fields["letter"]].extend(map(ord, text))

    def span(self, variable: int, at: tuple[int, ...]) -> range:
        """Where the values of a variable are whose positions begin with `at`."""
        rows = range(1)
        for depth, around in enumerate(self.lists[variable]):
            starts = self.starts[around]
            if rows.stop >= len(starts):
                return range(0)
            rows = range(starts[rows.start], starts[rows.stop])
            if depth < len(at):
                if not 0 <= at[depth] < len(rows):
                    return range(0)
                rows = rows[at[depth] : at[depth] + 1]
        return rows

    def below(self, variable: int, at: tuple[int, ...]) -> list[Any]:
        rows = self.span(variable, at)
        return self.values[variable][rows.start : rows.stop]

    def value(self, variable: int, at: tuple[int, ...]) -> Any:
        found = self.below(variable, at) if len(self.lists[variable]) <= len(at) else []
        return found[0] if found else None

    def items(
        self, of: int | None, at: tuple[int, ...] = ()
    ) -> Iterator[tuple[int, ...]]:
        """The positions of each item of a list that begin with `at`."""
        lists = [] if of is None else [*self.lists[of], of]
        if len(at) == len(lists):
            yield at
        elif len(at) < len(lists):
            for position in range(self.value(lists[len(at)], at) or 0):
                yield from self.items(of, (*at, position))

    def evaluate(self, expression: Any, at: tuple[int, ...]) -> Any:
        """`None` if the expression names a position that does not exist."""
        name, fields = variant(expression)
        if name == "Number":
            return fields["Integer"] if "Integer" in fields else float(fields["Real"])
        if name == "Variable":
            return self.value(fields, at)
        if name == "Position":
            return at[fields] if fields < len(at) else None
        if name == "At":
            there = tuple(self.evaluate(it, at) for it in fields[1])
            return (
                self.value(fields[0], there)
                if all(isinstance(it, int) for it in there)
                else None
            )
        if name == "Binary":
            left, right = self.evaluate(fields[1], at), self.evaluate(fields[2], at)
            return (
                None if left is None or right is None else apply(fields[0], left, right)
            )
        if len(at) < fields["depth"]:
            return None
        key = (id(fields), at[: fields["depth"]])
        if key not in self.sums:
            terms = [
                self.evaluate(fields["term"], it)
                for it in self.items(fields["over"], key[1])
            ]
            self.sums[key] = None if None in terms else sum(terms)
        return self.sums[key]

    def store(self, argument: Any, value: Any) -> None:
        name, fields = variant(argument)
        if name == "Scalar":
            self.values[fields].append(ord(value) if isinstance(value, str) else value)
        elif name == "String":
            self.push_string(fields, value)
        elif name == "Array":
            self.push_length(fields["length"], len(value))
            for item in value:
                self.store(fields["item"], item)
        elif name == "Row":
            if len(value) != len(fields):
                raise ValueError(
                    f"a row has length {len(value)}, and not {len(fields)}"
                )
            for place, item in zip(fields, value):
                self.store(place, item)
        else:
            nodes = [slot for slot in value if slot is not None]
            has = [slot is not None for slot in value] + [False] * (len(nodes) + 1)
            self.push_length(fields["length"], len(nodes))
            self.values[fields["value"]].extend(nodes)
            self.values[fields["children"]].extend(
                has[2 * it + 1] + 2 * has[2 * it + 2] for it in range(len(nodes))
            )


class TextReader:
    """Each token must be on its line. Extra blanks, and blank lines at the end, are allowed."""

    def __init__(self, columns: Columns, text: str) -> None:
        self.columns, self.text = columns, text
        self.offset = self.line_start = 0
        # An empty list takes no bytes, so only this count ends a huge repeat of them.
        self.lists_left = len(text) + 2**20

    def expected(self, what: str) -> ValueError:
        line = self.text.count("\n", 0, self.offset) + 1
        return ValueError(f"line {line}: expected {what}")

    def token(self, variable: int) -> Any:
        found = TOKEN.match(self.text, self.offset)
        assert found
        self.offset, token = found.end(), found[1]
        kind = self.columns.variables[variable]["kind"]
        if kind == "Length" and token:
            return token
        if kind == "Char" and len(token) == 1:
            return ord(token)
        if kind == "Real" and REAL.fullmatch(token) and math.isfinite(float(token)):
            return float(token)
        if (
            kind in ("Int", "Long")
            and WHOLE.fullmatch(token)
            and -(2**63) <= int(token) < 2**63
        ):
            return int(token)
        raise self.expected(
            f"{self.columns.variables[variable]['name']}, found {token[:40]!r}"
        )

    def end_of_line(self) -> None:
        found = SPACES.match(self.text, self.offset)
        assert found
        self.offset = found.end()
        if self.text.startswith("\n", self.offset):
            self.offset += 1
        elif self.line_start < self.offset < len(self.text):
            raise self.expected("the end of the line")
        self.line_start = self.offset

    def read(self, parts: list[Any], at: tuple[int, ...]) -> None:
        for name, fields in map(variant, parts):
            if name == "Scalar":
                self.columns.values[fields].append(self.token(fields))
            elif name == "String":
                self.columns.push_string(fields, self.token(fields["length"]))
            elif name == "Repeat":
                count = self.columns.evaluate(fields["count"], at)
                self.columns.sums.clear()
                self.lists_left -= 1
                if (
                    not isinstance(count, int)
                    or not 0 <= count < 2**32
                    or self.lists_left < 0
                ):
                    raise self.expected("a possible number of items")
                self.columns.push_length(fields["length"], count)
                for position in range(count):
                    self.read(fields["body"], (*at, position))
            else:
                self.end_of_line()


def read_columns(description: Any, text: str) -> Columns:
    columns = Columns(description["variables"])
    name, fields = variant(description["format"])
    if name == "Arguments":
        for argument, value in zip(fields[1], read_values(fields[0], text)):
            columns.store(argument, value)
        return columns
    reader = TextReader(columns, text)
    reader.read(fields, ())
    if text[reader.offset :].strip(" \t\r\n\f"):
        raise reader.expected("the end of the input")
    return columns
