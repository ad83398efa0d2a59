use insta::assert_snapshot;
use unicode_width::UnicodeWidthStr;

use crate::model::{Detail, Report, Shard, Snippet, Verdict};
use crate::report::fixtures::*;
use crate::report::text::is_control;
use crate::report::{ReportFormat, RerunCommand, write};

fn shown(report: &Report) -> String {
    let text = plain(|out| write(ReportFormat::Human, report, &RerunCommand::default(), out));
    for line in text.lines() {
        assert!(line.width() <= 80, "too wide: {line}");
        assert_eq!(line, line.trim_end());
    }
    text
}

fn explained_as(letters: &str, message: Option<&str>, detail: Detail) -> String {
    let failed = explained(solution("a.rs", letters), message, detail);
    super::plain_explanation(&failed, &RerunCommand::default())
}

#[test]
fn every_kind_of_failure_is_explained() {
    assert_snapshot!(shown(&failures()), @r"
    sum (8 cases, 1 s, 256 MiB)

          solution                        time   memory  sample random
      ok  good.rs                 AC    7.4 ms  1.9 MiB  ..     ......
    FAIL  shout.py                WA    0.4 ms  1.9 MiB  .W     WWWWRW
    FAIL  crash.cpp               RE    1.4 ms  1.9 MiB  ..     R-----
    FAIL  stuck.c                 TLE   1.00 s  8.8 MiB  T.     ......
    FAIL  typo.rs                 CE
    skip  Main.java               SKIP
            javac was not found; install a JDK
      ok  wrong_answer/greedy.rs  WA    7.4 ms  1.9 MiB  ..     w..w..
    FAIL  wrong_answer/lucky.rs   AC    7.4 ms  1.9 MiB  ..     ......

          . AC   W WA   T TLE   R RE   w declared WA   - not run

    FAIL  sum/shout.py: WA on sample/2

           input  4
                  5 3 4 5
        expected  1·True·7
          actual  1··true·7
                     ^^^^ line 1, token 2; 3 more lines differ
            hint  only the letter case differs; --ignore-case ignores it
            also  WA on random/3, random/4, random/5, random/6; RE on random/7; 1
                  more case failed
           rerun  judge sum/shout.py --case sample/2

    FAIL  sum/crash.cpp: RE on random/3

         message  ended by SIGSEGV
           crash  crash.cpp:12: index out of range
           input  4
                  5 3 4 5
          stderr  reading
                      at line 3
           rerun  judge sum/crash.cpp --case random/3

    FAIL  sum/stuck.c: TLE on sample/1

         message  idle; is the output flushed?
            used  1.00 s of CPU in 1.00 s, 8.8 MiB
           input  4
                  5 3 4 5
      transcript  < 4
                  > take left
                  < 3
           rerun  judge sum/stuck.c --case sample/1

    FAIL  sum/typo.rs: CE, does not compile

    error: expected `;`
      |
    3 |     let x = 1
      |              ^

           rerun  judge sum/typo.rs

    FAIL  sum/wrong_answer/lucky.rs: AC, but declared WA

             why  no case got WA
           rerun  judge sum/wrong_answer/lucky.rs

    FAIL  5 failed, 1 accepted, 1 rejected as declared, 1 skipped (43 runs)
    ");
}

#[test]
fn groups_scores_notes_and_cached_results_are_shown() {
    assert_snapshot!(shown(&scored()), @r"
    margin · Best Margin (24 cases, 1 s, 256 MiB)

          solution                                 time    memory    score
      ok  linear.rs                         AC    23 ms*  1.9 MiB  100/100
            judged as a function
      ok  time_limit_exceeded/quadratic.rs  TLE  1.00 s   8.8 MiB   40/100

          cases         sample random
          linear.rs     ..     .......... .......... ..
          quadratic.rs  ..     .......... ........tt tt

          groups         small (40)  large (60)
          linear.rs              40          60
          quadratic.rs           40       TLE 0

          . AC   t declared TLE   * cached

      ok  1 accepted, 1 rejected as declared (48 runs, 24 cached)
    ");
}

#[test]
fn points_stand_beside_the_cases_where_groups_are_folders() {
    let mut report = scored();
    for solution in &mut report.problems[0].solutions {
        solution.groups[0].name = "sample".to_owned();
        solution.groups[1].name = "random".to_owned();
    }
    let text = shown(&report);
    assert!(!text.contains("groups"));
    assert_snapshot!(text.split("\n\n").nth(2).unwrap(), @r"
    cases         sample /40 random                   /60
    linear.rs     ..      40 .......... .......... ..  60
    quadratic.rs  ..      40 .......... ........tt tt   0
    ");
}

#[test]
fn a_hundred_thousand_cases_take_a_line_per_solution() {
    let letters = ".".repeat(99_998) + "W.";
    let report = report(vec![problem("sum", vec![solution("a.rs", &letters)])]);
    assert_snapshot!(shown(&report), @r"
    sum (100000 cases, 1 s, 256 MiB)

          solution       time   memory
    FAIL  a.rs      WA  49 ms  1.9 MiB

          cases  the worst of each 1493 cases
          a.rs   ..................................................................W

          . AC   W WA

    FAIL  sum/a.rs: WA on random/99999

           rerun  judge sum/a.rs --case random/99999

    FAIL  1 failed (100000 runs)
    ");
}

#[test]
fn a_band_keeps_the_folders_that_tell_solutions_apart() {
    let solutions = ["x/a.rs", "y/a.rs", "y/b.rs"].map(|name| solution(name, &".".repeat(50)));
    let text = shown(&report(vec![problem("sum", solutions.to_vec())]));
    let band = text.lines().filter(|line| line.ends_with('.'));
    let names: Vec<_> = band
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert_eq!(names, ["x/a.rs", "y/a.rs", "b.rs"]);
}

#[test]
fn any_number_of_cases_fits_and_shows_the_failure() {
    for cases in (0..260).step_by(7) {
        for name in ["a.rs".to_owned(), "石".repeat(30)] {
            let solutions = vec![solution(&name, &(".".repeat(cases) + "R"))];
            let text = shown(&report(vec![problem("sum", solutions)]));
            let mut grid = text.lines().take_while(|line| !line.contains(". AC"));
            assert!(grid.any(|line| line.ends_with('R')), "{text}");
        }
    }
}

#[test]
fn hostile_text_fits_and_commands_nothing() {
    let mut report = hostile();
    // A compiler's lines are left unwrapped, for editors.
    for problem in &mut report.problems {
        (problem.solutions).retain(|it| it.verdict != Verdict::CompileError);
    }
    assert!(shown(&report).contains(r"\x1B[2J\x00"));
    let styles = regex_lite::Regex::new("\x1b\\[[0-9]+m|\n").unwrap();
    let styled = render(ReportFormat::Human, &hostile());
    assert!(!styles.replace_all(&styled, "").contains(is_control));
}

#[test]
fn the_place_that_differs_is_always_in_view() {
    let long = "7".repeat(90);
    let pairs: [(Option<Snippet>, Option<Snippet>); 4] = [
        (
            snippet("", &format!("{long}1"), ""),
            snippet("", &format!("{long}2"), &long),
        ),
        (snippet("1 ", "2", ""), snippet("1", "", "")),
        (snippet("", "5", ""), None),
        (None, snippet("", "\\xFF\u{a0}", "\t")),
    ];
    let excerpts = pairs.map(|(expected, actual)| {
        let difference = Some(difference(expected, actual));
        let text = explained_as(
            "W",
            None,
            Detail {
                difference,
                ..Detail::default()
            },
        );
        text.lines().skip(1).take(3).collect::<Vec<_>>().join("\n")
    });
    assert_snapshot!(excerpts.join("\n"), @r"
    expected  …7777777777777777777777777771
      actual  …7777777777777777777777777772777777777777777777777777777777777777…
                                          ^ line 1, token 2
    expected  1·2
      actual  1(end of line)
               ^ line 1, token 2
    expected  5
      actual  (end of output)
              ^ line 1, token 2
    expected  (end of answer)
      actual  \xFF\u{A0}\t
              ^^^^^^^^^^ line 1, token 2
    ");
}

#[test]
fn a_checker_is_quoted_with_the_start_of_the_data_and_the_end_of_stderr() {
    let counting: String = (1..=20).map(|line| format!("{line}\n")).collect();
    let detail = Detail {
        input: counting.clone(),
        expected: "1 ".repeat(50),
        stderr: counting,
        ..Detail::default()
    };
    assert_snapshot!(explained_as("W", Some("the path is not simple"), detail), @r"
     message  the path is not simple
       input  1
              2
              3
              4
              5
              …
    expected  1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1…
      actual  (empty)
      stderr  …
              10
              11
              12
              13
              14
              15
              16
              17
              18
              19
              20
       rerun  judge a.rs --case sample/1
    ");
}

#[test]
fn an_empty_shard_is_not_called_ok() {
    let shard = Some(Shard {
        problems: Some(1),
        index: 3,
        count: 9,
        plan: String::new(),
    });
    let report = Report {
        shard,
        ..report(Vec::new())
    };
    assert_eq!(shown(&report), "skip  shard 3/9: no solutions\n");
}
