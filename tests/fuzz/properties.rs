//! What must hold for every input. Each property panics if it fails, and says whether the input
//! was accepted.

use odsl::isa::{Instruction, Target};
use odsl::{Context, Ir, Op, PrintOptions, Source};
use odsl_build::{Compiler, Report, format};

/// Definitions give Rust, or a report that can be shown. Formatting keeps every token and comment.
pub fn definitions(text: &str) -> bool {
    if let Ok(formatted) = format("fuzz.odsl", text) {
        let is_layout = |c: char| c.is_ascii_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
        assert_eq!(formatted.replace(is_layout, ""), text.replace(is_layout, ""));
        assert_eq!(format("fuzz.odsl", &formatted).unwrap(), formatted);
    }
    let show = |report: &Report| assert_eq!(report.to_string().is_empty(), report.is_empty());
    let generated = Compiler::new().source("fuzz.odsl", text).check().and_then(|checked| {
        show(checked.warnings());
        checked.generate()
    });
    generated.inspect_err(show).is_ok()
}

/// Valid IR prints in custom and in generic form, and each is valid and prints as itself.
pub fn ir(text: &str) -> bool {
    let ctx = context();
    let mut ir = Ir::new(&ctx);

    // A snippet need not define its values, so far more mutations get as far as the verifiers.
    let source = Source::new("fuzz.mlir", text);
    let parsed = ir.parse(source).or_else(|_| ir.parse_snippet(source));
    let Ok([custom, generic]) = print(&ir, parsed) else { return false };
    let mut reprint = |text: &str| {
        let parsed = ir.parse(Source::new("printed.mlir", text));
        print(&ir, parsed).unwrap_or_else(|error| panic!("{error}\nin:\n{text}"))
    };
    let assert_same = |old: &str, new: &str| assert!(old == new, "this:\n{old}\nbecame:\n{new}");
    let [from_custom, from_generic] = [reprint(&custom), reprint(&generic)];
    assert_same(&generic, &from_generic[1]);
    assert_same(&custom, &from_generic[0]);
    assert_same(&custom, &from_custom[0]);
    // As in MLIR, a custom form leaves out an optional attribute that is at its default.
    let mut rest = generic.chars();
    let only_lacks = from_custom[1].chars().all(|kept| rest.any(|it| it == kept));
    assert!(only_lacks, "this:\n{generic}\nbecame:\n{}", from_custom[1]);
    true
}

/// Bytecode that is valid IR can be written again, and that is read as the same.
pub fn bytecode(bytes: &[u8]) -> bool {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let Ok(module) = ir.read_bytecode("fuzz.mlirbc", bytes) else { return false };
    let Ok(texts) = print(&ir, Ok(module)) else { return false };
    let mut written = Vec::new();
    module.write_bytecode(&ir, &mut written).unwrap();
    let read = ir.read_bytecode("written.mlirbc", &written);
    assert_eq!(print(&ir, read).as_ref(), Ok(&texts));
    true
}

/// Knows the shipped dialects, and accepts others.
pub fn context() -> Context {
    let mut ctx = Context::new();
    odsl_dialects::register_all(&mut ctx).unwrap();
    ctx.allow_unregistered(true);
    ctx
}

/// The custom and the generic form of a valid module, or else its errors.
fn print(ir: &Ir<'_>, parsed: odsl::Result<Op>) -> Result<[String; 2], String> {
    let show = |error: odsl::Diagnostic| error.display(ir.context()).to_string();
    let module = parsed.map_err(show)?;
    module.verify(ir).map_err(|errors| errors.into_iter().map(show).collect::<String>())?;
    Ok([false, true].map(|generic| {
        let mut text = Vec::new();
        let options = PrintOptions::new().generic(generic).assume_verified(true);
        module.print(ir, options, &mut text).unwrap();
        String::from_utf8(text).unwrap()
    }))
}

/// A listing gives instructions that come back, and errors that are in order and inside the text.
pub fn assembler(text: &str) -> bool {
    let target = odsl_dialects::TARGETS[0];
    let results: [Vec<_>; 2] =
        [target.assemble(text).collect(), target.disassemble(text).collect()];
    for results in &results {
        results.iter().flatten().for_each(|instruction| assert_comes_back(target, instruction));
        let offsets = results.iter().filter_map(|result| Some(result.as_ref().err()?.offset()));
        assert!(offsets.clone().all(|offset| text.is_char_boundary(offset)) && offsets.is_sorted());
    }
    results.iter().any(|results| results.iter().all(Result::is_ok))
}

/// Bytes that decode are just those that the instruction encodes to, and it comes back.
pub fn decoder(bytes: &[u8]) -> bool {
    let target = odsl_dialects::TARGETS[0];
    let Ok(instruction) = target.decode(bytes) else { return false };
    assert_eq!(encode(&instruction), bytes[..instruction.size()], "{instruction}");
    assert_comes_back(target, &instruction);
    true
}

fn assert_comes_back(target: &Target, instruction: &Instruction) {
    assert_eq!(target.parse(&instruction.to_string()).as_ref(), Ok(instruction));
    assert_eq!(target.decode(&encode(instruction)).as_ref(), Ok(instruction));
}

fn encode(instruction: &Instruction) -> Vec<u8> {
    let mut bytes = Vec::new();
    instruction.encode(&mut bytes);
    bytes
}
