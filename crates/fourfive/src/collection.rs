//! Finding the logs that a command is to read.

use std::path::Path;

use anyhow::{Result, ensure};
use fourfive_store::Collection;

use crate::progress;

/// Scans `path`, and warns of what could not be read and of sessions that clash or differ.
pub(crate) fn scan(path: &Path) -> Result<Collection> {
    let spinner = progress::spinner("Looking for logs");
    let collection = Collection::scan(path)?;
    drop(spinner);
    for warning in collection.problems.iter().chain(&collection.flags()) {
        eprintln!("warning: {warning}");
    }
    ensure!(
        collection.logs().next().is_some(),
        "{} holds no game-*.jsonl or session.jsonl that can be read",
        path.display()
    );
    Ok(collection)
}
