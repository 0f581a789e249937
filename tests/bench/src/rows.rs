//! What each row has odsl and its peer do.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::inputs::{self, Input, Inputs};
use crate::measure::Side;
use crate::probe::Probe;
use crate::tools::{MLIR_OPT, MLIR_TBLGEN, Tools};

pub struct Row {
    pub name: &'static str,
    work: Work,
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    /// Parse, verify and print, on one thread.
    Opt(Input),
    /// The same on all cores.
    Threads(Input),
    /// The same on one thread, with odsl's dialects interpreted.
    Interpret(Input),
    /// Parse, run [`PIPELINE`] and print.
    Pipeline {
        has_threads: bool,
    },
    Generate,
    /// rustc on generated code, in this profile of cargo.
    Compile(&'static str),
    /// Builds so many ops, and erases them whenever there are `longest`.
    Build {
        count: usize,
        longest: usize,
    },
}

const PIPELINE: &str = "--pass-pipeline=builtin.module(func.func(cse,canonicalize))";

pub const ROWS: &[Row] = &[
    Row { name: "many-functions", work: Work::Opt(Input::ManyFunctions) },
    Row { name: "one-function", work: Work::Opt(Input::OneFunction) },
    Row { name: "resnet", work: Work::Opt(Input::Resnet) },
    Row { name: "weights-decimal", work: Work::Opt(Input::WeightsDecimal) },
    Row { name: "weights-hex", work: Work::Opt(Input::WeightsHex) },
    Row { name: "start-up", work: Work::Opt(Input::Empty) },
    Row { name: "many-functions-threads", work: Work::Threads(Input::ManyFunctions) },
    Row { name: "resnet-threads", work: Work::Threads(Input::Resnet) },
    Row { name: "pipeline", work: Work::Pipeline { has_threads: false } },
    Row { name: "pipeline-threads", work: Work::Pipeline { has_threads: true } },
    Row { name: "interpreter", work: Work::Interpret(Input::ManyFunctions) },
    Row { name: "gen", work: Work::Generate },
    Row { name: "builders", work: Work::Build { count: 1_000_000, longest: usize::MAX } },
    Row { name: "churn", work: Work::Build { count: 10_000_000, longest: 1000 } },
    Row { name: "rustc-debug", work: Work::Compile("dev") },
    Row { name: "rustc-release", work: Work::Compile("release") },
];

impl Row {
    pub fn ours(&self, tools: &Tools, inputs: &Inputs) -> Result<Side> {
        match self.work {
            Work::Opt(input) | Work::Threads(input) => {
                self.opt(tools.ours("odsl-opt"), inputs, input, "ours")
            }
            Work::Pipeline { .. } => {
                self.opt(tools.ours("odsl-opt"), inputs, Input::ManyFunctions, "ours")
            }
            Work::Interpret(input) => {
                let mut odslc = tools.ours("odslc");
                odslc.args(["opt", "-d"]).arg(tools.root.join("defs"));
                self.opt(odslc, inputs, input, "ours")
            }
            Work::Generate => tools.generate(inputs, Input::ManyOps),
            Work::Compile(profile) => {
                Probe::odsl(tools)?.compile(&odsl_ops(tools, inputs)?.join("mod.rs"), profile)
            }
            Work::Build { count, longest } => {
                Probe::odsl(tools)?.build_ops(inputs.scaled(count), longest)
            }
        }
    }

    /// `None` if the peer is missing.
    pub fn theirs(&self, tools: &Tools, inputs: &Inputs) -> Result<Option<Side>> {
        match self.work {
            Work::Opt(input) | Work::Threads(input) | Work::Interpret(input) => {
                tools.peer(MLIR_OPT).map(|opt| self.opt(opt, inputs, input, "peer")).transpose()
            }
            Work::Pipeline { .. } => tools
                .peer(MLIR_OPT)
                .map(|opt| self.opt(opt, inputs, Input::ManyFunctions, "peer"))
                .transpose(),
            Work::Generate => tools.tablegen(inputs, Input::ManyOps),
            Work::Compile(profile) => {
                let ops = pliron_ops(inputs)?;
                Probe::pliron(tools)?.map(|probe| probe.compile(&ops, profile)).transpose()
            }
            Work::Build { count, longest } => Probe::pliron(tools)?
                .map(|it| it.build_ops(inputs.scaled(count), longest))
                .transpose(),
        }
    }

    pub fn peer(&self) -> &'static str {
        match self.work {
            Work::Opt(_) | Work::Threads(_) | Work::Interpret(_) | Work::Pipeline { .. } => {
                MLIR_OPT
            }
            Work::Generate => MLIR_TBLGEN,
            Work::Compile(_) | Work::Build { .. } => "pliron 0.20",
        }
    }

    pub fn compiles(&self) -> bool {
        matches!(self.work, Work::Compile(_))
    }

    /// Whether its input has a size.
    pub fn grows(&self) -> bool {
        self.work != Work::Opt(Input::Empty)
    }

    /// How many runs stand for one. Milliseconds need more.
    pub fn repeats(&self) -> u32 {
        if self.grows() { 1 } else { 11 }
    }

    fn opt(&self, mut opt: Command, inputs: &Inputs, input: Input, side: &str) -> Result<Side> {
        if !matches!(self.work, Work::Threads(_) | Work::Pipeline { has_threads: true }) {
            opt.arg("--mlir-disable-threading");
        }
        if matches!(self.work, Work::Pipeline { .. }) {
            opt.arg(PIPELINE);
        }
        opt.arg(inputs.path(input)?);
        Ok(Side::printing(opt, inputs.scratch(input, side)))
    }
}

/// The folder of the Rust that odsl generates for the ops that are compiled.
pub fn odsl_ops(tools: &Tools, inputs: &Inputs) -> Result<PathBuf> {
    tools.generate(inputs, Input::FewOps)?.run()?;
    Ok(inputs.scratch(Input::FewOps, "rust"))
}

/// The file of as many ops in pliron.
pub fn pliron_ops(inputs: &Inputs) -> Result<PathBuf> {
    let file = inputs.scratch(Input::FewOps, "rs");
    inputs::write_pliron_ops(&file, inputs::count_ops(&inputs.path(Input::FewOps)?)?)?;
    Ok(file)
}
