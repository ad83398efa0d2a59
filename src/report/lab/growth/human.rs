//! The growth report for a terminal.

use anstyle::{AnsiColor, Style};

use super::plot::{Plot, TIME, size_label};
use super::{HEADINGS, cells, footnotes, remarks, series_letter};
use crate::lab::growth::Growth;
use crate::report::style::{QUIET, STRONG, paint};
use crate::report::text::{
    COLUMNS, clip_start, labelled, one_line, pad, pad_start, paragraph, width,
};

const PLOT_COLUMNS: usize = 63;
const ROWS_PER_DECADE: usize = 3;
const LABEL_COLUMNS: usize = 8;
const COLOURS: [AnsiColor; 6] = [
    AnsiColor::Blue,
    AnsiColor::Red,
    AnsiColor::Green,
    AnsiColor::Magenta,
    AnsiColor::Yellow,
    AnsiColor::Cyan,
];

pub fn lines(problems: &[&[Growth]]) -> Vec<String> {
    let mut parts = Vec::new();
    for solutions in problems {
        let notes = footnotes(solutions).into_iter();
        let notes = notes.flat_map(|note| paragraph(&note, COLUMNS));
        parts.extend([
            vec![paint(STRONG, &one_line(&solutions[0].problem))],
            table(solutions),
            Plot::of(solutions, &TIME).map_or_else(Vec::new, |plot| plot_lines(&plot)),
            all_remarks(solutions),
            notes.map(|line| paint(QUIET, &line)).collect(),
        ]);
    }
    parts.retain(|part| !part.is_empty());
    parts.join(&String::new())
}

fn painted_letter(index: usize) -> String {
    let style: Style = COLOURS[index % COLOURS.len()].on_default().bold();
    paint(style, &series_letter(index).to_string())
}

fn table(solutions: &[Growth]) -> Vec<String> {
    let row = |solution: &Growth| {
        [one_line(&solution.name)]
            .into_iter()
            .chain(cells(solution))
            .collect()
    };
    let headings = HEADINGS.map(|heading| paint(QUIET, heading)).to_vec();
    let rows: Vec<Vec<_>> = [headings]
        .into_iter()
        .chain(solutions.iter().map(row))
        .collect();
    let widest = |column: usize| {
        rows.iter()
            .map(|row| width(&row[column]))
            .max()
            .unwrap_or(0)
    };
    let [name, time, memory, largest, claim] = std::array::from_fn(widest);
    let name = name.min(
        COLUMNS
            .saturating_sub(11 + time + memory + largest + claim)
            .max(12),
    );
    let letters = [" ".to_owned()]
        .into_iter()
        .chain((0..).map(painted_letter));
    let line = |(letter, row): (String, &Vec<String>)| {
        let cells = [
            letter,
            pad(&clip_start(&row[0], name), name),
            pad(&row[1], time),
            pad(&row[2], memory),
            pad_start(&row[3], largest),
            row[4].clone(),
        ];
        cells.join("  ").trim_end().to_owned()
    };
    letters.zip(&rows).map(line).collect()
}

fn all_remarks(solutions: &[Growth]) -> Vec<String> {
    let remark_lines = |(index, solution)| {
        labelled(
            &(painted_letter(index) + "  "),
            &remarks(solution).join("; "),
        )
    };
    solutions
        .iter()
        .enumerate()
        .flat_map(remark_lines)
        .collect()
}

fn plot_lines(plot: &Plot) -> Vec<String> {
    let top = plot.costs.decades() * ROWS_PER_DECADE;
    let column = |n| (plot.sizes.fraction(n) * PLOT_COLUMNS as f64).round() as usize;
    let mut rows = vec![vec![" ".to_owned(); PLOT_COLUMNS + 1]; top + 1];
    for (index, curve) in plot.curves.iter().enumerate() {
        for &(n, cost) in curve {
            let row = (plot.costs.fraction(cost) * top as f64).round() as usize;
            rows[row.min(top)][column(n).min(PLOT_COLUMNS)] = painted_letter(index);
        }
    }
    let labels: Vec<_> = plot.costs.ticks().map(TIME.label).collect();
    let mut lines = vec![paint(QUIET, TIME.title)];
    for (height, row) in rows.iter().enumerate().rev() {
        let edge = match height % ROWS_PER_DECADE {
            0 => format!("{} ┤", labels[height / ROWS_PER_DECADE]),
            _ => "│".to_owned(),
        };
        let edge = paint(QUIET, &pad_start(&edge, LABEL_COLUMNS + 2));
        lines.push(edge + row.concat().trim_end());
    }
    let (mut axis, mut sizes) = (vec!['─'; PLOT_COLUMNS + 1], String::new());
    for tick in plot.sizes.ticks() {
        axis[column(tick).min(PLOT_COLUMNS)] = '┬';
        sizes = pad(&sizes, column(tick)) + &size_label(tick);
    }
    let margin = " ".repeat(LABEL_COLUMNS - 2);
    lines.push(paint(
        QUIET,
        &format!("{margin}   └{}", String::from_iter(axis)),
    ));
    lines.push(paint(QUIET, &format!("{margin}n = {sizes}")));
    lines
}
