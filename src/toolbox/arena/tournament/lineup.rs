//! The engines of a match or of a test suite, ready to be launched.

use anyhow::Result;

use super::EngineSettings;
use super::engine_files::EngineFiles;
use crate::toolbox::arena::process::{CommandLine, Dialogue, Process};

pub(super) struct Lineup {
    pub(super) engines: Vec<EngineSettings>,
    pub(super) commands: Vec<CommandLine>,
    pub(super) files: EngineFiles,
    /// As in [`Settings`](super::Settings).
    pub(super) tolerance_ms: u32,
    pub(super) start_ms: u32,
}

impl Lineup {
    /// Checks that every engine can be launched.
    pub(super) fn new(
        engines: &[EngineSettings],
        tolerance_ms: u32,
        start_ms: u32,
    ) -> Result<Lineup> {
        let mut commands = Vec::new();
        for engine in engines {
            let command = CommandLine::parse(&engine.command, engine.dir.as_deref())?;
            if engine.function.is_none() {
                Process::spawn(&command, Dialogue::new(0))?;
            }
            commands.push(command);
        }
        let files = EngineFiles::read(engines, &commands);
        Ok(Lineup { engines: engines.to_vec(), commands, files, tolerance_ms, start_ms })
    }
}
