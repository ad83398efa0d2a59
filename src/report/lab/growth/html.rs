//! The growth report as one HTML page that works offline.

use maud::{Markup, PreEscaped, html};

use super::plot::{Coordinate, MEMORY, Plot, Quantity, TIME, size_label};
use super::{HEADINGS, cells, footnotes, remarks, series_letter, with_commas};
use crate::lab::growth::Growth;
use crate::report::html::page;
use crate::report::text::one_line;

const LEFT: f64 = 80.0;
const RIGHT: f64 = 925.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 370.0;

pub fn document(problems: &[&[Growth]]) -> String {
    let body = html! {
        style { (PreEscaped(include_str!("growth.css"))) }
        main {
            h1 { "How solutions grow" }
            @for solutions in problems {
                h2 { (one_line(&solutions[0].problem)) }
                (table(solutions))
                p.quiet { (footnotes(solutions).join(" ")) }
                (figure(solutions, &TIME))
                (figure(solutions, &MEMORY))
            }
        }
    };
    page("judge growth", &body)
}

/// Hues a golden angle apart, so that neighbours differ however many there are.
fn hue(index: usize) -> String {
    format!("--hue: {}", (250 + index * 137) % 360)
}

fn table(solutions: &[Growth]) -> Markup {
    html! {
        table {
            thead { tr { @for heading in HEADINGS { th scope="col" { (heading) } } th scope="col" { "remarks" } } }
            tbody {
                @for (index, solution) in solutions.iter().enumerate() {
                    tr {
                        th scope="row" { b.series style=(hue(index)) { (series_letter(index)) } " " (one_line(&solution.name)) }
                        @for cell in cells(solution) { td.cell { (cell) } }
                        td.quiet { small { (one_line(&remarks(solution).join("; "))) } }
                    }
                }
            }
        }
    }
}

fn figure(solutions: &[Growth], quantity: &Quantity) -> Markup {
    let Some(plot) = &Plot::of(solutions, quantity) else {
        return html! {};
    };
    let limit = (quantity.limit)(&solutions[0]);
    html! {
        figure {
            svg.plot viewBox="0 0 960 400" role="img" aria-label={ (quantity.title) ", by size" } {
                @for n in plot.sizes.ticks() {
                    line.tick x1=(x(plot, n)) x2=(x(plot, n)) y1=(TOP) y2=(BOTTOM) {}
                    text x=(x(plot, n)) y=(BOTTOM + 20.0) text-anchor="middle" { (size_label(n)) }
                }
                @for cost in plot.costs.ticks() {
                    line.tick x1=(LEFT) x2=(RIGHT) y1=(y(plot, cost)) y2=(y(plot, cost)) {}
                    text x=(LEFT - 8.0) y=(y(plot, cost) + 4.0) text-anchor="end" { ((quantity.label)(cost)) }
                }
                @if (TOP..=BOTTOM).contains(&y(plot, limit)) {
                    line.limit x1=(LEFT) x2=(RIGHT) y1=(y(plot, limit)) y2=(y(plot, limit)) {}
                    text x=(LEFT + 6.0) y=(y(plot, limit) - 6.0) { "limit " ((quantity.label)(limit)) }
                }
                @for (index, solution) in solutions.iter().enumerate() {
                    (curve(plot, index, &solution.name, quantity))
                }
            }
            figcaption.quiet { (quantity.title) ", by size n. Both axes are logarithmic, so a slope is an exponent." }
        }
    }
}

fn curve(plot: &Plot, index: usize, name: &str, quantity: &Quantity) -> Markup {
    let coordinates = &plot.curves[index];
    let corner = |&(n, cost): &Coordinate| format!("{},{} ", x(plot, n), y(plot, cost));
    html! {
        g.series style=(hue(index)) {
            polyline points=(coordinates.iter().map(corner).collect::<String>()) {}
            @for &(n, cost) in coordinates {
                circle cx=(x(plot, n)) cy=(y(plot, cost)) r="3" {
                    title { (one_line(name)) ": " ((quantity.label)(cost)) " at n = " (with_commas(n as u64)) }
                }
            }
            @if let Some(&(n, cost)) = coordinates.last() {
                text x=(x(plot, n) + 7.0 + 9.0 * overlapping_labels(plot, index)) y=(y(plot, cost) - 4.0) { (series_letter(index)) }
            }
        }
    }
}

/// How many earlier curves end where this one does, and so have their letters there.
fn overlapping_labels(plot: &Plot, index: usize) -> f64 {
    let end = |curve: &Vec<Coordinate>| curve.last().map(|&(n, cost)| (x(plot, n), y(plot, cost)));
    let (own_x, own_y) = end(&plot.curves[index]).unwrap_or_default();
    let earlier = plot.curves[..index].iter().filter_map(end);
    let near = earlier.filter(|(x, y)| (x - own_x).abs() < 9.0 && (y - own_y).abs() < 12.0);
    near.count() as f64
}

fn x(plot: &Plot, n: f64) -> f64 {
    (LEFT + (RIGHT - LEFT) * plot.sizes.fraction(n)).round()
}

fn y(plot: &Plot, cost: f64) -> f64 {
    (BOTTOM - (BOTTOM - TOP) * plot.costs.fraction(cost)).round()
}
