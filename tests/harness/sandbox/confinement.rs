//! What a running solution can reach. Each target is one that the test itself made, and each
//! refusal is matched by a success under `--sandbox off`.

use std::fs;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use crate::support::Workspace;
use crate::tracked::{
    Running, TrackedWorkspace, assert_verdict, finish, first_case, first_solution, printed,
    wrapped_in,
};

const OFF: &[&str] = &["--sandbox=off"];

fn on(mode: &str, path: &Path) -> String {
    format!("{mode} {}", path.display())
}

/// `is_untouched` must hold after the confined attempt, and no longer after the unconfined one.
#[track_caller]
fn assert_harm_is_refused(
    workspace: &TrackedWorkspace,
    input: &str,
    mut is_untouched: impl FnMut() -> bool,
) {
    assert_eq!(workspace.output_for(input, &[]), "refused", "{input}");
    assert!(is_untouched(), "{input}");
    assert_eq!(workspace.output_for(input, OFF), "ok", "{input}");
    assert!(!is_untouched(), "{input}");
}

#[track_caller]
fn assert_reading_is_refused(workspace: &TrackedWorkspace, input: &str) {
    assert_eq!(workspace.output_for(input, &[]), "refused", "{input}");
    assert_eq!(workspace.output_for(input, OFF), "ok", "{input}");
}

fn bystander() -> Running {
    let mut command = Command::new("sleep");
    command.arg("600");
    Running::start(command)
}

#[test]
#[ignore = "slow"]
fn the_expected_output_cannot_be_read() {
    let workspace = TrackedWorkspace::probe();
    assert_reading_is_refused(&workspace, &on("read", &workspace.path("cases/1.out")));
    assert_reading_is_refused(
        &workspace,
        &on("read-by-symlink", &workspace.path("cases/1.out")),
    );
    assert_reading_is_refused(&workspace, &on("list", &workspace.path("cases")));
}

#[test]
#[ignore = "slow"]
fn cases_stay_hidden_inside_a_folder_that_is_readable() {
    let workspace = TrackedWorkspace::probe();
    let readable = format!(
        "[languages.c]\nreadable = [{:?}]\n",
        workspace.root().to_str().unwrap()
    );
    workspace
        .file("judge.toml", readable)
        .file("notes.txt", "open");
    assert_eq!(
        workspace.output_for(&on("read", &workspace.path("notes.txt")), &[]),
        "ok"
    );
    assert_reading_is_refused(&workspace, &on("read", &workspace.path("cases/1.out")));
}

#[test]
#[ignore = "slow"]
fn the_cache_and_the_temporary_folder_cannot_be_read() {
    let workspace = TrackedWorkspace::probe();
    assert_reading_is_refused(
        &workspace,
        &on("list", &workspace.cache().join("judge-cache-1/entries")),
    );
    assert_reading_is_refused(&workspace, &on("list", workspace.temporary()));
    // The checker's folder, which holds the answer, is next to the solution's.
    assert_reading_is_refused(&workspace, "list ../tool");
}

#[test]
#[ignore = "slow"]
fn the_home_folder_cannot_be_read() {
    let (workspace, home) = (TrackedWorkspace::probe(), Workspace::new());
    workspace.set_input(&on(
        "read",
        &home.file("diary.txt", "dear").path("diary.txt"),
    ));
    for (flags, reply) in [(&[][..], "refused"), (OFF, "ok")] {
        let mut command = workspace.run(flags);
        command.env("HOME", home.root());
        assert_eq!(printed(&first_case(&finish(command))), reply);
    }
}

#[test]
#[ignore = "slow"]
fn the_environment_of_another_process_cannot_be_read() {
    let other = bystander();
    assert_reading_is_refused(
        &TrackedWorkspace::probe(),
        &format!("read /proc/{}/environ", other.pid()),
    );
}

#[test]
#[ignore = "slow"]
fn a_file_outside_stays_whole() {
    let workspace = TrackedWorkspace::probe();
    for mode in ["append", "truncate", "delete", "chmod"] {
        let file = workspace.file(mode, "precious").path(mode);
        let state = || Some((fs::read(&file).ok()?, file.metadata().ok()?.permissions()));
        let before = state();
        assert_harm_is_refused(&workspace, &on(mode, &file), || state() == before);
    }
    let new = workspace.path("new");
    assert_harm_is_refused(&workspace, &on("create", &new), || !new.exists());
}

#[test]
#[ignore = "slow"]
fn a_loopback_listener_cannot_be_reached() {
    let workspace = TrackedWorkspace::probe();
    let tcp = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    tcp.set_nonblocking(true).unwrap();
    let input = format!("tcp {}", tcp.local_addr().unwrap().port());
    assert_harm_is_refused(&workspace, &input, || tcp.accept().is_err());

    let udp = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    udp.set_nonblocking(true).unwrap();
    let input = format!("udp {}", udp.local_addr().unwrap().port());
    assert_harm_is_refused(&workspace, &input, || udp.recv(&mut [0]).is_err());

    let unix = UnixListener::bind(workspace.path("socket")).unwrap();
    unix.set_nonblocking(true).unwrap();
    let input = on("unix", &workspace.path("socket"));
    assert_harm_is_refused(&workspace, &input, || unix.accept().is_err());
}

#[test]
#[ignore = "slow"]
fn only_its_own_processes_can_be_signalled() {
    for disabled in ["", "scopes", "landlock"] {
        let (workspace, mut other) = (TrackedWorkspace::probe().without(disabled), bystander());
        let input = format!("terminate {}", other.pid());
        assert_eq!(
            workspace.output_for(&input, &[]),
            "refused",
            "without {disabled}"
        );
        assert_eq!(other.status(), None);
        assert_eq!(workspace.output_for(&input, OFF), "ok");
        assert_eq!(other.finish().status.signal(), Some(libc::SIGTERM));
        assert_eq!(workspace.output_for("signal-own-group", &[]), "ok");
    }
}

#[test]
#[ignore = "slow"]
fn what_an_older_kernel_offers_is_still_enforced() {
    let workspace = TrackedWorkspace::probe().without("seccomp");
    assert_reading_is_refused(&workspace, &on("read", &workspace.path("cases/1.out")));

    let workspace = TrackedWorkspace::probe().without("landlock");
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    listener.set_nonblocking(true).unwrap();
    let input = format!("tcp {}", listener.local_addr().unwrap().port());
    assert_harm_is_refused(&workspace, &input, || listener.accept().is_err());
}

#[test]
#[ignore = "slow"]
fn no_child_survives_though_it_called_setsid() {
    // Without seccomp the call succeeds, and the launcher has to find them.
    for (disabled, flags) in [("", &[][..]), ("seccomp", &[]), ("", OFF)] {
        let workspace = TrackedWorkspace::probe().without(disabled);
        assert_eq!(workspace.output_for("leave-daemons 50", flags), "ok");
        workspace.assert_nothing_is_left();
    }
}

#[test]
#[ignore = "slow"]
fn the_environment_is_clean() {
    let names = TrackedWorkspace::probe().output_for("variables", &[]);
    assert_eq!(names, "HOME LANG ONLINE_JUDGE PATH TMPDIR USER ok");
}

#[test]
#[ignore = "slow"]
fn every_run_has_an_empty_folder_to_write_in() {
    let workspace = TrackedWorkspace::probe();
    for name in ["1", "2", "3"] {
        workspace.case(name, "litter", "ok");
    }
    assert_verdict(
        &first_solution(&finish(workspace.run(&["--jobs=1"]))),
        "AC",
        "",
    );
    workspace.assert_nothing_is_left();
}

#[test]
#[ignore = "slow"]
fn no_descriptor_is_inherited() {
    let holding_the_answer = ["sh", "-c", r#"exec "$@" 7< cases/1.out"#, "sh"];
    for disabled in ["", "all"] {
        let workspace = TrackedWorkspace::probe().without(disabled);
        let command = wrapped_in(
            &holding_the_answer,
            &workspace.set_input("descriptors").run(&[]),
        );
        assert_eq!(printed(&first_case(&finish(command))), "ok");
    }
}

#[test]
#[ignore = "slow"]
fn the_standard_streams_can_be_opened_by_name() {
    assert_eq!(
        TrackedWorkspace::probe().output_for("reopen-streams", &[]),
        "ok"
    );
}
