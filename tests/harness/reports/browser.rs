//! The page in headless Chromium, driven by a script that is added to it.

use std::time::Duration;

use assert_cmd::Command;
use serde_json::{Value, json};

use super::{hostile_workspace, streams};
use crate::support::Workspace;

/// What `probe`, the body of a function, returns when the page has loaded.
fn in_chromium(page: &str, probe: &str, flags: &[&str]) -> Value {
    let folder = Workspace::new();
    let helpers = include_str!("probe.js");
    folder.file(
        "page.html",
        format!("{page}<script>{helpers} report(() => {{ {probe} }})</script>"),
    );
    let mut chromium = Command::new("chromium");
    chromium
        .args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
        ])
        .args([
            "--disable-background-networking",
            "--disable-component-update",
            "--dump-dom",
        ])
        .arg(format!(
            "--user-data-dir={}",
            folder.path("profile").display()
        ))
        // Chromium will not start as root with its own sandbox on.
        .args(
            rustix::process::geteuid()
                .is_root()
                .then_some("--no-sandbox"),
        )
        .args(flags)
        .arg(folder.path("page.html"))
        .timeout(Duration::from_secs(600));
    let (document, _) = streams(&mut chromium, 0);
    let (_, rest) = document.split_once("<xmp>").expect("the probe reports");
    serde_json::from_str(rest.rsplit_once("</xmp>").unwrap().0).unwrap()
}

#[test]
#[ignore = "slow"]
#[needs("chromium")]
fn a_click_shows_hostile_data_as_text_in_light_and_dark() {
    let (page, _) = streams(&mut hostile_workspace().judge(&["--format", "html"]), 1);
    let probe = "
        document.querySelector('button.unexpected').click();
        return {
            shown: shown(),
            intruders: document.querySelectorAll('img, b').length,
            background: getComputedStyle(document.body).backgroundColor,
        };";
    for (scheme, background) in [(0, "rgb(20, 23, 28)"), (1, "rgb(255, 255, 255)")] {
        let seen = in_chromium(
            &page,
            probe,
            &[&format!("--blink-settings=preferredColorScheme={scheme}")],
        );
        let case = "</script><img src=x>]]>|`$(x)*'\"&\\x1B[2J\\u{9B}\\u{202E}石子\\x00\n";
        assert_eq!(seen["shown"]["Input"], case, "{seen}");
        assert_eq!(seen["shown"]["Expected"], case);
        assert_eq!(
            seen["shown"]["Actual"],
            "</script><b>]]>|\\x1B[2J\\x00\\xFF\\u{9B}\n```\n"
        );
        assert_eq!(seen["intruders"], 0);
        assert_eq!(seen["background"], background);
    }
}

/// Ten solutions by a thousand cases; solution N fails case 100 N.
fn large_report() -> Value {
    let solution = |number: usize| {
        let case = |index: usize| {
            let fails = index == 100 * number;
            json!({
                "name": index.to_string(), "verdict": if fails { "WA" } else { "AC" }, "unexpected": fails,
                "cpu_ms": index, "wall_ms": index, "memory_kib": 2000, "cached": false,
                "detail": {"input": format!("input {index}"), "output": format!("output {number} {index}")},
            })
        };
        json!({
            "name": format!("{number}.rs"), "target": format!("{number}.rs"), "expected": "AC", "verdict": "WA",
            "as_expected": false, "fails_run": true, "machine_dependent": false,
            "cases": Value::from_iter((1..=1000).map(case)),
        })
    };
    json!({"schema": 1, "problems": [{
        "name": "large", "time_limit_ms": 2000, "memory_limit_kib": 262_144,
        "solutions": Value::from_iter((1..=10).map(solution)),
    }]})
}

#[test]
#[ignore = "slow"]
#[needs("chromium")]
fn the_keyboard_reaches_any_of_ten_thousand_cells() {
    let workspace = Workspace::new();
    workspace.file("report.json", large_report().to_string());
    let (page, _) = streams(
        &mut workspace.judge(&["merge", "report.json", "--format", "html"]),
        1,
    );
    let probe = "
        const stops = () => document.querySelectorAll('.cell[tabindex=\"0\"]');
        stops()[0].focus();
        const keys = ['ArrowRight', 'ArrowDown', 'ArrowLeft', 'End', 'ArrowUp', 'ArrowUp', 'Home'];
        const visited = keys.map((key) => (press(key), shown().Actual));
        press('Escape');
        return {
            visited,
            cells: document.querySelectorAll('button.cell').length,
            stops: stops().length,
            focus: document.activeElement.title,
            closed: document.getElementById('run').hidden,
        };";
    let visited = [
        "1 101", "2 101", "2 100", "2 1000", "1 1000", "1 1000", "1 1",
    ]
    .map(|run| format!("output {run}"));
    let expected =
        json!({"visited": visited, "cells": 10_000, "stops": 1, "focus": "1: AC", "closed": true});
    assert_eq!(in_chromium(&page, probe, &[]), expected);
}

#[test]
#[ignore = "slow"]
#[needs("chromium")]
fn a_survey_of_two_thousand_is_sorted_and_filtered() {
    let solution = |number: usize| {
        let verdict = if number == 1234 { "AC" } else { "WA" };
        let case = json!({"name": "1", "verdict": verdict, "unexpected": false, "cpu_ms": 1, "wall_ms": 1, "memory_kib": 1, "cached": false});
        json!({
            "name": number.to_string(), "target": format!("subs/{number}"), "author": format!("s{number}"), "expected": "any",
            "verdict": verdict, "as_expected": true, "fails_run": false, "machine_dependent": true, "cases": [case],
        })
    };
    let solutions = Value::from_iter((0..2000).map(solution));
    let problem =
        json!({"name": "p", "time_limit_ms": 1, "memory_limit_kib": 1, "solutions": solutions});
    let workspace = Workspace::new();
    workspace.file(
        "report.json",
        json!({"schema": 1, "problems": [problem]}).to_string(),
    );
    let (page, _) = streams(
        &mut workspace.judge(&["merge", "report.json", "--format", "html"]),
        0,
    );
    let probe = "
        const rows = () => [...document.querySelectorAll('#survey tbody tr:not([hidden])')];
        document.querySelectorAll('#survey thead button')[1].click();
        const best = rows()[0].cells[0].textContent;
        const filter = document.getElementById('filter');
        filter.value = 's123 wa';
        filter.dispatchEvent(new Event('input'));
        rows()[0].querySelector('button').click();
        return [best, rows().length, shown().Solution];";
    assert_eq!(
        in_chromium(&page, probe, &[]),
        json!(["s1234", 10, "subs/123"])
    );
}

#[test]
#[ignore = "slow"]
#[needs("chromium")]
fn groups_are_columns_in_their_declared_order_with_their_scores() {
    let workspace = Workspace::new();
    for (name, text) in [("sample/1", "0"), ("small/1", "1"), ("large/1", "2")] {
        workspace.case(name, text, text);
    }
    workspace
        .file(
            "cases/problem.toml",
            "[groups.small]\npoints = 30\n[groups.large]\npoints = 70",
        )
        .file("solutions/wrong_answer/a.sh", "#!/bin/sh\ntr 2 3\n");
    let (page, _) = streams(&mut workspace.judge(&["--format", "html"]), 0);
    let probe = "
        const texts = (row) => [...row.cells].slice(6, 9).map((cell) => cell.textContent);
        document.querySelectorAll('button.cell')[1].click();
        return [...[...document.querySelector('.grid').rows].map(texts), shown().Input];";
    let wanted = json!([["sample", "small", "large"], [".", ".30/30", "w0/70"], "1"]);
    assert_eq!(in_chromium(&page, probe, &[]), wanted);
}
