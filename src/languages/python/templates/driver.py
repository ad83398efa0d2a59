"""Reads arguments, makes the calls, and prints their results. The judge appends what to call."""

from __future__ import annotations

import builtins
import os
import sys
from _frozen_importlib_external import PathFinder, SourceFileLoader

# To keep a start short, the driver imports nothing slow unless the solution or the types need it.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

# What the site imports for every solution; a later one wins a name.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json"
)
SORTED_NAMES = (
    "sortedcontainers",
    "SortedList",
    "SortedKeyList",
    "SortedDict",
    "SortedSet",
)
# Values of these types, and arrays of them, are read and printed without `json`.
SIMPLE_KINDS = ("int", "long")
RECURSION_LIMIT = 550_000


class NestedInteger:
    def __init__(self, value: int | None = None) -> None:
        self._value = value
        self._items: list[NestedInteger] = []

    def isInteger(self) -> bool:
        return self._value is not None

    def getInteger(self) -> int | None:
        return self._value

    def setInteger(self, value: int) -> None:
        self._value = value

    def add(self, item: NestedInteger) -> None:
        self._value = None
        self._items.append(item)

    def getList(self) -> list[NestedInteger] | None:
        return None if self.isInteger() else self._items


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
    if not wanted.isdisjoint(SORTED_NAMES):
        try:
            package = __import__("sortedcontainers")
            names.update({name: getattr(package, name) for name in SORTED_NAMES[1:]})
            modules["sortedcontainers"] = package
        except ImportError:
            pass  # The solution may have its own; if not, `show_crash` says what is missing.
    return {**names, **modules}


def from_json(text: str) -> Any:
    import json

    return json.loads(text)


def to_json(value: Any, kind: str) -> str:
    if kind.rstrip("[]").endswith((*SIMPLE_KINDS, "bool", "Node")):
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


class Values:
    """Reads and checks values, and remembers the nodes that were read."""

    def __init__(self, names: dict[str, Any], kinds: dict[str, Any]) -> None:
        self.names = names
        self.kinds = kinds
        self.nodes: list[Any] = [None]
        self.origins: dict[int, int] = {}

    def read(self, kind: str) -> Any:
        item = kind.removesuffix("[]")
        if kind == "string":
            return unquote(read_line())
        if kind in self.kinds:
            return self.read_nodes(self.kinds[kind], iter(read_row("int")).__next__)
        if kind == "NestedInteger":
            return self.read_nested(iter(read_row("int")).__next__)
        if item == kind:
            return read_row(kind)[0]
        length = int(read_line())
        if item.endswith(("[]", "Node", "string", "NestedInteger")):
            return [self.read(item) for _ in range(length)]
        return read_row(item) if length else []

    def read_nodes(self, kind: Any, take: Callable[[], int]) -> Any:
        create, nodes = self.names[kind["class"]], self.nodes
        count = sum(field in ("int", "bool") for _, field in kind["fields"])
        new = [create(*[0] * count) for _ in range(take())]
        nodes += new
        fields = fields_of(new[0], kind) if new else []
        for node in new:
            for name, field in fields:
                value: Any = take()
                if field == "link":
                    value = nodes[value]
                elif field == "links":
                    value = [nodes[take()] for _ in range(value)]
                setattr(node, name, bool(value) if field == "bool" else value)
        return nodes[take()]

    def read_nested(self, take: Callable[[], int]) -> Any:
        length = take()
        nested = self.names["NestedInteger"](*[take()] if length < 0 else [])
        for _ in range(length):
            nested.add(self.read_nested(take))
        return nested

    def checked(self, value: Any, kind: str) -> Any:
        """The value as JSON can print it."""
        if kind.endswith("[]"):
            if hasattr(value, "__iter__") and not isinstance(value, str):
                item_kind = kind[:-2]
                exact = {"int": int, "long": int, "double": float}.get(item_kind)
                return [
                    item if type(item) is exact else self.checked(item, item_kind)
                    for item in value
                ]
        elif kind in self.kinds:
            return [] if value is None else self.records(value, self.kinds[kind])
        elif kind == "NestedInteger":
            if hasattr(value, "isInteger"):
                if value.isInteger():
                    return self.checked(value.getInteger(), "int")
                return self.checked(value.getList(), "NestedInteger[]")
        elif kind in ("char", "string"):
            if isinstance(value, str):
                return value
        elif kind == "bool":
            if value in (True, False):
                return bool(value)
        elif hasattr(value, "__float__" if kind == "double" else "__index__"):
            return float(value) if kind == "double" else int(value)
        raise WrongTypeError(repr(value))

    def records(self, first: Any, kind: Any) -> list[list[int]]:
        for number in range(len(self.origins) + 1, len(self.nodes)):
            self.origins[id(self.nodes[number])] = number
        found, numbers, records = [first], {id(None): 0, id(first): 1}, []

        def number_of(node: Any) -> int:
            if id(node) not in numbers:
                found.append(node)
                numbers[id(node)] = len(found)
            return numbers[id(node)]

        fields = fields_of(first, kind)
        for node in found:
            record = [self.origins.get(id(node), 0)]
            for name, field in fields:
                if not hasattr(node, name):
                    raise WrongTypeError(repr(node))
                value = getattr(node, name)
                if field == "link":
                    record.append(number_of(value))
                elif field == "links":
                    record += map(number_of, value or ())
                else:
                    record.append(
                        self.checked(bool(value) if field == "bool" else value, "int")
                    )
            records.append(record)
        return records

    def line(self, value: Any, kind: str) -> str:
        try:
            return to_json(self.checked(value, kind), kind) + "\n"
        except WrongTypeError as wrong:
            return f"<{wrong}>".replace("\n", " ") + "\n"

    def call(self, function: Any, call: Any) -> tuple[Any, str]:
        """Reads the arguments. Gives what the function returns, and what is to be printed."""
        arguments = [self.read(kind) for kind in call["kinds"]]
        passed = arguments.copy()
        for at, of in call["length"]:
            passed.insert(at, len(arguments[of]))
        returned = function(*passed)
        text = self.line(returned, call["result"]) if call["result"] else ""
        for index in call["changed"]:
            text += self.line(arguments[index], call["kinds"][index])
        return returned, text or "null\n"


def fields_of(node: Any, kind: Any) -> list[list[str]]:
    """Some sites call a node's value `data`."""
    fields: list[list[str]] = kind["fields"]
    return (
        [["data", "int"], *fields[1:]]
        if hasattr(node, "data") and not hasattr(node, "val")
        else fields
    )


def show_crash(kind: type[BaseException], error: BaseException, frames: Any) -> None:
    """Starts the trace at the solution's first frame."""
    own = frames
    while own and own.tb_frame.f_globals is globals():
        own = own.tb_next
    sys.__excepthook__(kind, error.with_traceback(own or frames), own or frames)
    if isinstance(error, (NameError, ImportError)) and any(
        f"'{name}'" in str(error) for name in SORTED_NAMES
    ):
        print(
            "to get it, run: python3 -m pip install sortedcontainers", file=sys.stderr
        )


def write(descriptor: int, lines: list[str]) -> None:
    unwritten = "".join(lines).encode(errors="surrogatepass")
    lines.clear()
    while unwritten:
        unwritten = unwritten[os.write(descriptor, unwritten) :]


def run(file: str, callee: str, provided: list[type], subject: Any) -> None:
    path = os.path.join(os.path.dirname(__file__), file)
    loader = SourceFileLoader("judge_solution", path)
    source, code = loader.get_data(path), loader.get_code(loader.name)
    assert code
    find_callee = compile(callee, "<string>", "eval")
    module = sys.modules[loader.name] = type(sys)(loader.name)
    names = vars(module)
    names.update(site_names(code), __file__=path)
    names.update({it.__name__: it for it in provided})
    calls = [subject["call"], *subject.get("methods", [])]
    kinds = [
        kind
        for it in calls
        for kind in (*it["kinds"], it["result"].replace("bool", "int") or "int")
    ]
    if not all(kind.rstrip("[]").endswith((*SIMPLE_KINDS, "Node")) for kind in kinds):
        __import__("json")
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

    values = Values(names, subject["nodes"])
    count = int(read_line()) if "methods" in subject else 1
    instance, text = values.call(eval(find_callee, names), subject["call"])
    lines = [text]
    for _ in range(count - 1):
        if count <= subject["flushed"]:
            write(result, lines)
        call = subject["methods"][int(read_line())]
        lines.append(values.call(getattr(instance, call["name"]), call)[1])
    write(result, lines)
