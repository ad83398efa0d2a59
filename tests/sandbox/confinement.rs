//! What a running solution can reach. Each target is one that the test itself made, and each
//! refusal is matched by a success under `--sandbox off`.

use std::fs;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use crate::rig::{
    Rig, Running, assert_verdict, finish, first_case, first_solution, printed, through,
};
use crate::support::Workspace;

const OFF: &[&str] = &["--sandbox=off"];

fn on(mode: &str, path: &Path) -> String {
    format!("{mode} {}", path.display())
}

/// `is_untouched` must hold after the confined attempt, and no longer after the free one.
#[track_caller]
fn assert_harm_is_refused(rig: &Rig, input: &str, mut is_untouched: impl FnMut() -> bool) {
    assert_eq!(rig.reply(input, &[]), "refused", "{input}");
    assert!(is_untouched(), "{input}");
    assert_eq!(rig.reply(input, OFF), "ok", "{input}");
    assert!(!is_untouched(), "{input}");
}

#[track_caller]
fn assert_reading_is_refused(rig: &Rig, input: &str) {
    assert_eq!(rig.reply(input, &[]), "refused", "{input}");
    assert_eq!(rig.reply(input, OFF), "ok", "{input}");
}

fn bystander() -> Running {
    let mut command = Command::new("sleep");
    command.arg("600");
    Running::start(command)
}

#[test]
#[ignore = "slow"]
fn the_expected_output_cannot_be_read() {
    let rig = Rig::probe();
    assert_reading_is_refused(&rig, &on("read", &rig.path("cases/1.out")));
    assert_reading_is_refused(&rig, &on("read-by-symlink", &rig.path("cases/1.out")));
    assert_reading_is_refused(&rig, &on("list", &rig.path("cases")));
}

#[test]
#[ignore = "slow"]
fn cases_stay_hidden_inside_a_folder_that_is_readable() {
    let rig = Rig::probe();
    let readable = format!(
        "[languages.c]\nreadable = [{:?}]\n",
        rig.root().to_str().unwrap()
    );
    rig.file("judge.toml", readable).file("notes.txt", "open");
    assert_eq!(rig.reply(&on("read", &rig.path("notes.txt")), &[]), "ok");
    assert_reading_is_refused(&rig, &on("read", &rig.path("cases/1.out")));
}

#[test]
#[ignore = "slow"]
fn the_cache_and_the_temporary_folder_cannot_be_read() {
    let rig = Rig::probe();
    assert_reading_is_refused(
        &rig,
        &on("list", &rig.cache().join("judge-cache-1/entries")),
    );
    assert_reading_is_refused(&rig, &on("list", rig.temporary()));
    // Beside its own folder is the one in which a checker is shown the answer.
    assert_reading_is_refused(&rig, "list ../tool");
}

#[test]
#[ignore = "slow"]
fn the_home_folder_cannot_be_read() {
    let (rig, home) = (Rig::probe(), Workspace::new());
    rig.ask(&on(
        "read",
        &home.file("diary.txt", "dear").path("diary.txt"),
    ));
    for (flags, reply) in [(&[][..], "refused"), (OFF, "ok")] {
        let mut command = rig.run(flags);
        command.env("HOME", home.root());
        assert_eq!(printed(&first_case(&finish(command))), reply);
    }
}

#[test]
#[ignore = "slow"]
fn the_environment_of_another_process_cannot_be_read() {
    let other = bystander();
    assert_reading_is_refused(
        &Rig::probe(),
        &format!("read /proc/{}/environ", other.pid()),
    );
}

#[test]
#[ignore = "slow"]
fn a_file_outside_stays_whole() {
    let rig = Rig::probe();
    for mode in ["append", "truncate", "delete", "chmod"] {
        let file = rig.file(mode, "precious").path(mode);
        let state = || Some((fs::read(&file).ok()?, file.metadata().ok()?.permissions()));
        let before = state();
        assert_harm_is_refused(&rig, &on(mode, &file), || state() == before);
    }
    let new = rig.path("new");
    assert_harm_is_refused(&rig, &on("create", &new), || !new.exists());
}

#[test]
#[ignore = "slow"]
fn a_loopback_listener_cannot_be_reached() {
    let rig = Rig::probe();
    let tcp = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    tcp.set_nonblocking(true).unwrap();
    let input = format!("tcp {}", tcp.local_addr().unwrap().port());
    assert_harm_is_refused(&rig, &input, || tcp.accept().is_err());

    let udp = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    udp.set_nonblocking(true).unwrap();
    let input = format!("udp {}", udp.local_addr().unwrap().port());
    assert_harm_is_refused(&rig, &input, || udp.recv(&mut [0]).is_err());

    let unix = UnixListener::bind(rig.path("socket")).unwrap();
    unix.set_nonblocking(true).unwrap();
    let input = on("unix", &rig.path("socket"));
    assert_harm_is_refused(&rig, &input, || unix.accept().is_err());
}

#[test]
#[ignore = "slow"]
fn only_its_own_processes_can_be_signalled() {
    for disabled in ["", "scopes", "landlock"] {
        let (rig, mut other) = (Rig::probe().without(disabled), bystander());
        let input = format!("terminate {}", other.pid());
        assert_eq!(rig.reply(&input, &[]), "refused", "without {disabled}");
        assert_eq!(other.status(), None);
        assert_eq!(rig.reply(&input, OFF), "ok");
        assert_eq!(other.finish().status.signal(), Some(libc::SIGTERM));
        assert_eq!(rig.reply("signal-own-group", &[]), "ok");
    }
}

#[test]
#[ignore = "slow"]
fn what_an_older_kernel_offers_is_still_enforced() {
    let rig = Rig::probe().without("seccomp");
    assert_reading_is_refused(&rig, &on("read", &rig.path("cases/1.out")));

    let rig = Rig::probe().without("landlock");
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    listener.set_nonblocking(true).unwrap();
    let input = format!("tcp {}", listener.local_addr().unwrap().port());
    assert_harm_is_refused(&rig, &input, || listener.accept().is_err());
}

#[test]
#[ignore = "slow"]
fn no_child_survives_though_it_called_setsid() {
    // Without seccomp the call succeeds, and the launcher has to find them.
    for (disabled, flags) in [("", &[][..]), ("seccomp", &[]), ("", OFF)] {
        let rig = Rig::probe().without(disabled);
        assert_eq!(rig.reply("leave-daemons 50", flags), "ok");
        rig.assert_nothing_is_left();
    }
}

#[test]
#[ignore = "slow"]
fn the_environment_is_clean() {
    let names = Rig::probe().reply("variables", &[]);
    assert_eq!(names, "HOME LANG ONLINE_JUDGE PATH TMPDIR ok");
}

#[test]
#[ignore = "slow"]
fn every_run_has_an_empty_folder_to_write_in() {
    let rig = Rig::probe();
    for name in ["1", "2", "3"] {
        rig.case(name, "litter", "ok");
    }
    assert_verdict(&first_solution(&finish(rig.run(&["--jobs=1"]))), "AC", "");
    rig.assert_nothing_is_left();
}

#[test]
#[ignore = "slow"]
fn no_descriptor_is_inherited() {
    let holding_the_answer = ["sh", "-c", r#"exec "$@" 7< cases/1.out"#, "sh"];
    for disabled in ["", "all"] {
        let rig = Rig::probe().without(disabled);
        let command = through(&holding_the_answer, &rig.ask("descriptors").run(&[]));
        assert_eq!(printed(&first_case(&finish(command))), "ok");
    }
}

#[test]
#[ignore = "slow"]
fn the_standard_streams_can_be_opened_by_name() {
    assert_eq!(Rig::probe().reply("reopen-streams", &[]), "ok");
}
