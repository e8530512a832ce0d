use super::{Field, Mistake, TomlTable};

/// The tables that set a condition, each overriding those before it.
pub(crate) struct Layers<'a>(pub(crate) Vec<TomlTable<'a>>);

impl<'a> Layers<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<Field<'a>> {
        self.0.iter().rev().find_map(|table| table.get(key))
    }

    pub(crate) fn sets(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// A mistake at the first of `keys` that is set, or else at the condition.
    pub(crate) fn mistake(&self, keys: &[&str], cause: impl ToString) -> Mistake {
        match (keys.iter().find_map(|key| self.get(key)), self.0.last()) {
            (Some(field), _) => field.mistake(cause),
            (None, Some(table)) => table.mistake(cause),
            (None, None) => Mistake {
                line: 1,
                cause: cause.to_string(),
            },
        }
    }
}
