//! From costs at several sizes to a class of growth.
//!
//! The cost of starting up is taken away, and sizes whose cost hardly shows above it are left
//! out. The exponent is the slope of the rest on logarithmic axes. Hardware bends it, but only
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
    /// None if too little was seen.
    pub class: Option<Class>,
    pub exponent: Option<f64>,
    /// A class that the data cannot tell from it.
    pub alternative: Option<Class>,
    /// What a run costs on the smallest inputs, in the unit of the points.
    pub start_up: Option<f64>,
}

/// A size, and a cost.
type Sample = (f64, f64);

/// One kind of cost, and how finely it can be seen.
pub struct Gauge {
    read: fn(&Point) -> f64,
    /// The least cost that shows, given that of starting up.
    threshold: fn(f64) -> f64,
    /// How much of what the smallest inputs show is part of every run's cost.
    overhead: fn(f64) -> f64,
    /// The least that one step or one item can cost.
    unit: f64,
    has_logarithms: bool,
}

/// A runtime that is slow to start takes about as long again to warm up.
pub const TIME: Gauge = Gauge {
    read: |point| point.cpu_ms,
    threshold: |start_up| (1.5 * start_up).max(0.5),
    overhead: |start_up| start_up,
    unit: 1e-6,
    has_logarithms: true,
};

/// A small program is reported to be as large as its launcher. That is a floor, and no overhead.
/// Buffers that double in steps would hide a logarithm.
pub const MEMORY: Gauge = Gauge {
    read: |point| point.memory_kib as f64,
    threshold: |start_up| (start_up / 8.0).max(1536.0),
    overhead: |start_up| match start_up {
        ..LARGEST_LAUNCHER_KIB => start_up.min(SMALL_PROGRAM_KIB),
        _ => start_up,
    },
    unit: 1.0 / 1024.0,
    has_logarithms: false,
};

const LARGEST_LAUNCHER_KIB: f64 = 7168.0;
const SMALL_PROGRAM_KIB: f64 = 1280.0;
/// Only costs within this factor of the largest are fitted: the leading term rules there.
const SPAN: f64 = 300.0;
/// How much of memory's exponent can show in time's, through caches.
const CACHE_SHARE: f64 = 0.15;
/// Noise that the scatter of the points does not show.
const LEAST_DOUBT: f64 = 0.08;

impl Gauge {
    pub fn series(&self, points: &[Point]) -> Vec<Sample> {
        let sample = |point: &Point| (point.n as f64, (self.read)(point));
        points.iter().map(sample).collect()
    }

    /// The largest sizes, as far down as their cost shows, without the cost of starting up.
    pub fn shown(&self, series: &[Sample]) -> Vec<Sample> {
        let start_up = start_up(series);
        let largest = series.last().map_or(0.0, |last| last.1 - start_up);
        let least = (self.threshold)(start_up).max(largest / SPAN);
        let hidden = series.iter().rposition(|it| it.1 - start_up < least);
        let shown = series[hidden.map_or(0, |index| index + 1)..].iter();
        let overhead = (self.overhead)(start_up);
        shown.map(|(n, cost)| (*n, cost - overhead)).collect()
    }

    /// `memory_exponent` is how fast the data grows that a cache must hold.
    pub fn fit(&self, series: &[Sample], memory_exponent: f64) -> Fit {
        let [_, _, .., (largest, top)] = *series else {
            return Fit::default();
        };
        let (start_up, shown) = (start_up(series), self.shown(series));
        let clear = 2.0 * (self.threshold)(start_up);
        let fit = match shown.len() {
            _ if top - start_up < clear => self.flat(largest, clear, !shown.is_empty()),
            ..2 => Fit::default(),
            _ => self.rising(&shown, memory_exponent),
        };
        Fit {
            start_up: Some(start_up),
            ..fit
        }
    }

    /// No cost reached `threshold`, which rules out only what would have. One that `stirs` came
    /// halfway.
    fn flat(&self, largest: f64, threshold: f64, stirs: bool) -> Fit {
        let steps = threshold / self.unit;
        if largest * largest < steps {
            return Fit::default();
        }
        Fit {
            class: Some(Class::Constant),
            exponent: Some(0.0),
            alternative: (stirs || 4.0 * largest < steps).then_some(Class::Linear),
            start_up: None,
        }
    }

    fn rising(&self, shown: &[Sample], memory_exponent: f64) -> Fit {
        let power = Line::through(shown.iter().map(|(n, cost)| (n.ln(), cost.ln())));
        let doubling = Line::through(shown.iter().map(|(n, cost)| (*n, cost.ln())));
        let is_steep = power.slope > 6.0 || power.slope > 3.6 && doubling.misfit < power.misfit;
        let (class, alternative) = if is_steep {
            (Class::Exponential, None)
        } else {
            let bend = CACHE_SHARE * memory_exponent.clamp(0.0, 2.0);
            let class_at = |offset: f64| self.class_of(power.slope + offset, bend);
            let doubt = LEAST_DOUBT.max(2.0 * power.slope_error);
            let (class, mut others) = (class_at(0.0), [-doubt, doubt].map(class_at).into_iter());
            let other = others.find(|other| *other != class);
            (class, other.or(self.rival(class, power.slope)))
        };
        Fit {
            class: Some(class),
            exponent: Some((power.slope * 100.0).round() / 100.0),
            alternative,
            start_up: None,
        }
    }

    fn class_of(&self, exponent: f64, bend: f64) -> Class {
        match exponent {
            ..0.5 => Class::Constant,
            ..1.15 => Class::Linear,
            ..1.55 if self.has_logarithms => Class::Linearithmic,
            ..1.55 => Class::Linear,
            _ if exponent < 2.5 + bend => Class::Quadratic,
            _ => Class::Cubic,
        }
    }

    /// The class that a steady exponent can also come from.
    fn rival(&self, class: Class, exponent: f64) -> Option<Class> {
        match class {
            // A logarithm adds less than 0.1, and the cost of reading the input waters that down.
            Class::Linear if self.has_logarithms => Some(Class::Linearithmic),
            Class::Linearithmic => Some(Class::Linear),
            Class::Quadratic if exponent > 2.65 => Some(Class::Cubic),
            Class::Cubic if exponent > 3.6 => Some(Class::Exponential),
            _ => None,
        }
    }

    /// The largest size whose cost is within `limit`, to two digits.
    pub fn reach(&self, fit: &Fit, series: &[Sample], limit: f64) -> Option<u64> {
        let class = fit.class.filter(|class| *class != Class::Constant)?;
        let (exponent, start_up) = (fit.exponent?, (self.overhead)(fit.start_up?));
        // From the first size that is too costly, or else from the largest.
        let over = series.iter().find(|(_, cost)| *cost > limit);
        let (n, cost) = *over.or(series.last())?;
        let factor = (limit - start_up).max(0.0) / (cost - start_up).max(f64::MIN_POSITIVE);
        let size = match (class, series) {
            (Class::Exponential, [.., (before, cheaper), (last, dearer)]) => {
                let rate = ((dearer - start_up) / (cheaper - start_up)).ln() / (last - before);
                n + factor.ln() / rate
            }
            _ => n * factor.powf(1.0 / exponent),
        } as u64;
        let step = 10_u64.pow(size.max(1).ilog10().saturating_sub(1));
        Some(size / step * step)
    }
}

fn start_up(series: &[Sample]) -> f64 {
    series.iter().map(|it| it.1).fold(f64::INFINITY, f64::min)
}

/// A least-squares line.
struct Line {
    slope: f64,
    slope_error: f64,
    misfit: f64,
}

impl Line {
    fn through(points: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let sum =
            |term: &dyn Fn(f64, f64) -> f64| points.clone().map(|(x, y)| term(x, y)).sum::<f64>();
        let count = sum(&|_, _| 1.0);
        let (mean_x, mean_y) = (sum(&|x, _| x) / count, sum(&|_, y| y) / count);
        let spread = sum(&|x, _| (x - mean_x).powi(2));
        let slope = sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread;
        let misfit = sum(&|x, y| (y - mean_y - slope * (x - mean_x)).powi(2));
        Self {
            slope,
            slope_error: (misfit / (count - 2.0).max(1.0) / spread).sqrt(),
            misfit,
        }
    }
}
