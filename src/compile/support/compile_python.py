"""Compiles a program to bytecode, once for all its runs. Arguments: `{library_path} {sources}`.

`py_compile` takes longer to import than this takes to run.
"""

import marshal
import os
import sys
from _frozen_importlib_external import MAGIC_NUMBER, cache_from_source

# A build never changes, so the bytecode is marked as one to be used unchecked (PEP 552).
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def write_bytecode(path: str) -> "Exception | None":
    """Returns the reason if the file does not compile."""
    with open(path, "rb") as source:
        try:
            bytecode = marshal.dumps(compile(source.read(), path, "exec"))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return error.with_traceback(None)
    cache = cache_from_source(path)
    os.makedirs(os.path.dirname(cache), exist_ok=True)
    with open(cache, "wb") as file:
        file.write(HEADER + bytecode)
    return None


def main(search_path: str, *sources: str) -> None:
    for path in sources:
        error = write_bytecode(path)
        if error:
            sys.excepthook(type(error), error, None)
            sys.exit(1)
    # An error in any other module matters only if the program gets as far as importing it.
    for root in search_path.split(":"):
        for folder, _, names in os.walk(root):
            for path in (os.path.join(folder, name) for name in names):
                if path.endswith(".py") and path not in sources:
                    write_bytecode(path)


main(*sys.argv[1:])
