//! The setting `devices`.

use super::{Mistake, TomlTable};
use crate::{Device, Setup, Step, Study, TouchControl};

/// Sets the study's devices, and leaves its games with the bindings of just those.
pub(super) fn read(root: &TomlTable<'_>, study: &mut Study) -> Result<(), Mistake> {
    let Some(field) = root.get("devices") else {
        return Ok(());
    };
    let named = [("keyboard", Device::Keyboard), ("touch", Device::Touch)];
    let mut devices = Vec::new();
    for item in field.list() {
        devices.push(item.one_of("device", &named)?);
    }
    devices.sort_unstable();
    devices.dedup();
    if devices.is_empty() {
        return Err(field.must_be(r#"a list of "keyboard", "touch" or both"#));
    }
    if devices == [Device::Keyboard] && study.needs_keyboard() {
        // It says what holds anyway, so the hash stays.
        return Ok(());
    }
    if devices.contains(&Device::Touch) && study.steps.iter().any(Step::waits_for_a_key) {
        return Err(field.mistake(
            r#"a step of type "wait" ends only with a key; remove that step, or "touch""#,
        ));
    }
    for condition in &mut study.conditions {
        if let Setup::Blocks(blocks) = &mut condition.setup {
            let all = TouchControl::bind(&blocks.keys, &blocks.rules);
            let is_admitted = |(code, _): &(&str, _)| devices.contains(&Device::of_key(code));
            blocks.keys = all.iter().filter(is_admitted).collect();
        }
    }
    study.devices = devices;
    Ok(())
}
