//! Reading files within a limit, and writing them so that a full disk or a kill harms nothing written before.

pub(crate) mod append;
mod extension;
mod output;
mod read;
mod replace;

pub(crate) use crate::study::input::read_all;
pub(crate) use extension::check_extension;
pub(crate) use output::Output;
pub(crate) use read::read_file;
pub(crate) use replace::{
    cannot_write, destination, has_content, hidden_beside, is_standard, is_stream, open_stream,
    replace_file, with_suffix,
};
