//! The file of `--except`: faults that are known, each with its reason.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::Failure;

#[derive(Default)]
pub(super) struct Known {
    path: PathBuf,
    entries: Vec<Entry>,
}

struct Entry {
    line: usize,
    /// Names with spaces between them. One that ends in `*` stands for all that start so.
    ops: String,
    part_of_message: String,
    was_used: AtomicBool,
}

impl Known {
    pub(super) fn read(path: &Path) -> Result<Self, Failure> {
        let text = fs::read_to_string(path).map_err(|error| {
            Failure(format!("error: cannot read `{}`: {error}", path.display()))
        })?;
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let entry = |(line, text): (usize, &str)| match text.split('\t').collect::<Vec<_>>()[..] {
            [ops, part, reason] if [ops, part, reason].iter().all(|it| !it.trim().is_empty()) => {
                let (ops, part_of_message) = (ops.to_owned(), part.to_owned());
                Ok(Entry { line, ops, part_of_message, was_used: false.into() })
            }
            _ => Err(Failure(format!(
                "{}:{line}:1: error: expected ops, a part of a message and a reason, with tabs between",
                path.display()
            ))),
        };
        let entries = lines.filter(|(_, text)| !text.trim().is_empty() && !text.starts_with('#'));
        Ok(Self { path: path.to_owned(), entries: entries.map(entry).collect::<Result<_, _>>()? })
    }

    pub(super) fn covers(&self, op: &str, message: &str) -> bool {
        let names = |name: &str| name.strip_suffix('*').map_or(name == op, |it| op.starts_with(it));
        let fits =
            |it: &&Entry| it.ops.split(' ').any(names) && message.contains(&it.part_of_message);
        let entry = self.entries.iter().find(fits);
        entry.inspect(|it| it.was_used.store(true, Ordering::Relaxed)).is_some()
    }

    /// A warning for each entry that nothing has needed.
    pub(super) fn unused(&self) -> Vec<String> {
        let unused = self.entries.iter().filter(|it| !it.was_used.load(Ordering::Relaxed));
        let path = self.path.display();
        unused
            .map(|it| format!("{path}:{}:1: warning: no variant has this fault", it.line))
            .collect()
    }
}
