//! Contexts, and short ways from text to IR and back.

use std::path::{Path, PathBuf};

use odsl::{Builder, Context, InsertPoint, Ir, Location, Op, PrintOptions, Source, Type, Value};

/// A path from the root of the repository.
pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Knows the generated test dialects and the shipped ones.
pub(crate) fn generated() -> Context {
    let mut ctx = Context::new();
    crate::dialects::register_all(&mut ctx).unwrap();
    odsl_dialects::register_all(&mut ctx).unwrap();
    ctx.allow_unregistered(true);
    ctx
}

/// Interprets the test dialects, beside the generated shipped ones.
pub(crate) fn interpreted() -> Context {
    let mut ctx = Context::new();
    odsl_dialects::register_all(&mut ctx).unwrap();
    odsl_interp::load(&mut ctx, repository("tests/dialects")).unwrap();
    ctx.allow_unregistered(true);
    ctx
}

/// A valid module.
pub(crate) fn parse(ir: &mut Ir<'_>, text: &str) -> Op {
    let module = ir.parse(Source::new("in.mlir", text)).unwrap();
    module.verify(ir).unwrap();
    module
}

pub(crate) fn print(ir: &Ir<'_>, op: Op, options: PrintOptions) -> String {
    let mut text = Vec::new();
    op.print(ir, options, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The text as it is printed, or the first error in it.
pub(crate) fn reprint(ctx: &Context, text: &str) -> Result<String, String> {
    let mut ir = Ir::new(ctx);
    let shown = |error: odsl::Diagnostic| error.display(ctx).to_string().trim_end().to_owned();
    let module = ir.parse(Source::new("in.mlir", text)).map_err(shown)?;
    module.verify(&ir).map_err(|errors| shown(errors.into_iter().next().unwrap()))?;
    Ok(print(&ir, module, PrintOptions::new()))
}

/// A builder in a new module, which starts with a value of each of these types.
pub(crate) fn start<'a, 'ctx, const N: usize>(
    ir: &'a mut Ir<'ctx>,
    types: [&str; N],
) -> (Builder<'a, 'ctx>, [Value; N]) {
    let types: [Type; N] = types.map(|ty| ir.context().parse_type(ty).unwrap());
    let (_, body) = ir.create_module(Location::UNKNOWN);
    let mut builder = Builder::at(ir, InsertPoint::End(body));
    let source = builder.op("test.source").unwrap().results(&types).build().unwrap();
    let values = source.results(builder.ir()).try_into().unwrap();
    (builder, values)
}

/// The text of one valid op, without its results.
pub(crate) fn text(ir: &Ir<'_>, op: impl Into<Op>) -> String {
    let op = op.into();
    op.verify(ir).unwrap();
    let text = op.display(ir).to_string();
    let start = if op.results(ir).is_empty() { 0 } else { text.find(" = ").unwrap() + 3 };
    text[start..].to_owned()
}
