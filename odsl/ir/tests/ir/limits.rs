//! Input that is deep, long, or far smaller than what it claims to be.

use odsl_ir::{Attr, MAX_NESTING, PrintOptions, Type};

use crate::text::{assert_canonical, assert_refused, context, reprint};

/// Text that nests each construct `depth` deep.
fn nestings(depth: usize) -> Vec<String> {
    let nest = |open: &str, core: &str, close: &str| {
        [&open.repeat(depth), core, &close.repeat(depth)].concat()
    };
    vec![
        nest("[", "", "]"),
        nest("{a = ", "1", "}"),
        nest("tuple<", "", ">"),
        nest("(", "i1", ") -> ()"),
        nest("tensor<i1, \"\" : ", "i1", ">"),
        format!("loc({})", nest("callsite(unknown at ", "unknown", ")")),
        format!("loc({})", nest("\"n\"(", "unknown", ")")),
        format!("dense<{}> : tensor<{}i8>", nest("[", "1, 2", "]"), "1x".repeat(depth - 1) + "2x"),
        format!("affine_map<(i) -> ({})>", nest("(", "i", ")")),
        format!("affine_map<(i) -> ({})>", nest("-", "i", "")),
        format!("affine_map<(i)[n] -> ({})>", nest("", "i", " mod n")),
    ]
}

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn nesting_within_the_limit_reads_and_prints() {
    on_small_stack(|| {
        let ctx = &context();
        for text in nestings(MAX_NESTING as usize - 8) {
            let attr = ctx.parse_attr(&text).unwrap();
            assert_eq!(ctx.parse_attr(&attr.display(ctx).to_string()), Ok(attr));
        }
    });
}

#[test]
fn deeper_nesting_is_refused() {
    on_small_stack(|| {
        for text in nestings(100_000) {
            assert_refused(&context(), &[(&text, "limit of 2048 levels")]);
        }
    });
}

#[test]
fn what_a_program_nests_deeper_still_prints() {
    on_small_stack(|| {
        let ctx = &context();
        let deep = (0..20_000).fold(Attr::UNIT, |inner, _| Attr::array(ctx, &[inner]));
        assert_eq!(deep.display(ctx).to_string().len(), 40_004);
    });
}

#[test]
fn aliases_cannot_hide_depth_or_size() {
    let chain = |count: usize, first: &str, link: &str| {
        let links = (1..count).map(|index| {
            format!("#a{index} = {}\n", link.replace('@', &format!("#a{}", index - 1)))
        });
        let text: String = std::iter::once(format!("#a0 = {first}\n")).chain(links).collect();
        reprint(&context(), &text, PrintOptions::new())
    };
    assert!(chain(2000, "1", "[@]").is_ok());
    assert!(chain(3000, "1", "[@]").unwrap_err().contains("limit of 2048 levels"));
    assert!(chain(64, "1", "[@, @]").unwrap_err().contains("times as long"));
    assert!(
        chain(64, "loc(unknown)", "loc(callsite(@ at @))").unwrap_err().contains("times as long")
    );
}

#[test]
fn claimed_sizes_allocate_nothing() {
    let ctx = &context();
    assert_canonical(ctx, &["dense<1> : tensor<1000000x1000000x1000000xi64>", "-1 : i16777215"]);
    assert_refused(
        ctx,
        &[
            ("dense<> : tensor<4294967296x4294967296xi32>", "too many elements"),
            ("dense<\"0x0102\"> : tensor<1000000000000xi1>", "2 are given"),
            (
                &format!("dense<[{}0]> : tensor<1000xi16777215>", "0,".repeat(999)),
                "more than their text",
            ),
            (&format!("{} : i128", "9".repeat(1_000_000)), "out of range"),
        ],
    );
}

#[test]
fn long_lists_are_not_nesting() {
    let ctx = &context();
    let ty = ctx.parse_type(&format!("tensor<{}f32>", "1x".repeat(100_000))).unwrap();
    assert_eq!(Ok(ty), Type::tensor(ctx, &vec![1; 100_000], Type::F32, None));
    let keys: Vec<String> = (0..20_000).map(|index| format!("k{index}")).collect();
    assert_refused(ctx, &[(&format!("{{{}, k777}}", keys.join(", ")), "'k777' appears twice")]);
}

#[test]
fn text_that_was_read_before_counts_as_deep_as_ever() {
    let ctx = context();
    let inner = "{a = [tuple<i1>]}";
    let nested = |depth: u32| {
        let (open, close) = ("[".repeat(depth as usize), "]".repeat(depth as usize));
        ctx.parse_attr(&format!("[{inner}, {open}{inner}{close}]"))
    };
    assert!(nested(MAX_NESTING - 4).is_ok());
    assert!(nested(MAX_NESTING - 3).unwrap_err().message().contains("nested deeper"));
}
