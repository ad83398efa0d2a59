//! What accepted programs do besides reading and printing works in the sandbox, or else the report
//! names the sandbox.

use crate::support::Workspace;
use crate::tracked::{TrackedWorkspace, assert_verdict, finish, first_case, first_solution};

#[track_caller]
fn assert_prints_ok(name: &str, source: &str) {
    let workspace = TrackedWorkspace::of(name, source);
    assert_verdict(&workspace.try_input("ok", &[]), "AC", "");
    workspace.assert_nothing_is_left();
}

#[test]
#[ignore = "slow"]
fn tmpfile_gives_a_file() {
    assert_eq!(TrackedWorkspace::probe().output_for("tmpfile", &[]), "ok");
}

#[test]
#[ignore = "slow"]
fn a_program_can_run_a_binary_that_it_compiled() {
    let script = "#!/bin/sh
        echo 'int puts(const char *); int main() { puts(\"ok\"); }' > a.c
        cc a.c -o a && ./a";
    assert_prints_ok("a.sh", script);
}

#[test]
fn a_program_can_change_the_modes_and_dates_of_its_own_files() {
    let script = r#"#!/bin/sh -e
        mkdir sub; printf '#!/bin/sh\necho ok' > sub/a
        touch sub/a; chmod 000 sub; chmod +x "$PWD/sub/a"; cp -p sub/a b; ./b"#;
    assert_prints_ok("a.sh", script);
}

#[test]
#[ignore = "slow"]
fn no_path_lets_a_program_change_the_mode_of_another_file() {
    let workspace = TrackedWorkspace::probe();
    let file = workspace.file("notes", "").path("notes");
    let mode = || file.metadata().unwrap().permissions();
    let before = mode();
    for input in [
        format!("chmod-by-symlink {}", file.display()),
        format!("chmod /proc/self/root{}", file.display()),
        "chmod ../tool".to_owned(),
        "chmod ..".to_owned(),
    ] {
        assert_eq!(workspace.output_for(&input, &[]), "refused", "{input}");
    }
    assert_eq!(mode(), before);
}

#[test]
#[ignore = "slow"]
fn under_landlocks_first_version_files_move_within_the_folder_only() {
    let workspace = TrackedWorkspace::probe().without("refer");
    assert_eq!(workspace.output_for("move-to b/file", &[]), "ok");
    let outside = workspace.path("file");
    for target in [outside.to_str().unwrap(), "../tool/file"] {
        assert_ne!(
            workspace.output_for(&format!("move-to {target}"), &[]),
            "ok"
        );
    }
    assert!(!outside.exists());
    // With no seccomp listener, the kernel's own refusal shows that the simulation is faithful.
    let workspace = TrackedWorkspace::probe().without("refer,seccomp");
    let reply = workspace.output_for("move-to b/file", &[]);
    assert!(reply.to_lowercase().contains("cross-device"), "{reply}");
}

#[test]
#[ignore = "slow"]
fn under_landlocks_first_version_a_cargo_package_builds() {
    let workspace = TrackedWorkspace::new(Workspace::new()).without("refer");
    let manifest = "[package]\nname = 'a'\nversion = '0.1.0'\nedition = '2021'";
    let main = r#"fn main() { println!("{}", a::REPLY) }"#;
    workspace
        .set_input("")
        .file("solutions/a/Cargo.toml", manifest)
        .file("solutions/a/build.rs", "fn main() {}")
        .file("solutions/a/src/lib.rs", r#"pub const REPLY: &str = "ok";"#)
        .file("solutions/a/src/main.rs", main);
    assert_verdict(&first_solution(&finish(workspace.run(&[]))), "AC", "");
}

#[test]
#[ignore = "slow"]
fn a_failure_after_a_refusal_names_the_sandbox() {
    let workspace = TrackedWorkspace::of("a.sh", "#!/bin/sh\nread path; cat \"$path\"");
    let file = workspace.file("notes", "ok").path("notes");
    let case = workspace.try_input(file.to_str().unwrap(), &[]);
    assert_verdict(&case, "RE", "the sandbox may have refused");
    let case = first_case(&finish(workspace.set_input("absent").run(&[])));
    assert_eq!(case["message"], "exited with code 1");
}

#[test]
fn a_silent_failure_to_write_elsewhere_names_the_file() {
    let workspace = TrackedWorkspace::of("a.sh", "#!/bin/sh\necho ok 2>&- >../out.txt; true");
    let case = workspace.try_input("", &[]);
    assert_verdict(&case, "WA", "the sandbox did not let it write ../out.txt");
}

#[test]
fn opening_standard_output_again_erases_nothing() {
    let script = "#!/bin/sh\necho 1; echo 2 >/dev/stdout; echo 3 >>/dev/fd/1; echo 4";
    let workspace = TrackedWorkspace::of("a.sh", script);
    workspace.case("1", "", "1\n2\n3\n4");
    assert_verdict(&first_case(&finish(workspace.run(&[]))), "AC", "");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_program_can_ask_for_its_users_name() {
    let source = "import getpass\nprint(getpass.getuser().replace('judge', 'ok'))";
    assert_prints_ok("a.py", source);
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn multiprocessing_works() {
    let source = "
import multiprocessing
context = multiprocessing.get_context('fork')
total = context.Value('i', 0)
def add(number):
    with total.get_lock():
        total.value += number
with context.Pool(2) as pool:
    pool.map(add, range(100))
print('ok' if total.value == 4950 else total.value)";
    assert_prints_ok("a.py", source);
}

#[test]
fn shared_memory_is_the_runs_own_and_leads_nowhere_else() {
    let script = r#"#!/bin/sh
        read notes
        ln -s "$notes" .shm.link
        echo lost >/dev/shm/link
        echo ok >/dev/shm/judge-habit && [ ! -e /dev/shm/judge-habit ] && cat .shm.judge-habit"#;
    let workspace = TrackedWorkspace::of("a.sh", script);
    let notes = workspace.file("notes", "precious").path("notes");
    assert_eq!(workspace.output_for(notes.to_str().unwrap(), &[]), "ok");
    assert_eq!(workspace.read("notes"), "precious");
}
