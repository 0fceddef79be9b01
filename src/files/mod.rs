//! Reading files within a limit, and writing them so that a full disk or a kill harms nothing written before.

pub(crate) mod append;
mod read;
mod replace;

pub(crate) use read::{check_length, read_all, read_file};
pub(crate) use replace::{is_stream, open_stream, replace_file, with_suffix};
