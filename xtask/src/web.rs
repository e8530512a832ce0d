//! Builds the browser's bundle.

use std::{
    ffi::OsString,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

use crate::cargo::{self, root};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// The limit on the first load, in bytes after gzip.
const MOST_BYTES: usize = 3_400_000;
/// What is fetched only when the computer first has to think.
const LATER: [&str; 3] = ["worker.js", "engine.js", "engine_bg.wasm"];

#[derive(clap::Args, Default)]
pub struct Bundle {
    /// Build quickly: not optimised, not compressed, and several times as large
    #[arg(long)]
    dev: bool,
}

impl Bundle {
    /// Returns the bundle's folder.
    pub fn build(&self) -> Result<PathBuf> {
        cargo::get_target(TARGET)?;
        let (profile, folder) = if self.dev {
            ("dev", "debug")
        } else {
            ("browser", "browser")
        };
        let build = |module| {
            let mut cargo = cargo::in_workspace(&["build", "--package", "fourfive-web"]);
            cargo.args(["--bin", module, "--target", TARGET, "--profile", profile]);
            cargo
        };
        // Only the engine has vector instructions, so that older phones can still sit a study of Blocks.
        let mut engine = build("engine");
        let fast = "--config=profile.browser.package.fourfive-gomoku.opt-level=3";
        engine.args(["--no-default-features", fast]).env(
            "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS",
            "-C target-feature=+simd128",
        );
        for mut cargo in [build("page"), engine] {
            ensure!(
                cargo.status()?.success(),
                "a WebAssembly module did not build"
            );
        }

        let target = cargo::target_folder()?;
        let draft = tempfile::tempdir_in(&target)?;
        let bundle = draft.path().join("web");
        for module in ["page", "engine"] {
            let built = target
                .join(TARGET)
                .join(folder)
                .join(format!("{module}.wasm"));
            Bindgen::new()
                .input_path(built)
                .web(true)?
                .typescript(false)
                .omit_default_module_path(false)
                .remove_name_section(!self.dev)
                .remove_producers_section(true)
                .generate(&bundle)?;
        }
        add_page(&bundle)?;
        if !self.dev {
            let bytes = compress(&bundle)?;
            println!("The first load is {bytes} bytes with gzip, of at most {MOST_BYTES}.");
            ensure!(bytes <= MOST_BYTES, "the first load is too large");
        }
        add_hosts(&bundle.join("hosts"))?;

        let place = target.join("web");
        if place.exists() {
            fs::remove_dir_all(&place)?;
        }
        fs::rename(bundle, &place)?;
        println!("The bundle is in {}", place.display());
        Ok(place)
    }

    pub fn serve(&self, arguments: &[OsString]) -> Result<()> {
        let bundle = self.build()?;
        let mut server = cargo::command();
        server
            .args([
                "run",
                "--package",
                "fourfive",
                "--bin",
                "fourfive",
                "--manifest-path",
            ])
            .arg(root().join("Cargo.toml"))
            .args(if self.dev { None } else { Some("--release") })
            .args(["--", "serve", "--web"])
            .arg(bundle)
            .args(arguments);
        // Signals are then the server's, which shuts down cleanly.
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut server).into());
        #[cfg(not(unix))]
        {
            ensure!(server.status()?.success(), "the server failed");
            Ok(())
        }
    }
}

fn add_page(bundle: &Path) -> Result<()> {
    let page_bytes = fs::metadata(bundle.join("page_bg.wasm"))?.len().to_string();
    for entry in fs::read_dir(root().join("crates/web/static"))? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())
            .with_context(|| format!("cannot read {}", entry.path().display()))?;
        let text = text.replace("{{page_bytes}}", &page_bytes);
        fs::write(bundle.join(entry.file_name()), text)?;
    }
    Ok(())
}

/// The adapters that `study pack --for` takes, and the version by which it knows the bundle. Our
/// own page loads none of them.
fn add_hosts(folder: &Path) -> Result<()> {
    fs::create_dir(folder)?;
    let source = root().join("crates/web/hosts");
    let entries = WalkDir::new(&source).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != "node_modules") {
        let entry = entry?;
        let copy = folder.join(entry.path().strip_prefix(&source)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        let copy = folder.join("jspsych/plugin").join(licence);
        fs::copy(root().join(licence), copy)?;
    }
    let version = env!("CARGO_PKG_VERSION");
    Ok(fs::write(folder.join("version.txt"), version)?)
}

/// Writes a `.gz` and a `.br` beside each file, and returns the size of the first load with gzip.
fn compress(bundle: &Path) -> Result<usize> {
    let mut first_load = 0;
    for entry in fs::read_dir(bundle)?.collect::<Result<Vec<_>, _>>()? {
        let bytes = fs::read(entry.path())?;
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(&bytes)?;
        let gzip = gzip.finish()?;
        // The two highest qualities take ten times as long.
        let mut brotli = brotli::CompressorWriter::new(Vec::new(), 1 << 16, 9, 24);
        brotli.write_all(&bytes)?;
        if !LATER.iter().any(|name| entry.file_name() == *name) {
            first_load += gzip.len();
        }
        fs::write(entry.path().with_added_extension("gz"), gzip)?;
        fs::write(entry.path().with_added_extension("br"), brotli.into_inner())?;
    }
    Ok(first_load)
}
