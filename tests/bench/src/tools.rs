//! The programs that are measured.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Args;
use crate::inputs::{self, Input, Inputs};
use crate::measure::{Side, recreate, run};

pub const MLIR_OPT: &str = "mlir-opt-22";
pub const MLIR_TBLGEN: &str = "mlir-tblgen-22";

pub struct Tools {
    /// The checkout.
    pub root: PathBuf,
    pub work: PathBuf,
    bin: PathBuf,
    mlir_include: PathBuf,
}

impl Tools {
    /// Builds odsl's programs, unless `args` say where they are.
    pub fn prepare(args: &Args) -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
        let target = root.join("target");
        let work = path::absolute(args.work.clone().unwrap_or(target.join("bench")))?;
        fs::create_dir_all(&work).with_context(|| format!("cannot create {}", work.display()))?;
        if args.bin.is_none() {
            let mut cargo = Command::new("cargo");
            cargo
                .args(["build", "--release", "-p", "odslc", "-p", "odsl-tools", "--target-dir"])
                .arg(&target);
            ensure!(cargo.current_dir(&root).status()?.success(), "cannot build odsl");
        }
        let bin = args.bin.clone().unwrap_or(target.join("release"));
        Ok(Self { root, work, bin, mlir_include: args.mlir_include.clone() })
    }

    /// One of odsl's programs.
    pub fn ours(&self, name: &str) -> Command {
        Command::new(self.bin.join(name))
    }

    /// A program of MLIR, if it is installed.
    pub fn peer(&self, name: &str) -> Option<Command> {
        if run(Command::new(name).arg("--version"), None).is_err() {
            eprintln!("note: `{name}` is not installed, so odsl is measured alone");
            return None;
        }
        Some(Command::new(name))
    }

    /// `odslc gen` on a file of ops, once it is imported. Its product is the Rust.
    pub fn generate(&self, inputs: &Inputs, ops: Input) -> Result<Side> {
        let (source, definitions) = (inputs.path(ops)?, inputs.scratch(ops, "odsl"));
        recreate(&definitions)?;
        if self.has_ods() {
            let mut import = self.ours("odslc");
            import.arg("import").arg(&source).arg("-I").arg(&self.mlir_include);
            run(import.arg("-o").arg(&definitions), None)?;
        } else {
            eprintln!(
                "note: without MLIR's `.td` files, the ops are written in odsl, not imported"
            );
            inputs::write_odsl_ops(&definitions, inputs::count_ops(&source)?)?;
        }
        Ok(self.generate_from(&definitions, inputs.scratch(ops, "rust")))
    }

    pub fn generate_from(&self, definitions: &Path, rust: PathBuf) -> Side {
        let mut generate = self.ours("odslc");
        generate.arg("gen").arg(definitions).arg("-o").arg(&rust);
        Side { commands: vec![generate], product: Some(rust), ..Side::default() }
    }

    /// `mlir-tblgen` on a file of ops, for declarations and then definitions. Its product is the C++.
    pub fn tablegen(&self, inputs: &Inputs, ops: Input) -> Result<Option<Side>> {
        if !self.has_ods() {
            eprintln!("note: {} lacks MLIR's `.td` files", self.mlir_include.display());
            return Ok(None);
        }
        let (source, folder) = (inputs.path(ops)?, inputs.scratch(ops, "cpp"));
        let command = |(action, file)| {
            let mut command = self.peer(MLIR_TBLGEN)?;
            command.arg(action).arg(&source).arg("-I").arg(&self.mlir_include);
            command.arg("-o").arg(folder.join(file));
            Some(command)
        };
        let actions = [("-gen-op-decls", "ops.h"), ("-gen-op-defs", "ops.cpp")];
        let commands: Option<_> = actions.into_iter().map(command).collect();
        Ok(commands.map(|commands| Side { commands, product: Some(folder), ..Side::default() }))
    }

    fn has_ods(&self) -> bool {
        self.mlir_include.join("mlir/IR/OpBase.td").exists()
    }
}
