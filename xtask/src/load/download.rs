//! The researcher's download, held against what the server acknowledged.

use std::{collections::BTreeMap, fs::File, io, path::Path};

use anyhow::{Context, Result, bail, ensure};

/// `sent` has each log under `ID/FILE`. Returns the number of records and of bytes.
pub(super) fn compare(zip: &Path, sent: BTreeMap<String, String>) -> Result<(usize, usize)> {
    let mut zip = zip::ZipArchive::new(File::open(zip)?)?;
    let entries = (0..zip.len()).map(|index| {
        let entry = zip.by_index(index)?;
        let path = entry.name()?.to_string();
        Ok((path, io::read_to_string(entry)?))
    });
    compare_entries(entries, sent)
}

fn compare_entries(
    entries: impl Iterator<Item = Result<(String, String)>>,
    mut sent: BTreeMap<String, String>,
) -> Result<(usize, usize)> {
    let (mut records, mut bytes) = (0, 0);
    for entry in entries {
        let (path, held) = entry?;
        let text = sent.remove(&path);
        let text = text.with_context(|| format!("{path} was never sent, or is there twice"))?;
        let [acknowledged, found] = [&text, &held].map(|log| log.lines().count());
        ensure!(
            held == text,
            "{path} differs: {acknowledged} records were acknowledged, and it has {found}"
        );
        records += found;
        bytes += held.len();
    }
    if let Some(path) = sent.keys().next() {
        bail!("{path} was acknowledged, but is not in the download");
    }
    Ok((records, bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_doubled_or_moved_record_fails_the_check() {
        let check = |held: &[&str]| {
            let sent = [("P1/session.jsonl".into(), "a\nb\n".into())];
            let entry = |text: &&str| Ok(("P1/session.jsonl".into(), text.to_string()));
            compare_entries(held.iter().map(entry), sent.into()).ok()
        };
        assert_eq!(check(&["a\nb\n"]), Some((2, 4)));
        for wrong in [
            &["a\n"][..],
            &["a\nb\nb\n"],
            &["b\na\n"],
            &[],
            &["a\nb\n"; 2],
        ] {
            assert_eq!(check(wrong), None, "{wrong:?}");
        }
    }
}
