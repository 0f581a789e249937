//! What TableGen makes of one file, and how several such are put together.

use std::collections::HashMap;

use serde_json::{Map, Value};

use crate::Error;

/// The records of one `.td` file.
#[derive(Clone, Debug)]
pub struct Dump(Map<String, Value>);

impl Dump {
    /// Reads the output of `llvm-tblgen --dump-json`. Every reference in it must resolve.
    pub fn parse(json: &str) -> Result<Self, Error> {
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
        Ok(Dump(all))
    }

    /// Adds its records to `all`, and gives the names that they have there. One that two files
    /// include is kept once, and one whose name is another's gets a new name.
    pub(crate) fn add_to(self, all: &mut Map<String, Value>) -> Vec<String> {
        let mut renamed = HashMap::new();
        for (name, record) in &self.0 {
            let is_another =
                |known: &Value| record["!anonymous"] == true || known["!locs"] != record["!locs"];
            if all.get(name).is_some_and(is_another) {
                let names = (2..).map(|number| format!("{name}_{number}"));
                let mut free = names.filter(|it| !all.contains_key(it) && !self.0.contains_key(it));
                renamed.insert(name.clone(), free.next().expect("there is always a next number"));
            }
        }
        let add = |(name, mut record): (String, Value)| {
            rename(&mut record, &renamed);
            let name = renamed.get(&name).cloned().unwrap_or(name);
            all.entry(&name).or_insert(record);
            name
        };
        self.0.into_iter().map(add).collect()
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

fn rename(value: &mut Value, renamed: &HashMap<String, String>) {
    if let Some(name) = value["def"].as_str().and_then(|name| renamed.get(name)) {
        value["def"] = name.clone().into();
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| rename(item, renamed)),
        Value::Object(fields) => fields.values_mut().for_each(|field| rename(field, renamed)),
        _ => {}
    }
}
