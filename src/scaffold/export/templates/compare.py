"""An output validator: compares the output with the answer, as `settings` say."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from values import read_answer

NUMBER = re.compile(rb"[+-]?(\d*\.\d+|\d+\.?)([eE][+-]?\d+)?")
INTEGER = re.compile(rb"([+-]?)0*(\d*)(\.0*)?")


def is_close(settings: Any, expected: float, actual: float) -> bool:
    tolerance = settings["tolerance"]
    bound = max(tolerance["absolute"], tolerance["relative"] * abs(expected))
    # 0.500001 is within 1e-6 of 0.5, although the nearest doubles are a hair further apart.
    rounding = sys.float_info.epsilon * max(abs(expected), abs(actual))
    return bool(abs(expected - actual) <= bound + min(rounding, bound / 1024))


def number_in(token: bytes) -> float | None:
    number = float(token) if NUMBER.fullmatch(token) else math.inf
    return number if math.isfinite(number) else None


def integer_in(token: bytes) -> tuple[bool, bytes] | None:
    """Its sign and digits, since `int` refuses very long ones."""
    found = INTEGER.fullmatch(token)
    return (found[1] == b"-" and bool(found[2]), found[2]) if found else None


def is_same(settings: Any, expected: Any, actual: Any) -> bool:
    """Compares two tokens, two typed values, or two lists of them."""
    if isinstance(expected, list) and isinstance(actual, list):
        pairs = zip(expected, actual)
        return len(expected) == len(actual) and all(
            is_same(settings, *it) for it in pairs
        )
    kinds = {type(expected), type(actual)}
    if float in kinds and kinds <= {int, float}:
        return is_close(settings, expected, actual)
    if len(kinds) == 1 and expected == actual:
        return True
    if kinds != {bytes} or not settings["tolerance"]:
        return False
    wanted, found = number_in(expected), number_in(actual)
    if settings["exact_integers"] and re.fullmatch(rb"[+-]?\d+", expected):
        return bool(NUMBER.fullmatch(actual)) and integer_in(expected) == integer_in(
            actual
        )
    return (
        wanted is not None and found is not None and is_close(settings, wanted, found)
    )


def sort_key(value: Any) -> tuple[int, Any]:
    if isinstance(value, list):
        return 0, [sort_key(it) for it in value]
    number = number_in(value) if isinstance(value, bytes) else value
    return (
        (1, (number, repr(value)))
        if isinstance(number, (int, float))
        else (2, repr(value))
    )


def can_pair(fits: Callable[[int, int], bool], count: int) -> bool:
    """Whether there is a perfect matching. It starts from the items at equal positions."""
    owner = {index: index for index in range(count) if fits(index, index)}
    for start in [index for index in range(count) if index not in owner]:
        # For each actual item: the one whose owner would move to it, or -1 for `start`.
        previous: dict[int, int] = {}
        queue = [-1]
        for held in queue:
            if held >= 0 and held not in owner:
                break
            mover = owner.get(held, start)
            reached = [
                it for it in range(count) if it not in previous and fits(mover, it)
            ]
            previous.update(dict.fromkeys(reached, held))
            queue.extend(reached)
        else:
            return False
        while held >= 0:
            owner[held] = owner.get(previous[held], start)
            held = previous[held]
    return True


def as_tokens(settings: Any, content: bytes) -> list[Any]:
    content = content.lower() if settings["ignore_case"] else content
    if settings["mode"] == "exact":
        return re.split(rb"(\s+)", content)
    content = content.removeprefix(b"\xef\xbb\xbf")
    if settings["mode"] == "tokens":
        return content.split()
    lines = [line.split() for line in content.rstrip().split(b"\n")]
    return [line for line in lines if line or settings["mode"] == "lines"]


def as_value(settings: Any, content: bytes) -> Any:
    def folded(value: Any) -> Any:
        if isinstance(value, list):
            return [folded(it) for it in value]
        return value.lower() if isinstance(value, str) else value

    value = read_answer(settings["type"], content)
    value = folded(value) if settings["ignore_case"] else value
    if settings["any_inner_order"] and isinstance(value, list):
        return [
            sorted(it, key=sort_key) if isinstance(it, list) else it for it in value
        ]
    return value


def complaint(settings: Any, answer: bytes, output: bytes) -> str | None:
    read = as_value if settings["type"] else as_tokens
    expected = read(settings, answer)
    try:
        actual = read(settings, output)
    except ValueError as error:
        return f"the output is no {settings['type']}: {error}"
    if is_same(settings, expected, actual):
        return None
    if settings["mode"] == "any-order" and len(expected) == len(actual):
        expected.sort(key=sort_key)
        actual.sort(key=sort_key)
        if can_pair(
            lambda i, j: is_same(settings, expected[i], actual[j]), len(expected)
        ):
            return None
    return f"expected {answer[:200]!r}, found {output[:200]!r}"


def main(settings: Any) -> int:
    message = complaint(
        settings, Path(sys.argv[2]).read_bytes(), sys.stdin.buffer.read()
    )
    if message:
        Path(sys.argv[3], "judgemessage.txt").write_text(message + "\n", "utf-8")
    return 43 if message else 42
