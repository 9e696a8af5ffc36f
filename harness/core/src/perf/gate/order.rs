//! Orders of growth, such as `n log n`, and the one that a series of measurements shows.

use std::fmt;
use std::str::FromStr;

/// `n^power (log n)^logs`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Order {
    power: f64,
    logs: f64,
}

impl Order {
    pub(super) const N_LOG_N: Order = Order { power: 1.0, logs: 1.0 };

    /// How many times the work at size `small` the work at size `large` would be.
    pub(super) fn ratio(self, small: f64, large: f64) -> f64 {
        let log = |size: f64| size.log2().max(1.0);
        (large / small).powf(self.power) * (log(large) / log(small)).powf(self.logs)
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

/// The `k` of the `c n^k` that fits `(size, work)` points best, by least squares on logarithms.
pub(super) fn fitted_exponent(points: &[(f64, f64)]) -> Option<f64> {
    let usable = points.iter().filter(|(size, work)| *size > 0.0 && *work > 0.0);
    let logs: Vec<(f64, f64)> = usable.map(|(size, work)| (size.ln(), work.ln())).collect();
    let mean = logs.iter().map(|(x, _)| x).sum::<f64>() / logs.len() as f64;
    let spread: f64 = logs.iter().map(|(x, _)| (x - mean).powi(2)).sum();
    (spread > 1e-12).then(|| logs.iter().map(|(x, y)| (x - mean) * y).sum::<f64>() / spread)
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
    fn the_fit_finds_the_exponent() {
        let points = [10.0, 30.0, 200.0].map(|size: f64| (size, 7.0 * size.powf(1.5)));
        assert!((fitted_exponent(&points).unwrap() - 1.5).abs() < 1e-9);
        assert_eq!(fitted_exponent(&[(5.0, 1.0), (5.0, 2.0)]), None);
        assert_eq!(fitted_exponent(&[]), None);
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
