//! Reads a strategy as people type it: in any letter case, with stray spaces.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::words::{self, ALGORITHMS, COSTS, ORDERS, TIES, UNITS, Words};
use super::*;
use crate::cluster::{Cut, Measure, Ties};

impl FromStr for Strategy {
    type Err = StrategyError;

    fn from_str(typed: &str) -> Result<Self, StrategyError> {
        let text = typed.to_lowercase();
        parse(&text).map_err(|error| with_colons(typed, &text).unwrap_or(error))
    }
}

/// Names the real fault where commas, semicolons or spaces stand for colons.
fn with_colons(typed: &str, text: &str) -> Option<StrategyError> {
    let meant = parse(&text.replace([',', ';', ' '], ":")).ok()?;
    Some(StrategyError::WrongSeparator { typed: typed.trim().into(), meant: meant.to_string() })
}

fn parse(text: &str) -> Result<Strategy, StrategyError> {
    let mut parts = text.split(':').map(str::trim);
    let name = parts.next().unwrap_or_default();
    let parts = parts.filter(|part| !part.is_empty());
    let read = |keys| Settings::read(name, parts, keys);
    let (method, settings) = match (name, words::meaning(ALGORITHMS, name)) {
        ("balanced", _) => {
            let settings = read(&["extra"])?;
            (Method::Balanced { extra: settings.percent("extra", DEFAULT_EXTRA)? }, settings)
        }
        ("budget", _) => {
            let settings = read(&["time"])?;
            let budget = settings.value("time", DEFAULT_BUDGET, BUDGETS, budget)?;
            (Method::Budget(budget), settings)
        }
        ("cluster", _) => {
            let settings = read(&["measure", "cut", "loss", "ties"])?;
            (Method::Cluster(settings.cluster()?), settings)
        }
        ("prioritize", _) => {
            let settings = read(&["order", "drop"])?;
            let order = settings.word("order", Order::Additional, ORDERS)?;
            (Method::Prioritize { order, drop: settings.percent("drop", DEFAULT_DROP)? }, settings)
        }
        (_, Some(algorithm)) => {
            let settings = read(&["cost", "coverage"])?;
            let cost = settings.word("cost", algorithm.default_cost(), COSTS)?;
            let coverage = settings.percent("coverage", FULL_COVERAGE)?;
            (Method::Cover { algorithm, cost, coverage }, settings)
        }
        ("", _) => return Err(StrategyError::NoName { known: names() }),
        _ => return Err(StrategyError::UnknownName { name: name.into(), known: names() }),
    };
    Ok(Strategy { method, seed: settings.seed()? })
}

fn names() -> Vec<&'static str> {
    [vec!["balanced", "budget", "cluster"], words::all(ALGORITHMS), vec!["prioritize"]].concat()
}

struct Settings<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Settings<'a> {
    fn read(
        name: &str,
        parts: impl Iterator<Item = &'a str>,
        keys: &[&'static str],
    ) -> Result<Self, StrategyError> {
        let (name, known) = (name.to_owned(), [keys, &["seed"]].concat());
        let mut settings = BTreeMap::new();
        for part in parts {
            let Some((key, value)) = part.split_once('=') else {
                return Err(StrategyError::NotASetting { name, part: part.into(), known });
            };
            let key = key.trim();
            if !known.contains(&key) {
                return Err(StrategyError::UnknownKey { name, key: key.into(), known });
            }
            if settings.insert(key, value.trim()).is_some() {
                return Err(StrategyError::RepeatedKey { key: key.into() });
            }
        }
        Ok(Settings(settings))
    }

    fn value<T>(
        &self,
        key: &'static str,
        default: T,
        expected: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, StrategyError> {
        let Some(&value) = self.0.get(key) else { return Ok(default) };
        read(value).ok_or_else(|| StrategyError::BadValue { key, value: value.into(), expected })
    }

    fn word<T: Copy>(
        &self,
        key: &'static str,
        default: T,
        words: &Words<T>,
    ) -> Result<T, StrategyError> {
        let Some(&value) = self.0.get(key) else { return Ok(default) };
        words::meaning(words, value).ok_or_else(|| StrategyError::UnknownValue {
            key,
            value: value.into(),
            known: words::all(words),
        })
    }

    fn percent(&self, key: &'static str, default: f64) -> Result<f64, StrategyError> {
        self.value(key, default, "a percentage from 0 to 100, such as 12.5", percent)
    }

    fn seed(&self) -> Result<u64, StrategyError> {
        self.value("seed", 0, "a whole number, 0 or more", |text| text.parse().ok())
    }

    fn cluster(&self) -> Result<cluster::Options, StrategyError> {
        let by_loss = Cut::Loss(self.percent("loss", DEFAULT_LOSS)?);
        let has_loss = self.0.contains_key("loss");
        let default = if has_loss { by_loss } else { Cut::Preset };
        let cuts = "preset, loss, best or a percentage from 0 to 100";
        let cut = self.value("cut", default, cuts, |text| match text {
            "preset" => Some(Cut::Preset),
            "loss" => Some(by_loss),
            "best" => Some(Cut::Best),
            _ => percent(text).map(Cut::Percent),
        })?;
        if has_loss && cut != by_loss {
            return Err(StrategyError::LossWithOtherCut);
        }
        Ok(cluster::Options {
            measure: self.word("measure", Measure::Cosine, &words::measures())?,
            cut,
            ties: self.word("ties", Ties::Stable, TIES)?,
            seed: self.seed()?,
        })
    }
}

const BUDGETS: &str = "a share of the suite's time up to 100%, such as 25%, \
                       or a time with its unit, such as 500ms, 90s, 5m or 1.5h";

fn budget(text: &str) -> Option<Budget> {
    if text.ends_with('%') {
        return percent(text).map(Budget::Percent);
    }
    millis_in(text).map(Budget::Millis)
}

/// A time with its unit in lower case, such as `500ms` or `1.5h`.
pub fn millis_in(text: &str) -> Option<f64> {
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic)?);
    Some(number(amount)? * words::meaning(UNITS, unit)?).filter(|millis| millis.is_finite())
}

fn percent(text: &str) -> Option<f64> {
    number(text.strip_suffix('%').unwrap_or(text)).filter(|&percent| percent <= 100.0)
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite() && number.is_sign_positive())
}
