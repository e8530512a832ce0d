use std::fmt;

/// A name that is none of those on offer. Its message suggests the nearest one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    kind: &'static str,
    given: String,
    known: Vec<String>,
}

// Not promised: the study file's reader words its own unknown names with these.
#[doc(hidden)]
impl UnknownName {
    /// `kind` says what was being named, such as `"dealer"`.
    pub fn new<'a>(
        kind: &'static str,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self {
            kind,
            given: given.chars().take(80).collect(),
            known: known.into_iter().map(str::to_owned).collect(),
        }
    }

    /// The item whose name is `given`, in any letter case and with `_` or a space for `-`.
    pub fn find<T: Clone>(kind: &'static str, given: &str, items: &[(&str, T)]) -> Result<T, Self> {
        let plain = |name: &str| name.trim().to_lowercase().replace(['_', ' '], "-");
        let exact = items.iter().find(|(name, _)| *name == given);
        exact
            .or_else(|| items.iter().find(|(name, _)| plain(name) == plain(given)))
            .map(|(_, item)| item.clone())
            .ok_or_else(|| Self::new(kind, given, items.iter().map(|(name, _)| *name)))
    }

    fn nearest(&self) -> Option<&str> {
        let given = self.given.to_lowercase();
        self.known
            .iter()
            .map(|name| (strsim::jaro_winkler(&given, &name.to_lowercase()), name))
            .filter(|(likeness, _)| *likeness > 0.8)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, name)| name.as_str())
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {:?}; ", self.kind, self.given)?;
        match self.nearest() {
            Some(name) => write!(f, "did you mean {name:?}?"),
            None if self.known.is_empty() => write!(f, "none is defined"),
            None => write!(f, "choose from {}", self.known.join(", ")),
        }
    }
}

impl std::error::Error for UnknownName {}
