//! Turns records into definitions. Ops ask for the constraints, enums and types that they need.

mod directive;
mod docs;
mod enums;
mod field;
mod format;
mod index;
mod kind;
pub(crate) mod names;
mod op;
mod open;
mod parametric;
mod pattern;
mod rule;
mod traits;
mod usual;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use self::directive::arities;
use self::docs::documented;
use self::enums::enumeration;
pub(crate) use self::index::Index;
use self::index::{BUILTIN, dialect_of, name_of};
use self::names::Names;
use self::op::op;
use self::parametric::parametric;
use self::rule::add_rules;
use crate::cpp::tokens::plain_name;
use crate::gap::Gap;
use crate::records::Record;
use crate::refusals::Refusals;
use crate::tree::{Item, Module, Note, Part, Section};

/// Translates all but what the checker has refused.
pub(crate) fn translate(index: &Index<'_>, refusals: &Refusals) -> Vec<Module> {
    let mut translator = Translator {
        index,
        refusals,
        scopes: BTreeMap::new(),
        dialect: "",
        namespace: "",
        is_defined: HashMap::new(),
        depth: 0,
        directives: arities(&index.definitions),
        open_definitions: BTreeSet::new(),
    };
    for &dialect in &index.dialects {
        translator.dialect(dialect);
    }
    add_rules(&mut translator);
    translator.scopes.into_values().map(|scope| without_unused(scope.module)).collect()
}

/// An attempt that was given up may have declared open items that nothing mentions.
fn without_unused(mut module: Module) -> Module {
    let texts = module.items.iter().flat_map(Item::words);
    let mentioned: BTreeSet<_> = texts.map(str::to_owned).collect();
    module.items.retain(|item| item.section != Section::Open || mentioned.contains(&item.name));
    module
}

struct Translator<'a> {
    index: &'a Index<'a>,
    refusals: &'a Refusals,
    scopes: BTreeMap<&'a str, Scope>,
    /// The dialect that is being written, and its C++ namespace.
    dialect: &'a str,
    namespace: &'a str,
    /// For each type or attribute that was asked for, whether it could be defined.
    is_defined: HashMap<&'a str, bool>,
    /// How many types and attributes are being defined, each for the one before.
    depth: usize,
    /// The numbers of arguments that each directive is used with.
    directives: HashMap<String, BTreeSet<usize>>,
    /// The types and attributes that wait for an overlay, with their sigils.
    open_definitions: BTreeSet<String>,
}

#[derive(Default)]
struct Scope {
    module: Module,
    names: Names,
    /// What the records that were declared here are called.
    declared: HashMap<String, String>,
}

impl<'a> Translator<'a> {
    fn dialect(&mut self, dialect: Record<'a>) {
        (self.dialect, self.namespace) = (name_of(dialect), dialect.text("cppNamespace"));
        let mut header =
            Item { name: self.dialect.to_owned(), ..documented(dialect, Section::Header) };
        for hook in
            ["hasOperationAttrVerify", "hasRegionArgAttrVerify", "hasRegionResultAttrVerify"]
        {
            if dialect.flag(hook) {
                header.notes.push(Note::new(Gap::Verifier, format!("`{hook}` is C++.")));
            }
        }
        let module = &mut self.scope().module;
        module.items[0] = header;
        module.is_excerpt = false;
        // Its parser may know types that have no record.
        module.is_open |= !dialect.flag("useDefaultTypePrinterParser");

        let namespace = plain_name(self.namespace);
        for &record in &self.index.definitions {
            match dialect_of(record) {
                "" if plain_name(record.text("cppNamespace")) == namespace => {
                    enumeration(self, record);
                }
                name if name != self.dialect => {}
                _ if record.is("Op") => op(self, record),
                BUILTIN => {}
                _ => drop(parametric(self, record)),
            }
        }
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.entry(self.dialect).or_insert_with(|| {
            let docs = vec!["What the dialects imported beside it need of this one.".to_owned()];
            let module = Module {
                name: self.dialect.to_owned(),
                is_excerpt: true,
                items: vec![Item { docs, ..Item::default() }],
                ..Module::default()
            };
            Scope { module, ..Scope::default() }
        })
    }

    fn import(&mut self, module: &str) {
        if module != self.dialect {
            self.scope().module.imports.insert(module.to_owned());
        }
    }

    /// Runs `write` as a part of another dialect, which this one then imports.
    fn within<T>(&mut self, dialect: &'a str, write: impl FnOnce(&mut Self) -> T) -> T {
        self.import(dialect);
        let outer = (std::mem::replace(&mut self.dialect, dialect), self.namespace);
        self.scope();
        let written = write(self);
        (self.dialect, self.namespace) = outer;
        written
    }

    /// The name of what `key` stands for in this dialect. `build` makes it the first time.
    fn declare(&mut self, key: &str, wanted: &str, build: impl FnOnce(&str) -> Item) -> String {
        let scope = self.scope();
        if let Some(name) = scope.declared.get(key) {
            return name.clone();
        }
        let name = scope.names.claim_short(wanted);
        scope.declared.insert(key.to_owned(), name.clone());
        let item = Item { name: name.clone(), ..build(&name) };
        self.add(item);
        name
    }

    fn add(&mut self, item: Item) {
        self.scope().module.items.push(item);
    }

    /// Leaves a note in place of a definition, which then passes as an unregistered one.
    fn leave_out(&mut self, record: Record<'a>, name: String, section: Section, note: Note) {
        let (record, source) = (record.name.to_owned(), record.place().0.to_owned());
        self.scope().module.is_open = true;
        self.add(Item { record, name, section, source, notes: vec![note], ..Item::default() });
    }

    /// Why the checker last refused a part.
    fn refusal(&self, record: Record<'_>, part: &Part) -> Option<&'a str> {
        self.refusals.of(record.name, part).last().map(String::as_str)
    }
}
