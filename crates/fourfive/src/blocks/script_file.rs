//! A dealer's script and its settings, as the command line names them.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use fourfive_script::{LARGEST_SCRIPT, Script, Settings, Value};

#[derive(clap::Args)]
#[group(id = "script")]
pub(super) struct SettingArgs {
    /// A value for a script's game.settings, such as limit=8; repeat it for several
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    dealer_setting: Vec<(String, Value)>,
}

impl SettingArgs {
    /// Gives the settings to each of `scripts`.
    pub(super) fn apply<'a>(&self, scripts: impl Iterator<Item = &'a mut Script>) -> Result<()> {
        let mut settings = Settings::new();
        for (name, value) in &self.dealer_setting {
            let earlier = settings.insert(name.clone(), value.clone());
            ensure!(earlier.is_none(), "--dealer-setting gives {name} twice");
        }
        let mut used = settings.is_empty();
        for script in scripts {
            *script = Script::new(script.name(), script.text(), settings.clone())?;
            used = true;
        }
        ensure!(
            used,
            "--dealer-setting is for a script, such as --dealer mine.rhai"
        );
        Ok(())
    }
}

/// What is not JSON is text, so that a letter needs no quotes.
fn setting(text: &str) -> Result<(String, Value)> {
    let parts = text
        .split_once('=')
        .filter(|(name, _)| !name.trim().is_empty());
    let (name, value) = parts.context("write a name and a value, as in limit=8")?;
    let value = match serde_json::from_str(value) {
        Ok(json) => serde_json::from_value(json)?,
        Err(_) => Value::Text(value.to_owned()),
    };
    Ok((name.trim().to_owned(), value))
}

/// Whether a dealer's name is that of a script.
pub(super) fn is_script(name: &str) -> bool {
    Path::new(name)
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("rhai"))
}

/// The script at `path`, with no settings yet. Its errors call it `name`.
pub(super) fn read(path: &str, name: &str) -> Result<Script> {
    let mut bytes = Vec::new();
    // UTF-16 takes two bytes for a letter.
    let most = 2 * LARGEST_SCRIPT as u64 + 1;
    if let Err(error) = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        anyhow::bail!("cannot read {path}: {error}");
    }
    Ok(Script::new(
        name,
        &Script::decode(name, &bytes)?,
        Settings::new(),
    )?)
}
