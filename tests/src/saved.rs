//! The examples of the shipped dialects, and assembly, as people type and save them.

use std::fs;

use odsl::isa::Target;
use odsl::{Context, Ir, PrintOptions, Source};
use odsl_dialects::gfx1011::GFX1011;

use crate::dialects::riscv::RV32I;
use crate::fuzzed::seeds;
use crate::support::{generated, print, repository, reprint};

/// The valid examples in custom form.
fn examples(ctx: &Context) -> Vec<String> {
    let printed = |seed: &String| {
        let mut ir = Ir::new(ctx);
        let module = ir.parse_snippet(Source::new("in.mlir", seed)).ok()?;
        module.verify(&ir).ok()?;
        Some(print(&ir, module, PrintOptions::new()))
    };
    // Each is read once for every place in it, and long ones add no new syntax.
    let seeds = seeds::ir(&repository(""));
    let short = seeds.iter().filter(|seed| seed.len() <= 400 || !seed.contains("func.func"));
    let examples: Vec<_> = short.filter_map(printed).collect();
    assert!(examples.len() > 200);
    examples
}

/// The places of `wanted` characters outside strings and comments.
fn places<'a>(text: &'a str, wanted: &'a [char]) -> impl Iterator<Item = usize> + 'a {
    let found = text.match_indices(wanted).map(|(at, _)| at);
    found.filter(|&at| {
        let line = text[..at].rsplit('\n').next().unwrap();
        line.matches('"').count().is_multiple_of(2) && !line.contains("//")
    })
}

#[test]
fn a_trailing_comma_changes_nothing_or_is_named() {
    let ctx = generated();
    let (mut accepted, mut refused) = (0, Vec::new());
    for clean in examples(&ctx) {
        for at in places(&clean, &[')', ']', '}', '>']) {
            let (before, after) = clean.split_at(at);
            if before.ends_with(['(', '[', '{', '<', '-', ' ', '\n']) {
                continue;
            }
            let owner = before.rsplit_once('<').map_or("", |it| it.0);
            // In its lists, braces are items of their own.
            if owner.ends_with("!quant.uniform") && after.starts_with('}') {
                continue;
            }
            // These parentheses group an affine expression, and hold no list.
            if [") *", ") mod", ") floordiv", ") ceildiv"].iter().any(|it| after.starts_with(it)) {
                continue;
            }
            let text = format!("{before},{after}");
            match reprint(&ctx, &text) {
                Ok(printed) if printed == clean => accepted += 1,
                // The body of an unknown attribute.
                Ok(printed) => assert_eq!(printed, text),
                Err(error) => {
                    assert!(error.contains("trailing comma"), "{error}\nin:\n{text}");
                    refused.push(owner.to_owned());
                }
            }
        }
    }
    refused.retain(|before| !before.ends_with("memref") && !before.ends_with("vector"));
    assert!(accepted > 1000 && refused.is_empty(), "{accepted}, {refused:#?}");
}

#[test]
fn a_no_break_space_is_named_wherever_it_is() {
    let ctx = generated();
    for clean in examples(&ctx) {
        for at in places(&clean, &[' ']).filter(|&at| !clean[..at].ends_with([' ', '\n'])) {
            let text = format!("{}\u{a0}{}", &clean[..at], &clean[at + 1..]);
            match reprint(&ctx, &text) {
                Ok(printed) => assert_eq!(printed, text),
                Err(error) => assert!(error.contains("no-break space"), "{error}\nin:\n{text}"),
            }
        }
    }
}

#[test]
fn tabs_and_line_ends_change_no_ir() {
    let ctx = generated();
    for clean in examples(&ctx) {
        let saved = format!("\u{feff}// é\n{}", clean.trim_end().replace("  ", "\t"));
        assert_eq!(reprint(&ctx, &saved.replace('\n', "\r\n")), Ok(clean));
    }
}

#[test]
fn a_listing_means_the_same_however_it_is_saved() {
    let assemble = |text: &str| GFX1011.assemble(text).collect::<Result<Vec<_>, _>>().unwrap();
    let clean = fs::read_to_string(repository("tests/cases/gfx1011.s")).unwrap();
    for saved in [
        format!("\u{feff}{}", clean.trim_end()),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\t"),
        clean.replace('\n', " ; “é”\n"),
        clean.replace('\n', " ,\n").replace(".text ,", ""),
        clean.replace("] ", ",] ").replace("v[3,]", "v[3]").replace("4:4,]", "4]"),
    ] {
        assert_eq!(assemble(&saved), assemble(&clean), "{saved}");
    }
    let bytes = GFX1011.disassemble("\u{feff}[0x02,\t0x06,\r\n0x02, 0x1a,]");
    assert_eq!(bytes.collect::<Vec<_>>(), [GFX1011.parse("v_dot4c_i32_i8 v1, s2, v3")]);
}

#[test]
fn a_mistake_in_a_listing_is_named_where_it_is() {
    let cases: [(&Target, _, _); 6] = [
        (
            &RV32I,
            "add x1, x2,@\r\n",
            "expected `rs2`, of the kind Gpr, but found the end of the line",
        ),
        (&RV32I, "add x1, x2@ // two\r\n", "expected `,`, but found the end of the line"),
        (&RV32I, "@c.add x1, zero,", "the source cannot be `x0`"),
        (&RV32I, "add x1, x2, x3, @,", "this instruction takes no `,` here"),
        (&RV32I, "add@\u{a0}x1, x2, x3", "unexpected no-break space (U+00A0); write a plain space"),
        (
            &GFX1011,
            "v_dot4c_i32_i8 v1, @–1, v3",
            "unexpected typographic dash (U+2013); write a plain hyphen",
        ),
    ];
    for (target, marked, message) in cases {
        let error = target.assemble(&marked.replace('@', "")).next().unwrap().unwrap_err();
        assert_eq!((Some(error.offset()), error.message()), (marked.find('@'), message));
    }
}
