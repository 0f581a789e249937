//! Counts the lines that each generator writes for an op. Comments are left out; blank lines count.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::inputs::{self, Input, Inputs};
use crate::probe::Probe;
use crate::report::{Table, cell};
use crate::rows;
use crate::tools::Tools;

pub const ROW: &str = "lines";

pub fn report(tools: &Tools, inputs: &Inputs) -> Result<()> {
    let ops = inputs::count_ops(&inputs.path(Input::FewOps)?)? as f64;
    let ours = count_in(&rows::odsl_ops(tools, inputs)?)? / ops;
    let ods = tools.tablegen(inputs, Input::FewOps)?.map(|mut tablegen| {
        tablegen.run()?;
        count_in(&inputs.scratch(Input::FewOps, "cpp"))
    });
    let pliron = Probe::pliron(tools)?.map(|probe| -> Result<_> {
        let expanded = inputs.scratch(Input::FewOps, "expanded");
        probe.expand(&rows::pliron_ops(inputs)?, &expanded)?;
        Ok(count(&fs::read_to_string(expanded)?))
    });

    let mut table = Table::new(&["Ops", "Peer", "Lines per op: odsl / peer"]);
    let mut row = |ops: &str, peer: &str, ours, theirs| {
        table.row([ops.into(), peer.into(), cell(ours, theirs, |lines| format!("{lines:.0}"))]);
    };
    for (peer, lines) in [("ODS", ods), ("pliron 0.20, expanded", pliron)] {
        row(Input::FewOps.file(), peer, ours, lines.transpose()?.map(|lines| lines / ops));
    }
    row("`defs/`, with its types, attributes and enums", "", shipped(tools)?, None);
    Ok(())
}

/// The average over those modules of `defs/` that have ops.
fn shipped(tools: &Tools) -> Result<f64> {
    let rust = tools.work.join("defs.rust");
    tools.generate_from(&tools.root.join("defs"), rust.clone()).run()?;
    let (mut lines, mut ops) = (0.0, 0);
    for file in fs::read_dir(rust)? {
        let text = fs::read_to_string(file?.path())?;
        let found = text.matches("OpDef::new(").count();
        if found > 0 {
            (lines, ops) = (lines + count(&text), ops + found);
        }
    }
    ensure!(ops > 0, "the Rust of `defs/` describes no op");
    Ok(lines / ops as f64)
}

fn count_in(folder: &Path) -> Result<f64> {
    fs::read_dir(folder)?.map(|file| Ok(count(&fs::read_to_string(file?.path())?))).sum()
}

fn count(text: &str) -> f64 {
    let is_comment = |line: &str| line.starts_with("//") || line.starts_with("#[doc");
    text.lines().filter(|line| !is_comment(line.trim_start())).count() as f64
}
