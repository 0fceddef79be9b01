//! The book, in the builds that have one.

#[cfg_attr(feature = "toolbox", path = "present.rs")]
#[cfg_attr(not(feature = "toolbox"), path = "absent.rs")]
mod library;

use std::io::Write;

use super::Session;
use crate::protocol::command::DatabaseRequest;
pub(in crate::protocol) use library::Library;

impl<W: Write> Session<W> {
    /// Yixin-Board sends some queries unasked, after every move.
    fn decline(&mut self, DatabaseRequest { name, .. }: &DatabaseRequest) {
        if !name.starts_with("yxquerydatabaseall") {
            self.replies.message(format_args!("{name} needs a book"));
        }
    }
}
