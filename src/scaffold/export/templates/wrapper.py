"""Runs validators, checkers or an interactor, and gives their ruling in Kattis's protocol."""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from values import plain_form, read_answer

ACCEPTED, REJECTED = 42, 43
HERE = Path(__file__).resolve().parent


class Ruling(NamedTuple):
    is_accepted: bool
    message: str
    share: float | None = None
    points: float | None = None


def call(tool: Any, arguments: list[str], **streams: Any) -> tuple[int, str]:
    command = [word.replace("{here}", str(HERE)) for word in tool["command"]]
    # SIGPIPE stays ignored, so that an interactor outlives a solution that has gone.
    ended = subprocess.run(
        command + arguments,
        stderr=subprocess.PIPE,
        restore_signals=False,
        check=False,
        **streams,
    )
    return ended.returncode, ended.stderr.decode(errors="replace")


def validate(tool: Any, group: Any) -> int:
    content = sys.stdin.buffer.read()

    def complaint(*flag: str) -> str | None:
        code, message = call(
            tool,
            [*tool["arguments"], *group["validator_arguments"], *flag],
            input=content,
        )
        return (
            None
            if code == (ACCEPTED if tool["protocol"] == "kattis" else 0)
            else message
        )

    name = group["validator_group"]
    message = complaint("--group", name) if name else complaint()
    if name and message is not None:
        # The same complaint about the empty group is about the flag, and not about the input.
        other = complaint("--group", "")
        if (
            other is not None
            and other.replace(name, "").split() == message.replace(name, "").split()
        ):
            message = complaint()
    print(message or "", end="", file=sys.stderr)
    return ACCEPTED if message is None else REJECTED


def testlib_ruling(tool: Any, code: int, message: str) -> Ruling:
    def says(pattern: str) -> re.Match[str] | None:
        return re.search("^" + pattern, message, re.MULTILINE)

    # The exit codes of partial results collide with the others, so the words decide.
    rejects = code in (1, 2, 4, 8)
    own_words = {0: "ok", 3: "FAIL", 7: "points "}.get(code, "(wrong |unexpected eof)")
    partial = says(rf"partially correct \(({code}|{code - 50})\)")
    if partial and not ((rejects or code in (0, 3, 7)) and says(own_words)):
        return Ruling(True, message, share=int(partial[1]) / 100)
    if code == 0 or (code == 7 and says("points points_info=")):
        return Ruling(True, message)
    if code == 7:
        points = says(r"points (\S+)")
        return Ruling(
            True, message, points=float(points[1] if points else message.split()[0])
        )
    crashed = (
        code in (1, 2) and tool["uncaught"] and re.search(tool["uncaught"], message)
    )
    if not rejects or crashed:
        sys.exit(f"the tool failed, with exit code {code}: {message}")
    return Ruling(False, message)


def kattis_ruling(code: int, message: str, feedback: Path) -> Ruling:
    def read(name: str) -> str:
        path = feedback / name
        return path.read_text("utf-8", "replace").strip() if path.exists() else ""

    if code not in (ACCEPTED, REJECTED):
        sys.exit(f"the tool failed, with exit code {code}: {message}")
    awards = [read(name) for name in ("score_multiplier.txt", "score.txt")]
    share, points = [float(it.split()[0]) if it else None for it in awards]
    message = read("judgemessage.txt") or read("teammessage.txt") or message
    return Ruling(code == ACCEPTED, message, share, points)


def consult(tool: Any, group: Any, scratch: Path, is_interactor: bool) -> Ruling:
    """A checker judges `scratch/output`, which a testlib interactor writes."""
    case, answer, output = Path(sys.argv[1]), Path(sys.argv[2]), scratch / "output"
    is_testlib = tool["protocol"] == "testlib"
    arguments = tool["arguments"] + (
        [] if is_interactor and is_testlib else group["checker_arguments"]
    )
    if tool["protocol"] == "function":
        values = b"".join(path.read_bytes() for path in (case, output, answer))
        with tempfile.TemporaryFile(dir=scratch) as result:
            code, message = call(tool, [], input=values, stdout=result)
            result.seek(0)
            returned = result.read().strip()
        if code or returned not in (b"true", b"1", b"false", b"0"):
            sys.exit(f"the checker returned no bool: {message}")
        return Ruling(returned in (b"true", b"1"), message)
    with output.open("rb") as content:
        stdin = None if is_interactor else subprocess.DEVNULL if is_testlib else content
        files = [case, output, answer] if is_testlib else [case, answer, f"{scratch}/"]
        code, message = call(tool, [*map(str, files), *arguments], stdin=stdin)
    return (
        testlib_ruling(tool, code, message)
        if is_testlib
        else kattis_ruling(code, message, scratch)
    )


def run_tools(settings: Any, group: Any, scratch: Path) -> Ruling:
    output = scratch / "output"
    output.write_bytes(b"" if settings["interactor"] else sys.stdin.buffer.read())
    ruling = Ruling(True, "")
    if settings["interactor"]:
        ruling = consult(settings["interactor"], group, scratch, True)
    for checker in settings["checkers"]:
        if not ruling.is_accepted:
            break
        if kind := settings["type"]:
            try:
                output.write_text(
                    plain_form(kind, read_answer(kind, output.read_bytes())) + "\n",
                    "utf-8",
                )
            except ValueError as error:
                if checker["protocol"] == "function":
                    return Ruling(False, f"the output is no {kind}: {error}")
        later = consult(checker, group, scratch, False)
        has_award = later.share is not None or later.points is not None
        ruling = (
            later
            if has_award
            else later._replace(share=ruling.share, points=ruling.points)
        )
    return ruling


def share_of(ruling: Ruling, group: Any) -> float:
    """How much of the case's worth an accepted output earns."""
    worth, award = (
        group["worth"],
        ruling.share if ruling.points is None else ruling.points,
    )
    if award is None or worth == 0:
        return 1
    if worth is None and group["is_scored"]:
        return float(award != 0)
    if ruling.points is not None:
        if worth is None:
            sys.exit(f"the checker gave {award} points, but the problem has no scores")
        award /= 100 if group["points_are_percent"] else worth
    if worth is not None and not 0 <= award <= 1 + 1e-6:
        sys.exit(f"the checker gave {award} times what the case is worth")
    return min(award, 1)


def main(settings: Any) -> int:
    name = sys.argv[-1] if sys.argv[-2:-1] == ["--group"] else None
    group = settings["groups"].get(name, settings["no_group"])
    if settings["validator"]:
        return validate(settings["validator"], group)
    feedback = Path(sys.argv[3])
    with tempfile.TemporaryDirectory(dir=feedback) as scratch:
        ruling = run_tools(settings, group, Path(scratch))
    (feedback / "judgemessage.txt").write_text(ruling.message, "utf-8")
    if not ruling.is_accepted:
        return REJECTED
    share = share_of(ruling, group)
    if share < 1 - 1e-9 and not group["takes_partial_credit"]:
        return REJECTED
    if share == 0 and settings["zero_is_wrong"]:
        return REJECTED
    if settings["writes_points"]:
        (feedback / "score.txt").write_text(f"{share * group['points']}\n")
    elif share < 1 and group["takes_partial_credit"]:
        (feedback / "score_multiplier.txt").write_text(f"{share}\n")
    return ACCEPTED
