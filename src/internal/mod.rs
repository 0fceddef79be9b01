//! The entry points that the bindings in this repository call. They are no part of the library's
//! API, and any release may change them.

mod page;
#[cfg(feature = "toolbox")]
mod toolbox;

pub use crate::protocol::polled::{Input, serve as serve_polled};
pub use crate::study::requests::record_to_json;
pub use page::{Page, position_from_json, record_from_json};
#[cfg(feature = "toolbox")]
pub use toolbox::*;
