"""Reads arguments in the plain form, calls a method, and prints its result in the notation."""

from __future__ import annotations

import builtins
import os
import sys
from _frozen_importlib_external import PathFinder, SourceFileLoader

# To keep a start short, the driver imports nothing slow unless the solution or the types need it.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# What the site imports for every solution; a later one wins a name.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json"
)
# Values of these types, and arrays of them, are read and printed without `json`.
SIMPLE_KINDS = ("int", "long")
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


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(it) for it in code.co_consts if isinstance(it, type(code)))
    return set(code.co_names).union(*inner)


def may_export(module: str, wanted: set[str]) -> bool:
    """Reads the module's `__all__` from its source, which is much quicker than importing it."""
    if module in wanted or module in sys.modules or module in sys.builtin_module_names:
        return True
    spec = PathFinder.find_spec(module)
    if not (spec and spec.origin and spec.origin.endswith(".py")):
        return True
    with open(spec.origin, "rb") as file:
        _, found, rest = file.read().partition(b"\n__all__ = ")
    listed = rest.partition(b"]" if rest.startswith(b"[") else b")")[0]
    is_whole = found and b"__all__.append" not in rest and b"__all__ +=" not in rest
    return not is_whole or any(
        f"{quote}{name}{quote}".encode() in listed for name in wanted for quote in "'\""
    )


def site_names(code: CodeType) -> dict[str, Any]:
    """The modules that the solution may use, and what they export."""
    wanted = names_in(code)
    has_dynamic_names = not wanted.isdisjoint(("eval", "exec", "globals"))
    wanted -= vars(builtins).keys()
    modules = {
        name: __import__("collections.abc" if name == "collections" else name)
        for name in MODULES.split()
        if has_dynamic_names or may_export(name, wanted)
    }
    names: dict[str, Any] = {}
    for module in modules.values():
        for name in getattr(module, "__all__", dir(module)):
            if not name.startswith("_") and not hasattr(builtins, name):
                names[name] = getattr(module, name)
    return {**names, **modules, "ListNode": ListNode, "TreeNode": TreeNode}


def from_json(text: str) -> Any:
    import json

    return json.loads(text)


def to_json(value: Any, kind: str) -> str:
    if kind.rstrip("[]") in (*SIMPLE_KINDS, "bool"):
        return repr(value).replace(" ", "").lower()
    import json

    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=repr)


def read_line() -> str:
    return sys.stdin.buffer.readline().decode().removesuffix("\n")


def unquote(text: str) -> Any:
    return from_json(text) if text.startswith('"') else text


def read_row(kind: str) -> Any:
    """A line of tokens."""
    if kind in SIMPLE_KINDS:
        return list(map(int, sys.stdin.buffer.readline().split()))
    if kind == "char":
        import re

        return [
            unquote(token) for token in re.findall(r'"(?:\\.|[^"])+"|\S', read_line())
        ]
    return from_json(f"[{read_line().replace(' ', ',')}]")


def read(kind: str, names: dict[str, Any]) -> Any:
    if kind == "string":
        return unquote(read_line())
    if not kind.endswith(("[]", "Node")):
        return read_row(kind)[0]
    length = int(read_line())
    item = kind.removesuffix("[]")
    if item == kind:
        return link(read_row(kind), kind, names) if length else None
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
        if hasattr(value, "__iter__") and not isinstance(value, str):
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
    names.update(site_names(code), __file__=path)
    if any(
        kind.rstrip("[]") not in SIMPLE_KINDS
        for kind in [*kinds, answer.replace("bool", "int")]
    ):
        __import__("json")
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
        printed = to_json(value, answer)
    except WrongTypeError as wrong:
        printed = f"<{wrong}>"
    unwritten = f"{printed}\n".encode(errors="surrogatepass")
    while unwritten:
        unwritten = unwritten[os.write(result, unwritten) :]
