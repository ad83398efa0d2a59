"""Leaves spares of a Python interpreter. `spare.rs` is the other side.

The interpreter executes this in place of its program, whose path is `sys.argv[0]`. It loads what
every run would load, and becomes a spare before any of the solution's code has run. If it ends
without a reply, the launcher falls back on real starts.
"""

import gc
import io
import os
import sys
import time
from _frozen_importlib_external import SourceFileLoader

CONTROL_SOCKET = 3
# These two must match `spare.rs`.
MAGIC_BYTES = 8
MAX_ARGUMENT_BYTES = 1024

# Linux on x86-64.
SYS_CLONE, SYS_MPROTECT, SYS_MADVISE, SYS_PRCTL, SYS_GETTID = 56, 10, 28, 157, 186
CLONE_PARENT, CLONE_CHILD_CLEARTID, CLONE_CHILD_SETTID = 0x8000, 0x200000, 0x1000000
PR_SET_PDEATHSIG, PR_GET_TID_ADDRESS = 1, 40
PROT_READ, PROT_WRITE, PROT_EXEC = 1, 2, 4
MADV_POPULATE_WRITE = 23
SIGKILL, SIGCHLD = 9, 17
PAGE = 4096

# Importing one of these starts no thread, keeps no descriptor, and leaves nothing to do at exit.
# Only `random` holds state that must differ from run to run.
PRELOADABLE = (
    "__future__ abc array bisect cmath collections collections.abc copy dataclasses datetime "
    "decimal enum fractions functools heapq io itertools json math operator random re statistics "
    "string struct types typing"
)
BYTE_ORDER_MARK = "\ufeff"
# After a run that has allocated more blocks than this, the usual exit costs little by comparison.
MAX_BLOCKS_TO_INSPECT = 20_000
# About what the teardown of a real start costs more than a copy does, as a share of its start-up.
TEARDOWN_SHARE = 0.2

own_compile_time = time.process_time() - globals()["compile_started"]
# What was loaded and allocated when the process was copied.
modules_before = blocks_before = 0


def resident_kib() -> int:
    with open("/proc/self/statm", "rb") as statm:
        return int(statm.read().split()[1]) * PAGE // 1024


def preload(source: bytes) -> None:
    """Imports the standard modules with which `source` begins.

    The solution's folders come last on the path, so none of its own files can stand in for one.
    Any other statement or module may change that, or what an import does, and so ends the list.
    """
    for line in source.decode(errors="replace").lstrip(BYTE_ORDER_MARK).split("\n"):
        for statement in line.partition("#")[0].split(";"):
            for name in imported_by(statement):
                if name not in sys.modules and name not in PRELOADABLE.split():
                    return
                __import__(name)


def imported_by(statement: str) -> "list[str]":
    """A statement that is no import gives an empty name."""
    keyword, _, rest = statement.strip().partition(" ")
    if keyword not in ("import", "from"):
        return [""] if keyword else []
    parts = rest.split(",") if keyword == "import" else [rest]
    return [part.strip().partition(" ")[0] for part in parts]


class Kernel:
    """The system calls that Python does not offer."""

    def __init__(self) -> None:
        # Not `ctypes`, which takes milliseconds to import.
        import _ctypes

        class Long(_ctypes._SimpleCData):  # type: ignore[type-arg]
            _type_ = "l"

        class Int(_ctypes._SimpleCData):  # type: ignore[type-arg]
            _type_ = "i"

        class Function(_ctypes.CFuncPtr):
            _argtypes_ = (Long,) * 6
            _restype_ = Long
            _flags_ = _ctypes.FUNCFLAG_CDECL | _ctypes.FUNCFLAG_PYTHONAPI

        self.call = Function(_ctypes.dlsym(_ctypes.dlopen(None), "syscall"))  # type: ignore
        # Where the C library keeps its thread's id, which the kernel must update in a copy. Only
        # glibc is known to keep no other state that would be wrong there.
        address = Long()
        self.call(SYS_PRCTL, PR_GET_TID_ADDRESS, _ctypes.addressof(address), 0, 0, 0)
        self.thread_id = address.value
        if not self.thread_id or Int.from_address(self.thread_id).value != os.getpid():
            raise OSError("an unknown C library")

    def share_file_pages(self) -> None:
        """Saves each copy from faulting the interpreter in again, and keeps its resident size.

        On a fork, the kernel copies the page tables only of mappings that have been written to.
        """
        protections = {b"r--p": PROT_READ, b"r-xp": PROT_READ | PROT_EXEC}
        with open("/proc/self/maps", "rb") as maps:
            lines = maps.readlines()
        for line in lines:
            addresses, permissions, *_ = line.split()
            if b"/" in line and (protection := protections.get(permissions)):
                start, end = (int(address, 16) for address in addresses.split(b"-"))
                self.call(
                    SYS_MPROTECT, start, end - start, protection | PROT_WRITE, 0, 0
                )
                self.call(SYS_MADVISE, start, PAGE, MADV_POPULATE_WRITE, 0, 0)
                self.call(SYS_MPROTECT, start, end - start, protection, 0, 0)


def can_be_copied() -> bool:
    # Unless the seed is fixed, each real start hashes strings differently, and copies would not.
    has_fixed_hashes = os.environ.get("PYTHONHASHSEED", "").isdigit()
    is_cpython = sys.implementation.name == "cpython"
    return is_cpython and has_fixed_hashes and not sys.flags.ignore_environment


def packed(*numbers: float) -> bytes:
    return b"".join(int(it).to_bytes(4, "little", signed=True) for it in numbers)


def wait_for_run(source: bytes) -> None:
    """On each request, copies the process and returns. The copy stays here as the next spare."""
    global modules_before, blocks_before
    preload(source)
    start_up, size = time.process_time(), resident_kib()
    kernel = Kernel()
    kernel.share_file_pages()
    call, thread_id, cores = kernel.call, kernel.thread_id, os.sched_getaffinity(0)
    # What to add to a run's figures, in microseconds and KiB. The first run has paid for its own
    # start-up, and for ours besides.
    start_up -= own_compile_time
    teardown, skipped_kib = start_up * TEARDOWN_SHARE, size - resident_kib()
    correction = packed((start_up + teardown - time.process_time()) * 1e6, skipped_kib)
    later_correction = packed((start_up + teardown) * 1e6, skipped_kib)
    random = sys.modules.get("random")
    # The collector would write to every old object. From here on, each page that is written to,
    # even for a reference count, costs every run a fault.
    gc.freeze()
    modules_before, blocks_before = len(sys.modules), sys.getallocatedblocks()
    # With CLONE_PARENT the copy is the launcher's child, so the launcher can reap and measure it.
    flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD
    while request := os.read(CONTROL_SOCKET, MAGIC_BYTES + MAX_ARGUMENT_BYTES):
        call(SYS_PRCTL, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0)
        if spare := call(SYS_CLONE, flags, 0, 0, thread_id, 0):
            break
        correction = later_correction
    else:
        os._exit(1)
    os.write(CONTROL_SOCKET, spare.to_bytes(4, "little", signed=True) + correction)
    os.close(CONTROL_SOCKET)
    os.sched_setaffinity(0, cores)
    if arguments := request[MAGIC_BYTES:]:
        sys.argv[1:] = map(os.fsdecode, arguments.split(b"\0")[:-1])
    if random:
        random.seed()


def is_finalized_quietly(it: object) -> bool:
    is_file = isinstance(
        it, (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper)
    )
    return is_file and type(it).__module__ == "_io" and (it.closed or not it.writable())  # type: ignore[attr-defined]


def teardown_has_no_effect() -> bool:
    """Whether there is no thread to join, exit handler to call or finalizer to run."""
    modules = sys.modules
    if len(modules) != modules_before or "threading" in modules or "atexit" in modules:
        return False
    streams = (sys.__stdout__, sys.__stderr__)
    if sys.stdout not in streams or sys.stderr not in streams:
        return False
    if sys.getallocatedblocks() - blocks_before > MAX_BLOCKS_TO_INSPECT:
        return False
    # The frozen objects are not among these.
    objects = gc.get_objects()
    finalized = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    return not finalized or all(
        is_finalized_quietly(it) for it in objects if type(it) in finalized
    )


def exit_early() -> None:
    """Skips the interpreter's teardown, the larger part of a tiny run, where it safely can."""
    try:
        if teardown_has_no_effect():
            sys.__stdout__.flush()  # type: ignore[union-attr]
            sys.__stderr__.flush()  # type: ignore[union-attr]
            os._exit(0)
    except Exception:  # noqa: BLE001, S110
        # The solution has closed or replaced something. The teardown knows what follows from that.
        pass


def main() -> None:
    if not can_be_copied():
        os._exit(1)
    loader = SourceFileLoader("__main__", sys.argv[0])
    code, names = loader.get_code("__main__"), vars(sys.modules["__main__"])
    assert code
    if globals()["has_driver"]:
        # A driver is our code, and calls this once it has loaded what the solution needs.
        names["wait_for_run"] = wait_for_run
    else:
        wait_for_run(loader.get_data(loader.path))
    try:
        exec(code, names)  # noqa: S102
        sys.exit()
    except SystemExit as ending:
        if ending.code is None or (isinstance(ending.code, int) and ending.code == 0):
            exit_early()
        raise
    finally:
        # The teardown must be able to collect the program's globals, and so flush its files.
        gc.unfreeze()


main()
