//! Numbers with a decimal point or a decimal comma, and with or without grouped thousands.

const NOT_A_NUMBER: &str = "is not a number; write it as 1234.5";
const AMBIGUOUS: &str =
    "is ambiguous: its separator may mark decimals or thousands; write numbers as 1234.5";

/// Reads the numbers of one table, which must agree on their decimal mark.
pub struct Numbers {
    /// Spreadsheets separate cells by semicolons where the comma marks decimals.
    semicolons: bool,
    decimal_mark: Option<char>,
}

impl Numbers {
    pub fn new(separator: u8) -> Numbers {
        Numbers { semicolons: separator == b';', decimal_mark: None }
    }

    pub fn parse(&mut self, text: &str) -> Result<f64, &'static str> {
        let text = text.trim_end_matches('%').trim_end().replace('\u{2212}', "-");
        let mark = self.mark_of(&text)?;
        let (whole, fraction) = mark.and_then(|mark| text.rsplit_once(mark)).unwrap_or((&text, ""));
        let groups: Vec<&str> = whole.split(is_grouping).collect();
        if groups.len() > 1 && !are_thousands(&groups) {
            return Err(NOT_A_NUMBER);
        }
        let plain = groups.concat() + if mark.is_some() { "." } else { "" } + fraction;
        let number = plain.parse().ok().filter(|n: &f64| n.is_finite()).ok_or(NOT_A_NUMBER)?;
        if mark.is_some_and(|mark| *self.decimal_mark.get_or_insert(mark) != mark) {
            return Err("has another decimal mark than an earlier number; write all as 1234.5");
        }
        Ok(number)
    }

    fn mark_of(&self, text: &str) -> Result<Option<char>, &'static str> {
        let Some(last) = text.chars().rfind(|c| matches!(c, '.' | ',')) else { return Ok(None) };
        let groups: Vec<&str> = text.split(last).collect();
        if groups.len() > 2 {
            return Ok(None);
        }
        // Such as 1,234 or 1.234: only the rest of the table can tell.
        match (are_thousands(&groups), self.decimal_mark) {
            (true, Some(known)) if known != last => Err(AMBIGUOUS),
            (true, None) if last == ',' && !self.semicolons => Err(AMBIGUOUS),
            _ => Ok(Some(last)),
        }
    }
}

fn is_grouping(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '.' | '\'' | '’')
}

fn are_thousands(groups: &[&str]) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups[0].trim_start_matches(['-', '+']);
    (1..=3).contains(&first.len())
        && digits(first)
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && digits(group))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_of(separator: u8, texts: &[&str]) -> Result<f64, &'static str> {
        let mut numbers = Numbers::new(separator);
        texts.iter().try_fold(0.0, |_, text| numbers.parse(text))
    }

    #[test]
    fn every_common_spelling_gives_the_same_number() {
        for text in
            ["1234.5", "1234,5", "1,234.5", "1.234,5", "1\u{a0}234,5", "1'234.5", "1.2345E3"]
        {
            assert_eq!(last_of(b',', &[text]), Ok(1234.5), "{text}");
        }
        assert_eq!(last_of(b',', &["1,234,567"]), Ok(1_234_567.0));
        assert_eq!(last_of(b',', &["0,125"]), Ok(0.125));
        assert_eq!(last_of(b',', &["12.5 %"]), Ok(12.5));
    }

    #[test]
    fn a_separator_before_three_digits_is_read_only_where_the_table_tells() {
        assert_eq!(last_of(b',', &["1.234"]), Ok(1.234));
        assert_eq!(last_of(b';', &["1,234"]), Ok(1.234));
        assert_eq!(last_of(b'\t', &["2,5", "1,234"]), Ok(1.234));
        assert_eq!(last_of(b',', &["1,234"]), Err(AMBIGUOUS));
        assert_eq!(last_of(b';', &["2,5", "1.234"]), Err(AMBIGUOUS));
        assert!(last_of(b';', &["1.234", "2,5"]).is_err());
    }

    #[test]
    fn words_dates_and_endless_values_are_not_numbers() {
        for text in ["NaN", "inf", "1e999", "n/a", "1.2.2024", "1 2", "5 ms", ".", "%"] {
            assert_eq!(last_of(b',', &[text]), Err(NOT_A_NUMBER), "{text}");
        }
    }
}
