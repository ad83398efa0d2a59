#!/usr/bin/env python3
"""Usage: tests/releases/record.py BINARY FOLDER

Records what a release does, for tests/harness/releases/ to hold later code to.

To add a release, copy the last one's FOLDER, add the new keys to its workspace/ and the new
features to its commands.txt, run this with the release's binary in the release's checkout, and add
the folder to the list in tests/harness/releases/mod.rs. Never change an earlier recording.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SNAPSHOT_HEADER = "---\nsource: tests/judge.rs\n---\n"
BUILD_FOLDER = re.compile(r"/[\w/.-]*/judge-\w{6}\b")


def run(command: str, workspace: Path, exit_code: int = 0) -> str:
    done = subprocess.run(
        command, shell=True, cwd=workspace, capture_output=True, text=True, check=False
    )
    if done.returncode != exit_code:
        sys.exit(
            f"{command}\nexited with {done.returncode}:\n{done.stdout}{done.stderr}"
        )
    output = done.stdout.replace(str(workspace), "/workspace")
    return BUILD_FOLDER.sub("/build", output)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def record_help(release: Path, workspace: Path) -> None:
    overview = run("judge -h", workspace)
    write(release / "help/judge.txt", overview)
    for command in re.findall(r"^  (?!help )([a-z]+)  ", overview, re.MULTILINE):
        write(release / f"help/{command}.txt", run(f"judge {command} -h", workspace))


def record_snapshots(release: Path, workspace: Path) -> None:
    for problem in json.loads(run("judge list --format json", workspace))["problems"]:
        for solution in problem["solutions"]:
            target = solution["target"]
            verdicts = run(f"judge run --format snapshot {target}", workspace)
            path = release / f"workspace/tests/snapshots/{target}.snap"
            write(path, SNAPSHOT_HEADER + verdicts)


def record_commands(release: Path, workspace: Path) -> None:
    for line in (release / "commands.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            exit_code, name, command = line.split(maxsplit=2)
            output = run(command, workspace, int(exit_code))
            if name != "-":
                write(release / "outputs" / name, output)


def main(binary: Path, release: Path) -> None:
    for recorded in ["help", "outputs", "workspace/tests"]:
        shutil.rmtree(release / recorded, ignore_errors=True)
    shutil.copy(Path(__file__).parent.parent / "judge.rs", release)
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Path(scratch).resolve() / "workspace"
        shutil.copytree(release / "workspace", workspace)
        os.environ["PATH"] = f"{binary.parent}{os.pathsep}{os.environ['PATH']}"
        os.environ["JUDGE_CACHE_DIR"] = f"{scratch}/cache"
        os.environ["OUTPUTS"] = str(release / "outputs")
        record_help(release, workspace)
        record_snapshots(release, workspace)
        record_commands(release, workspace)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
