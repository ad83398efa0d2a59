//! The results, as two Markdown tables: the goals, and the times behind them.

use std::fmt;

use crate::race::{Contender, Spread};

/// What must be met and, if there is one, the aim beyond it.
#[derive(Clone, Copy)]
pub enum Goal {
    AtMost(f64, Option<f64>),
    AtLeast(f64, Option<f64>),
}

impl Goal {
    fn cells(self, value: f64, unit: &str) -> [String; 2] {
        let (sign, must, aim, meets): (_, _, _, fn(&f64, &f64) -> bool) = match self {
            Self::AtMost(must, aim) => ("≤", must, aim, f64::le),
            Self::AtLeast(must, aim) => ("≥", must, aim, f64::ge),
        };
        let cell = |bound| {
            let word = if meets(&value, &bound) {
                "met"
            } else {
                "**missed**"
            };
            format!("{sign} {bound}{unit}: {word}")
        };
        [cell(must), aim.map(cell).unwrap_or_default()]
    }
}

#[derive(Default)]
pub struct Table {
    goals: Vec<[String; 6]>,
    times: Vec<[String; 2]>,
    faults: Vec<String>,
}

impl Table {
    /// `AtMost` bounds how many times as long the judge takes; `AtLeast`, how many times as fast it is.
    pub fn ratio(&mut self, workload: &str, judge: &Contender, other: &Contender, goal: Goal) {
        let (ratio, words) = match goal {
            Goal::AtMost(..) => (judge.over(other), "as long"),
            Goal::AtLeast(..) => (other.over(judge), "as fast"),
        };
        let result = format!("{}× {words}{}", figure(ratio.median), range(ratio, 1.0));
        let against = format!("{}: {}", other.name, time(other.spread().median));
        let measured = [time(judge.spread().median), against, result];
        self.line(workload, measured, goal.cells(ratio.median, "×"));
    }

    pub fn against_fastest(
        &mut self,
        workload: &str,
        judge: &Contender,
        peers: &[Contender],
        goal: Goal,
    ) {
        let median = |peer: &Contender| peer.spread().median;
        match peers
            .iter()
            .min_by(|one, other| median(one).total_cmp(&median(other)))
        {
            Some(fastest) => self.ratio(workload, judge, fastest, goal),
            None => {
                let measured = [
                    time(median(judge)),
                    "no peer is installed".into(),
                    String::new(),
                ];
                self.line(workload, measured, Default::default());
            }
        }
    }

    /// A result that is no ratio of times.
    pub fn value(
        &mut self,
        workload: &str,
        [judge, against]: [&str; 2],
        value: f64,
        unit: &str,
        goal: Goal,
    ) {
        let measured = [judge.into(), against.into(), figure(value) + unit];
        self.line(workload, measured, goal.cells(value, unit));
    }

    fn line(
        &mut self,
        workload: &str,
        [judge, against, result]: [String; 3],
        [must, aim]: [String; 2],
    ) {
        self.goals
            .push([workload.into(), judge, against, result, must, aim]);
    }

    /// Races the contenders, and records their times.
    pub fn race<'a, 'b: 'a>(
        &mut self,
        workload: &str,
        contenders: impl IntoIterator<Item = &'a mut Contender<'b>>,
    ) -> crate::Result<()> {
        let mut contenders: Vec<_> = contenders.into_iter().collect();
        crate::race::race(contenders.iter_mut().map(|contender| &mut **contender))?;
        let times = contenders.iter().map(|contender| {
            let (spread, runs) = (contender.spread(), contender.times.len());
            let range = range(spread, unit(spread.median).0);
            format!("{} {}{range} ×{runs}", contender.name, time(spread.median))
        });
        self.times
            .push([workload.into(), times.collect::<Vec<_>>().join("; ")]);
        Ok(())
    }

    pub fn fault(&mut self, row: &str, error: &dyn std::error::Error) {
        eprintln!("  failed: {error}");
        self.faults.push(row.to_owned());
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        markdown(
            out,
            ["Workload", "`judge`", "Against", "Result", "Must", "Aim"],
            &self.goals,
        )?;
        writeln!(out)?;
        markdown(out, ["Workload", "Median (range) ×runs"], &self.times)?;
        if self.has_faults() {
            writeln!(out, "\n**Failed:** {}.", self.faults.join(", "))?;
        }
        Ok(())
    }
}

fn markdown<const N: usize>(
    out: &mut fmt::Formatter,
    head: [&str; N],
    rows: &[[String; N]],
) -> fmt::Result {
    writeln!(out, "| {} |\n|{}", head.join(" | "), "---|".repeat(N))?;
    rows.iter()
        .try_for_each(|row| writeln!(out, "| {} |", row.join(" | ")))
}

/// To three digits, or whole.
pub fn figure(value: f64) -> String {
    let is_whole = value >= 100.0 || value.fract() == 0.0;
    let decimals = if is_whole {
        0
    } else {
        1 + usize::from(value < 10.0)
    };
    format!("{value:.decimals$}")
}

fn unit(seconds: f64) -> (f64, &'static str) {
    if seconds < 1.0 {
        (1000.0, "ms")
    } else {
        (1.0, "s")
    }
}

fn time(seconds: f64) -> String {
    let (scale, name) = unit(seconds);
    format!("{} {name}", figure(seconds * scale))
}

fn range(spread: Spread, scale: f64) -> String {
    if spread.least == spread.most {
        return String::new();
    }
    format!(
        " ({}–{})",
        figure(spread.least * scale),
        figure(spread.most * scale)
    )
}
