//! Finds records by what other records call them.

use std::collections::{HashMap, HashSet};

use super::names::without_prefix;
use crate::Error;
use crate::cpp::tokens::plain_name;
use crate::records::{Record, Records};
use crate::shipped::{Shipped, is_shipped, needs};
use crate::tree::is_word;

pub(crate) struct Index<'a> {
    /// The dialects that are imported whole.
    pub(super) dialects: Vec<Record<'a>>,
    /// Ops, types, attributes and enums, in the order in which they were written.
    pub(super) definitions: Vec<Record<'a>>,
    /// The rewrite patterns, likewise.
    pub(super) patterns: Vec<Record<'a>>,
    pub(super) shipped: Shipped,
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

        // Two files may include one that has anonymous definitions.
        let mut seen = HashSet::new();
        definitions.retain(|it| {
            !it.is_anonymous()
                || seen.insert((
                    it.place(),
                    it.text("opName"),
                    it.text("mnemonic"),
                    it.text("className"),
                ))
        });
        let mut patterns: Vec<_> = records.all().filter(|it| it.is("Pattern")).collect();
        patterns.sort_by_key(|record| record.place());

        let mut by_class = HashMap::<_, Vec<_>>::new();
        for &record in &definitions {
            let dialect = dialect_of(record);
            if (record.is("Op") || record.is("AttrOrTypeDef")) && !is_word(dialect) {
                let problem =
                    format!("`{}` has no dialect whose name is an identifier", record.name);
                return Err(Error::Records(problem));
            }
            let class = plain_name(&format!("{}::{}", namespace_of(record), class_of(record)));
            by_class.entry(class_of(record).to_owned()).or_default().push((class, record));
        }
        let (shipped, mut dialects) = (Shipped::default(), Vec::<Record<'a>>::new());
        for dialect in records.by_file().flat_map(|records| subjects(&records, &shipped)) {
            if dialects.iter().all(|known| name_of(*known) != name_of(dialect)) {
                dialects.push(dialect);
            }
        }
        if dialects.is_empty() {
            return Err(Error::NoDialect);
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
        Ok(Index { dialects, definitions, patterns, shipped, by_class, by_predicate })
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

    /// Whether the dialect of this name is to come from those that ship with odsl. One that needs
    /// the namesake of an imported dialect cannot.
    pub(super) fn uses_shipped(&self, dialect: &str) -> bool {
        let is_imported = |name: &&str| self.dialects.iter().any(|it| name_of(*it) == *name);
        is_shipped(dialect) && !needs(dialect).iter().any(is_imported)
    }

    pub(super) fn constraint_with(&self, predicate: Record<'_>) -> Option<Record<'a>> {
        self.by_predicate.get(predicate.name).copied()
    }
}

/// The dialects that a file is about: those with ops or, if there are none, with types and
/// attributes. Shipped ones count only if there is no other.
fn subjects<'a>(records: &[Record<'a>], shipped: &Shipped) -> Vec<Record<'a>> {
    let having =
        |class: &str| -> Vec<_> { records.iter().copied().filter(|it| it.is(class)).collect() };
    let mut members = having("Op");
    if members.is_empty() {
        members = having("AttrOrTypeDef");
        members.retain(|&it| dialect_of(it) != BUILTIN);
    }
    members.sort_by_key(|record| record.place());
    let dialects = |members: &[Record<'a>]| -> Vec<_> {
        let mut names = HashSet::new();
        let all = members.iter().filter_map(|it| it.record("opDialect").or(it.record("dialect")));
        all.filter(|&it| names.insert(name_of(it))).collect()
    };
    let all = dialects(&members);
    if all.len() > 1 {
        // A project may have its own dialect of the same name.
        members.retain(|&it| !is_shipped(dialect_of(it)) || !is_in(shipped, it));
    }
    Some(dialects(&members)).filter(|own| !own.is_empty()).unwrap_or(all)
}

/// Whether the shipped dialect of its dialect's name has this definition.
pub(super) fn is_in(shipped: &Shipped, record: Record<'_>) -> bool {
    let (list, name) = match () {
        () if record.is("Op") => ("ops", "opName"),
        () if record.is("TypeDef") => ("types", "mnemonic"),
        () => ("attributes", "mnemonic"),
    };
    shipped.has(dialect_of(record), list, record.text(name))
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
