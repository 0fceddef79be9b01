//! The options that set up the engine of a command that analyses.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;

use crate::engine::nnue::Network;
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
    /// A network from `shisan train`, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub(super) net: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct BookOption {
    /// A book of `shisan book`, which lends its deeper scores and keeps the new ones
    #[arg(long, value_name = "FILE")]
    pub(super) book: Option<PathBuf>,
}

impl BookOption {
    /// It keeps the searches of at least `least_nodes`.
    pub(super) fn open(&self, least_nodes: u64) -> Result<Option<Arc<SharedBook>>> {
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
        let network = self.net.as_deref().map_or_else(|| Ok(Network::embedded()), Network::load)?;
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
