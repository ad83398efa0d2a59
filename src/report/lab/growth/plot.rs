//! Places measurements on log-log axes, for both the terminal and the HTML report.

use crate::lab::growth::{Growth, Point};
use crate::report::words;

/// A size n, and the cost at that size.
pub type Coordinate = (f64, f64);

/// Something to plot against the size.
pub struct Quantity {
    pub title: &'static str,
    pub label: fn(f64) -> String,
    pub limit: fn(&Growth) -> f64,
    cost: fn(&Point) -> f64,
    start_up: fn(&Growth) -> Option<f64>,
    /// Lower costs are drawn at this value.
    floor: f64,
}

pub const TIME: Quantity = Quantity {
    title: "CPU time, less start-up",
    label: |ms| match ms {
        ..1e3 => format!("{} ms", words::number(ms)),
        _ => format!("{} s", words::number(ms / 1e3)),
    },
    limit: |solution| solution.time_limit_ms,
    cost: |point| point.cpu_ms,
    start_up: |solution| solution.time.fit.start_up,
    floor: 0.1,
};

pub const MEMORY: Quantity = Quantity {
    title: "Peak memory",
    label: |mib| format!("{} MiB", words::number(mib)),
    limit: |solution| solution.memory_limit_kib as f64 / 1024.0,
    cost: |point| point.memory_kib as f64 / 1024.0,
    // Small inputs may report the launcher's memory, which is a floor and not an overhead.
    start_up: |_| None,
    floor: 1.0,
};

pub struct Plot {
    pub sizes: Scale,
    pub costs: Scale,
    /// A curve for each solution.
    pub curves: Vec<Vec<Coordinate>>,
}

impl Plot {
    pub fn of(solutions: &[Growth], quantity: &Quantity) -> Option<Self> {
        let curves: Vec<_> = solutions
            .iter()
            .map(|solution| curve(solution, quantity))
            .collect();
        let coordinates = || curves.iter().flatten();
        Some(Self {
            sizes: Scale::covering(coordinates().map(|&(n, _)| n))?,
            costs: Scale::covering(coordinates().map(|&(_, cost)| cost).chain([quantity.floor]))?,
            curves,
        })
    }
}

/// The points to plot for `solution`. Small sizes, whose cost is only noise, are left out.
fn curve(solution: &Growth, quantity: &Quantity) -> Vec<Coordinate> {
    let start_up = (quantity.start_up)(solution).unwrap_or(0.0);
    let coordinate = |point: &Point| {
        (
            point.n as f64,
            ((quantity.cost)(point) - start_up).max(quantity.floor),
        )
    };
    let noise = quantity.floor.max(start_up / 3.0);
    let mut coordinates: Vec<_> = solution.points.iter().map(coordinate).collect();
    let top = coordinates.last().map_or(0.0, |last| last.1);
    let last_in_noise = coordinates.iter().rposition(|&(_, cost)| cost <= noise);
    match last_in_noise {
        Some(index) if top > 5.0 * noise => coordinates.split_off(index + 1),
        _ => coordinates.split_off(coordinates.len() / 2),
    }
}

/// A logarithmic axis, from one power of ten to another.
pub struct Scale {
    low: i32,
    high: i32,
}

impl Scale {
    fn covering(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let low = values.clone().reduce(f64::min)?.log10().floor() as i32;
        let high = values.reduce(f64::max)?.log10().ceil() as i32;
        let high = high.max(low + 1);
        Some(Self { low, high })
    }

    pub fn decades(&self) -> usize {
        (self.high - self.low) as usize
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub fn fraction(&self, value: f64) -> f64 {
        (value.log10() - f64::from(self.low)) / self.decades() as f64
    }

    pub fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.low..=self.high).map(|power| 10_f64.powi(power))
    }
}

/// `100`, `10k`, `1M`.
pub fn size_label(n: f64) -> String {
    match n {
        ..1e3 => format!("{n:.0}"),
        ..1e6 => format!("{:.0}k", n / 1e3),
        _ => format!("{:.0}M", n / 1e6),
    }
}
