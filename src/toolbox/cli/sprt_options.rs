//! The options of an SPRT, for `shisan match` and `shisan results`.

use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};
use serde::Deserialize;

use super::toml_value::parsed;
use crate::toolbox::arena::{EloModel, Sprt};

#[derive(Clone, Copy, Default, clap::Args, Deserialize)]
#[serde(default)]
pub(super) struct SprtOptions {
    /// Test whether the first engine is ELO1 stronger rather than ELO0; a match stops on the answer
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    #[serde(deserialize_with = "parsed")]
    sprt: Option<Bounds>,
    /// The scale of those two values, logistic or normalised [default: logistic]
    #[arg(long, value_name = "MODEL")]
    #[serde(deserialize_with = "parsed")]
    sprt_model: Option<EloModel>,
    /// The SPRT's chance of accepting ELO1 when ELO0 holds [default: 0.05]
    #[arg(long)]
    alpha: Option<f64>,
    /// Its chance of accepting ELO0 when ELO1 holds [default: 0.05]
    #[arg(long)]
    beta: Option<f64>,
}

impl SprtOptions {
    /// The test that these options describe. What they leave out is as in the `stored` test.
    pub(super) fn over(self, stored: Option<Sprt>) -> Result<Option<Sprt>> {
        let given = self.sprt.map(|Bounds(elo0, elo1)| {
            stored.map_or(Sprt::new(elo0, elo1), |stored| Sprt { elo0, elo1, ..stored })
        });
        let Some(sprt) = given.or(stored) else {
            ensure!(self.alpha.is_none(), "--alpha needs --sprt");
            ensure!(self.beta.is_none(), "--beta needs --sprt");
            ensure!(self.sprt_model.is_none(), "--sprt-model needs --sprt");
            return Ok(None);
        };
        Ok(Some(Sprt {
            model: self.sprt_model.unwrap_or(sprt.model),
            alpha: self.alpha.unwrap_or(sprt.alpha),
            beta: self.beta.unwrap_or(sprt.beta),
            ..sprt
        }))
    }
}

#[derive(Clone, Copy)]
struct Bounds(f64, f64);

impl FromStr for Bounds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Bounds> {
        match text.split_once(',').map(|(low, high)| (low.trim().parse(), high.trim().parse())) {
            Some((Ok(elo0), Ok(elo1))) => Ok(Bounds(elo0, elo1)),
            _ => bail!("give two Elo values, the lower first, such as 0,10"),
        }
    }
}
