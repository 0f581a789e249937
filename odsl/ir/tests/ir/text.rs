//! Checks that the tests of types and attributes share.

use odsl_ir::{Context, Ir, PrintOptions, Source};

pub(crate) fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered(true);
    ctx
}

/// Each attribute or type prints as it is written.
#[track_caller]
pub(crate) fn assert_canonical(ctx: &Context, texts: &[&str]) {
    texts.iter().for_each(|text| assert_prints(ctx, &[(text, text)]));
}

/// Each attribute or type prints as given, and that reads back as the same thing.
#[track_caller]
pub(crate) fn assert_prints(ctx: &Context, cases: &[(&str, &str)]) {
    for &(text, printed) in cases {
        let attr = ctx.parse_attr(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(attr.display(ctx).to_string(), printed, "for {text}");
        assert_eq!(ctx.parse_attr(printed), Ok(attr), "for {text}");
    }
}

/// Each text is refused with a located error that says these words.
#[track_caller]
pub(crate) fn assert_refused(ctx: &Context, cases: &[(&str, &str)]) {
    for &(text, words) in cases {
        let error = ctx.parse_attr(text).expect_err(text);
        assert!(error.message().contains(words), "for {text}: {error}");
        assert!(error.location().is_some(), "for {text}");
    }
}

/// What a whole file prints as, or its error.
pub(crate) fn reprint(ctx: &Context, text: &str, options: PrintOptions) -> Result<String, String> {
    let mut ir = Ir::new(ctx);
    let top = ir.parse(Source::new("in", text)).map_err(|error| error.display(ctx).to_string())?;
    let mut out = Vec::new();
    top.print(&ir, options, &mut out).unwrap();
    Ok(String::from_utf8(out).unwrap())
}
