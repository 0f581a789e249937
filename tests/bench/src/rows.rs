//! What each row has odsl and its peer do.

use std::path::PathBuf;

use anyhow::Result;

use crate::inputs::{self, Input, Inputs};
use crate::measure::Side;
use crate::opt::Opt;
use crate::probe::Probe;
use crate::tools::{MLIR_OPT, MLIR_TBLGEN, Tools};

pub struct Row {
    pub name: &'static str,
    work: Work,
}

#[derive(Clone, Copy)]
enum Work {
    Opt(Opt),
    Generate,
    /// rustc on generated code, in this profile of cargo.
    Compile(&'static str),
    /// Builds so many ops, and erases them whenever there are `longest`.
    Build {
        count: usize,
        longest: usize,
    },
}

const PIPELINE: &[&str] = &["--pass-pipeline=builtin.module(func.func(cse,canonicalize))"];

const FUNCTIONS: Opt = Opt::on(Input::ManyFunctions);
const CANONICALIZE: Opt =
    Opt { passes: &["--canonicalize"], may_reorder: true, ..Opt::on(Input::Unoptimized) };
const LOWERING: Opt = Opt { passes: &["--convert-scf-to-cf", "--convert-to-llvm"], ..CANONICALIZE };
const RESNET: Opt = Opt::on(Input::Resnet);

const fn opt(name: &'static str, work: Opt) -> Row {
    Row { name, work: Work::Opt(work) }
}

pub const ROWS: &[Row] = &[
    opt("many-functions", FUNCTIONS),
    opt("one-function", Opt::on(Input::OneFunction)),
    opt("resnet", RESNET),
    opt("weights-decimal", Opt::on(Input::WeightsDecimal)),
    opt("weights-hex", Opt::on(Input::WeightsHex)),
    opt("start-up", Opt::on(Input::Empty)),
    opt("many-functions-threads", Opt { has_threads: true, ..FUNCTIONS }),
    opt("resnet-threads", Opt { has_threads: true, ..RESNET }),
    opt("canonicalize", CANONICALIZE),
    opt("canonicalize-threads", Opt { has_threads: true, ..CANONICALIZE }),
    opt("lowering", LOWERING),
    opt("pipeline", Opt { passes: PIPELINE, ..FUNCTIONS }),
    opt("pipeline-threads", Opt { passes: PIPELINE, has_threads: true, ..FUNCTIONS }),
    opt("read-bytecode", Opt { reads_bytecode: true, ..FUNCTIONS }),
    opt("write-bytecode", Opt { writes_bytecode: true, ..FUNCTIONS }),
    opt(
        "many-functions-bytecode",
        Opt { reads_bytecode: true, writes_bytecode: true, ..FUNCTIONS },
    ),
    opt("resnet-bytecode", Opt { reads_bytecode: true, writes_bytecode: true, ..RESNET }),
    opt("interpreter", Opt { is_interpreted: true, ..FUNCTIONS }),
    opt("interpreter-canonicalize", Opt { is_interpreted: true, ..CANONICALIZE }),
    Row { name: "gen", work: Work::Generate },
    Row { name: "builders", work: Work::Build { count: 1_000_000, longest: usize::MAX } },
    Row { name: "churn", work: Work::Build { count: 10_000_000, longest: 1000 } },
    Row { name: "rustc-debug", work: Work::Compile("dev") },
    Row { name: "rustc-release", work: Work::Compile("release") },
];

impl Row {
    pub fn ours(&self, tools: &Tools, inputs: &Inputs) -> Result<Side> {
        match self.work {
            Work::Opt(opt) => opt.ours(tools, inputs),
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
            Work::Opt(opt) => opt.theirs(tools, inputs),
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
            Work::Opt(_) => MLIR_OPT,
            Work::Generate => MLIR_TBLGEN,
            Work::Compile(_) | Work::Build { .. } => "pliron 0.20",
        }
    }

    pub fn compiles(&self) -> bool {
        matches!(self.work, Work::Compile(_))
    }

    /// Whether its input has a size.
    pub fn grows(&self) -> bool {
        !matches!(self.work, Work::Opt(Opt { input: Input::Empty, .. }))
    }

    /// How many runs stand for one. Milliseconds need more.
    pub fn repeats(&self) -> u32 {
        if self.grows() { 1 } else { 11 }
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
