//! The options that set up the engine of a command that analyses.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;

use super::options::NetworkOption;
use crate::engine::{Engine, OpeningBook};
use crate::toolbox::book::{Advisor, Book, NetworkId, SharedBook};

const MAX_HASH_MIB: u64 = 1 << 20;

#[derive(clap::Args)]
pub(super) struct EngineOptions {
    /// Threads for each search; with more than one, no result is repeatable
    #[arg(long, value_name = "N", default_value = "1", value_parser = up_to(Engine::MAX_THREADS as u64))]
    threads: usize,
    /// The most that a search's hash table may take, in MiB
    #[arg(long, value_name = "MIB", value_parser = up_to(MAX_HASH_MIB))]
    hash: Option<usize>,
    #[command(flatten)]
    net: NetworkOption,
}

/// An engine, and the book that it may consult.
#[derive(clap::Args)]
pub(super) struct AnalysisOptions {
    #[command(flatten)]
    pub(super) engine: EngineOptions,
    /// A book of `shisan book`, which lends its deeper scores and keeps the new ones
    #[arg(long, value_name = "FILE")]
    pub(super) book: Option<PathBuf>,
}

impl AnalysisOptions {
    /// Those that no output may replace.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.book.iter().chain(&self.engine.net.file).map(PathBuf::as_path)
    }

    /// It keeps the searches of at least `least_nodes`.
    pub(super) fn open_book(&self, least_nodes: u64) -> Result<Option<Arc<SharedBook>>> {
        let Some(path) = &self.book else { return Ok(None) };
        let book = Book::open_or_create(path)?;
        if book.is_read_only() {
            super::warn(format_args!("{} is read-only, and keeps no new scores", path.display()));
        }
        Ok(Some(Arc::new(SharedBook::new(book, least_nodes, super::warn))))
    }
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    (1..=most).into()
}

impl EngineOptions {
    /// What makes such engines. With no size for the hash table, the engine's own limit applies.
    pub(super) fn maker(
        &self,
        usual_hash: Option<usize>,
        book: Option<Arc<SharedBook>>,
    ) -> Result<impl Fn() -> Engine + Send + Sync + use<>> {
        let network = self.net.load()?;
        let (threads, hash) = (self.threads, self.hash.or(usual_hash));
        let advisor = book.map(|book| {
            Arc::new(Advisor { book, network: NetworkId::of(&network), line: None })
                as Arc<dyn OpeningBook>
        });
        Ok(move || {
            let mut engine = Engine::with_network(network.clone());
            engine.set_threads(threads);
            engine.set_book(advisor.clone());
            if let Some(mib) = hash {
                engine.set_memory(usize::MAX);
                engine.set_max_table_bytes(mib.saturating_mul(1 << 20));
            }
            engine
        })
    }
}
