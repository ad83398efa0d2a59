//! Fits the costs measured at several sizes to a complexity class.
//!
//! The start-up cost is subtracted, and sizes whose cost is barely above it are dropped. The
//! exponent is the slope of the rest on log-log axes. Hardware distorts the slope, but only
//! upwards: each step costs more once a table outgrows a cache. So a class covers exponents well
//! above its own, the more so the faster memory grows, and few below.

use serde::{Serialize, Serializer};

use super::Point;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Constant,
    Linear,
    Linearithmic,
    Quadratic,
    Cubic,
    Exponential,
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Self::Constant => "1",
            Self::Linear => "n",
            Self::Linearithmic => "n log n",
            Self::Quadratic => "n^2",
            Self::Cubic => "n^3",
            Self::Exponential => "exponential",
        }
    }
}

impl Serialize for Class {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Fit {
    /// `None` if the measurements are too few or too small.
    pub class: Option<Class>,
    pub exponent: Option<f64>,
    /// Another class that fits the measurements as well.
    pub alternative: Option<Class>,
    /// What a run costs on the smallest inputs, in the unit of the points.
    pub start_up: Option<f64>,
}

/// A size n, and the cost measured at that size.
type Measurement = (f64, f64);

/// A kind of cost, time or memory, and how precisely it can be measured.
pub struct Metric {
    read: fn(&Point) -> f64,
    /// Given the start-up cost, the smallest extra cost that stands out from noise.
    threshold: fn(f64) -> f64,
    /// Given the start-up cost, the part of it that every run pays, and that is subtracted.
    overhead: fn(f64) -> f64,
    /// The least that one step or one item can cost.
    min_unit_cost: f64,
    can_show_logarithm: bool,
}

/// A runtime that is slow to start takes about as long again to warm up.
pub const TIME: Metric = Metric {
    read: |point| point.cpu_ms,
    threshold: |start_up| (1.5 * start_up).max(0.5),
    overhead: |start_up| start_up,
    min_unit_cost: 1e-6,
    can_show_logarithm: true,
};

/// A small program is reported to be as large as its launcher. That figure is a floor, not an
/// overhead to subtract. Buffers that grow by doubling would hide a logarithm.
pub const MEMORY: Metric = Metric {
    read: |point| point.memory_kib as f64,
    threshold: |start_up| (start_up / 8.0).max(1536.0),
    overhead: |start_up| match start_up {
        ..LARGEST_LAUNCHER_KIB => start_up.min(SMALL_PROGRAM_KIB),
        _ => start_up,
    },
    min_unit_cost: 1.0 / 1024.0,
    can_show_logarithm: false,
};

const LARGEST_LAUNCHER_KIB: f64 = 7168.0;
const SMALL_PROGRAM_KIB: f64 = 1280.0;
/// Only costs within this factor of the largest are fitted: the leading term dominates there.
const FITTED_COST_RATIO: f64 = 300.0;
/// The fraction of the memory exponent that cache misses can add to the time exponent.
const CACHE_SHARE: f64 = 0.15;
/// The least uncertainty of an exponent, for noise that the scatter of the points does not show.
const MIN_EXPONENT_ERROR: f64 = 0.08;

impl Metric {
    pub fn series(&self, points: &[Point]) -> Vec<Measurement> {
        let measurement = |point: &Point| (point.n as f64, (self.read)(point));
        points.iter().map(measurement).collect()
    }

    /// The trailing measurements whose cost stands out from the start-up cost, less the overhead.
    pub fn above_noise(&self, series: &[Measurement]) -> Vec<Measurement> {
        let start_up = start_up(series);
        let largest = series.last().map_or(0.0, |last| last.1 - start_up);
        let least = (self.threshold)(start_up).max(largest / FITTED_COST_RATIO);
        let last_in_noise = series.iter().rposition(|(_, cost)| cost - start_up < least);
        let measurable = series[last_in_noise.map_or(0, |index| index + 1)..].iter();
        let overhead = (self.overhead)(start_up);
        measurable.map(|(n, cost)| (*n, cost - overhead)).collect()
    }

    /// Classifies `series`. `memory_exponent` is how fast the program's memory grows, which decides
    /// how much to allow for cache misses.
    pub fn fit(&self, series: &[Measurement], memory_exponent: f64) -> Fit {
        let [_, _, .., (largest, largest_cost)] = *series else {
            return Fit::default();
        };
        let (start_up, measurable) = (start_up(series), self.above_noise(series));
        let clear_cost = 2.0 * (self.threshold)(start_up);
        let fit = match measurable.len() {
            _ if largest_cost - start_up < clear_cost => {
                self.fit_flat(largest, clear_cost, !measurable.is_empty())
            }
            ..2 => Fit::default(),
            _ => self.fit_rising(&measurable, memory_exponent),
        };
        Fit {
            start_up: Some(start_up),
            ..fit
        }
    }

    /// Classifies a series in which no cost reached `threshold`. That rules out only the classes
    /// that would have reached it by the size `largest`. `is_near_threshold` says that the cost got
    /// halfway there.
    fn fit_flat(&self, largest: f64, threshold: f64, is_near_threshold: bool) -> Fit {
        let steps = threshold / self.min_unit_cost;
        if largest * largest < steps {
            return Fit::default();
        }
        Fit {
            class: Some(Class::Constant),
            exponent: Some(0.0),
            alternative: (is_near_threshold || 4.0 * largest < steps).then_some(Class::Linear),
            start_up: None,
        }
    }

    fn fit_rising(&self, measurable: &[Measurement], memory_exponent: f64) -> Fit {
        let power = Regression::fit(measurable.iter().map(|(n, cost)| (n.ln(), cost.ln())));
        let exponential = Regression::fit(measurable.iter().map(|(n, cost)| (*n, cost.ln())));
        let is_steep = power.slope > 6.0
            || power.slope > 3.6 && exponential.squared_error < power.squared_error;
        let (class, alternative) = if is_steep {
            (Class::Exponential, None)
        } else {
            let cache_allowance = CACHE_SHARE * memory_exponent.clamp(0.0, 2.0);
            let class_at = |offset: f64| self.class_of(power.slope + offset, cache_allowance);
            let margin = MIN_EXPONENT_ERROR.max(2.0 * power.slope_error);
            let (class, mut others) = (class_at(0.0), [-margin, margin].map(class_at).into_iter());
            let other = others.find(|other| *other != class);
            (
                class,
                other.or(self.indistinguishable_from(class, power.slope)),
            )
        };
        Fit {
            class: Some(class),
            exponent: Some((power.slope * 100.0).round() / 100.0),
            alternative,
            start_up: None,
        }
    }

    fn class_of(&self, exponent: f64, cache_allowance: f64) -> Class {
        match exponent {
            ..0.5 => Class::Constant,
            ..1.15 => Class::Linear,
            ..1.55 if self.can_show_logarithm => Class::Linearithmic,
            ..1.55 => Class::Linear,
            _ if exponent < 2.5 + cache_allowance => Class::Quadratic,
            _ => Class::Cubic,
        }
    }

    /// Another class that can produce this exponent even without noise.
    fn indistinguishable_from(&self, class: Class, exponent: f64) -> Option<Class> {
        match class {
            // A logarithm adds less than 0.1, and the linear cost of reading the input dilutes even
            // that.
            Class::Linear if self.can_show_logarithm => Some(Class::Linearithmic),
            Class::Linearithmic => Some(Class::Linear),
            Class::Quadratic if exponent > 2.65 => Some(Class::Cubic),
            Class::Cubic if exponent > 3.6 => Some(Class::Exponential),
            _ => None,
        }
    }

    /// Estimates the largest size whose cost is within `limit`, to two significant digits.
    pub fn largest_size_within(
        &self,
        fit: &Fit,
        series: &[Measurement],
        limit: f64,
    ) -> Option<u64> {
        let class = fit.class.filter(|class| *class != Class::Constant)?;
        let (exponent, start_up) = (fit.exponent?, (self.overhead)(fit.start_up?));
        // Extrapolate from the first size that is over the limit, or else from the largest.
        let over = series.iter().find(|(_, cost)| *cost > limit);
        let (n, cost) = *over.or(series.last())?;
        let factor = (limit - start_up).max(0.0) / (cost - start_up).max(f64::MIN_POSITIVE);
        let size = match (class, series) {
            (Class::Exponential, [.., (previous_n, previous_cost), (last_n, last_cost)]) => {
                let rate = ((last_cost - start_up) / (previous_cost - start_up)).ln()
                    / (last_n - previous_n);
                n + factor.ln() / rate
            }
            _ => n * factor.powf(1.0 / exponent),
        } as u64;
        let step = 10_u64.pow(size.max(1).ilog10().saturating_sub(1));
        Some(size / step * step)
    }
}

fn start_up(series: &[Measurement]) -> f64 {
    series
        .iter()
        .map(|&(_, cost)| cost)
        .fold(f64::INFINITY, f64::min)
}

/// A least-squares line.
struct Regression {
    slope: f64,
    slope_error: f64,
    squared_error: f64,
}

impl Regression {
    fn fit(points: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let sum =
            |term: &dyn Fn(f64, f64) -> f64| points.clone().map(|(x, y)| term(x, y)).sum::<f64>();
        let count = sum(&|_, _| 1.0);
        let (mean_x, mean_y) = (sum(&|x, _| x) / count, sum(&|_, y| y) / count);
        let spread = sum(&|x, _| (x - mean_x).powi(2));
        let slope = sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread;
        let squared_error = sum(&|x, y| (y - mean_y - slope * (x - mean_x)).powi(2));
        Self {
            slope,
            slope_error: (squared_error / (count - 2.0).max(1.0) / spread).sqrt(),
            squared_error,
        }
    }
}
