//! A run that a spare takes is limited, confined and fresh like any other.

use std::collections::BTreeSet;

use rustix::process::Signal;
use serde_json::Value;

use crate::runner::Condition;
use crate::support::Workspace;
use crate::tracked::{
    PROBE, Running, TrackedWorkspace, assert_verdict, entries, finish, first_solution, wait_until,
    working_in,
};

const MIDDLE: usize = 10;

/// Says `spare` on standard error, as the probe does, in C or C++.
const REPORT_SPARE: &str = r#"
    #include <stdio.h>
    static void tell(void) {
        unsigned flags = 0;
        FILE *stat = fopen("/proc/self/stat", "r");
        if (fscanf(stat, "%*d %*s %*c %*d %*d %*d %*d %*d %u", &flags) && flags & 0x40)
            fputs("spare\n", stderr);
    }
"#;

pub const SPARES: Condition = Condition {
    holds: machine_has_spares,
    otherwise: "spares need Linux 6.12 on x86-64",
};

fn machine_has_spares() -> bool {
    let system = rustix::system::uname();
    let numbers = system.release().to_str().unwrap().split(['.', '-']);
    let version: Vec<u32> = numbers.map_while(|number| number.parse().ok()).collect();
    cfg!(target_arch = "x86_64") && version >= vec![6, 12]
}

pub fn was_spare(case: &Value) -> bool {
    let stderr = case["detail"]["stderr"].as_str();
    stderr.is_some_and(|text| text.contains("spare"))
}

#[track_caller]
pub fn printed(case: &Value) -> String {
    assert_eq!(case["verdict"], "AC", "{case:#}");
    case["detail"]["output"].as_str().unwrap().trim().to_owned()
}

/// Only a warm start that passes is reported, so the checker accepts any output. A shard's report
/// keeps the detail of every case.
pub fn cases(workspace: &TrackedWorkspace, flags: &[&str]) -> Vec<Value> {
    workspace.file("accept.sh", "#!/bin/sh\n");
    let flags = [&["--checker=accept.sh", "--shard=1/1"], flags].concat();
    let solution = first_solution(&finish(workspace.run(&flags)));
    let cases = solution["cases"].as_array().unwrap();
    assert!(!cases.is_empty(), "{solution:#}");
    cases.clone()
}

/// An own cache means own job slots. A wait for a shared slot would discard the spare.
fn solution_with_own_cache(name: &str, source: &str) -> TrackedWorkspace {
    let workspace = TrackedWorkspace::new(Workspace::with_own_cache());
    workspace.file(&format!("solutions/{name}"), source);
    workspace
}

/// Judges until a spare has taken the case before the middle one, and so has left a spare for that.
/// On a busy machine it need not be at once.
#[track_caller]
fn cases_with_spares(workspace: &TrackedWorkspace, flags: &[&str]) -> Vec<Value> {
    let mut found = Vec::new();
    wait_until("a spare takes the middle case", || {
        found = cases(workspace, flags);
        was_spare(&found[found.len() / 2 - 1])
    });
    found
}

fn repeat_input(workspace: &TrackedWorkspace, input: &str) {
    for number in 0..=2 * MIDDLE {
        workspace.case(&number.to_string(), input, "-");
    }
}

/// The probe's result for `input` in the middle of a series of cases. The others must end well.
#[track_caller]
fn among_spare_runs(workspace: &TrackedWorkspace, input: &str, flags: &[&str]) -> Value {
    repeat_input(workspace, "plain");
    let input = input.replace("ROOT", workspace.root().to_str().unwrap());
    workspace.case(&MIDDLE.to_string(), input, "-");
    let mut cases = cases_with_spares(workspace, &[&["--jobs=1"], flags].concat());
    let result = cases.remove(MIDDLE);
    for case in cases {
        assert_eq!(printed(&case), "ok");
        assert!(case["memory_kib"].as_u64() < Some(12 << 10), "{case:#}");
        assert_no_other_stderr(&case);
    }
    workspace.assert_nothing_is_left();
    result
}

#[track_caller]
fn assert_no_other_stderr(case: &Value) {
    let stderr = &case["detail"]["stderr"];
    assert!(stderr == "" || stderr == "spare\n", "{stderr}");
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn a_spare_is_held_to_every_limit() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    for (input, verdict, words) in [
        ("burn 20000", "TLE", "CPU time"),
        ("burn-in-children 1500", "TLE", "CPU time"),
        ("sleep 100000", "TLE", "idle"),
        ("flood-stdout 80", "OLE", "64 MiB"),
        ("exit 3", "RE", "code 3"),
        ("abort", "RE", "SIGABRT"),
    ] {
        let case = among_spare_runs(&workspace, input, &["--time-limit=1s"]);
        assert_verdict(&case, verdict, words);
        assert!(!was_spare(&case), "a real start did not decide: {case:#}");
    }
    for (input, words) in [("touch 1024", "256 MiB"), ("touch 99999999", "ran out")] {
        assert_verdict(&among_spare_runs(&workspace, input, &[]), "MLE", words);
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn a_spare_is_measured_by_its_own_run_alone() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    let kib = among_spare_runs(&workspace, "touch 100", &[])["memory_kib"]
        .as_u64()
        .unwrap();
    assert!((100 << 10..105 << 10).contains(&kib), "{kib} KiB");
    assert_eq!(
        printed(&among_spare_runs(&workspace, "recurse 100", &[])),
        "ok"
    );
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn a_spare_is_confined() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    for input in [
        "read ROOT/cases/0.out",
        "create ROOT/new",
        "chmod ROOT/cases/0.out",
        "unix ROOT/socket",
    ] {
        assert_eq!(
            printed(&among_spare_runs(&workspace, input, &[])),
            "refused",
            "{input}"
        );
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn what_a_run_leaves_or_does_to_its_spare_does_not_reach_the_next() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    let stop = format!("signal-spare {}", Signal::TSTP.as_raw());
    for input in [
        &stop,
        "signal-own-group",
        "leave-children 5",
        "leave-daemons 5",
        "leave-sibling",
        "flood-stderr 1",
    ] {
        assert_eq!(
            printed(&among_spare_runs(&workspace, input, &[])),
            "ok",
            "{input}"
        );
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn a_spare_finds_what_a_real_start_does() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    for input in [
        "cores",
        "descriptors",
        "litter",
        "plain",
        "reopen-streams",
        "variables",
    ] {
        repeat_input(&workspace, input);
        let alone = printed(&cases(&workspace, &["--case=0"])[0]);
        assert!(alone.ends_with("ok"), "{input}: {alone}");
        for case in cases_with_spares(&workspace, &[]) {
            assert_eq!(printed(&case), alone, "{input}");
            assert_no_other_stderr(&case);
        }
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "g++")]
fn constructors_threads_and_the_heap_are_each_runs_own() {
    let source = r#"
        #include <iostream>
        #include <pthread.h>
        int runs, first = [] { int number; std::cin >> number; return number; }();
        void *finish(void *main_thread) {
            pthread_join(pthread_t(main_thread), nullptr);
            std::cout << std::endl;
            return nullptr;
        }
        int main() {
            void *seed = new char;
            tell();
            clockid_t clock;
            timespec time;
            pthread_getcpuclockid(pthread_self(), &clock);
            std::cout << first << ' ' << ++runs << ' ' << clock_gettime(clock, &time) << ' ' << seed;
            pthread_t thread;
            pthread_create(&thread, nullptr, finish, (void *)pthread_self());
            pthread_exit(nullptr);
        }"#;
    let workspace = solution_with_own_cache("a.cpp", &format!("{REPORT_SPARE}{source}"));
    for number in 0..150 {
        workspace.case(&number.to_string(), number.to_string(), "-");
    }
    let mut seeds = BTreeSet::new();
    for (number, case) in cases_with_spares(&workspace, &[]).iter().enumerate() {
        let output = printed(case);
        let (facts, seed) = output.rsplit_once(' ').unwrap();
        assert_eq!(facts, format!("{number} 1 0"));
        seeds.insert(seed.to_owned());
    }
    assert!(seeds.len() > 1, "{seeds:?}");
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "g++")]
fn a_faulty_program_finds_the_same_stack_globals_and_heap() {
    let source = r#"
        #include <stdlib.h>
        #include <unistd.h>
        long table[1000];
        static int count_set(volatile long *words, int count) {
            int set = 0;
            while (count--) set += words[count] != 0;
            return set;
        }
        int main(void) {
            long unset[8000], *volatile below = table;
            int on_stack = count_set(unset, 8000), in_globals = count_set(below - 200, 200);
            printf("%d %d %ld", on_stack, in_globals, (char *)sbrk(0) - (char *)malloc(100));
            tell();
        }"#;
    for (name, prelude) in [("a.c", ""), ("a.cpp", "#include <iostream>")] {
        let workspace = solution_with_own_cache(name, &format!("{prelude}{REPORT_SPARE}{source}"));
        repeat_input(&workspace, "");
        let found: BTreeSet<_> = cases_with_spares(&workspace, &[])
            .iter()
            .map(printed)
            .collect();
        assert_eq!(found.len(), 1, "{name}: {found:?}");

        // Only the stack may differ from that of a program without the hook.
        workspace.file(
            "judge.toml",
            "languages = { c.spare_flags = [], cpp.spare_flags = [] }",
        );
        let unhooked = printed(&cases(&workspace, &["--case=0"])[0]);
        let rest = |facts: &str| facts.split_once(' ').unwrap().1.to_owned();
        assert_eq!(rest(found.first().unwrap()), rest(&unhooked), "{name}");
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn a_program_may_have_its_own_read_close_and_malloc() {
    let source = r#"
        static char pool[1 << 20], *next = pool;
        void *malloc(size_t size) { return (next += size + 16 - size % 16) - size - 16 + size % 16; }
        void *calloc(size_t count, size_t size) { return malloc(count * size); }
        void *realloc(void *old, size_t size) { return __builtin_memcpy(malloc(size), old, size); }
        void free(void *old) {}
        int close, fork, syscall;
        int read(void) { int number; scanf("%d", &number); return number; }
        int main(void) { tell(); printf("%d", read() + close + fork + syscall); }"#;
    let workspace = solution_with_own_cache("a.c", &format!("{REPORT_SPARE}{source}"));
    repeat_input(&workspace, "7");
    for case in cases_with_spares(&workspace, &[]) {
        assert_eq!(printed(&case), "7");
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn each_run_gets_its_own_arguments_in_c_and_rust() {
    let c = format!(
        r#"{REPORT_SPARE} int main(int n, char **word) {{ printf("%s|%s", word[1], word[2]); }}"#
    );
    let rust =
        r#"fn main() { print!("{}", std::env::args().skip(1).collect::<Vec<_>>().join("|")); }"#;
    for (name, source) in [("generator.c", &c[..]), ("generator.rs", rust)] {
        let workspace = solution_with_own_cache(
            "a.c",
            "#include <stdio.h>\nint main() { long seed = 1100; scanf(\"%ld|\", &seed); putchar(seed < 1100 ? 'y' : 'n'); }",
        );
        workspace
            .file("yes.c", "#include <stdio.h>\nint main() { putchar('y'); }")
            .file(name, source)
            .case("1", "1", "y");
        let flags = ["--against=yes.c", "--generator", name, "--format=json"];
        // On the way, the seed grows longer than the room that the first start had for it.
        let mut command = workspace.command(&["stress", "a.c", "--seed=950", "--runs=200"]);
        command.args(flags);
        let report: Value = serde_json::from_slice(&finish(command).stdout).unwrap();
        assert_eq!(report["runs"], 151, "{report:#}");
        assert_eq!(report["found"]["original"], "1100|1", "{report:#}");
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn a_rust_program_leaves_spares() {
    let source = r#"fn main() {
        let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
        if stat.split(' ').nth(8).unwrap().parse::<u32>().unwrap() & 0x40 != 0 { eprint!("spare"); }
        use std::hash::BuildHasher;
        print!("{}", std::hash::RandomState::new().hash_one(0));
    }"#;
    let workspace = solution_with_own_cache("a.rs", source);
    repeat_input(&workspace, "");
    let hashes: BTreeSet<_> = cases_with_spares(&workspace, &[])
        .iter()
        .map(printed)
        .collect();
    assert_eq!(hashes.len(), 2 * MIDDLE + 1);
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn every_run_is_a_real_start_where_spares_are_unwanted_or_do_not_fit() {
    for (setting, flag, disabled) in [
        ("spare_flags = []", "--fresh", ""),
        ("spare_flags = ['{object}.unlinkable']", "--fresh", ""),
        ("static_flags = []", "--fresh", ""),
        ("run = ['env', '{program}']", "--fresh", ""),
        ("", "--sandbox=off", ""),
        ("", "--start=cold", ""),
        ("", "--fresh", "scopes"),
    ] {
        let workspace = TrackedWorkspace::probe_with_own_cache().without(disabled);
        workspace.file("judge.toml", format!("[languages.c]\n{setting}"));
        repeat_input(&workspace, "descriptors");
        let flags = if flag == "--fresh" { &[][..] } else { &[flag] };
        for case in cases(&workspace, flags) {
            assert_eq!(printed(&case), "ok", "{setting}");
            assert!(!was_spare(&case), "{setting} {flag} {disabled}");
        }
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn growth_measures_real_starts_only() {
    let workspace = solution_with_own_cache(
        "a.c",
        &PROBE.replace("fputs(\"spare\\n\", stderr)", "abort()"),
    );
    let generator =
        "#include <stdio.h>\nint main(int n, char **word) { printf(\"nothing %s\", word[2]); }";
    workspace
        .set_input("nothing")
        .file("cases/tools/generator.c", generator);
    let output = finish(workspace.command(&["growth", "a.c", "--format=json"]));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let solution = &report["solutions"][0];
    assert!(
        solution["points"].as_array().unwrap().len() > 5,
        "{report:#}"
    );
    assert_eq!(solution["message"], Value::Null);
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn no_spare_sleeps_on_while_another_program_runs() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    workspace.file(
        "solutions/sleeper.sh",
        "#!/bin/sh\n: >asleep; exec sleep 115\n",
    );
    repeat_input(&workspace, "nothing");
    let judge = Running::start(workspace.run(&["--jobs=1", "--time-limit=110s"]));
    let is_asleep = |work_dir: &std::path::PathBuf| work_dir.join("solution/asleep").exists();
    wait_until("the sleeper runs", || {
        entries(workspace.temporary()).iter().any(is_asleep)
    });
    wait_until("it is alone", || {
        working_in(workspace.temporary()).len() == 1
    });
    judge.signal(Signal::INT);
    assert_eq!(judge.finish().status.code(), Some(130));
    workspace.assert_nothing_is_left();
}

#[test]
#[ignore = "slow"]
#[needs(SPARES)]
fn no_spare_outlives_its_judge() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    let generator =
        "#include <stdio.h>\nint main(int n, char **word) { printf(\"nothing %s\", word[1]); }";
    workspace
        .set_input("nothing")
        .file("same.c", format!("{PROBE}\n"));
    workspace.file("cases/tools/generator.c", generator);
    let stress = |length| workspace.command(&["stress", "probe.c", "--against=same.c", length]);
    assert!(finish(stress("--runs=1")).status.success());
    for signal in [Signal::INT, Signal::KILL] {
        let judge = Running::start(stress("--for=110s"));
        wait_until("the solution runs", || workspace.solution_is_running());
        judge.signal(signal);
        judge.finish();
        wait_until("all have ended", || workspace.survivors().is_empty());
        workspace.assert_nothing_is_left();
    }
}

#[test]
fn doctor_says_whether_there_can_be_spares() {
    let workspace = TrackedWorkspace::new(Workspace::new());
    let is_available = |mode| {
        let mut command = workspace.command(&["doctor", mode]);
        // With no toolchain to probe, `doctor` is quick.
        command.env("PATH", "");
        let text = String::from_utf8(finish(command).stdout).unwrap();
        text.contains("Spares\n  available")
    };
    assert_eq!(is_available("--sandbox=auto"), machine_has_spares());
    assert!(!is_available("--sandbox=off"));
}
