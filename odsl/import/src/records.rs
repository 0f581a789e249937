//! TableGen's records, read from its JSON.

use std::collections::HashMap;

use serde_json::{Map, Value};

use crate::Error;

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

pub(crate) struct Records(Map<String, Value>);

impl Records {
    /// Succeeds only if every reference resolves, and following them is sure to end soon.
    pub(crate) fn parse(json: &str) -> Result<Self, Error> {
        let Value::Object(mut all) = serde_json::from_str(json).map_err(Error::json)? else {
            return Err(Error::Records("expected an object at the top".to_owned()));
        };
        match all.get("!tablegen_json_version").map(Value::as_i64) {
            Some(Some(1)) => {}
            Some(_) => return Err(Error::Records("only version 1 of the format is known".into())),
            None => return Err(Error::Records("there is no `!tablegen_json_version`".into())),
        }
        all.retain(|name, _| !name.starts_with('!'));
        for (name, record) in &all {
            if !record["!superclasses"].is_array() {
                return Err(Error::Records(format!("`{name}` has no list of `!superclasses`")));
            }
            if let Some(missing) = dangling(record, &all) {
                return Err(Error::Records(format!(
                    "`{name}` refers to `{missing}`, which is absent"
                )));
            }
        }
        let records = Records(all);
        let mut extents = HashMap::new();
        records.all().try_for_each(|record| measure(record, 0, &mut extents).map(drop))?;
        Ok(records)
    }

    /// In the order of their names.
    pub(crate) fn all(&self) -> impl Iterator<Item = Record<'_>> {
        self.0.iter().map(|(name, fields)| Record { records: self, name, fields })
    }

    fn resolve(&self, reference: &Value) -> Option<Record<'_>> {
        let (name, fields) = self.0.get_key_value(reference.get("def")?.as_str()?)?;
        Some(Record { records: self, name, fields })
    }
}

fn dangling<'a>(value: &'a Value, all: &Map<String, Value>) -> Option<&'a str> {
    match value {
        Value::Array(items) => items.iter().find_map(|item| dangling(item, all)),
        Value::Object(fields) if value["kind"] == "def" => {
            fields.get("def")?.as_str().filter(|name| !all.contains_key(*name))
        }
        Value::Object(fields) => fields.values().find_map(|field| dangling(field, all)),
        _ => None,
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
    pub(crate) text: &'a str,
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
        self.fields[field]["args"].as_array().into_iter().flatten().map(move |pair| Argument {
            name: pair[1].as_str().filter(|name| !name.is_empty()),
            record: self.records.resolve(&pair[0]),
            text: pair[0].as_str().unwrap_or(""),
        })
    }

    fn list(self, field: &str) -> &'a [Value] {
        self.fields[field].as_array().map_or(&[], Vec::as_slice)
    }
}
