//! Values in a TOML file that are written as on the command line, such as `sprt = "0,10"`.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

/// A string, a number, or a list of those with commas put between them.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Text(pub(super) String);

impl TryFrom<Value> for Text {
    type Error = String;

    fn try_from(value: Value) -> Result<Text, String> {
        Ok(Text(match value {
            Value::String(text) => text,
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            Value::Array(items) => {
                let items = items.into_iter().map(|item| Text::try_from(item).map(|text| text.0));
                items.collect::<Result<Vec<_>, _>>()?.join(",")
            }
            other => {
                return Err(format!("expected a string or a number, not a {}", other.type_str()));
            }
        }))
    }
}

/// An option that is given once.
pub(super) fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    Text::deserialize(value)?.0.parse().map(Some).map_err(D::Error::custom)
}

/// An option that may be repeated: one value, a list of them, or a table for `KEY=VALUE`.
pub(super) fn repeated<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    value: D,
) -> Result<Vec<T>, D::Error> {
    let items: Vec<_> = match Value::deserialize(value)? {
        Value::Table(pairs) => pairs.into_iter().map(|(key, item)| (key + "=", item)).collect(),
        Value::Array(items) => items.into_iter().map(|item| (String::new(), item)).collect(),
        item => vec![(String::new(), item)],
    };
    let parse = |(prefix, item): (String, Value)| {
        let Text(text) = Text::try_from(item).map_err(D::Error::custom)?;
        (prefix + &text).parse().map_err(D::Error::custom)
    };
    items.into_iter().map(parse).collect()
}
