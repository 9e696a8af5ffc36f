//! Numbers, lists and commands as people read them.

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

pub(crate) fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

/// A ratio to three digits, such as `1.04×` or `312×`.
pub(crate) fn ratio(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}×"),
        ..99.95 => format!("{value:.1}×"),
        _ => format!("{value:.0}×"),
    }
}

/// `131648234` as `131M`, and `1250000` as `1.2M`. Cut, not rounded up, so it never overstates.
pub(crate) fn rounded(number: u64) -> String {
    let units = [(1_000_000_000_000, 'T'), (1_000_000_000, 'G'), (1_000_000, 'M')];
    match units.into_iter().find(|&(unit, _)| number >= unit) {
        Some((unit, suffix)) if number >= 100 * unit => format!("{}{suffix}", number / unit),
        Some((unit, suffix)) => {
            format!("{}.{}{suffix}", number / unit, number % unit / (unit / 10))
        }
        None => count(number),
    }
}

/// A share from 0 to 1. Only the whole is `100.0%`, and only nothing is `0.0%`.
pub(crate) fn percent(share: f64) -> String {
    match share * 100.0 {
        value if value > 99.9 && value < 100.0 => ">99.9%".to_owned(),
        value if value > 0.0 && value < 0.1 => "<0.1%".to_owned(),
        value => format!("{value:.1}%"),
    }
}

/// The first few of `items`, and how many more there are.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 5;
    let more = items.len().saturating_sub(MOST);
    let first = items.take(MOST).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{first} and {more} more") } else { first }
}

/// "did you mean `x`?" if one of `choices` is close to `typed`, and otherwise the list of them.
pub(crate) fn suggest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 30;
    let choices: Vec<&str> = choices.into_iter().collect();
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let close = choices.iter().filter_map(|choice| {
        let (most, lower) = ((choice.len() / 3).clamp(1, 3), choice.to_lowercase());
        // The distance takes quadratic time, and is at least the difference in length.
        (lower.chars().count().abs_diff(length) <= most)
            .then(|| (strsim::damerau_levenshtein(&typed, &lower), choice))
            .filter(|&(distance, _)| distance <= most)
    });
    match close.min_by_key(|&(distance, _)| distance) {
        Some((_, choice)) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => "there is nothing to choose from".to_owned(),
        None => {
            let listed: Vec<_> =
                choices.iter().take(MOST_LISTED).map(|c| format!("`{c}`")).collect();
            let more = if choices.len() > MOST_LISTED { ", …" } else { "" };
            format!("expected one of {}{more}", listed.join(", "))
        }
    }
}

/// `words` as one line that a POSIX shell splits into the same words.
pub(crate) fn shell_command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quote =
        |word: &str| quoter.quote(word).map(|quoted| quoted.into_owned()).unwrap_or_default();
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_never_overstate() {
        let counts = [999_999, 1_299_999, 131_648_234, 19_209_490_148].map(rounded);
        assert_eq!(counts, ["999,999", "1.2M", "131M", "19.2G"]);
        let shares = [0.0, 1e-6, 0.385, 0.999_99, 1.0].map(percent);
        assert_eq!(shares, ["0.0%", "<0.1%", "38.5%", ">99.9%", "100.0%"]);
    }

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
