//! Orders of growth, such as `n log n`, and the one that a series of measurements shows.

use std::fmt;
use std::str::FromStr;

/// Work that seems to grow faster than this power is taken for other work.
pub(crate) const STEEPEST_POWER: f64 = 3.3;

/// The least ratio of sizes that makes a step: a doubling, give or take a header.
pub(crate) const STEP: f64 = 1.8;
/// The least ratio of sizes that makes half of a step.
pub(crate) const HALF_STEP: f64 = 1.25;
/// The power by which counts may be steeper than their order. It leaves room for a logarithm.
pub(crate) const SLACK: f64 = 0.25;
/// How far the powers of two steps of one curve may differ.
pub(super) const AGREEMENT: f64 = 0.25;

/// `n^power (log n)^logs`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Order {
    power: f64,
    logs: f64,
}

impl Order {
    pub(crate) const N_LOG_N: Order = Order { power: 1.0, logs: 1.0 };

    /// How many times the work at size `small` the work at size `large` would be.
    pub(crate) fn ratio(self, small: f64, large: f64) -> f64 {
        let log = |size: f64| size.log2().max(1.0);
        (large / small).powf(self.power) * (log(large) / log(small)).powf(self.logs)
    }

    /// Whether the step between two samples is steeper than this order and its slack.
    pub(super) fn is_exceeded(self, small: Sample, large: Sample) -> bool {
        large.1 > small.1 * self.ratio(small.0, large.0) * (large.0 / small.0).powf(SLACK)
    }
}

impl FromStr for Order {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let spelt = text.to_lowercase().replace('²', "^2").replace('³', "^3");
        let mut spelt = spelt.replace([' ', '*', '(', ')'], "");
        if spelt.starts_with('o') {
            spelt.remove(0);
        }
        let spelt = match spelt.as_str() {
            "constant" | "1" => "n^0",
            "linear" => "n",
            "quadratic" => "n^2",
            "cubic" => "n^3",
            other => other,
        };
        let parse = || {
            let (power, rest) = factor(spelt, "n")?;
            let (logs, rest) = factor(rest, "log")?;
            let ends_well = if logs > 0.0 { rest == "n" } else { rest.is_empty() };
            (ends_well && !spelt.is_empty()).then_some(Order { power, logs })
        };
        parse().ok_or_else(|| {
            format!("`{text}` is no order of growth: write one such as `n`, `n log n` or `n^2`, or `off`")
        })
    }
}

/// Reads `name` or `name^EXPONENT` from the start of `text`. If it is absent, its exponent is 0.
fn factor<'a>(text: &'a str, name: &str) -> Option<(f64, &'a str)> {
    const STEEPEST: f64 = 10.0;
    let Some(rest) = text.strip_prefix(name) else { return Some((0.0, text)) };
    let Some(rest) = rest.strip_prefix('^') else { return Some((1.0, rest)) };
    let end = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
    let exponent = rest[..end].parse().ok().filter(|&exponent| exponent <= STEEPEST)?;
    Some((exponent, &rest[end..]))
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let raised = |name: &str, exponent: f64| match exponent {
            0.0 => None,
            1.0 => Some(name.to_owned()),
            _ => Some(format!("{name}^{exponent}")),
        };
        match (raised("n", self.power), raised("log", self.logs)) {
            (None, None) => f.write_str("1"),
            (Some(power), None) => f.write_str(&power),
            (None, Some(logs)) => write!(f, "{logs} n"),
            (Some(power), Some(logs)) => write!(f, "{power} {logs} n"),
        }
    }
}

/// A size, and the work at that size.
pub(crate) type Sample = (f64, f64);

/// The `k` of the `c n^k` through two points.
pub(super) fn slope((n0, w0): Sample, (n1, w1): Sample) -> f64 {
    (w1 / w0).ln() / (n1 / n0).ln()
}

/// The `k` of the `a + c n^k` through three points of rising size, if `a` is about 0 or more.
fn power_beside_fixed_cost(points: [Sample; 3]) -> Option<f64> {
    let [(n0, w0), (n1, w1), (n2, w2)] = points;
    let rise = |k: f64| ((n2 / n1).powf(k) - 1.0) / (1.0 - (n0 / n1).powf(k));
    let (mut low, mut high, found) = (0.01, STEEPEST_POWER, (w2 - w1) / (w1 - w0));
    if !(w0 < w1 && rise(low) < found && found < rise(high)) {
        return None;
    }
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        *(if rise(middle) < found { &mut low } else { &mut high }) = middle;
    }
    (low > slope(points[1], points[2]) - 0.15).then_some(low)
}

/// The power by which the work grows at the last of `points`, less any fixed cost.
pub(crate) fn exponent(points: &[Sample]) -> Option<f64> {
    let &[small, large] = points.last_chunk()?;
    let plain = Some(slope(small, large)).filter(|slope| slope.is_finite());
    points.last_chunk().copied().and_then(power_beside_fixed_cost).or(plain)
}

/// The index of the one point that is far from a curve, steeper than `order`, on which the largest
/// of the others lie. Unrelated inputs must not pass for such a curve, so it must fit closely.
pub(crate) fn unrelated_point(points: &[Sample], order: Order) -> Option<usize> {
    /// A point is far from the curve if its work is off by this factor.
    const FAR: f64 = 1.5;

    let is_steep = |(small, large): (Sample, Sample)| {
        large.0 >= small.0 * HALF_STEP && order.is_exceeded(small, large)
    };
    let is_unrelated = |&index: &usize| {
        let mut others = points.to_vec();
        let (size, work) = others.remove(index);
        let Some(&[first, middle, last]) = others.last_chunk() else { return false };
        let (lower, upper) = (slope(first, middle), slope(middle, last));
        let expected =
            middle.1 * (size / middle.0).powf(if size < middle.0 { lower } else { upper });
        [(first, middle), (middle, last)].into_iter().all(is_steep)
            && (upper - lower).abs() <= AGREEMENT
            && upper <= STEEPEST_POWER
            // A small input may rightly cost more than the curve, by a fixed cost.
            && if size < first.0 { work > first.1 } else { (work / expected).ln().abs() > FAR.ln() }
    };
    (0..points.len()).rev().find(is_unrelated)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn orders_are_read_as_people_write_them() {
        for (typed, meant) in [
            ("n", "n"),
            ("O(n log n)", "n log n"),
            ("n*log(n)", "n log n"),
            ("N²", "n^2"),
            ("n^1.5 log^2 n", "n^1.5 log^2 n"),
            ("log n", "log n"),
            ("O(1)", "1"),
            ("quadratic", "n^2"),
        ] {
            assert_eq!(typed.parse::<Order>().unwrap().to_string(), meant);
        }
        for typed in ["", "2^n", "n^", "n log", "n n", "n^-1", "n^99", "m"] {
            assert!(typed.parse::<Order>().is_err(), "{typed}");
        }
    }

    #[test]
    fn the_ratio_includes_the_logarithm() {
        assert_eq!(Order::N_LOG_N.ratio(16.0, 256.0), 32.0);
        assert_eq!(Order::N_LOG_N.ratio(1.0, 2.0), 2.0);
    }

    #[test]
    fn the_exponent_is_found_beside_a_fixed_cost() {
        for fixed in [0.0, 1e5] {
            let points = [10.0, 30.0, 200.0].map(|n: f64| (n, fixed + 7.0 * n.powf(1.5)));
            assert!((exponent(&points).unwrap() - 1.5).abs() < 1e-6);
        }
        assert_eq!(exponent(&[(1.0, 9.0), (2.0, 4.0), (4.0, 16.0)]), Some(2.0));
        assert_eq!([exponent(&[(5.0, 1.0), (5.0, 2.0)]), exponent(&[])], [None; 2]);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn whatever_is_accepted_prints_as_itself(text in "[nlogO^.0-9 ()²é]{0,8}") {
            if let Ok(order) = text.parse::<Order>() {
                prop_assert_eq!(order.to_string().parse(), Ok(order));
            }
        }
    }
}
