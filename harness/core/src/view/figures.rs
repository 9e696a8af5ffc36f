//! Numbers as people read them.

/// `1234567` as `1,234,567`.
pub(crate) fn count(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 case` or `2 cases`, for a noun whose plural adds an `s`.
pub(crate) fn plural(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// A time to about three digits, such as `4.2ms`, `1.50s` or `2m05s`.
pub(crate) fn duration(seconds: f64) -> String {
    // Each bound is where the format above it would round up to another digit.
    match seconds {
        ..0.099_95 => format!("{:.1}ms", seconds * 1e3),
        ..0.999_5 => format!("{:.0}ms", seconds * 1e3),
        ..9.995 => format!("{seconds:.2}s"),
        ..59.95 => format!("{seconds:.1}s"),
        _ => {
            let whole = seconds.round() as u64;
            format!("{}m{:02}s", whole / 60, whole % 60)
        }
    }
}

/// A ratio to three digits, such as `1.04×` or `312×`.
pub(crate) fn ratio(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}×"),
        ..99.95 => format!("{value:.1}×"),
        _ => format!("{value:.0}×"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_in_threes() {
        assert_eq!([0, 999, 1000, 131_648_234].map(count), ["0", "999", "1,000", "131,648,234"]);
    }

    #[test]
    fn rounding_moves_to_the_next_unit() {
        let shown = [0.0042, 0.099_99, 0.999_9, 9.999, 59.99, 125.0].map(duration);
        assert_eq!(shown, ["4.2ms", "100ms", "1.00s", "10.0s", "1m00s", "2m05s"]);
        assert_eq!([1.044, 9.999, 312.4].map(ratio), ["1.04×", "10.0×", "312×"]);
    }
}
