//! Counts the lines that each generator writes for an op, other than comments.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::inputs::{self, Input, Inputs};
use crate::probe::Probe;
use crate::report::{Table, cell};
use crate::rows;
use crate::tools::Tools;

pub const ROW: &str = "lines";

/// The lines of code, and those with the blank ones.
type Counts = [f64; 2];

pub fn report(tools: &Tools, inputs: &Inputs) -> Result<()> {
    let ops = inputs::count_ops(&inputs.path(Input::FewOps)?)?;
    let ours = per_op(&files(&rows::odsl_ops(tools, inputs)?)?, ops);
    let ods = tools.tablegen(inputs, Input::FewOps)?.map(|mut tablegen| {
        tablegen.run()?;
        files(&inputs.scratch(Input::FewOps, "cpp"))
    });
    let pliron = Probe::pliron(tools)?.map(|probe| -> Result<_> {
        let expanded = inputs.scratch(Input::FewOps, "expanded");
        probe.expand(&rows::pliron_ops(inputs)?, &expanded)?;
        Ok(vec![fs::read_to_string(expanded)?])
    });

    let mut table = Table::new(&["Ops", "Peer", "Lines per op: odsl / peer", "With blank lines"]);
    let mut row = |ops: &str, peer: &str, ours: Counts, theirs: Option<Counts>| {
        let cells = [0, 1].map(|at| cell(ours[at], theirs.map(|it| it[at]), |n| format!("{n:.0}")));
        table.row([ops.into(), peer.into()].into_iter().chain(cells));
    };
    for (peer, texts) in [("ODS", ods), ("pliron 0.20, expanded", pliron)] {
        row(Input::FewOps.file(), peer, ours, texts.transpose()?.map(|it| per_op(&it, ops)));
    }
    row("`defs/`, with its types, attributes and enums", "", shipped(tools)?, None);
    Ok(())
}

/// The average over those modules of `defs/` that have ops.
fn shipped(tools: &Tools) -> Result<Counts> {
    let rust = tools.work.join("defs.rust");
    tools.generate_from(&tools.root.join("defs"), rust.clone()).run()?;
    let ops_in = |texts: &[String]| -> usize {
        texts.iter().map(|it| it.matches(": OpDef = new(").count()).sum()
    };
    let mut modules = BTreeMap::<_, Vec<_>>::new();
    for entry in fs::read_dir(&rust)? {
        let path = entry?.path();
        modules.entry(path.with_extension("")).or_default().extend(files(&path)?);
    }
    let texts: Vec<_> = modules.into_values().filter(|it| ops_in(it) > 0).flatten().collect();
    ensure!(!texts.is_empty(), "the Rust of `defs/` describes no op");
    Ok(per_op(&texts, ops_in(&texts)))
}

/// The text of a file, or of each file in a folder and below it.
fn files(path: &Path) -> Result<Vec<String>> {
    if path.is_file() {
        return Ok(vec![fs::read_to_string(path)?]);
    }
    let inner = fs::read_dir(path)?.map(|entry| files(&entry?.path()));
    Ok(inner.collect::<Result<Vec<_>>>()?.concat())
}

fn per_op(texts: &[String], ops: usize) -> Counts {
    let lines = texts.iter().flat_map(|text| text.lines()).map(str::trim_start);
    let lines = lines.filter(|line| !line.starts_with("//") && !line.starts_with("#[doc"));
    let code = lines.clone().filter(|line| !line.is_empty());
    [code.count(), lines.count()].map(|count| count as f64 / ops as f64)
}
