//! Where points fall on logarithmic axes, whatever they are then drawn with.

use crate::lab::growth::{Growth, Point};
use crate::report::words;

/// A size, and a cost.
pub type Spot = (f64, f64);

/// Something to plot against the size.
pub struct Quantity {
    pub title: &'static str,
    pub label: fn(f64) -> String,
    pub limit: fn(&Growth) -> f64,
    cost: fn(&Point) -> f64,
    start_up: fn(&Growth) -> Option<f64>,
    /// Lower costs are drawn at this one.
    least: f64,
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
    least: 0.1,
};

pub const MEMORY: Quantity = Quantity {
    title: "Peak memory",
    label: |mib| format!("{} MiB", words::number(mib)),
    limit: |solution| solution.memory_limit_kib as f64 / 1024.0,
    cost: |point| point.memory_kib as f64 / 1024.0,
    // What small inputs show may be the launcher's floor, which is no part of a larger figure.
    start_up: |_| None,
    least: 1.0,
};

pub struct Plot {
    pub sizes: Scale,
    pub costs: Scale,
    /// One for each solution.
    pub curves: Vec<Vec<Spot>>,
}

impl Plot {
    pub fn of(solutions: &[Growth], quantity: &Quantity) -> Option<Self> {
        let curves: Vec<_> = solutions.iter().map(|it| curve(it, quantity)).collect();
        let spots = || curves.iter().flatten();
        Some(Self {
            sizes: Scale::covering(spots().map(|spot| spot.0))?,
            costs: Scale::covering(spots().map(|spot| spot.1).chain([quantity.least]))?,
            curves,
        })
    }
}

/// Where the cost rises, the small sizes before that would show only noise.
fn curve(solution: &Growth, quantity: &Quantity) -> Vec<Spot> {
    let start_up = (quantity.start_up)(solution).unwrap_or(0.0);
    let spot = |it: &Point| {
        (
            it.n as f64,
            ((quantity.cost)(it) - start_up).max(quantity.least),
        )
    };
    let noise = quantity.least.max(start_up / 3.0);
    let mut spots: Vec<_> = solution.points.iter().map(spot).collect();
    let top = spots.last().map_or(0.0, |last| last.1);
    let faint = spots.iter().rposition(|it| it.1 <= noise);
    match faint {
        Some(index) if top > 5.0 * noise => spots.split_off(index + 1),
        _ => spots.split_off(spots.len() / 2),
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

    /// From 0 to 1, for a value on the axis.
    pub fn share(&self, value: f64) -> f64 {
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
