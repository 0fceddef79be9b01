//! Serde for the types that have none of their own, as in `#[serde(with = "wire::rule")]`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::study::record::selfplay::{Reader, SelfplayGame, compact};

pub(crate) mod rule {
    use super::*;
    use crate::game::Rule;

    pub(crate) fn serialize<S: Serializer>(rule: &Rule, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(rule)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rule, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

pub(crate) mod size {
    use super::*;
    use crate::game::Size;

    pub(crate) fn serialize<S: Serializer>(size: &Size, to: S) -> Result<S::Ok, S::Error> {
        [size.width(), size.height()].serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Size, D::Error> {
        let [width, height] = Deserialize::deserialize(from)?;
        Size::new(width, height).map_err(D::Error::custom)
    }
}

pub(crate) mod network {
    use super::*;
    use crate::engine::nnue::Network;

    pub(crate) fn serialize<S: Serializer>(network: &Network, to: S) -> Result<S::Ok, S::Error> {
        network.to_bytes().serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Network, D::Error> {
        Network::from_bytes(&Vec::deserialize(from)?).map_err(D::Error::custom)
    }
}

impl Serialize for SelfplayGame {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        [&compact::UNFINISHED_HEADER[..], &compact::encode(self)].concat().serialize(to)
    }
}

impl<'de> Deserialize<'de> for SelfplayGame {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<SelfplayGame, D::Error> {
        let game = Reader::new(&Vec::deserialize(from)?[..]).next();
        game.ok_or_else(|| D::Error::custom("a game is missing"))?.map_err(D::Error::custom)
    }
}
