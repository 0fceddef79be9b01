//! Writing files so that a full disk or a kill harms nothing written before.

pub(crate) mod append;
mod replace;

pub(crate) use replace::{is_stream, replace_file, with_suffix};
