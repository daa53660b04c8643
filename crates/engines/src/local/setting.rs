//! The numbers that tune an engine.

use std::fmt;

/// One such number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    /// Its name.
    pub key: &'static str,
    /// Its value unless one is given. Infinity is no limit, and of names 0 is the first.
    pub default: f64,
    range: Range,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Range {
    Whole {
        least: u32,
        most: f64,
    },
    /// From 0 to 1, with both ends or with neither.
    Fraction {
        has_ends: bool,
    },
    Positive,
    /// The value is the place of a name.
    Named(&'static [&'static str]),
}

/// A key or a value is not one that an engine has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSetting {
    /// This key is none of those.
    #[error("there is no setting `{0:.30}`; the settings are {known}", known = .1.join(", "))]
    Key(String, Vec<&'static str>),
    /// The key, what it takes, and what it was given.
    #[error("the setting `{0}` takes {1}, not `{2:.30}`")]
    Value(&'static str, String, String),
}

impl Setting {
    /// A whole number from `least` on.
    pub const fn whole(key: &'static str, least: u32, default: f64) -> Self {
        Self { key, default, range: Range::Whole { least, most: f64::INFINITY } }
    }

    pub(crate) const fn bounded(key: &'static str, [least, most]: [u32; 2], default: f64) -> Self {
        Self { key, default, range: Range::Whole { least, most: most as f64 } }
    }

    pub(crate) const fn chance(key: &'static str, default: f64) -> Self {
        Self { key, default, range: Range::Fraction { has_ends: true } }
    }

    pub(crate) const fn factor(key: &'static str, default: f64) -> Self {
        Self { key, default, range: Range::Fraction { has_ends: false } }
    }

    pub(crate) const fn positive(key: &'static str, default: f64) -> Self {
        Self { key, default, range: Range::Positive }
    }

    /// The first name is the default.
    pub(crate) const fn named(key: &'static str, names: &'static [&'static str]) -> Self {
        Self { key, default: 0.0, range: Range::Named(names) }
    }

    fn read(&self, text: &str) -> Result<f64, BadSetting> {
        let takes = |&value: &f64| match self.range {
            Range::Whole { least, most } => {
                value.floor() == value && (least.into()..=most).contains(&value)
            }
            Range::Fraction { has_ends } => {
                (0.0..=1.0).contains(&value) && (has_ends || value.fract() > 0.0)
            }
            Range::Positive => value > 0.0 && value.is_finite(),
            Range::Named(_) => false,
        };
        let value = match self.range {
            Range::Named(names) => {
                names.iter().position(|&it| it == text.trim()).map(|it| it as f64)
            }
            _ => text.trim().parse().ok().filter(takes),
        };
        value.ok_or_else(|| BadSetting::Value(self.key, self.range.to_string(), text.into()))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole { least, most: f64::INFINITY } => {
                write!(f, "a whole number from {least}, or inf")
            }
            Self::Whole { least, most } => write!(f, "a whole number from {least} to {most}"),
            Self::Fraction { has_ends: true } => f.write_str("a number from 0 to 1"),
            Self::Fraction { has_ends: false } => f.write_str("a number between 0 and 1"),
            Self::Positive => f.write_str("a number above 0"),
            Self::Named(names) => f.write_str(&names.join(" or ")),
        }
    }
}

/// The values that were given for some settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(Vec<(&'static str, f64)>);

impl Values {
    /// Reads keys and values. Of two values for a key, the later counts.
    ///
    /// # Errors
    /// If a key is not among the settings, or a value is no number in its range.
    pub fn new(settings: &[Setting], given: &[(String, String)]) -> Result<Self, BadSetting> {
        let read = |(key, text): &(String, String)| match settings.iter().find(|it| it.key == key) {
            Some(setting) => Ok((setting.key, setting.read(text)?)),
            None => Err(BadSetting::Key(key.clone(), settings.iter().map(|it| it.key).collect())),
        };
        given.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// The value of a setting, or its default.
    pub(crate) fn of(&self, setting: &Setting) -> f64 {
        self.0.iter().rfind(|(key, _)| *key == setting.key).map_or(setting.default, |given| given.1)
    }

    /// The value of a setting, or its default, as a whole number. Infinity is `u64::MAX`.
    pub fn count(&self, setting: &Setting) -> u64 {
        self.of(setting) as u64
    }

    /// The value of a setting that takes names.
    pub(crate) fn name(&self, setting: &Setting) -> &'static str {
        match setting.range {
            Range::Named(names) => names[self.count(setting) as usize],
            _ => "",
        }
    }
}
