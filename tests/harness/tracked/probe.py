"""The modes of `probe.c` that the soak uses, in Python. Each is bounded as it is there."""

import os
import sys
import time

MIB = 1 << 20
LIFETIME_SECONDS = 120


def burn(milliseconds: int) -> None:
    end = time.thread_time() + milliseconds / 1000
    while time.thread_time() < end:
        pass


def burn_in_threads(milliseconds: int) -> None:
    import threading

    for _ in range(4):
        threading.Thread(target=burn, args=[milliseconds // 4]).start()


def litter(_: int) -> None:
    assert not os.listdir()
    os.makedirs("a/b")


def check_descriptors(_: int) -> None:
    # The fourth is the listing's own.
    assert len(os.listdir("/proc/self/fd")) == 4


def leave_children(count: int) -> None:
    for _ in range(min(count, 50)):
        if os.fork() == 0:
            time.sleep(LIFETIME_SECONDS)
            os._exit(0)


mode, _, argument = input().partition(" ")
{
    "nothing": lambda _: None,
    "wrong": lambda _: print("not"),
    "litter": litter,
    "descriptors": check_descriptors,
    "touch": lambda mib: b"x" * (mib * MIB),
    "leave-daemons": leave_children,
    "burn": burn,
    "burn-in-threads": burn_in_threads,
    "sleep": lambda milliseconds: time.sleep(milliseconds / 1000),
    "flood-stdout": lambda mib: sys.stdout.write("x" * (mib * MIB)),
    "flood-stderr": lambda mib: sys.stderr.write("x" * (mib * MIB)),
    "exit": sys.exit,
    "abort": lambda _: os.abort(),
    "dereference": lambda _: os.kill(os.getpid(), 11),
}[mode](int(argument or 0))
print("ok")
