//! Measures odsl beside its peers, and prints Markdown. `docs/performance.md` gives the method.

mod inputs;
mod lines;
mod measure;
mod opt;
mod probe;
mod report;
mod rows;
mod tools;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Parser, value_parser};

use crate::inputs::Inputs;
use crate::report::Table;
use crate::rows::{ROWS, Row};
use crate::tools::Tools;

/// How many times larger the second input of `--growth` is.
const GROWTH: f64 = 10.0;

/// Measures odsl beside MLIR's tools and pliron
#[derive(Parser)]
struct Args {
    /// The rows to measure [default: all]
    #[arg(value_parser = PossibleValuesParser::new(ROWS.iter().map(|row| row.name).chain([lines::ROW])))]
    rows: Vec<String>,
    /// Take the inputs that this folder has, and make only the others
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,
    /// Multiply the size of the inputs that are made
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Run each side this often, and show medians
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// Compile pliron's ops this often, which takes minutes; with 0, not at all
    #[arg(long, default_value_t = 1)]
    pliron_compiles: u32,
    /// Compare odsl with itself on inputs ten times as large
    #[arg(long, conflicts_with = "inputs")]
    growth: bool,
    /// Take `odslc` and `odsl-opt` from this folder instead of building them
    #[arg(long, value_name = "DIR")]
    bin: Option<PathBuf>,
    /// Keep inputs, outputs and builds here, for later runs to reuse [default: target/bench]
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
    /// Where MLIR's `.td` files are
    #[arg(long, value_name = "DIR", default_value = "/usr/lib/llvm-22/include")]
    mlir_include: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    ensure!(args.scale > 0.0 && args.scale.is_finite(), "the scale must be above 0");
    let tools = Tools::prepare(&args)?;
    let inputs = Inputs::new(&tools.work, args.inputs.as_deref(), args.scale)?;
    let is_wanted = |name| args.rows.is_empty() || args.rows.iter().any(|it| it == name);
    let rows = ROWS.iter().filter(|row| is_wanted(row.name));

    println!("{}", report::machine(args.runs)?);
    if args.growth {
        let larger = Inputs::new(&tools.work, None, args.scale * GROWTH)?;
        let mut table = Table::new(&["Row", "CPU time: 1× / 10×", "Wall time", "Peak memory"]);
        for row in rows.filter(|row| row.grows()) {
            let cells = grow(row, &tools, [&inputs, &larger], args.runs);
            table.row([row.name.into()].into_iter().chain(cells.context(row.name)?));
        }
        return Ok(());
    }
    let mut table =
        Table::new(&["Row", "Peer", "CPU time: odsl / peer", "Wall time", "Peak memory"]);
    for row in rows {
        let cells = compare(row, &tools, &inputs, &args).context(row.name)?;
        table.row([row.name, row.peer()].map(String::from).into_iter().chain(cells));
    }
    // Last, since it reads whole files, which would raise the memory of every later process.
    if is_wanted(lines::ROW) {
        lines::report(&tools, &inputs).context(lines::ROW)?;
    }
    Ok(())
}

fn compare(row: &Row, tools: &Tools, inputs: &Inputs, args: &Args) -> Result<[String; 3]> {
    let runs = args.runs * row.repeats();
    let peer_runs = if row.compiles() { args.pliron_compiles } else { runs };
    let ours = row.ours(tools, inputs)?;
    let peer = if peer_runs > 0 { row.theirs(tools, inputs)? } else { None };
    let mut sides: Vec<_> = [(ours, runs)].into_iter().chain(peer.zip(Some(peer_runs))).collect();
    let costs = measure::alternate(&mut sides)?;
    if let [(ours, _), (peer, _)] = &sides[..] {
        measure::compare_outputs(ours, peer)?;
    }
    Ok(report::cells(costs[0], costs.get(1).copied()))
}

fn grow(row: &Row, tools: &Tools, inputs: [&Inputs; 2], runs: u32) -> Result<[String; 3]> {
    let [small, large] = inputs.map(|inputs| row.ours(tools, inputs));
    let costs = measure::alternate(&mut [(small?, runs), (large?, runs)])?;
    Ok(report::cells(costs[0], Some(costs[1])))
}
