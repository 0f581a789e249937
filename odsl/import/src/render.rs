//! Puts definitions in files, and remembers which lines came from where. The formatter wraps them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::ops::Range;
use std::path::PathBuf;

use heck::ToSnakeCase;

use crate::tree::{Item, MARK, Module, Note, Part, Section};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

#[derive(Default)]
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    /// Bytes of `text`, with the record and the part that they spell. A part precedes its whole.
    origins: Vec<(Range<usize>, String, Part)>,
}

/// An excerpt is one file; a dialect is a folder.
pub(crate) fn render(modules: &[Module]) -> Vec<File> {
    let mut files = Vec::new();
    for module in modules {
        let ops = module.items.iter().filter(|item| item.section == Section::Op);
        let splits_ops = ops.map(|op| &op.source).collect::<BTreeSet<_>>().len() > 1;
        let mut by_path = BTreeMap::<_, Vec<_>>::new();
        for item in &module.items {
            by_path.entry(path_of(module, item, splits_ops)).or_default().push(item);
        }
        for (path, mut items) in by_path {
            items.sort_by_key(|item| item.section);
            let mut file = File { path, ..File::default() };
            file.module(module, &items);
            files.push(file);
        }
    }
    files
}

fn path_of(module: &Module, item: &Item, splits_ops: bool) -> PathBuf {
    let stem = match item.section {
        _ if module.is_excerpt => return format!("{}.odsl", module.name).into(),
        Section::Header => "dialect".to_owned(),
        Section::Open => "open".to_owned(),
        Section::Rule => "rules".to_owned(),
        Section::Constraint => "constraints".to_owned(),
        Section::Enum => "enums".to_owned(),
        Section::Type => "types".to_owned(),
        Section::Attribute => "attributes".to_owned(),
        Section::Op if splits_ops => {
            let source = item.source.trim_end_matches(".td").to_snake_case().replace('_', "");
            let topic = source.strip_prefix(&module.name.replace('_', "")).unwrap_or(&source);
            format!("{}_ops", topic.trim_end_matches("ops")).trim_start_matches('_').to_owned()
        }
        Section::Op => "ops".to_owned(),
    };
    [&module.name, &format!("{stem}.odsl")].iter().collect()
}

impl File {
    /// The record and the innermost part that the byte at `offset` belongs to.
    pub(crate) fn origin(&self, offset: usize) -> Option<(&str, &Part)> {
        let (_, record, part) = self.origins.iter().find(|(bytes, ..)| bytes.contains(&offset))?;
        Some((record, part))
    }

    fn module(&mut self, module: &Module, items: &[&Item]) {
        let header = items.iter().find(|item| item.section == Section::Header);
        if let Some(header) = header {
            self.preamble("", &header.notes, &header.docs);
        }
        let is_open = header.is_some() && (module.is_open || module.is_excerpt);
        self.line("", &format!("{}dialect {};", if is_open { "open " } else { "" }, module.name));
        if header.is_some() && !module.imports.is_empty() {
            self.text.push('\n');
            module.imports.iter().for_each(|name| self.line("", &format!("import {name};")));
        }
        for item in items.iter().filter(|item| item.section != Section::Header) {
            self.text.push('\n');
            self.spelling(&item.record, &Part::Whole, |file| file.item(item));
        }
    }

    fn item(&mut self, item: &Item) {
        self.preamble("", &item.notes, &item.docs);
        let traits = item.traits.join(", ");
        let head = format!("{}{}{traits}", item.head, if traits.is_empty() { "" } else { ": " });
        if item.head.is_empty() {
            return self.members(item, "");
        } else if item.members.is_empty() && item.section != Section::Enum {
            return self.line("", &format!("{head};"));
        }
        self.line("", &format!("{head} {{"));
        self.members(item, INDENT);
        self.line("", "}");
    }

    fn members(&mut self, item: &Item, indent: &str) {
        let mut group = None;
        for member in &item.members {
            let own = discriminant(&member.part);
            if group.replace(own).is_some_and(|it| it != own || item.section == Section::Rule) {
                self.text.push('\n');
            }
            self.spelling(&item.record, &member.part, |file| {
                file.preamble(indent, &member.notes, &member.docs);
                if !member.text.is_empty() {
                    file.line(indent, &member.text);
                }
            });
        }
    }

    fn preamble(&mut self, indent: &str, notes: &[Note], docs: &[String]) {
        for Note { text, .. } in notes {
            let words: Vec<_> = text.split(' ').collect();
            self.fill(&format!("{indent}// {MARK}: "), &format!("{indent}//   "), &words);
        }
        docs.iter().for_each(|text| self.line(indent, format!("/// {text}").trim_end()));
    }

    fn spelling(&mut self, record: &str, part: &Part, write: impl FnOnce(&mut Self)) {
        let start = self.text.len();
        write(self);
        self.origins.push((start..self.text.len(), record.to_owned(), part.clone()));
    }

    fn fill(&mut self, first: &str, rest: &str, words: &[&str]) {
        let (mut prefix, mut line) = (first, String::new());
        for word in words {
            if !line.is_empty() && word.len() > 1 && prefix.len() + line.len() + word.len() > WIDTH
            {
                self.line(prefix, line.trim_end());
                (prefix, line) = (rest, String::new());
            }
            line.extend([word, " "]);
        }
        self.line(prefix, line.trim_end());
    }

    fn line(&mut self, indent: &str, text: &str) {
        self.text.extend([indent, text, "\n"]);
    }
}
