"""Reads typed values, in the notation (`[5,3]`) or the plain form (`2`, then `5 3`)."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable
from typing import Any

BLANKS = re.compile(r"[\s\u200b\ufeff]*")
NUMERAL = re.compile(r"[-−]?[0-9A-Za-z.+-]+")
WORD = re.compile(r"\w+")
BRACKETS = {"[": "]", "{": "}", "(": ")"}
QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
ESCAPES = dict(zip("\"'\\/ntrbf", "\"'\\/\n\t\r\b\f"))
NULLS = ("null", "none", "nil", "n")
SCALARS = ("int", "long", "double", "bool")
NODES = {"ListNode": "int", "TreeNode": "slot"}


class Cursor:
    """Each method raises `ValueError` where the text is not what it reads."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = 0

    def take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.offset)
        if not found:
            raise ValueError(f"cannot read {self.text[self.offset :][:30]!r}")
        self.offset = found.end()
        return found.group()

    def peek(self) -> str:
        self.take(BLANKS)
        return self.text[self.offset : self.offset + 1]

    def eat(self, wanted: str) -> bool:
        is_next = self.peek() == wanted
        self.offset += is_next
        return is_next

    def eat_null(self, words: tuple[str, ...]) -> bool:
        found = self.peek() in ("n", "N") and WORD.match(self.text, self.offset)
        return bool(found and found.group().lower() in words and self.take(WORD))

    def scalar(self, kind: str) -> Any:
        if kind == "slot" and self.eat_null(NULLS):
            return None
        self.peek()
        word = self.take(NUMERAL).replace("−", "-")
        if kind == "bool":
            return ["false", "true", "0", "1"].index(word.lower()) % 2 == 1
        bound = 2**63 if kind == "long" else 2**31
        number = float(word) if kind == "double" else int(word)
        if not (
            math.isfinite(number) if kind == "double" else -bound <= number < bound
        ):
            raise ValueError(f"{word[:30]} is out of range")
        return number

    def quoted(self) -> str:
        def unescape(escape: re.Match[str]) -> str:
            code = escape.group(1)
            return ESCAPES.get(code) or chr(int(code[1:], 16))

        if self.peek() not in QUOTES:
            raise ValueError("expected text in quotes")
        close = QUOTES[self.peek()]
        inner = self.take(re.compile(rf".(?:[^{close}\\\n]|\\.)*{close}"))[1:-1]
        text = re.sub(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", unescape, inner)
        return text.encode("utf-16", "surrogatepass").decode("utf-16")

    def bracketed(self, item: Callable[[], Any]) -> list[Any]:
        if self.peek() not in BRACKETS:
            raise ValueError("expected a list")
        close = BRACKETS[self.peek()]
        self.offset += 1
        items = []
        while not self.eat(close):
            items.append(item())
            if not self.eat(",") and self.peek() != close:
                raise ValueError(f"expected `,` or `{close}`")
        return items

    def untyped(self) -> Any:
        first = self.peek()
        if first in BRACKETS:
            return self.bracketed(self.untyped)
        if first in QUOTES:
            return self.quoted()
        if self.eat("#"):
            return "#"
        if self.eat_null(NULLS[:3]):
            return None
        if first.lower() in ("t", "f"):
            return self.scalar("bool")
        start = self.offset
        try:
            return self.scalar("long")
        except ValueError:
            self.offset = start
            return self.scalar("double")

    def literal(self, kind: str) -> Any:
        if kind in SCALARS or kind == "slot":
            return self.scalar(kind)
        if kind in ("string", "char"):
            if not self.peek().isalpha():
                return checked(kind, self.quoted())
            word = self.take(WORD)
            if word.lower() in ("null", "none", "true", "false"):
                raise ValueError("expected text in quotes")
            return checked(kind, word)
        if kind in NODES and self.eat_null(NULLS[:2]):
            return []
        item = item_kind(kind)
        return (
            checked(kind, self.bracketed(lambda: self.literal(item)))
            if item
            else self.untyped()
        )

    def plain(self, kind: str, string: re.Pattern[str]) -> Any:
        if kind in ("string", "char"):
            if self.peek() == '"':
                return checked(kind, self.quoted())
            return checked(
                kind,
                self.take(string if kind == "string" else re.compile(".")).rstrip(),
            )
        item = item_kind(kind)
        if not item or not has_plain_form(kind):
            return self.literal(kind)
        length = self.scalar("long")
        if length < 0:
            raise ValueError("a length is negative")
        return checked(kind, [self.plain(item, string) for _ in range(length)])


def item_kind(kind: str) -> str | None:
    return kind[:-2] if kind.endswith("[]") else NODES.get(kind)


def has_plain_form(kind: str) -> bool:
    return kind.rstrip("[]") in (*SCALARS, *NODES, "char", "string")


def checked(kind: str, value: Any) -> Any:
    if kind == "char" and len(value.encode()) != 1:
        raise ValueError("expected one ASCII character")
    if kind == "TreeNode":
        while value and value[-1] is None:
            value.pop()
        open_slots = 1
        for slot in value:
            if open_slots == 0:
                raise ValueError("a node has no parent")
            open_slots += -1 if slot is None else 1
    return value


def read_values(kinds: list[str], text: str) -> list[Any]:
    def in_notation(cursor: Cursor, index: int) -> Any:
        if index:
            cursor.eat(",")
        if kinds[index] in ("string", "char"):
            return checked(kinds[index], cursor.quoted())
        return cursor.literal(kinds[index])

    def in_lines(cursor: Cursor, index: int) -> Any:
        return cursor.plain(kinds[index], re.compile(r"[^\n]+"))

    def in_words(cursor: Cursor, index: int) -> Any:
        return cursor.plain(kinds[index], re.compile(r"\S+"))

    complaints = []
    for read in (in_notation, in_lines, in_words):
        cursor = Cursor(text)
        try:
            values = [read(cursor, index) for index in range(len(kinds))]
            if cursor.peek():
                raise ValueError("there is text after the last value")
            return values
        except (ValueError, RecursionError) as error:
            complaints.append((cursor.offset, str(error)))
    raise ValueError(max(complaints)[1])


def read_answer(kind: str, content: bytes) -> Any:
    text = content.decode()
    return (
        ""
        if kind == "string" and not Cursor(text).peek()
        else read_values([kind], text)[0]
    )


def plain_form(kind: str, value: Any) -> str:
    item = item_kind(kind)
    if item and has_plain_form(kind):
        separator = "\n" if item == "string" or item_kind(item) else " "
        return f"{len(value)}\n{separator.join(plain_form(item, it) for it in value)}".rstrip(
            "\n"
        )
    if kind in ("string", "char"):
        misread = r"$| |.* $|[\"'“‘]|(?i:input|output) *:|[^\W\d]\w* *(\[\w* *\] *)*="
        if value.isprintable() and not re.match(misread, value):
            return str(value)
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
