//! How a study looks and speaks: `theme`, `palette`, `language` and `[text]`.

use std::collections::BTreeMap;

use super::{Mistake, TomlTable};
use crate::{Appearance, Language, Palette, Text, Texts, Theme};

pub(super) fn appearance(root: &TomlTable<'_>) -> Result<Appearance, Mistake> {
    Ok(Appearance {
        theme: choice(root, "theme", &Theme::ALL.map(|it| (it.name(), it)))?,
        palette: choice(root, "palette", &Palette::ALL.map(|it| (it.name(), it)))?,
    })
}

pub(super) fn texts(root: &TomlTable<'_>) -> Result<Texts, Mistake> {
    let language = choice(root, "language", &Language::ALL.map(|it| (it.code(), it)))?;
    let mut own = BTreeMap::new();
    if let Some(table) = root.table("text")? {
        table.allow(&Text::ALL.iter().map(|text| text.key()).collect::<Vec<_>>())?;
        for field in table.fields() {
            own.insert(field.key().to_owned(), field.text()?.to_owned());
        }
    }
    Ok(Texts::new(language, own))
}

fn choice<T: Clone + Default>(
    root: &TomlTable<'_>,
    key: &'static str,
    named: &[(&str, T)],
) -> Result<T, Mistake> {
    let chosen = root.get(key).map(|field| field.one_of(key, named));
    chosen.unwrap_or_else(|| Ok(T::default()))
}
