//! Reading files within a limit, and writing them so that a full disk or a kill harms nothing written before.

pub(crate) mod append;
mod output;
mod read;
mod replace;

pub(crate) use output::Output;
pub(crate) use read::{read_all, read_file};
pub(crate) use replace::{
    cannot_write, destination, hidden_beside, is_standard, is_stream, open_stream, replace_file,
    with_suffix,
};
