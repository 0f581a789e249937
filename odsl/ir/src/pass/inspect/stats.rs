//! Counting ops by their names.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use super::to_stderr;
use crate::pass::definition::Pass;
use crate::pass::options::PassOptions;
use crate::{Ir, Op, Result};

/// `--print-op-stats`, which lists how many ops have each name. The option `json` gives an object.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOpStats {
    is_json: bool,
}

impl Pass for PrintOpStats {
    const NAME: &str = "print-op-stats";
    const TITLE: &str = "PrintOpStats";
    const SUMMARY: &str = "Count the ops of each name, on standard error (option: json)";

    fn new(options: &mut PassOptions<'_>) -> Result<Self> {
        Ok(Self { is_json: options.take("json")?.unwrap_or(false) })
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        to_stderr(|out| self.write(ir, root, out))
    }

    fn is_sequential(&self) -> bool {
        true
    }
}

type Counts<'a> = BTreeMap<&'a str, usize>;

impl PrintOpStats {
    /// Writes the counts for `root` and the ops in it.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, ir: &Ir<'_>, root: Op, out: &mut dyn Write) -> io::Result<()> {
        let mut counts = Counts::new();
        root.walk(ir).for_each(|op| *counts.entry(op.name(ir)).or_default() += 1);
        if self.is_json { write_json(&counts, out) } else { write_table(&counts, out) }
    }
}

/// As `mlir-opt` does, with the first dots of the names below each other.
fn write_table(counts: &Counts<'_>, out: &mut dyn Write) -> io::Result<()> {
    /// A longer name stands out, and does not widen every line.
    const MAX_WIDTH: usize = 100;
    let row = |(name, &count): (&&str, &usize)| {
        let (dialect, rest) = name.split_at(name.find('.').map_or(0, |dot| dot + 1));
        (escaped(dialect).to_string(), escaped(rest).to_string(), count)
    };
    let rows: Vec<_> = counts.iter().map(row).collect();
    let width = |text: &String| text.chars().count().min(MAX_WIDTH);
    let left = rows.iter().map(|row| width(&row.0)).max().unwrap_or(0);
    let right = rows.iter().map(|row| width(&row.1)).max().unwrap_or(0);
    writeln!(out, "Operations encountered:\n-----------------------")?;
    for (dialect, rest, count) in rows {
        writeln!(out, "  {dialect:>left$}{rest:<right$} , {count}")?;
    }
    Ok(())
}

fn write_json(counts: &Counts<'_>, out: &mut dyn Write) -> io::Result<()> {
    let entry = |(name, count): (&&str, _)| format!("  \"{}\" : {count}", escaped(name));
    writeln!(out, "{{\n{}\n}}", counts.iter().map(entry).collect::<Vec<_>>().join(",\n"))
}

/// As in a string of JSON.
fn escaped(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|each| match each {
            '"' | '\\' => write!(f, "\\{each}"),
            _ if each.is_control() => write!(f, "\\u{:04x}", u32::from(each)),
            _ => write!(f, "{each}"),
        })
    })
}
