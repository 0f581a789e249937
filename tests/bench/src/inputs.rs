//! The inputs: those in a given folder, and synthetic ones in place of any that it lacks.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use crate::measure::recreate;

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Empty,
    ManyFunctions,
    OneFunction,
    Resnet,
    Unoptimized,
    WeightsDecimal,
    WeightsHex,
    FewOps,
    ManyOps,
}

impl Input {
    pub fn file(self) -> &'static str {
        match self {
            Self::Empty => "empty.mlir",
            Self::ManyFunctions => "many-functions.mlir",
            Self::OneFunction => "one-function.mlir",
            Self::Resnet => "resnet.mlir",
            Self::Unoptimized => "unoptimized.mlir",
            Self::WeightsDecimal => "weights-decimal.mlir",
            Self::WeightsHex => "weights-hex.mlir",
            Self::FewOps => "ops-200.td",
            Self::ManyOps => "ops-2000.td",
        }
    }
}

pub struct Inputs {
    given: Option<PathBuf>,
    /// For what is made, and for what is derived from any input.
    folder: PathBuf,
    scale: f64,
}

impl Inputs {
    pub fn new(work: &Path, given: Option<&Path>, scale: f64) -> Result<Self> {
        if let Some(given) = given {
            ensure!(given.is_dir(), "{} is no folder", given.display());
        }
        let folder = work.join(format!("scale-{scale}"));
        let is_inside =
            given.is_some_and(|it| it.canonicalize().ok() == folder.canonicalize().ok());
        if !is_inside {
            recreate(&folder)?;
        }
        Ok(Self { given: given.map(Path::to_owned), folder, scale })
    }

    /// The file, which is made when it is first asked for.
    pub fn path(&self, input: Input) -> Result<PathBuf> {
        let given = self.given.as_ref().map(|folder| folder.join(input.file()));
        let path = given.filter(|it| it.exists()).unwrap_or(self.folder.join(input.file()));
        if !path.exists() {
            write_file(&path, |out| self.make(input, out))?;
        }
        Ok(path)
    }

    /// A place for something that is made from `input`.
    pub fn scratch(&self, input: Input, extension: &str) -> PathBuf {
        self.folder.join(input.file()).with_extension(extension)
    }

    pub fn scaled(&self, count: usize) -> usize {
        ((count as f64 * self.scale) as usize).max(1)
    }

    fn make(&self, input: Input, out: &mut dyn Write) -> io::Result<()> {
        let (rng, numbers) = (&mut Rng::with_seed(1), self.scaled(4_000_000));
        match input {
            Input::Empty => Ok(()),
            Input::ManyFunctions => {
                (0..self.scaled(10_000)).try_for_each(|index| function(out, rng, index, 100))
            }
            Input::OneFunction => function(out, rng, 0, self.scaled(500_000)),
            Input::Resnet => {
                writeln!(out, "#all = affine_map<(n, h, w, c) -> (n, h, w, c)>")?;
                (0..self.scaled(200)).try_for_each(|index| network(out, rng, index, 50))
            }
            Input::Unoptimized => {
                (0..self.scaled(5000)).try_for_each(|index| unoptimized(out, rng, index))
            }
            Input::WeightsDecimal => {
                write!(out, "%0 = arith.constant dense<[{:.6e}", weight(rng))?;
                (1..numbers).try_for_each(|_| write!(out, ", {:.6e}", weight(rng)))?;
                writeln!(out, "]> : tensor<{numbers}xf32>")
            }
            Input::WeightsHex => {
                write!(out, "%0 = arith.constant dense<\"0x")?;
                (0..numbers).try_for_each(|_| write!(out, "{:08X}", rng.u32(..)))?;
                writeln!(out, "\"> : tensor<{numbers}xi32>")
            }
            Input::FewOps => tablegen_ops(out, self.scaled(200)),
            Input::ManyOps => tablegen_ops(out, self.scaled(2000)),
        }
    }
}

/// A chain of integer ops, each of which also uses one of the twenty values before it.
fn function(out: &mut dyn Write, rng: &mut Rng, index: usize, length: usize) -> io::Result<()> {
    const OPS: [&str; 6] = ["addi", "muli", "subi", "xori", "maxsi", "shli"];
    writeln!(out, "func.func @f{index}(%0: i32, %1: i32) -> i32 {{")?;
    for value in 2..length + 2 {
        let (op, other) = (OPS[rng.usize(..OPS.len())], rng.usize(value.saturating_sub(20)..value));
        writeln!(out, "  %{value} = arith.{op} %{}, %{other} : i32", value - 1)?;
    }
    writeln!(out, "  return %{} : i32\n}}", length + 1)
}

/// What a simple front end writes: constants where they are used, small branches and small loops.
fn unoptimized(out: &mut dyn Write, rng: &mut Rng, index: usize) -> io::Result<()> {
    const STEPS: usize = 8;
    writeln!(out, "func.func @f{index}(%x0: i32, %count: index) -> i32 {{")?;
    for step in 0..STEPS {
        let text =
            include_str!("../templates/step.mlir.in").replace("@VALUE", &rng.u8(..4).to_string());
        out.write_all(numbered(&text, step).as_bytes())?;
    }
    writeln!(out, "  return %x{STEPS} : i32\n}}")
}

/// Residual layers in `linalg` and `tosa`.
fn network(out: &mut dyn Write, rng: &mut Rng, index: usize, layers: usize) -> io::Result<()> {
    let (side, depth) = (7 << rng.u32(..5), 16 << rng.u32(..6));
    let ty = format!("tensor<1x{side}x{side}x{depth}xf32>");
    let layer = include_str!("../templates/layer.mlir.in");
    let layer = layer.replace("@TYPE", &ty).replace("@DEPTH", &depth.to_string());
    writeln!(out, "func.func @network{index}(%x0: {ty}) -> {ty} {{")?;
    for index in 0..layers {
        let layer = layer.replace("@WEIGHT", &format!("{:.6e}", weight(rng)));
        out.write_all(numbered(&layer, index).as_bytes())?;
    }
    writeln!(out, "  return %x{layers} : {ty}\n}}")
}

/// Roughly a normal distribution.
fn weight(rng: &mut Rng) -> f32 {
    (rng.f32() + rng.f32() + rng.f32()) * 2.0 - 3.0
}

fn tablegen_ops(out: &mut dyn Write, count: usize) -> io::Result<()> {
    writeln!(out, r#"include "mlir/IR/OpBase.td""#)?;
    writeln!(out, r#"def Syn : Dialect {{ let name = "syn"; let cppNamespace = "::syn"; }}"#)?;
    ops(out, include_str!("../templates/op.td.in"), count)
}

pub fn write_odsl_ops(folder: &Path, count: usize) -> Result<()> {
    write_file(&folder.join("syn.odsl"), |out| {
        writeln!(out, "dialect syn;")?;
        ops(out, include_str!("../templates/op.odsl.in"), count)
    })
}

pub fn write_pliron_ops(file: &Path, count: usize) -> Result<()> {
    write_file(file, |out| ops(out, include_str!("../templates/op.rs.in"), count))
}

/// No two have the same format or verifier, so none can share another's code.
fn ops(out: &mut dyn Write, template: &str, count: usize) -> io::Result<()> {
    (0..count).try_for_each(|index| write!(out, "\n{}", numbered(template, index)))
}

fn numbered(template: &str, index: usize) -> String {
    template.replace("@NEXT", &(index + 1).to_string()).replace("@N", &index.to_string())
}

/// How many ops a `.td` file defines.
pub fn count_ops(file: &Path) -> Result<usize> {
    let mut count = 0;
    for line in BufReader::new(File::open(file)?).lines() {
        count += usize::from(line?.contains(": Op<"));
    }
    ensure!(count > 0, "{} has no line with `: Op<`", file.display());
    Ok(count)
}

fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let written = File::create(path).map(BufWriter::new).and_then(|mut out| {
        fill(&mut out)?;
        out.flush()
    });
    written.with_context(|| format!("cannot write {}", path.display()))
}
