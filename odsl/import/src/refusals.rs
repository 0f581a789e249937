//! What the checker has refused, so that the next translation is plainer there.

use std::collections::HashMap;

use crate::tree::Part;

/// A field is tried in this many ever plainer forms; any other part only once.
const FIELD_FORMS: usize = 3;

/// What the checker said against each part of each record, oldest first.
#[derive(Default)]
pub(crate) struct Refusals(pub(crate) HashMap<(String, Part), Vec<String>>);

impl Refusals {
    pub(crate) fn of(&self, record: &str, part: &Part) -> &[String] {
        self.0.get(&(record.to_owned(), part.clone())).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn is_spent(&self, record: &str, part: &Part) -> bool {
        let forms = if matches!(part, Part::Field(_)) { FIELD_FORMS } else { 1 };
        self.of(record, part).len() >= forms
    }
}
