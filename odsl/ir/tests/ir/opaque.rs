//! The text of an unknown type or attribute keeps meaning what it did.

use odsl_ir::PrintOptions;

use crate::text::{context, reprint};

/// What `text` prints as, which must print as itself.
#[track_caller]
fn printed(text: &str, options: PrintOptions) -> String {
    let printed = reprint(&context(), text, options).unwrap();
    assert_eq!(reprint(&context(), &printed, options).as_ref(), Ok(&printed));
    printed
}

#[test]
fn an_alias_inside_is_still_defined() {
    let text = "!cell = complex<f16>\n#size = 12 : i8\n\"x.make\"() : () -> !x.grid<!cell, #size>";
    let whole = printed(text, PrintOptions::new());
    assert!(whole.starts_with("!cell = complex<f16>\n#size = 12 : i8\n"), "{whole}");
    let local = printed(text, PrintOptions::new().local_scope(true));
    assert!(local.contains("!x.grid<complex<f16>, 12 : i8>"), "{local}");
}

#[test]
fn an_alias_inside_is_not_captured_by_one_that_the_printer_makes() {
    let text = "#map = affine_map<(i) -> (i + 7)>
        \"x.use\"() {a = affine_map<(i) -> (i * 3)>, b = #x.holds<#map>} : () -> ()";
    assert_eq!(
        printed(text, PrintOptions::new()),
        "#map = affine_map<(d0) -> (d0 * 3)>\n#map1 = affine_map<(d0) -> (d0 + 7)>\n\
         module {\n  \"x.use\"() {a = #map, b = #x.holds<#map1>} : () -> ()\n}\n"
    );
}

#[test]
fn a_resource_inside_is_kept() {
    let text = "\"x.use\"() {a = #x.holds<dense_resource<bias> : tensor<1xi8>>} : () -> ()
        {-# dialect_resources: { builtin: { bias: \"0x010000002A\" } } #-}";
    assert!(printed(text, PrintOptions::new()).contains("bias: \"0x010000002A\""));
}

#[test]
fn distinct_ids_inside_are_renumbered_with_those_outside() {
    let text =
        "\"x.use\"() {a = distinct[8]<1>, b = #x.holds<distinct[5]<2>, distinct[8]<1>>} : () -> ()";
    let printed = printed(text, PrintOptions::new().local_scope(true));
    assert!(
        printed.contains("a = distinct[0]<1 : i64>, b = #x.holds<distinct[1]<2>, distinct[0]<1>>")
    );
}

#[test]
fn what_only_looks_like_a_mention_is_left_alone() {
    let text = "#n = 1 : i8\n\"x.use\"() {a = #x.holds<\"#n\", #x.n, #none>} : () -> ()";
    let printed = printed(text, PrintOptions::new());
    assert!(
        printed.starts_with("module") && printed.contains("<\"#n\", #x.n, #none>"),
        "{printed}"
    );
}

#[test]
fn what_is_written_out_in_place_of_an_alias_fits_there() {
    for (alias, inside, expected) in [
        (
            "#a = loc(\"f\":1:2)",
            "loc(fused<#a>[#a, \"g\"])",
            "fused<loc(\"f\":1:2)>[\"f\":1:2, \"g\"]",
        ),
        ("!a = (i1) -> i8", "() -> !a", "() -> ((i1) -> i8)"),
        ("#a = affine_set<(i) : (i >= 0)>", "#a", "affine_set<(d0) : (d0 >= 0)>"),
    ] {
        let text = format!("{alias}\n\"x.use\"() {{a = #x.holds<{inside}>}} : () -> ()");
        let printed = printed(&text, PrintOptions::new().local_scope(true));
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn a_name_that_meant_nothing_is_not_given_a_meaning() {
    let text = "\"x.use\"() {a = affine_map<(i) -> (i * 3)>, b = #x.holds<#map>} : () -> ()";
    assert!(printed(text, PrintOptions::new()).contains("{a = #map1, b = #x.holds<#map>}"));
}
