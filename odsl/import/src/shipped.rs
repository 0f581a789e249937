//! What the dialects that ship with odsl have, so that an import can use them.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use odsl_build::Compiler;
use serde_json::Value;

/// Each is checked when it is first asked about.
#[derive(Default)]
pub(crate) struct Shipped(RefCell<HashMap<String, Rc<Value>>>);

impl Shipped {
    /// Whether `dialect` has this name in a `list` of the JSON export, such as `types`.
    pub(crate) fn has(&self, dialect: &str, list: &str, name: &str) -> bool {
        let mut known = self.0.borrow_mut();
        let module = known.entry(dialect.to_owned()).or_insert_with(|| export(dialect).into());
        module[list].as_array().into_iter().flatten().any(|it| it["name"] == name)
    }
}

/// Null if it cannot be had.
fn export(dialect: &str) -> Value {
    let add = |compiler: Compiler, (path, text)| compiler.source(path, text);
    let checked = files_of(dialect).fold(Compiler::new().check_examples(false), add).check();
    let model = checked.ok().and_then(|it| serde_json::from_str::<Value>(&it.to_json()).ok());
    model.map_or(Value::Null, |mut model| model["modules"][0].take())
}

fn files_of(module: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    odsl_defs::FILES
        .iter()
        .copied()
        .filter(move |(path, _)| path.split(['/', '.']).next() == Some(module))
}

pub(crate) fn is_shipped(module: &str) -> bool {
    files_of(module).next().is_some()
}

/// The module, and all that it imports at any remove.
pub(crate) fn needs(module: &str) -> BTreeSet<&str> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![module]);
    while let Some(module) = pending.pop() {
        if found.insert(module) {
            let lines = files_of(module).flat_map(|(_, text)| text.lines());
            pending
                .extend(lines.filter_map(|line| line.strip_prefix("import ")?.strip_suffix(';')));
        }
    }
    found
}
