//! Finds records by what other records call them.

use std::collections::HashMap;

use super::names::without_prefix;
use crate::Error;
use crate::cpp::tokens::plain_name;
use crate::records::{Record, Records};
use crate::tree::is_word;

pub(crate) struct Index<'a> {
    /// The dialects that have ops.
    pub(super) dialects: Vec<Record<'a>>,
    /// Ops, types, attributes and enums, in the order in which they were written.
    pub(super) definitions: Vec<Record<'a>>,
    /// The same by the last part of their C++ name, each with the whole of it.
    by_class: HashMap<String, Vec<(String, Record<'a>)>>,
    /// Named constraints on types, by the name of their predicate.
    by_predicate: HashMap<&'a str, Record<'a>>,
}

impl<'a> Index<'a> {
    pub(crate) fn new(records: &'a Records) -> Result<Self, Error> {
        let is_defined = |it: &Record<'_>| {
            it.is("Op") || it.is("EnumInfo") || it.is("EnumAttrInfo") || it.is("AttrOrTypeDef")
        };
        let mut definitions: Vec<_> = records.all().filter(is_defined).collect();
        definitions.sort_by_key(|record| record.place());

        let mut dialects: Vec<Record<'a>> = Vec::new();
        let mut by_class = HashMap::<_, Vec<_>>::new();
        for &record in &definitions {
            let dialect = dialect_of(record);
            if (record.is("Op") || record.is("AttrOrTypeDef")) && !is_word(dialect) {
                let problem =
                    format!("`{}` has no dialect whose name is an identifier", record.name);
                return Err(Error::Records(problem));
            }
            if dialects.iter().all(|known| name_of(*known) != dialect) {
                dialects.extend(record.record("opDialect"));
            }
            let class = plain_name(&format!("{}::{}", namespace_of(record), class_of(record)));
            by_class.entry(class_of(record).to_owned()).or_default().push((class, record));
        }
        if dialects.is_empty() {
            return Err(Error::NoOps);
        }

        let mut by_predicate = HashMap::new();
        let mut named: Vec<_> =
            records.all().filter(|it| !it.is_anonymous() && it.is("Type")).collect();
        named.sort_by_key(|record| record.name.len());
        for record in named.into_iter().filter(|record| record.text("builderCall").is_empty()) {
            if let Some(predicate) = record.record("predicate") {
                by_predicate.entry(predicate.name).or_insert(record);
            }
        }
        Ok(Index { dialects, definitions, by_class, by_predicate })
    }

    /// The definition that C++ in `namespace` means by `class`.
    pub(super) fn class(&self, class: &str, namespace: &str) -> Option<Record<'a>> {
        let class = plain_name(class);
        let candidates = self.by_class.get(class.rsplit("::").next()?)?;
        let local = plain_name(&format!("{namespace}::{class}"));
        let suffix = format!("::{class}");
        let found = (candidates.iter().find(|(name, _)| *name == local))
            .or_else(|| candidates.iter().find(|(name, _)| *name == class))
            .or_else(|| candidates.iter().find(|(name, _)| name.ends_with(&suffix)));
        found
            .map(|(_, record)| *record)
            .filter(|record| record.is("Op") || dialect_of(*record) != BUILTIN)
    }

    pub(super) fn constraint_with(&self, predicate: Record<'_>) -> Option<Record<'a>> {
        self.by_predicate.get(predicate.name).copied()
    }
}

/// Empty for an enum, which has none.
pub(super) fn dialect_of(record: Record<'_>) -> &str {
    let dialect = record.record("opDialect").or_else(|| record.record("dialect"));
    dialect.map_or("", name_of)
}

/// What MLIR's `builtin` dialect is imported as, since the runtime has that name for its own.
pub(super) const BUILTIN: &str = "imported_builtin";

pub(super) fn name_of(dialect: Record<'_>) -> &str {
    Some(dialect.text("name")).filter(|name| *name != "builtin").unwrap_or(BUILTIN)
}

/// A type is in its dialect's namespace; anything else has its own.
pub(super) fn namespace_of(record: Record<'_>) -> &str {
    let dialect = record.record("dialect").filter(|_| record.given_text("cppNamespace").is_none());
    dialect.unwrap_or(record).text("cppNamespace")
}

/// The name of a definition's C++ class, without its namespace.
pub(super) fn class_of(record: Record<'_>) -> &str {
    match () {
        () if record.is("Op") => without_prefix(record.name),
        () if record.is("AttrOrTypeDef") => record.text("cppClassName"),
        () => record.text("className"),
    }
}
