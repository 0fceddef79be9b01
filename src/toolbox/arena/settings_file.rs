//! The small JSON files that say which run some games belong to.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::study::record;
use crate::toolbox::files::{read_file, replace_file};

const FIRST_VERSION: u32 = 1;

/// `kind` names the format in an error.
pub(crate) fn read<T: DeserializeOwned>(path: &Path, kind: &str) -> Result<T> {
    read_up_to(FIRST_VERSION, path, kind)
}

/// For a format whose `latest` version is not its first.
pub(super) fn read_up_to<T: DeserializeOwned>(latest: u32, path: &Path, kind: &str) -> Result<T> {
    let bytes = read_file(path)?;
    let parse = || {
        let value: Value = serde_json::from_str(&record::decode(&bytes, None).string)?;
        let is_known = (FIRST_VERSION..=latest).any(|version| value["version"] == version);
        ensure!(is_known, "{kind} format {} is not known", value["version"]);
        Ok(serde_json::from_value(value)?)
    };
    parse().with_context(|| path.display().to_string())
}

pub(crate) fn write<T: Serialize>(path: &Path, content: &T) -> Result<()> {
    write_as(FIRST_VERSION, path, content)
}

pub(super) fn write_as<T: Serialize>(version: u32, path: &Path, content: &T) -> Result<()> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        version: u32,
        #[serde(flatten)]
        content: &'a T,
    }
    let text = serde_json::to_string_pretty(&Versioned { version, content })? + "\n";
    replace_file(path, text.as_bytes())
}

/// The first setting that is not `there` what it is `here`, in words.
pub(crate) fn difference(there: &Value, here: &Value) -> Option<String> {
    match here {
        Value::Object(here) if there.is_object() => here.iter().find_map(|(key, here)| {
            difference(&there[key], here).map(|text| format!("{key} {text}"))
        }),
        _ => (there != here).then(|| format!("is {there}, not {here}")),
    }
}
