//! Counts what was translated, and ranks what is left by how many ops it holds up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::{self, Write};

use serde_json::Value;

use crate::gap::Gap;
use crate::tree::{Item, Module, Note, Section};

/// How many rows the closing report has at most.
const MAX_ROWS: usize = 25;

/// The outcome of an import. `Display` gives the closing report.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The dialects that were imported whole.
    pub dialects: Vec<String>,
    /// How many ops were defined.
    pub ops: usize,
    /// How many of them have a custom syntax. The others work in generic form.
    pub ops_with_syntax: usize,
    /// How many types were defined.
    pub types: usize,
    /// How many attributes were defined.
    pub attributes: usize,
    /// How many enums were defined.
    pub enums: usize,
    /// How many rewrite rules there are.
    pub rules: usize,
    /// What holds up the most ops comes first.
    pub left: Vec<Left>,
}

/// Something that is left to an overlay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Left {
    /// The dialect that it is in.
    pub dialect: String,
    /// How many ops it holds up.
    pub ops: usize,
    /// What it is, such as `syntax Mark`.
    pub what: String,
    /// How each entry that it needs would start.
    entries: Vec<String>,
}

impl Report {
    /// `plain` and `overlaid` are the exports without and with the overlay.
    pub(crate) fn new(modules: &[Module], plain: &Value, overlaid: &Value) -> Self {
        let mut report = Report::default();
        let users = count_users(modules);
        for module in modules {
            let [plain, overlaid] = [plain, overlaid].map(|it| named(&it["modules"], &module.name));
            report.dialects.extend((!module.is_excerpt).then(|| module.name.clone()));
            let count = |key: &str| list(&overlaid[key]).len();
            report.ops += count("ops");
            report.ops_with_syntax +=
                list(&overlaid["ops"]).iter().filter(|it| !it["syntax"].is_null()).count();
            report.types += count("types");
            report.attributes += count("attributes");
            report.enums += count("enums");
            report.rules += count("rewrites");
            let survey = Survey { module, plain, overlaid, users: &users };
            report.left.extend(list(&overlaid["open"]).iter().map(|open| survey.open(open)));
            report.left.extend(survey.gaps());
        }
        report.left.sort_by_key(|it| Reverse(it.ops));
        report
    }

    /// For each dialect with something left, an overlay that has its entries as comments.
    pub fn starters(&self) -> BTreeMap<&str, String> {
        let mut starters = BTreeMap::new();
        for Left { dialect, ops, what, entries } in
            self.left.iter().filter(|it| !it.entries.is_empty())
        {
            let text =
                starters.entry(dialect.as_str()).or_insert_with(|| format!("dialect {dialect};\n"));
            _ = writeln!(text, "\n// Holds up {ops} of the ops: {what}.");
            entries.iter().for_each(|entry| _ = writeln!(text, "// {entry}"));
        }
        starters
    }
}

/// One dialect, as it was translated and as it is exported.
struct Survey<'a> {
    module: &'a Module,
    plain: &'a Value,
    overlaid: &'a Value,
    users: &'a HashMap<(&'a str, &'a str), usize>,
}

impl Survey<'_> {
    fn left(&self, ops: usize, what: String, entries: Vec<String>) -> Left {
        Left { dialect: self.module.name.clone(), ops, what, entries }
    }

    fn users_of(&self, name: &str) -> usize {
        self.users.get(&(self.module.name.as_str(), name)).copied().unwrap_or(0)
    }

    fn open(&self, open: &Value) -> Left {
        let [kind, name, signature] =
            ["kind", "name", "signature"].map(|key| open[key].as_str().unwrap_or(""));
        let (mention, body) = match kind {
            "type" => (format!("!{}.{name}", self.module.name), " { syntax ...; }"),
            "attribute" => (format!("#{}.{name}", self.module.name), " { syntax ...; }"),
            "fn" | "syntax" => (name.to_owned(), " = ...;"),
            _ => (name.to_owned(), " { ... }"),
        };
        // The head of a trait says what it is for.
        let declared =
            self.module.items.iter().find(|it| it.section == Section::Open && it.name == name);
        let head = declared
            .and_then(|it| it.head.strip_prefix("open "))
            .map_or(format!("{kind} {name}"), str::to_owned);
        let entry = format!("supply {head}{signature}{body}");
        self.left(self.users_of(&mention), format!("`{kind} {name}`"), vec![entry])
    }

    /// The marks that remain: those on ops by their kind, and the others one by one.
    fn gaps(&self) -> Vec<Left> {
        let (mut of_ops, mut left) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for item in &self.module.items {
            let gaps: BTreeSet<_> = item.all_notes().map(|note| note.gap).collect();
            for gap in gaps.into_iter().filter(|&gap| self.remains(item, gap)) {
                let entry = extension(item, gap);
                match item.section {
                    Section::Op => of_ops.entry(gap).or_default().extend(entry),
                    Section::Header => left.push(self.left(
                        0,
                        format!("its attributes have {}", gap.noun()),
                        vec!["hook fn ...".to_owned()],
                    )),
                    _ => {
                        let what = format!("`{}` has {}", item.name, gap.noun());
                        left.push(self.left(
                            self.users_of(&item.name),
                            what,
                            Vec::from_iter(entry),
                        ));
                    }
                }
            }
        }
        let grouped = |(gap, entries): (Gap, Vec<String>)| {
            self.left(entries.len(), gap.noun().to_owned(), entries)
        };
        of_ops.into_iter().map(grouped).chain(left).collect()
    }

    fn remains(&self, item: &Item, gap: Gap) -> bool {
        let is_open = |name: &String| !named(&self.overlaid["open"], name).is_null();
        let notes = item.all_notes().filter(|note| note.gap == gap);
        let waits = |Note { until, .. }: &Note| until.is_empty() || until.iter().any(is_open);
        let [plain, overlaid] = [self.plain, self.overlaid].map(|module| {
            let lists =
                ["ops", "types", "attributes"].into_iter().flat_map(|key| list(&module[key]));
            let name = item.name.trim_start_matches(['!', '#']);
            lists.into_iter().find(|it| it["full_name"] == name).unwrap_or(&Value::Null)
        });
        let hooks_differ =
            item.section == Section::Header && self.plain["hooks"] != self.overlaid["hooks"];
        notes.into_iter().any(waits) && !gap.is_made_up(plain, overlaid) && !hooks_differ
    }
}

/// The start of an entry that makes up for `gap`, if one can.
fn extension(item: &Item, gap: Gap) -> Option<String> {
    let member = match gap {
        Gap::Inference => "infer ...;",
        Gap::Parser | Gap::UsualSyntax | Gap::Format => "syntax ...;",
        Gap::Default => "attr ...;",
        _ => "require ...;",
    };
    match item.section {
        Section::Op if item.name.contains('-') => {
            Some(format!("extend {:?} {{ {member} }}", item.name))
        }
        Section::Op | Section::Type | Section::Attribute => {
            Some(format!("extend {} {{ {member} }}", item.name))
        }
        _ => None,
    }
}

/// For each item, by its dialect and its name, how many ops mention it at any remove.
fn count_users(modules: &[Module]) -> HashMap<(&str, &str), usize> {
    let items = modules
        .iter()
        .flat_map(|module| module.items.iter().map(|item| (module.name.as_str(), item)));
    let by_name: HashMap<_, _> =
        items.clone().map(|(dialect, item)| ((dialect, item.name.as_str()), item)).collect();
    let mut users = HashMap::new();
    for start in items.filter(|(_, item)| matches!(item.section, Section::Op | Section::Rule)) {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some((dialect, item)) = pending.pop() {
            for word in item.words() {
                let owner = word.strip_prefix(['!', '#']).and_then(|it| it.split('.').next());
                let key = (owner.unwrap_or(dialect), word);
                let found = by_name.get(&key).filter(|it| it.section != Section::Op);
                pending.extend(found.filter(|_| reached.insert(key)).map(|&it| (key.0, it)));
            }
        }
        reached.into_iter().for_each(|key| *users.entry(key).or_default() += 1);
    }
    users
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn named<'a>(all: &'a Value, name: &str) -> &'a Value {
    list(all).iter().find(|it| it["name"] == name).unwrap_or(&Value::Null)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {}:", self.dialects.join(", "))?;
        for (count, what) in [
            (self.ops, "ops"),
            (self.ops_with_syntax, "ops with their custom syntax"),
            (self.types, "types"),
            (self.attributes, "attributes"),
            (self.enums, "enums"),
            (self.rules, "rules"),
        ] {
            write!(f, "\n{count:6} {what}")?;
        }
        if !self.left.is_empty() {
            write!(f, "\nLeft to an overlay, by the ops that each holds up:")?;
        }
        for Left { dialect, ops, what, .. } in self.left.iter().take(MAX_ROWS) {
            write!(f, "\n{ops:6} {dialect}: {what}")?;
        }
        match self.left.len().saturating_sub(MAX_ROWS) {
            0 => Ok(()),
            more => write!(f, "\n       and {more} more, which a starter overlay lists"),
        }
    }
}
