//! Reading files within a limit, and writing them so that a full disk or a kill harms nothing written before.

#[cfg(feature = "toolbox")]
pub(crate) mod append;
#[cfg(feature = "toolbox")]
mod extension;
#[cfg(feature = "toolbox")]
mod output;
mod read;
#[cfg(feature = "toolbox")]
mod replace;

#[cfg(feature = "toolbox")]
pub(crate) use extension::check_extension;
#[cfg(feature = "toolbox")]
pub(crate) use output::Output;
pub(crate) use read::{read_all, read_file};
#[cfg(feature = "toolbox")]
pub(crate) use replace::{
    cannot_write, destination, has_content, hidden_beside, is_standard, is_stream, open_stream,
    replace_file, with_suffix,
};
