//! A session for the fuzzer, which can lift no limit that keeps it short and small.

use std::io::{self, Cursor};

use super::command::{Command, Setting};
use super::inbox::Inbox;
use super::lines::Lines;
use super::parse::Commands;
use super::replies::Replies;
use super::session::Session;
use super::settings::Resources;
use crate::engine::Engine;

pub(crate) fn serve(input: &[u8], max_nodes: u64) {
    let max_nodes = max_nodes as i64;
    let bounded = move |command| match command {
        Command::Info(Setting::MaxNode(nodes)) => {
            Command::Info(Setting::MaxNode(nodes.clamp(1, max_nodes)))
        }
        Command::Info(Setting::ThreadNum(threads)) => {
            Command::Info(Setting::ThreadNum(threads.min(2)))
        }
        // These would open files.
        Command::Database(_) | Command::Info(Setting::UseDatabase(_)) => Command::About,
        command => command,
    };
    let commands = Commands::new(Lines::new(Cursor::new(input.to_vec()))).map(bounded);
    // Nothing is read after END, so a reader with more to queue would wait for ever.
    let commands = commands.take_while(|command| !matches!(command, Command::End));
    let first = Command::Info(Setting::MaxNode(max_nodes));
    let inbox = Inbox::reading([first].into_iter().chain(commands));
    Session::new(Engine::new(), Resources::default(), None, inbox, Replies::new(io::sink())).run();
}
