//! Time, memory and output, which every back end must enforce and measure.

use std::hint::black_box;

use crate::tracked::{
    BACK_ENDS, Running, TrackedWorkspace, assert_verdict, finish, first_case, status_field,
    wait_until,
};

const ONE_SECOND: &[&str] = &["--time-limit=1s"];

fn probes() -> [TrackedWorkspace; 2] {
    BACK_ENDS.map(|disabled| TrackedWorkspace::probe().without(disabled))
}

#[track_caller]
fn assert_probe_gets(input: &str, flags: &[&str], verdict: &str, words: &str) {
    for workspace in probes() {
        assert_verdict(&workspace.try_input(input, flags), verdict, words);
    }
}

#[track_caller]
fn assert_program_gets(name: &str, source: &str, flags: &[&str], verdict: &str) {
    for disabled in BACK_ENDS {
        let workspace = TrackedWorkspace::of(name, source).without(disabled);
        assert_verdict(&workspace.try_input("", flags), verdict, "");
    }
}

#[test]
#[ignore = "slow"]
fn a_spinner_is_stopped_with_tle() {
    for workspace in probes() {
        let case = workspace.try_input("burn 20000", ONE_SECOND);
        assert_verdict(&case, "TLE", "more than 1 s of CPU time");
        assert!(case["cpu_ms"].as_f64().unwrap() < 10_000.0, "{case:#}");
    }
}

#[test]
#[ignore = "slow"]
fn a_sleeper_gets_tle_and_is_called_idle() {
    assert_probe_gets("sleep 100000", ONE_SECOND, "TLE", "idle");
}

#[test]
#[ignore = "slow"]
fn the_time_of_all_threads_and_children_counts() {
    assert_probe_gets("burn-in-threads 1500", ONE_SECOND, "TLE", "CPU time");
    assert_probe_gets("burn-in-children 1500", ONE_SECOND, "TLE", "CPU time");
    assert_probe_gets("burn-in-threads 100", &[], "AC", "");
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn touching_a_gibibyte_is_mle_in_c_and_cpp() {
    assert_probe_gets("touch 1024", &[], "MLE", "more than 256 MiB");
    let source = "#include <cstdio>\n#include <vector>
        int main() { std::vector<char> all(1 << 30, 1); std::fwrite(all.data(), 1, 1, stdout); }";
    assert_program_gets("big.cpp", source, &[], "MLE");
}

#[test]
#[ignore = "slow"]
fn touching_a_gibibyte_is_mle_in_rust() {
    let source = "fn main() { std::hint::black_box(vec![1u8; 1 << 30]); }";
    assert_program_gets("big.rs", source, &[], "MLE");
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn touching_a_gibibyte_is_mle_in_java() {
    let source = "public class Big { public static void main(String[] arguments) {
        byte[][] all = new byte[1024][1 << 20];
        for (byte[] row : all) java.util.Arrays.fill(row, (byte) 1);
    } }";
    assert_program_gets("Big.java", source, &[], "MLE");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn touching_a_gibibyte_is_mle_in_python() {
    assert_program_gets("big.py", "print(len(b'x' * 2**30))", &[], "MLE");
}

#[test]
#[ignore = "slow"]
fn memory_that_is_only_reserved_does_not_count() {
    assert_probe_gets("reserve 4096", &[], "AC", "");
}

#[test]
#[ignore = "slow"]
#[needs("g++", "python3")]
fn dying_of_one_refused_allocation_is_mle() {
    // C dies of a null pointer, without a word: only the Linux back end can tell why.
    let case = TrackedWorkspace::probe().try_input("reserve 1000000000", &[]);
    assert_verdict(&case, "MLE", "out of memory");

    let rust = "fn main() { std::hint::black_box(Vec::<u8>::with_capacity(1 << 50)); }";
    assert_program_gets("huge.rs", rust, &[], "MLE");
    let cpp = "char *volatile all; int main() { all = new char[1ULL << 50]; }";
    assert_program_gets("huge.cpp", cpp, &[], "MLE");
    assert_program_gets("huge.py", "bytearray(2**50)", &[], "MLE");
}

#[test]
#[ignore = "slow"]
fn a_crash_is_re_with_the_name_of_its_signal() {
    assert_probe_gets("abort", &[], "RE", "SIGABRT");
    assert_probe_gets("dereference 0", &[], "RE", "SIGSEGV");
    assert_probe_gets("exit 3", &[], "RE", "code 3");
    // Other processors let a division by zero pass.
    if cfg!(target_arch = "x86_64") {
        assert_probe_gets("divide 0", &[], "RE", "SIGFPE");
    }
}

#[test]
#[ignore = "slow"]
fn the_stack_is_as_large_as_the_memory_limit() {
    for workspace in probes() {
        let case = workspace.try_input("recurse 100", &[]);
        assert_verdict(&case, "AC", "");
        assert!(case["memory_kib"].as_u64().unwrap() > 95 << 10, "{case:#}");
    }
}

#[test]
#[ignore = "slow"]
fn endless_recursion_is_mle_or_re() {
    for workspace in probes() {
        let case = workspace.try_input("recurse 2048", &[]);
        assert!(["MLE", "RE"].contains(&case["verdict"].as_str().unwrap()));
        assert!(case["memory_kib"].as_u64().unwrap() < 300 << 10, "{case:#}");
    }
}

/// Each flood would end by itself after 1 GiB, and none of that may stay with the judge.
#[track_caller]
fn assert_flood_gets(mode: &str, verdict: &str, words: &str) {
    for workspace in probes() {
        // The compiler's memory is not to be counted.
        workspace.try_input("nothing", &[]);
        let mut peak_kib = 0;
        let output =
            Running::start(workspace.set_input(&format!("{mode} 1024")).run(&[])).watch(|judge| {
                let peaks = judge.process_tree().into_iter();
                peak_kib =
                    (peaks.filter_map(|pid| status_field(pid, "VmHWM"))).fold(peak_kib, u64::max);
            });
        assert_verdict(&first_case(&output), verdict, words);
        assert!(peak_kib < 48 << 10, "a process grew to {peak_kib} KiB");
        assert!(output.stdout.len() + output.stderr.len() < 16 << 10);
        workspace.assert_nothing_is_left();
    }
}

#[test]
#[ignore = "slow"]
fn flooding_stdout_is_ole() {
    assert_flood_gets("flood-stdout", "OLE", "more than 64 MiB");
}

#[test]
#[ignore = "slow"]
fn flooding_stderr_changes_nothing() {
    assert_flood_gets("flood-stderr", "AC", "");
}

#[test]
#[ignore = "slow"]
fn filling_the_working_folder_is_ole() {
    assert_flood_gets("flood-file", "OLE", "more than 64 MiB");
    assert_flood_gets("fill-folder", "OLE", "filled its working folder");
}

#[test]
#[ignore = "slow"]
fn input_may_be_left_unread() {
    let unread = "0123456789\n".repeat(100_000);
    assert_probe_gets(&format!("nothing\n{unread}"), &[], "AC", "");
    assert_probe_gets(&format!("wrong\n{unread}"), &[], "WA", "");
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn java_starts_in_64_mib() {
    let source = r#"public class Hello {
        public static void main(String[] arguments) { System.out.println("ok"); }
    }"#;
    assert_program_gets("Hello.java", source, &["--memory-limit=64MiB"], "AC");
}

#[test]
#[ignore = "slow"]
fn the_memory_of_whoever_started_the_judge_does_not_count() {
    let ballast = black_box(vec![1u8; 400_000_000]);
    for workspace in probes() {
        let case = workspace.try_input("nothing", &[]);
        // The least that a run reads is the launcher's size, some MiB in a debug build.
        assert!(case["memory_kib"].as_u64().unwrap() < 20 << 10, "{case:#}");
    }
    drop(black_box(ballast));
}

#[test]
#[ignore = "slow"]
fn memory_is_measured_within_five_percent() {
    for workspace in probes() {
        let mib = workspace.try_input("touch 100", &[])["memory_kib"]
            .as_f64()
            .unwrap()
            / 1024.0;
        assert!((95.0..105.0).contains(&mib), "{mib} MiB");
    }
}

#[test]
#[ignore = "slow"]
fn cpu_time_is_what_the_program_burned_and_not_what_it_slept() {
    for workspace in probes() {
        let cpu_ms = |input| workspace.try_input(input, &[])["cpu_ms"].as_f64().unwrap();
        let (burned, slept) = (cpu_ms("burn 500"), cpu_ms("sleep 500"));
        assert!((475.0..750.0).contains(&burned), "{burned} ms");
        assert!(slept < 250.0, "{slept} ms");
    }
}

#[test]
#[ignore = "slow"]
fn too_many_threads_are_re() {
    assert_probe_gets("start-threads", &[], "RE", "more than 512");
}

#[test]
#[ignore = "slow"]
fn children_end_with_their_parent() {
    for workspace in probes() {
        let output = finish(workspace.set_input("leave-children 50").run(&[]));
        assert_verdict(&first_case(&output), "AC", "");
        // The portable back end kills them, but cannot wait for them.
        wait_until("the children are gone", || workspace.survivors().is_empty());
    }
}
