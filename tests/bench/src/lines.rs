//! Counts the lines that each generator writes for an op, other than comments.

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
    let ops_in = |text: &String| text.matches("OpDef::new(").count();
    let mut modules = files(&rust)?;
    modules.retain(|text| ops_in(text) > 0);
    ensure!(!modules.is_empty(), "the Rust of `defs/` describes no op");
    Ok(per_op(&modules, modules.iter().map(ops_in).sum()))
}

fn files(folder: &Path) -> Result<Vec<String>> {
    fs::read_dir(folder)?.map(|file| Ok(fs::read_to_string(file?.path())?)).collect()
}

fn per_op(texts: &[String], ops: usize) -> Counts {
    let lines = texts.iter().flat_map(|text| text.lines()).map(str::trim_start);
    let lines = lines.filter(|line| !line.starts_with("//") && !line.starts_with("#[doc"));
    let code = lines.clone().filter(|line| !line.is_empty());
    [code.count(), lines.count()].map(|count| count as f64 / ops as f64)
}
