//! A plot with its caption and the table of its numbers.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::table::PageTable;

#[derive(Default)]
pub(crate) struct Figure {
    /// Unique on the page, and safe as a file's name.
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) caption: String,
    pub(crate) svg: String,
    pub(crate) table: PageTable,
}

impl Figure {
    pub(crate) fn in_part(self, part: usize) -> Self {
        let safe = |c: char| {
            if c.is_ascii_alphanumeric() || c == '_' {
                c
            } else {
                '-'
            }
        };
        let id: String = self.id.chars().map(safe).collect();
        Self {
            id: if part == 1 {
                id
            } else {
                format!("part-{part}-{id}")
            },
            ..self
        }
    }

    pub(crate) fn download(&self) -> String {
        format!(
            "data:image/svg+xml;base64,{}",
            BASE64_STANDARD.encode(&self.svg)
        )
    }
}

/// What is written on and around a figure.
pub(crate) struct Labels {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) unit: &'static str,
    pub(crate) caption: &'static str,
}

impl Labels {
    pub(crate) fn figure(&self, svg: String, table: PageTable) -> Figure {
        Figure {
            id: self.id.into(),
            title: self.title.into(),
            caption: self.caption.into(),
            svg,
            table,
        }
    }
}
