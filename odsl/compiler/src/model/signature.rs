//! Built-in functions as a user reads them.

use super::primitive::{Row, Sort};

impl Row {
    /// As in `len([T]) -> int`, if definitions can call it.
    pub(crate) fn signature(&self) -> Option<String> {
        Some(format!("{}({}) -> {}", self.name?, spell_all(self.params), spell(&self.result)))
    }
}

fn spell(sort: &Sort) -> String {
    match sort {
        Sort::List(item) => format!("[{}]", spell(item)),
        Sort::Optional(content) => format!("{}?", spell(content)),
        Sort::Tuple(items) => format!("({})", spell_all(items)),
        Sort::T | Sort::U => format!("{sort:?}"),
        _ => format!("{sort:?}").to_lowercase(),
    }
}

fn spell_all(sorts: &[Sort]) -> String {
    sorts.iter().map(spell).collect::<Vec<_>>().join(", ")
}
