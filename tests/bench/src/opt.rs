//! The work of the rows that run `odsl-opt` beside `mlir-opt`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::inputs::{Input, Inputs};
use crate::measure::{Side, run};
use crate::tools::{MLIR_OPT, Tools};

#[derive(Clone, Copy)]
pub struct Opt {
    pub input: Input,
    pub passes: &'static [&'static str],
    /// Whether the passes may order and name the same ops otherwise than the peer's.
    pub may_reorder: bool,
    pub has_threads: bool,
    /// Whether odsl's dialects are interpreted.
    pub is_interpreted: bool,
    pub reads_bytecode: bool,
    pub writes_bytecode: bool,
}

impl Opt {
    /// Parse, verify and print, on one thread.
    pub const fn on(input: Input) -> Self {
        Self {
            input,
            passes: &[],
            may_reorder: false,
            has_threads: false,
            is_interpreted: false,
            reads_bytecode: false,
            writes_bytecode: false,
        }
    }

    pub fn ours(self, tools: &Tools, inputs: &Inputs) -> Result<Side> {
        let mut command = tools.ours(if self.is_interpreted { "odslc" } else { "odsl-opt" });
        if self.is_interpreted {
            command.arg("opt");
            // The peer, too, loads only the dialects that its input needs.
            for dialect in ["arith", "func.odsl", "scf"] {
                command.arg("-d").arg(tools.root.join("defs").join(dialect));
            }
        }
        self.side(command, tools, inputs, "ours")
    }

    /// `None` if the peer is missing.
    pub fn theirs(self, tools: &Tools, inputs: &Inputs) -> Result<Option<Side>> {
        tools.peer(MLIR_OPT).map(|command| self.side(command, tools, inputs, "peer")).transpose()
    }

    fn side(
        self,
        mut command: Command,
        tools: &Tools,
        inputs: &Inputs,
        name: &str,
    ) -> Result<Side> {
        command.args((!self.has_threads).then_some("--mlir-disable-threading"));
        command.args(self.passes).arg(self.file(tools, inputs)?);
        command.args(self.writes_bytecode.then_some("--emit-bytecode"));
        // Bytecode leaves a writer choices too, so the bytes cannot be compared.
        if self.writes_bytecode || self.may_reorder {
            return Ok(Side { commands: vec![command], ..Side::default() });
        }
        Ok(Side::printing(command, inputs.scratch(self.input, name)))
    }

    fn file(self, tools: &Tools, inputs: &Inputs) -> Result<PathBuf> {
        let (text, bytecode) = (inputs.path(self.input)?, inputs.scratch(self.input, "mlirbc"));
        if !self.reads_bytecode {
            return Ok(text);
        }
        run(tools.ours("odsl-opt").arg("--emit-bytecode").arg(text), Some(&bytecode))?;
        Ok(bytecode)
    }
}
