//! A game of the page as a picture.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Download;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::study::requests) struct PictureRequest {
    game: Download,
    numbered: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::study::requests) struct Picture {
    svg: String,
}

impl PictureRequest {
    pub(in crate::study::requests) fn picture(self) -> Result<Picture> {
        Ok(Picture { svg: self.game.record()?.draw(usize::MAX, self.numbered)? })
    }
}
