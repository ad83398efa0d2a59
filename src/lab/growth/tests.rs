//! Tests of the fit, on synthetic measurements.

use proptest::prelude::*;

use super::fit::{Class, Fit, MEMORY, TIME};
use crate::inputs::Random;

/// `cost` at sizes that rise by √2 up to `largest`.
fn series(largest: f64, mut cost: impl FnMut(f64) -> f64) -> Vec<(f64, f64)> {
    let sizes = (0..60)
        .rev()
        .map(|step| (largest / 2_f64.powf(f64::from(step) / 2.0)).round());
    let mut sizes: Vec<_> = sizes.filter(|n| *n >= 1.0).collect();
    sizes.dedup();
    sizes.into_iter().map(|n| (n, cost(n))).collect()
}

fn classes(fit: Fit) -> (Option<Class>, Option<Class>) {
    (fit.class, fit.alternative)
}

proptest! {
    #![proptest_config(crate::model::seeded(40))]

    #[test]
    fn classes_show_through_start_up_reading_and_noise(seed: u64, start_up in 0.2..40.0) {
        let mut random = Random::new(seed);
        let mut class = |largest: f64, work: fn(f64) -> f64| {
            let mut noise = || 1.0 + random.below(150) as f64 / 1e3;
            let cost = |n| (start_up + 2e-5 * n + 600.0 * work(n) / work(largest)) * noise();
            TIME.fit(&series(largest, cost), 0.0).class
        };
        prop_assert_eq!(class(2e6, |n| n), Some(Class::Linear));
        prop_assert_eq!(class(8e3, |n| n * n), Some(Class::Quadratic));
        prop_assert_eq!(class(700.0, |n| n.powi(3)), Some(Class::Cubic));
    }
}

#[test]
fn an_exponential_is_told_from_a_power() {
    let cost = |n: f64| (n, 0.4 + 1e-6 * n.exp2());
    let series = [1.0, 3.0, 6.0, 12.0, 20.0, 22.0, 24.0, 26.0, 28.0].map(cost);
    let fit = TIME.fit(&series, 0.0);
    assert_eq!(classes(fit), (Some(Class::Exponential), None));
    assert_eq!(TIME.largest_size_within(&fit, &series, 2000.0), Some(30));
}

#[test]
fn a_logarithm_is_never_ruled_in_or_out_on_thin_evidence() {
    let sorting = TIME.fit(&series(2e6, |n| 0.4 + 5e-6 * n * n.log2()), 1.0);
    let named = [sorting.class, sorting.alternative];
    assert!(named.contains(&Some(Class::Linear)) && named.contains(&Some(Class::Linearithmic)));
}

#[test]
fn a_table_that_outgrows_the_caches_is_still_quadratic() {
    let per_cell = |n: f64| 1e-6 * (n / 400.0).powf(0.8).clamp(1.0, 7.0);
    let fit = TIME.fit(&series(6e3, |n| 0.4 + n * n * per_cell(n)), 2.0);
    assert_eq!(fit.class, Some(Class::Quadratic));
    assert!(fit.exponent > Some(2.5));
}

#[test]
fn the_floor_of_the_launcher_does_not_bend_memory() {
    let table = series(6e3, |n| (1280.0 + 4.0 * n * n / 1024.0).max(5000.0));
    let fit = MEMORY.fit(&table, 0.0);
    assert_eq!(
        (fit.class, fit.exponent),
        (Some(Class::Quadratic), Some(2.0))
    );
    assert_eq!(
        MEMORY.largest_size_within(&fit, &table, 256.0 * 1024.0),
        Some(8100)
    );
}

#[test]
fn a_flat_cost_rules_out_only_what_would_have_shown() {
    let flat = |largest| classes(TIME.fit(&series(largest, |n| 0.4 + n.ln() / 100.0), 0.0));
    assert_eq!(flat(2e6), (Some(Class::Constant), None));
    assert_eq!(flat(5e4), (Some(Class::Constant), Some(Class::Linear)));
    let quick_loop = classes(TIME.fit(&series(2e6, |n| 0.33 + 4e-7 * n), 0.0));
    assert_eq!(quick_loop, (Some(Class::Constant), Some(Class::Linear)));
    assert_eq!(flat(500.0), (None, None));
    assert_eq!(TIME.fit(&[], 0.0), Fit::default());
}

#[test]
fn the_largest_size_is_found_within_the_points_and_beyond_them() {
    let series = series(4e3, |n| 0.5 + 1e-5 * n * n);
    let largest_size = |limit| TIME.largest_size_within(&TIME.fit(&series, 0.0), &series, limit);
    assert_eq!(
        [largest_size(50.0), largest_size(2000.0)],
        [Some(2200), Some(14_000)]
    );
}
