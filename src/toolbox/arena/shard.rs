//! A fixed share of the work, for one of several machines.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, bail};
use serde::{Deserialize, Serialize};

/// Share `index` of `count`, from 1. It parses from `I/N`, where `0/N` is another name for
/// `N/N`, so that job arrays may count from either 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Shard = Shard { index: 1, count: 1 };

    pub(crate) fn is_whole(self) -> bool {
        self.count == 1
    }

    /// How many of `total` items are this shard's.
    pub(crate) fn count(self, total: u64) -> u64 {
        total.saturating_sub(u64::from(self.index) - 1).div_ceil(self.count.into())
    }

    /// This shard's items among `0..total`.
    pub(crate) fn share(self, total: u64) -> impl Iterator<Item = u64> + Clone + Send {
        (u64::from(self.index) - 1..total).step_by(self.count as usize)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard, Error> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count @ 1..))) if index <= count => {
                Ok(Shard { index: if index == 0 { count } else { index }, count })
            }
            _ => bail!("a shard is I/N with I at most N, such as 2/8"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
