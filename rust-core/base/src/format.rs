//! Numbers as the page and the messages beside it write them.

/// One decimal place. A loss never reads as 0%, nor a part as 100%.
pub fn percent(value: f64) -> String {
    match value {
        0.0 => "0%".into(),
        100.0 => "100%".into(),
        0.0..0.05 => "<0.1%".into(),
        99.95..100.0 => ">99.9%".into(),
        _ => format!("{value:.1}%"),
    }
}

/// A percentage, or a dash if it was not measured.
pub fn percent_if_known(value: Option<f64>) -> String {
    value.map_or_else(|| "–".into(), percent)
}

pub fn count(value: usize) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", count(value / 1000), value % 1000),
    }
}

pub fn duration(millis: f64) -> String {
    match millis {
        0.0 => "0 ms".into(),
        ..9.95 => format!("{millis:.1} ms"),
        ..999.5 => format!("{millis:.0} ms"),
        ..120_000.0 => format!("{:.1} s", millis / 1000.0),
        _ => format!("{:.1} min", millis / 60_000.0),
    }
}

pub fn p_value(p: f64) -> String {
    if p < 0.001 { format!("{p:.1e}") } else { format!("{p:.4}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_hides_neither_a_loss_nor_a_remainder() {
        let written = [0.0, 0.01, 12.34, 99.99, 100.0, -5.0].map(percent);
        assert_eq!(written, ["0%", "<0.1%", "12.3%", ">99.9%", "100%", "-5.0%"]);
    }

    #[test]
    fn counts_are_grouped_and_durations_take_a_fitting_unit() {
        assert_eq!([999, 1005, 1_000_000].map(count), ["999", "1,005", "1,000,000"]);
        assert_eq!([0.42, 999.7, 9e5].map(duration), ["0.4 ms", "1.0 s", "15.0 min"]);
    }
}
