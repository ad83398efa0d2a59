//! A forked Python interpreter gives the results of a real start, and the rule for warm starts.

use std::collections::BTreeSet;

use rustix::process::Signal;
use serde_json::Value;

use super::spares::{SPARES, cases, printed, was_spare};
use crate::support::Workspace;
use crate::tracked::{
    Running, TrackedWorkspace, assert_verdict, finish, first_solution, stderr_line, wait_until,
};

/// Enough for a real start, the run that leaves the first spare, and several spares.
const CASES: usize = 6;
const SPARE_CASE: usize = 4;

/// The kernel flags a process that has not called exec since it was forked. `number` is the case's.
const PRELUDE: &str = "\
import os, sys
with open('/proc/self/stat') as stat: is_spare = int(stat.read().split()[8]) & 0x40
if is_spare: os.write(2, b'spare\\n')
number = int(os.pread(0, 9, 0))
";

/// Each case's input is its number, and its answer `ok`.
fn workspace_with(source: &str) -> TrackedWorkspace {
    let workspace = TrackedWorkspace::of("a.py", &format!("{PRELUDE}{source}\n"));
    for number in 0..CASES {
        workspace.case(&number.to_string(), format!("{number}\n"), "ok\n");
    }
    workspace
}

/// Prints `ok`, except that one case, which a spare takes, runs `statement` first.
fn workspace_with_one_case_that(statement: &str) -> TrackedWorkspace {
    workspace_with(&format!(
        "if number == {SPARE_CASE}: exec({statement:?})\nprint('ok')"
    ))
}

fn outputs(workspace: &TrackedWorkspace, start: &str) -> Vec<String> {
    let cases = cases(workspace, &["--jobs=1", "--start", start]);
    assert_eq!(was_spare(&cases[SPARE_CASE]), start == "warm", "{cases:#?}");
    workspace.assert_nothing_is_left();
    cases.iter().map(printed).collect()
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn every_way_to_read_write_and_end_gives_the_same_output() {
    for source in [
        "print('ok' if int(open(0).read()) == number else 'no')",
        "print('ok' if int(input()) == number and not sys.stdin.read() else 'no')",
        "print('ok' if int(open('/dev/stdin').read()) == number else 'no')",
        "print('ok'); exit()",
        "print('ok', flush=True); print('lost'); os._exit(0)",
        "print('ok'); sys.stdout.close()",
        "out = open(1, 'w')\ndef main(): out.write('ok')\nmain()",
        "import io\nout = io.TextIOWrapper(sys.stdout.buffer); out.write('ok')",
        "class Out:\n write = text = [].append\n def flush(self): os.write(1, b'ok'); os._exit(0)\nsys.stdout = Out()",
        "class Last:\n def __del__(self, write=os.write): write(1, b'ok')\nlast = Last()",
        "def steps():\n try: yield\n finally: print('ok')\nstep = steps(); next(step)",
        "import atexit; atexit.register(print, 'ok')",
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.02), print('ok'))).start()",
        "import ctypes; ctypes.CDLL(None).puts(b'ok')",
        "import signal; signal.signal(10, lambda *_: print('ok')); signal.raise_signal(10)",
        "if os.fork(): os.wait()\nelse: print('ok')",
        "try: os.wait()\nexcept ChildProcessError: print('ok')",
        "sys.setrecursionlimit(10**6)\ndef down(n): return down(n - 1) if n else 'ok'\nprint(down(50_000))",
    ] {
        let workspace = workspace_with(source);
        for start in ["warm", "cold"] {
            assert_eq!(
                outputs(&workspace, start),
                ["ok"; CASES],
                "{start}: {source}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn a_run_finds_nothing_of_the_last_one_or_of_ours() {
    let workspace = workspace_with(
        "\
import builtins, collections, gc, helper, math
print(math.pi, hasattr(builtins, 'mark'), helper.runs, os.listdir(), os.environ.get('MARK'))
print(sys.getrecursionlimit(), gc.isenabled(), sorted(globals()), sys.argv[1:], __name__)
print(os.listdir('/proc/self/fd'), os.sched_getaffinity(0), {'set', 'of', 'some', 'strings'})
math.pi = builtins.mark = 3; helper.runs += 1; os.environ['MARK'] = '1'; open('mark', 'w')
sys.setrecursionlimit(99); gc.disable(); collections.deque = None; os.chdir('/')",
    );
    workspace.file("solutions/helper.py", "runs = 0\n");
    let cold = outputs(&workspace, "cold");
    assert!(cold[0].starts_with("3.141592653589793 False 0 [] None\n1000 True"));
    assert_eq!(outputs(&workspace, "warm"), [&cold[0][..]; CASES]);
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn only_the_imports_that_begin_a_program_are_done_ahead() {
    let shadow = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__))\n";
    let is_own = "print(hasattr(bisect, 'own'))";
    for (source, expected) in [
        (format!("{shadow}import bisect\n{is_own}"), "True"),
        (format!("import shadow, bisect\n{is_own}"), "True"),
        (format!("import bisect\n{shadow}{is_own}"), "False"),
        (
            "import sys\n'''\nimport json\n'''\nprint('json' in sys.modules)".to_owned(),
            "False",
        ),
    ] {
        let workspace = workspace_with("");
        workspace
            .file("a.py", format!("{source}\n{PRELUDE}"))
            .file("shadow.py", shadow)
            .file("bisect.py", "own = True\n");
        let cases = cases(&workspace, &["a.py", "--cases=cases", "--jobs=1"]);
        assert!(was_spare(&cases[SPARE_CASE]), "{cases:#?}");
        let outputs: Vec<_> = cases.iter().map(printed).collect();
        assert_eq!(outputs, [expected; CASES], "{source}");
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn a_method_has_its_own_statics_and_random_numbers() {
    let source = "\
class Solution:
    runs = 0
    def draw(self, number: int) -> List[int]:
        if int(open('/proc/self/stat').read().split()[8]) & 0x40: print('spare')
        Solution.runs += 1
        return [Solution.runs, getrandbits(60)]
";
    let workspace = workspace_with("");
    workspace.file("solutions/a.py", source).file(
        "cases/problem.toml",
        "signature = 'draw(number: int) -> long[]'",
    );
    for number in 0..CASES {
        workspace.case(&number.to_string(), number.to_string(), "[0]");
    }
    let found: BTreeSet<_> = outputs(&workspace, "warm").into_iter().collect();
    assert_eq!(found.len(), CASES, "{found:?}");
    assert!(found.iter().all(|it| it.starts_with("[1,")), "{found:?}");
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn hashes_that_a_real_start_randomizes_differ_in_every_run() {
    let workspace = workspace_with("print(hash('a'))");
    workspace.file("judge.toml", "languages.python.env = {}");
    let found: BTreeSet<_> = cases(&workspace, &["--jobs=1"])
        .iter()
        .map(printed)
        .collect();
    assert_eq!(found.len(), CASES, "{found:?}");
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn a_real_start_decides_each_failure_and_whatever_is_near_a_limit() {
    let burn = |seconds| format!("import time\nwhile time.process_time() < {seconds}: pass");
    for (statement, verdict, words) in [
        (&burn(20.0)[..], "TLE", "CPU time"),
        ("import time; time.sleep(60)", "TLE", "idle"),
        ("data = b'x' * (200 << 20)", "MLE", "128 MiB"),
        ("print('x' * (2 << 20))", "OLE", "1 MiB"),
        ("def down(): down()\ndown()", "RE", "code 1"),
        ("sys.exit(3)", "RE", "code 3"),
        ("os.abort()", "RE", "SIGABRT"),
        (&burn(0.55), "AC", ""),
        ("data = b'x' * (80 << 20)", "AC", ""),
    ] {
        let flags = [
            "--jobs=1",
            "--time-limit=1s",
            "--memory-limit=128MiB",
            "--output-limit=1MiB",
        ];
        let workspace = workspace_with_one_case_that(statement);
        let cases = cases(&workspace, &flags);
        assert!(was_spare(&cases[SPARE_CASE - 1]), "{cases:#?}");
        assert_verdict(&cases[SPARE_CASE], verdict, words);
        assert!(!was_spare(&cases[SPARE_CASE]), "{statement}");
        assert_eq!(printed(&cases[SPARE_CASE + 1]), "ok");
        workspace.assert_nothing_is_left();
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn a_forked_interpreter_is_confined() {
    let workspace = workspace_with("");
    let root = workspace.root().to_str().unwrap();
    let source = format!(
        "{PRELUDE}\
import socket
root = {root:?}
for attempt in [
    lambda: open(root + '/cases/0.out'), lambda: open(root + '/new', 'w'), lambda: os.listdir(root),
    lambda: os.chmod(root + '/cases/0.out', 0o400), lambda: socket.socket(socket.AF_UNIX),
    lambda: os.kill(os.getppid(), 0), os.setpgrp, os.setsid,
]:
    try: attempt(); print('allowed')
    except PermissionError: print(end='.')
"
    );
    workspace.file("solutions/a.py", source);
    assert_eq!(outputs(&workspace, "warm"), ["........"; CASES]);
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn what_a_run_does_to_its_spare_does_not_reach_the_next() {
    for signal in ["SIGINT", "SIGTERM", "SIGTSTP"] {
        let workspace = workspace_with_one_case_that(&format!(
            "from signal import *; signal({signal}, SIG_IGN); os.kill(0, {signal})"
        ));
        assert_eq!(outputs(&workspace, "warm"), ["ok"; CASES], "{signal}");
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn reported_time_and_memory_include_the_start_up() {
    let workspace = workspace_with("import time, typing\nprint(time.process_time() * 1000)");
    let cases = cases(&workspace, &["--jobs=1"]);
    let (real, spare) = (&cases[0], &cases[SPARE_CASE]);
    let kib = |case: &Value| case["memory_kib"].as_u64().unwrap();
    assert!(
        was_spare(spare) && kib(real).abs_diff(kib(spare)) < 1024,
        "{cases:#?}"
    );
    let own_ms: f64 = printed(spare).parse().unwrap();
    assert!(
        spare["cpu_ms"].as_f64().unwrap() > 2.0 * own_ms,
        "{spare:#}"
    );
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn a_failure_that_only_a_warm_start_has_is_overruled_with_a_warning() {
    for failure in [
        "print('no')",
        "data = b'x' * (100 << 20)",
        "print('x' * (2 << 20))",
    ] {
        let workspace = workspace_with(&format!("if is_spare: {failure}\nprint('ok')"));
        let flags = ["--jobs=1", "--memory-limit=64MiB", "--output-limit=1MiB"];
        let output = finish(workspace.run(&flags));
        assert_eq!(first_solution(&output)["verdict"], "AC");
        let warnings = stderr_line(&output).matches("after a warm start").count();
        assert_eq!(warnings, 1, "{failure}");
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn a_search_reports_only_what_real_starts_confirm() {
    let workspace = workspace_with("print('no' if is_spare or number == 20 else 'ok')");
    let reference = format!("{PRELUDE}print('warm' if is_spare and number % 2 else 'ok')");
    workspace
        .file("reference.py", reference)
        .file("generator.py", "import sys; print(sys.argv[1])");
    let mut command = workspace.command(&["stress", "a.py", "--seed=1", "--runs=40", "--jobs=1"]);
    command.args([
        "--against=reference.py",
        "--generator=generator.py",
        "--format=json",
    ]);
    let output = finish(command);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["found"]["original"], "20\n", "{report:#}");
    assert!(stderr_line(&output).contains("after a warm start"));
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "python3")]
fn no_interpreter_outlives_its_judge() {
    let workspace = TrackedWorkspace::new(Workspace::new());
    let waits = "if is_spare: open('asleep', 'w'); import time; time.sleep(100)\nprint('ok')";
    workspace.file("solutions/a.py", format!("{PRELUDE}{waits}"));
    for number in 0..CASES {
        workspace.case(&number.to_string(), "1", "ok");
    }
    for signal in [Signal::INT, Signal::KILL] {
        let judge = Running::start(workspace.run(&["--jobs=1", "--time-limit=110s"]));
        wait_until("a spare runs, and has left the next", || {
            let folders = crate::tracked::entries(workspace.temporary());
            folders.iter().any(|it| it.join("solution/asleep").exists())
        });
        judge.signal(signal);
        judge.finish();
        wait_until("all have ended", || workspace.survivors().is_empty());
    }
}
