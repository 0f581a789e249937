//! TableGen's records, read from its JSON.

use std::collections::HashMap;

use serde_json::{Map, Value};

use crate::{Dump, Error};

/// The fields that the translation follows recursively.
const NESTING_FIELDS: [&str; 11] = [
    "baseAttr",
    "baseInterfaces",
    "baseProperty",
    "baseType",
    "children",
    "constraint",
    "dependentTraits",
    "elementAttr",
    "predicate",
    "traits",
    "valueType",
];
const MAX_DEPTH: usize = 100;
const MAX_SIZE: usize = 1_000_000;

pub(crate) struct Records {
    all: Map<String, Value>,
    /// The names that each file has.
    by_file: Vec<Vec<String>>,
}

impl Records {
    /// Succeeds only if following the references is sure to end soon.
    pub(crate) fn merge(dumps: Vec<Dump>) -> Result<Self, Error> {
        let mut all = Map::new();
        let by_file = dumps.into_iter().map(|dump| dump.add_to(&mut all)).collect();
        let records = Records { all, by_file };
        let mut extents = HashMap::new();
        records.all().try_for_each(|record| measure(record, 0, &mut extents).map(drop))?;
        Ok(records)
    }

    /// In the order of their names.
    pub(crate) fn all(&self) -> impl Iterator<Item = Record<'_>> {
        self.all.iter().map(|(name, fields)| Record { records: self, name, fields })
    }

    pub(crate) fn by_file(&self) -> impl Iterator<Item = Vec<Record<'_>>> {
        let record = |name| Record { records: self, name, fields: &self.all[name] };
        self.by_file.iter().map(move |names| names.iter().map(String::as_str).map(record).collect())
    }

    fn resolve(&self, reference: &Value) -> Option<Record<'_>> {
        let (name, fields) = self.all.get_key_value(reference.get("def")?.as_str()?)?;
        Some(Record { records: self, name, fields })
    }
}

/// The height and the size of the tree that a record unfolds to.
fn measure<'a>(
    record: Record<'a>,
    depth: usize,
    known: &mut HashMap<&'a str, (usize, usize)>,
) -> Result<(usize, usize), Error> {
    let too = |what| Err(Error::Records(format!("`{}` {what}", record.name)));
    if let Some(&extent) = known.get(record.name) {
        return Ok(extent);
    }
    if depth > MAX_DEPTH {
        return too("contains itself, or is nested too deeply");
    }
    let (mut height, mut size) = (0, 1);
    for field in NESTING_FIELDS {
        for inner in record.record(field).into_iter().chain(record.records(field)) {
            let (inner_height, inner_size) = measure(inner, depth + 1, known)?;
            (height, size) = (height.max(inner_height + 1), size + inner_size);
        }
    }
    if height > MAX_DEPTH || size > MAX_SIZE {
        return too("is too large or nested too deeply");
    }
    known.insert(record.name, (height, size));
    Ok((height, size))
}

/// One `def`. A field that it lacks reads as unset.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    records: &'a Records,
    pub(crate) name: &'a str,
    fields: &'a Value,
}

/// One argument of a DAG, as in `I32:$x` or `"int":$x`.
#[derive(Clone, Copy)]
pub(crate) struct Argument<'a> {
    pub(crate) name: Option<&'a str>,
    pub(crate) record: Option<Record<'a>>,
    pub(crate) dag: Option<Dag<'a>>,
    pub(crate) int: Option<i64>,
    pub(crate) text: &'a str,
}

/// `(operator:$name arguments)`
#[derive(Clone, Copy)]
pub(crate) struct Dag<'a> {
    pub(crate) operator: Record<'a>,
    pub(crate) name: Option<&'a str>,
    pub(crate) value: &'a Value,
}

impl<'a> Dag<'a> {
    fn of(records: &'a Records, value: &'a Value) -> Option<Self> {
        Some(Dag {
            operator: records.resolve(&value["operator"])?,
            name: value["name"].as_str(),
            value,
        })
    }

    pub(crate) fn arguments(self) -> impl Iterator<Item = Argument<'a>> {
        arguments(self.operator.records, self.value)
    }
}

fn arguments<'a>(records: &'a Records, dag: &'a Value) -> impl Iterator<Item = Argument<'a>> {
    dag["args"].as_array().into_iter().flatten().map(move |pair| Argument {
        name: pair[1].as_str().filter(|name| !name.is_empty()),
        record: records.resolve(&pair[0]),
        dag: Dag::of(records, &pair[0]),
        int: pair[0].as_i64(),
        text: pair[0].as_str().unwrap_or(""),
    })
}

impl<'a> Record<'a> {
    /// Each class comes after those that it derives from.
    pub(crate) fn classes(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.texts("!superclasses")
    }

    pub(crate) fn is(self, class: &str) -> bool {
        self.classes().any(|it| it == class)
    }

    pub(crate) fn is_anonymous(self) -> bool {
        self.fields["!anonymous"] == true
    }

    /// The file and the line of the `def`, or of the `defm` that made it.
    pub(crate) fn place(self) -> (&'a str, u32) {
        let place = self.texts("!locs").next_back().and_then(|place| place.rsplit_once(':'));
        place.map_or(("", 0), |(file, line)| (file, line.parse().unwrap_or(0)))
    }

    pub(crate) fn text(self, field: &str) -> &'a str {
        self.given_text(field).unwrap_or("").trim()
    }

    /// As it was written, if it is set.
    pub(crate) fn given_text(self, field: &str) -> Option<&'a str> {
        self.fields[field].as_str()
    }

    pub(crate) fn texts(self, field: &str) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
        self.list(field).iter().filter_map(Value::as_str)
    }

    pub(crate) fn int(self, field: &str) -> Option<i64> {
        self.fields[field].as_i64()
    }

    pub(crate) fn flag(self, field: &str) -> bool {
        self.int(field) == Some(1)
    }

    pub(crate) fn record(self, field: &str) -> Option<Record<'a>> {
        self.records.resolve(&self.fields[field])
    }

    pub(crate) fn records(self, field: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.list(field).iter().filter_map(move |item| self.records.resolve(item))
    }

    pub(crate) fn arguments(self, field: &str) -> impl Iterator<Item = Argument<'a>> + use<'a> {
        arguments(self.records, &self.fields[field])
    }

    pub(crate) fn dag(self, field: &str) -> Option<Dag<'a>> {
        Dag::of(self.records, &self.fields[field])
    }

    pub(crate) fn dags(self, field: &str) -> impl Iterator<Item = Dag<'a>> + use<'a> {
        self.list(field).iter().filter_map(move |item| Dag::of(self.records, item))
    }

    fn list(self, field: &str) -> &'a [Value] {
        self.fields[field].as_array().map_or(&[], Vec::as_slice)
    }
}
