//! The inputs that each target starts from, taken from the repository at `root`.

use std::fs;
use std::path::{Path, PathBuf};

use odsl::{Ir, Source};

use super::properties::context;

/// Longer files would slow a search more than they widen it.
const MAX_LEN: usize = 8 << 10;

/// The files of the tests and the shipped ones, but for those that take long as they import others.
pub fn definitions(root: &Path) -> Vec<String> {
    let is_quick = |text: &String| text.len() <= MAX_LEN && !text.contains("\nimport ");
    files(root, "odsl").into_iter().filter(is_quick).collect()
}

/// Each part of the tests' files, and each example in a doc comment.
pub fn ir(root: &Path) -> Vec<String> {
    let mut seeds = examples(root);
    for text in files(root, "mlir") {
        seeds.extend(text.split("// -----\n").map(str::to_owned));
    }
    seeds
}

/// Those seeds of [`ir`] that are valid, as bytecode.
pub fn bytecode(root: &Path) -> Vec<Vec<u8>> {
    let mut ctx = context();
    let write = |text: String| {
        ctx.forget_type_names();
        let (mut ir, mut bytes) = (Ir::new(&ctx), Vec::new());
        let module = ir.parse_snippet(Source::new("seed.mlir", &text)).ok()?;
        module.verify(&ir).ok()?;
        module.write_bytecode(&ir, &mut bytes).unwrap_or_else(|error| panic!("{error}:\n{text}"));
        Some(bytes)
    };
    ir(root).into_iter().filter_map(write).collect()
}

/// The valid examples of the compiled dialects, but for those that are templates or no ops.
pub fn examples(root: &Path) -> Vec<String> {
    let paths = odsl_dialects::DIALECTS.iter().map(|(name, _)| root.join("defs").join(name));
    let paths = paths.map(|path| if path.is_dir() { path } else { path.with_extension("odsl") });
    let mut seeds = Vec::new();
    for text in files_in(paths.collect(), "odsl") {
        let lines = text.lines().filter_map(|line| line.trim_start().strip_prefix("///"));
        let docs = lines.map(str::trim_start).collect::<Vec<_>>().join("\n");
        let blocks = docs.split("```mlir\n").skip(1).filter_map(|rest| rest.split("```").next());
        let has_ops = |block: &&str| !block.lines().all(|line| line.starts_with(['!', '#']));
        seeds.extend(blocks.filter(has_ops).filter(|it| !it.contains("${")).map(str::to_owned));
    }
    seeds
}

/// Each line of the listings.
pub fn assembler(root: &Path) -> Vec<String> {
    files(root, "s").iter().flat_map(|text| text.lines()).map(str::to_owned).collect()
}

/// The bytes of the instructions in the listings.
pub fn decoder(root: &Path) -> Vec<Vec<u8>> {
    let listing = files(root, "s").concat();
    let encode = |instruction: odsl::isa::Instruction| {
        let mut bytes = Vec::new();
        instruction.encode(&mut bytes);
        bytes
    };
    odsl_dialects::TARGETS[0].assemble(&listing).flatten().map(encode).collect()
}

fn files(root: &Path, extension: &str) -> Vec<String> {
    files_in(["defs", "odsl", "tests"].map(|folder| root.join(folder)).to_vec(), extension)
}

fn files_in(mut pending: Vec<PathBuf>, extension: &str) -> Vec<String> {
    let mut paths = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() && !path.ends_with("target") && !path.ends_with("corpus") {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == extension) {
            paths.push(path);
        }
    }
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}
