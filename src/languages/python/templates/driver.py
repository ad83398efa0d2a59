"""Reads arguments in the plain form, calls a method, and prints its result in the notation."""

from __future__ import annotations

import builtins
import json
import os
import re
import sys
from _frozen_importlib_external import SourceFileLoader
from collections.abc import Iterable
from typing import Any

# What the site imports for every solution; a later one wins a name.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json"
)
# These are slow to import, so each is left out unless the solution holds a part of a name in it.
CLUES = {
    "datetime": "date time tz YEAR UTC",
    "random": "rand Random choice shuffle sample seed uniform gauss variate triangular etstate",
    "statistics": "tatistics mean median mode stdev variance quantiles correlation "
    "regression kde NormalDist",
}
RECURSION_LIMIT = 550_000


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


class WrongTypeError(Exception):
    """The result holds something that its type does not allow."""


def site_names(solution: bytes) -> dict[str, Any]:
    modules = {
        name: __import__(name)
        for name in MODULES.split()
        if name not in CLUES or any(clue in solution for clue in CLUES[name].encode().split())
    }
    names: dict[str, Any] = {}
    for module in modules.values():
        for name in getattr(module, "__all__", dir(module)):
            if not name.startswith("_") and not hasattr(builtins, name):
                names[name] = getattr(module, name)
    return {**names, **modules, "ListNode": ListNode, "TreeNode": TreeNode}


def read_line() -> str:
    return sys.stdin.buffer.readline().decode().removesuffix("\n")


def unquote(text: str) -> Any:
    return json.loads(text) if text.startswith('"') else text


def read_row(kind: str) -> Any:
    """A line of tokens."""
    if kind == "char":
        return [
            unquote(token) for token in re.findall(r'"(?:\\.|[^"])+"|\S', read_line())
        ]
    return json.loads(f"[{read_line().replace(' ', ',')}]")


def read(kind: str, names: dict[str, Any]) -> Any:
    if kind == "string":
        return unquote(read_line())
    if not kind.endswith(("[]", "Node")):
        return read_row(kind)[0]
    length = int(read_line())
    item = kind.removesuffix("[]")
    if item == kind:
        return link(read_row("int"), kind, names) if length else None
    if item.endswith(("[]", "Node", "string")):
        return [read(item, names) for _ in range(length)]
    return read_row(item) if length else []


def link(values: list[int | None], kind: str, names: dict[str, Any]) -> Any:
    # Some sites call both kinds `Node`, and its value `data`.
    create = names[kind]
    if create in (ListNode, TreeNode) and names["__only_node__"]:
        create = names.get("Node", create)
    links = ("next",) if kind == "ListNode" else ("left", "right")
    nodes = [create(values[0])]
    for slot, value in enumerate(values[1:]):
        if value is not None:
            nodes.append(create(value))
            setattr(nodes[slot // len(links)], links[slot % len(links)], nodes[-1])
    return nodes[0]


def unlink(first: Any, kind: str) -> list[Any]:
    links = ("next",) if kind == "ListNode" else ("left", "right")
    slots = [first]
    for index, node in enumerate(slots):
        if node is None:
            continue
        if not hasattr(node, links[0]):
            raise WrongTypeError(repr(node))
        if kind == "ListNode" and index > 0 and node is slots[index // 2]:
            raise WrongTypeError("cycle")
        for name in links:
            slots.append(getattr(node, name))
    while slots and slots[-1] is None:
        slots.pop()
    field = "val" if hasattr(first, "val") else "data"
    return [None if node is None else getattr(node, field) for node in slots]


def checked(value: Any, kind: str) -> Any:
    """The value as JSON can print it."""
    if kind.endswith("[]"):
        if isinstance(value, Iterable) and not isinstance(value, str):
            item_kind = kind[:-2]
            exact = {"int": int, "long": int, "double": float}.get(item_kind)
            return [
                item if type(item) is exact else checked(item, item_kind)
                for item in value
            ]
    elif kind.endswith("Node"):
        return unlink(value, kind)
    elif kind in ("char", "string"):
        if isinstance(value, str):
            return value
    elif kind == "bool":
        if value in (True, False):
            return bool(value)
    elif hasattr(value, "__float__" if kind == "double" else "__index__"):
        return float(value) if kind == "double" else int(value)
    raise WrongTypeError(repr(value))


def show_crash(kind: type[BaseException], error: BaseException, frames: Any) -> None:
    """Starts the trace at the solution's first frame."""
    own = frames
    while own and own.tb_frame.f_globals is globals():
        own = own.tb_next
    sys.__excepthook__(kind, error.with_traceback(own or frames), own or frames)


def run(
    file: str,
    method: str,
    kinds: list[str],
    answer: str,
    changed: int | None,
    length: tuple[int, int] | None,
) -> None:
    path = os.path.join(os.path.dirname(__file__), file)
    loader = SourceFileLoader("judge_solution", path)
    source, code = loader.get_data(path), loader.get_code(loader.name)
    assert code
    call = compile(method, "<string>", "eval")
    module = sys.modules[loader.name] = type(sys)(loader.name)
    names = vars(module)
    names.update(site_names(source), __file__=path)
    names["__only_node__"] = b"ListNode" not in source and b"TreeNode" not in source
    sys.excepthook = show_crash
    sys.setrecursionlimit(RECURSION_LIMIT)
    # In a warm start, all of the above is done once for many runs.
    if wait_for_run := globals().get("wait_for_run"):
        wait_for_run(source)

    # From here on, whatever the solution prints goes to stderr.
    result = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    exec(code, names)  # noqa: S102

    arguments = [read(kind, names) for kind in kinds]
    passed = arguments.copy()
    if length:
        at, of = length
        passed.insert(at, len(arguments[of]))
    returned = eval(call, names)(*passed)
    try:
        value = checked(returned if changed is None else arguments[changed], answer)
        printed = json.dumps(
            value, ensure_ascii=False, separators=(",", ":"), default=repr
        )
    except WrongTypeError as wrong:
        printed = f"<{wrong}>"
    with open(result, "w", encoding="utf-8", errors="surrogatepass") as out:
        print(printed, file=out)
