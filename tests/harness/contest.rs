//! The edit loop: seeing a failure, debugging it, and the user's own habits.

use predicates::prelude::*;
use predicates::str::{contains, is_match};

use crate::support::{ECHO, Workspace};

fn problem(file: &str, source: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .case("a-plus/1", "1\n", "1\n")
        .file(&format!("solutions/a-plus/{file}"), source);
    workspace.file("judge.toml", "time_limit = '20s'\n");
    workspace
}

#[test]
fn verbose_shows_whole_texts_and_marks_every_differing_line() {
    let workspace = problem(
        "a.sh",
        "#!/bin/sh\necho logged >&2; sed 's/^.*00$/x/; s/^7$/7.0001/'\n",
    );
    let numbers: String = (1..=250).map(|it| format!("{it}\n")).collect();
    workspace.case("a-plus/2", &numbers, &numbers);
    let run = workspace
        .judge(&["-v", "--float-tolerance", "0.01"])
        .assert()
        .code(1);
    let shown = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    let marked: Vec<_> = shown.lines().filter(|line| line.contains(" ! ")).collect();
    assert_eq!(
        marked,
        ["100 ! 100      │ x", "200 ! 200      │ x"],
        "{shown}"
    );
    assert!(
        shown.contains("\n249\n250\n") && shown.matches("── stderr\nlogged").count() == 2,
        "{shown}"
    );
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_tle_says_what_time_is_needed() {
    for (seconds, needs) in [
        (0.9, r"needs  9\d\d ms, and then gets AC"),
        (9.0, "needs  more than"),
    ] {
        let workspace = problem(
            "a.py",
            &format!("import time\nwhile time.process_time() < {seconds}: pass\nprint(1)"),
        );
        let run = workspace.judge(&["--time-limit", "500ms"]).assert();
        run.code(1).stdout(is_match(needs).unwrap());
    }
}

#[test]
fn a_unique_prefix_names_a_problem_and_a_mistyped_command_is_recognised() {
    let workspace = problem("a.sh", ECHO);
    workspace
        .case("apples/1", "1", "1")
        .file("solutions/apples/a.sh", ECHO);
    for (prefix, name) in [("a", "a-plus"), ("ap", "apples"), ("A/a.sh", "a-plus")] {
        assert_eq!(workspace.report(&[prefix])["problems"][0]["name"], name);
    }
    let run = workspace.judge(&["stres", "a"]).assert();
    run.code(2).stderr(contains("`judge stress`"));
}

#[test]
#[ignore = "slow"]
fn exec_runs_a_case_or_a_bare_input_and_never_says_ac() {
    let workspace = problem("a.sh", ECHO);
    workspace
        .file("big.txt", "9\n")
        .file("cases/a-plus/tools/gen.sh", "#!/bin/sh\necho 5\n");
    workspace.file(
        "cases/a-plus/problem.toml",
        "reference = 'a.sh'\n[generate]\nmade = 'gen'",
    );
    for (case, printed) in [("1", "1\n"), ("made", "5\n"), ("big.txt", "9\n")] {
        let run = workspace
            .judge(&["exec", "a", "--case", case])
            .assert()
            .success();
        run.stdout(printed)
            .stderr(contains(" of CPU and ").and(contains("AC").not()));
    }
}

#[test]
#[ignore = "slow"]
fn a_problems_name_means_its_solution_and_not_its_brute_force() {
    let workspace = problem("a.sh", ECHO);
    workspace.file("solutions/a-plus/brute_force/b.sh", "#!/bin/sh\necho b\n");
    for (target, printed) in [("a", "1\n"), ("a/brute_force/b.sh", "b\n")] {
        let run = workspace.judge(&["exec", target, "--case", "1"]).assert();
        run.success().stdout(printed);
    }
    let run = workspace.judge(&["bundle", "a"]).assert();
    run.success().stdout(ECHO);
}

#[test]
fn exec_keeps_the_order_of_stdout_and_stderr() {
    let workspace = problem(
        "a.sh",
        "#!/bin/sh\necho 1 >&2; echo 2; echo 3 >&2; echo 4\n",
    );
    let log = std::fs::File::create(workspace.path("log")).unwrap();
    let mut exec = workspace.process(&["exec", "a"]);
    exec.stdin(std::process::Stdio::null())
        .stdout(log.try_clone().unwrap())
        .stderr(log);
    assert!(exec.status().unwrap().success());
    assert!(workspace.read("log").ends_with("1\n2\n3\n4\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn exec_on_a_terminal_answers_each_line_as_it_is_typed() {
    use std::io::{BufRead, BufReader, Write};

    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
    let workspace = problem(
        "a.sh",
        "#!/bin/sh\nread a; echo \"got $a\"; read b; echo \"then $b\"\n",
    );
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut keyboard = std::fs::File::from(openpt(flags).unwrap());
    unlockpt(&keyboard).unwrap();
    let mut exec = workspace.process(&["exec", "a"]);
    exec.stdin(ioctl_tiocgptpeer(&keyboard, flags).unwrap())
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::null());
    let mut child = exec.spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (typed, reply) in [("1", "got 1"), ("2", "then 2")] {
        writeln!(keyboard, "{typed}").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), reply);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
#[ignore = "slow"]
#[needs("g++", "gdb")]
fn gdb_stops_in_the_users_own_source_with_the_input_connected() {
    let program = "#include <cstdio>\nint main() {\n  int n = 0; scanf(\"%d\", &n);\n  return 1 / (n - 1);\n}\n";
    let method = "struct Solution {\n  int f(int n) {\n    int zero = n - 1;\n    return 1 / zero;\n  }\n};\n";
    for (source, settings) in [(program, ""), (method, "signature = 'f(n: int) -> int'")] {
        let workspace = problem("a.cpp", source);
        workspace.file("cases/a-plus/problem.toml", settings);
        let under = "gdb -batch -ex run -ex 'bt' -ex 'list a.cpp:4,4'";
        let run = workspace
            .judge(&["exec", "a", "--case", "1", "--under", under])
            .assert();
        run.stdout(contains("solutions/a-plus/a.cpp:4").and(contains("return 1 /")));
    }
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_compilers_lines_are_verbatim_with_paths_from_here() {
    let long = "int main(void) {\n    long long first_long_name = 1, second_long_name = 2; return first_long_name + zz;\n}";
    let run = problem("a.c", long).judge(&[]).assert().code(1);
    run.stdout(
        contains("\nsolutions/a-plus/a.c:2:83: error").and(contains(long.lines().nth(1).unwrap())),
    );

    let workspace = problem("a.c", "int main(void) { long s = 1 << 40; return s; }");
    for _from_the_cache in [false, true] {
        let run = workspace.judge(&[]).assert().code(1);
        run.stdout(is_match("\nsolutions/a-plus/a.c:1:\\d+: warning").unwrap());
    }
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn debug_flags_are_appended_and_libcs_frames_are_left_out() {
    let source = "#include <assert.h>\nint main(void) {\n#ifdef LOCAL\n  assert(0);\n#endif\n}";
    let workspace = problem("a.c", source);
    workspace.file(
        "judge.toml",
        "[languages.c]\nextra_debug_flags = ['-DLOCAL']",
    );
    let stderr = workspace.solution(&["--debug"])["cases"][0]["detail"]["stderr"].to_string();
    assert!(
        stderr.contains("AddressSanitizer") && stderr.contains("in main a.c:4"),
        "{stderr}"
    );
    assert!(
        !stderr.contains("__libc") && !stderr.contains("abort.c"),
        "{stderr}"
    );
}

#[test]
fn new_starts_from_the_users_template() {
    let workspace = Workspace::new();
    workspace
        .file(
            "judge.toml",
            "language = 'cpp'\n[templates]\ncpp = 'mine.cpp'",
        )
        .file("mine.cpp", "// mine\n");
    workspace.judge(&["new", "a"]).assert().success();
    assert_eq!(workspace.read("solutions/a/solution.cpp"), "// mine\n");
}

#[test]
#[ignore = "slow"]
fn a_brute_force_may_be_slow_and_is_the_reference() {
    let workspace = problem("a.sh", "#!/bin/sh\ntr 7 8\n");
    let slow = "#!/bin/sh\nread n; [ $n = 99 ] && sleep 5; echo $n\n";
    workspace
        .file("solutions/a-plus/brute_force/brute.sh", slow)
        .file("solutions/a-plus/b.sh", "#!/bin/sh\ntr 7 8\n");
    workspace.case("a-plus/2", "99\n", "99\n");
    workspace.file(
        "cases/a-plus/problem.toml",
        "input = 'N'\nconstraints = '1 <= N <= 99'",
    );
    workspace
        .judge(&["--time-limit", "500ms"])
        .assert()
        .success();
    for flags in [&[][..], &["--against", "brute.sh"]] {
        let run = workspace
            .judge(&["stress", "a/a.sh", "--runs", "500", "--max-size", "9"])
            .args(flags)
            .assert();
        run.code(1).stdout(contains("against brute.sh"));
    }
}

#[test]
#[ignore = "slow"]
#[needs("cargo")]
fn a_lone_file_uses_the_listed_crates_and_its_bundle_holds_them() {
    let workspace = problem("a.rs", "fn main() { println!(\"{}\", my_lib::ONE); }");
    workspace
        .file("judge.toml", "[crates]\nmy-lib = { path = 'lib' }")
        .file(
            "lib/Cargo.toml",
            "[package]\nname = 'my-lib'\nedition = '2021'",
        )
        .file("lib/src/lib.rs", "pub const ONE: u8 = 1;");
    workspace.judge(&[]).assert().success();
    workspace.file(
        "solutions/a-plus/a.rs",
        "fn main() { println!(\"{}\", my_lib::ONE * 1); }",
    );
    workspace
        .judge(&[])
        .assert()
        .success()
        .stderr(contains("the crates").not());
    workspace
        .judge(&["bundle", "a"])
        .assert()
        .success()
        .stdout(contains("mod my_lib"));
    workspace
        .file("lib/src/lib.rs", "pub const ONE: u8 = 2;")
        .judge(&[])
        .assert()
        .code(1);
}

#[test]
#[ignore = "slow"]
#[needs("cargo")]
fn a_listed_crate_may_be_renamed_or_a_macro_or_needed_in_two_versions() {
    let main = "fn main() { println!(\"{}\", new_name::N - other::N + zero::zero!()); }";
    let workspace = problem("a.rs", main);
    let package = |folder: &str, name: &str, version: &str, rest: &str, source: &str| {
        let manifest =
            format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2021'\n{rest}");
        workspace
            .file(&format!("{folder}/Cargo.toml"), manifest)
            .file(&format!("{folder}/src/lib.rs"), source);
    };
    let needs_old = "[dependencies]\ntwice = { path = 'old' }";
    let zero = "use proc_macro::TokenStream;\n\
        #[proc_macro] pub fn zero(_: TokenStream) -> TokenStream { \"0\".parse().unwrap() }";
    package("new", "twice", "0.3.2", "", "pub const N: u8 = 3;");
    package("other/old", "twice", "0.2.0", "", "pub const N: u8 = 2;");
    package("other", "other", "1.0.0", needs_old, "pub use twice::N;");
    package("zero", "zero", "1.4.0", "[lib]\nproc-macro = true", zero);
    workspace.file(
        "judge.toml",
        "[crates]\nnew-name = { package = 'twice', version = '0.3.1', path = 'new' }\n\
         other = { path = 'other' }\nzero = { version = '1.2', path = 'zero' }",
    );
    workspace.judge(&[]).assert().success();
}

#[test]
#[ignore = "slow"]
#[needs("cargo")]
fn each_binary_of_a_package_is_a_solution() {
    let workspace = problem("p/Cargo.toml", "[package]\nname = 'p'\nedition = '2021'");
    workspace
        .file("solutions/a-plus/p/src/lib.rs", "pub const ONE: u8 = 1;")
        .file(
            "solutions/a-plus/p/src/bin/a.rs",
            "fn main() { println!(\"{}\", p::ONE); }",
        )
        .file("solutions/a-plus/p/src/bin/b.rs", "unfinished");
    let solutions = &workspace.report(&[])["problems"][0]["solutions"];
    let found = serde_json::json!([
        solutions[0]["name"],
        solutions[0]["verdict"],
        solutions[1]["verdict"]
    ]);
    assert_eq!(
        found,
        serde_json::json!(["p/a.rs", "AC", "CE"]),
        "{solutions:#}"
    );
    assert!(
        solutions[1]["message"]
            .to_string()
            .contains("--> solutions/a-plus/p/src/bin/b.rs:1"),
        "{solutions:#}"
    );
}
