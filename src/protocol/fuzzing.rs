//! A session for the fuzzer, which can lift no limit that keeps it short and small.

use std::io::{self, Cursor};

use super::command::Command;
use super::inbox::Inbox;
use super::parse::Commands;
use super::session;
use super::settings::{Resources, Setting};
use crate::engine::Engine;

pub(crate) fn serve(input: &[u8], max_nodes: u64) {
    let max_nodes = max_nodes as i64;
    let info = |key, value| Command::Info(Setting::Number(key, value));
    let bounded = move |command| match command {
        Command::Info(Setting::Number(key @ "max_node", n)) => info(key, n.clamp(1, max_nodes)),
        Command::Info(Setting::Number(key @ "thread_num", n)) => info(key, n.min(2)),
        // These would open files.
        Command::Database(_) | Command::Info(Setting::Number("usedatabase", _)) => Command::About,
        command => command,
    };
    let commands = Commands::new(Cursor::new(input.to_vec())).map(bounded);
    // Nothing is read after END, so a reader with more to queue would wait for ever.
    let commands = commands.take_while(|command| !matches!(command, Command::End));
    let inbox = Inbox::reading([info("max_node", max_nodes)].into_iter().chain(commands));
    session::serve(Engine::new(), Resources::default(), None, inbox, io::sink());
}
