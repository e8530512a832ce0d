//! Embeds the web bundle that `FOURFIVE_WEB_BUNDLE` names, if it is set.

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    hash::{DefaultHasher, Hasher},
    path::PathBuf,
};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=FOURFIVE_WEB_BUNDLE");
    let mut files = String::new();
    if let Some(folder) = env::var_os("FOURFIVE_WEB_BUNDLE").filter(|name| !name.is_empty()) {
        let folder = PathBuf::from(folder);
        if !folder.is_absolute() || !folder.join("index.html").is_file() {
            return Err("FOURFIVE_WEB_BUNDLE must be the absolute path of a web bundle".into());
        }
        println!("cargo::rerun-if-changed={}", folder.display());
        let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (name, path, mut hash) = (entry.file_name(), entry.path(), DefaultHasher::new());
            hash.write(&fs::read(&path)?);
            let tag = format!("\"{:016x}\"", hash.finish());
            writeln!(
                files,
                "File {{ name: {name:?}, tag: {tag:?}, bytes: include_bytes!({path:?}) }},"
            )?;
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?).join("bundle.rs");
    Ok(fs::write(out, format!("&[{files}]"))?)
}
