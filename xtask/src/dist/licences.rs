//! The licences of all that is linked into the programs or the web bundle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
    path::Path,
};

use anyhow::{Context, Result};
use serde_json::Value;
use walkdir::WalkDir;

use crate::{cargo, web};

const PREFACE: &str = "\
fourfive holds the Rust standard library (MIT OR Apache-2.0), subsets of the fonts Inter and
Noto Sans CJK SC (OFL-1.1) and Hack (MIT AND Bitstream-Vera), and the crates below, unchanged.
Each line gives a crate's licence, its authors, and where its source is.
The licence texts that they ship follow the list; the others use the same standard texts.

";

pub fn notices(target: &str) -> Result<String> {
    let mut linked = linked("fourfive", target)?;
    linked.extend(self::linked("fourfive-web", web::TARGET)?);
    let metadata = cargo::metadata(&["--locked"])?;
    let packages = metadata["packages"].as_array().context("no packages")?;

    let mut notices = PREFACE.to_owned();
    let mut texts = BTreeMap::<String, BTreeSet<String>>::new();
    for package in packages {
        let field = |name| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(&name) {
            continue;
        }
        let authors = package["authors"].as_array().into_iter().flatten();
        let facts: Vec<_> = [field("license")]
            .into_iter()
            .chain(authors.filter_map(Value::as_str))
            .chain([field("repository")])
            .filter(|fact| !fact.is_empty())
            .collect();
        writeln!(notices, "{name}: {}", facts.join("; "))?;
        let folder = Path::new(field("manifest_path")).with_file_name("");
        for text in licence_texts(&folder)? {
            texts.entry(text).or_default().insert(name.clone());
        }
    }
    for (text, names) in texts {
        let (rule, names) = ("=".repeat(100), Vec::from_iter(names).join(", "));
        write!(notices, "\n{rule}\n{names}\n{rule}\n\n{text}\n")?;
    }
    Ok(notices)
}

/// The names and versions of the crates that `package` links, as in `serde v1.0.0`.
fn linked(package: &str, target: &str) -> Result<BTreeSet<String>> {
    let tree = cargo::output(
        cargo::in_workspace(&["tree", "--locked", "--package", package, "--target", target])
            .args(["--edges=normal,no-proc-macro", "--prefix=none"]),
    )?;
    let name_and_version = |line: &str| Vec::from_iter(line.split(' ').take(2)).join(" ");
    Ok(tree.lines().map(name_and_version).collect())
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() && is_licence(path.strip_prefix(folder)?) {
            let text = String::from_utf8_lossy(&fs::read(path)?).replace('\r', "");
            texts.push(text.trim_matches('\n').to_owned());
        }
    }
    Ok(texts)
}

fn is_licence(path: &Path) -> bool {
    let path = path.to_string_lossy().to_lowercase().replace('\\', "/");
    let is_named = ["licen", "copying", "copyright", "notice"].map(|word| path.contains(word));
    // egui's fonts each have theirs under the font's name.
    let is_a_fonts = path.starts_with("fonts/") && path.ends_with(".txt");
    // A crate that offers the GPL as one choice is used under its other licence.
    (is_named.contains(&true) || is_a_fonts) && !path.ends_with(".rs") && !path.contains("gpl")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_gives_its_licences_and_those_of_its_fonts_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let wanted = ["LICENSE-MIT", "c/COPYING", "fonts/OFL.txt"];
        let others = ["LICENSE-GPLv2", "README.md", "src/licence.rs", "words.txt"];
        for name in wanted.iter().chain(&others) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{name}\r\n")).unwrap();
        }
        let mut texts = licence_texts(folder.path()).unwrap();
        texts.sort();
        assert_eq!(texts, wanted);
    }
}
