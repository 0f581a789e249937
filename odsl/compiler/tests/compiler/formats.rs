//! Formats that other tools misread: each parses correctly here, or is refused.

use crate::dialect::Demo;

#[track_caller]
fn assert_unchanged(demo: &Demo, texts: &[&str]) {
    for text in texts {
        assert_eq!(demo.round_trip(text), *text);
    }
}

#[test]
fn an_optional_operand_between_commas_is_the_one_left_out() {
    let demo = Demo::new(
        r#"op copy { operand src: i32; operand mask?: i32; operand dst: i32;
            require not has(mask) else "has a mask";
            syntax $src ("," $mask^)? "," $dst attr-dict; }"#,
    );
    assert_unchanged(&demo, &["demo.copy %a, %b"]);
    assert_eq!(demo.error("demo.copy %a, %a, %b"), "'demo.copy' op has a mask");
}

#[test]
fn looking_ahead_counts_a_numbered_result_as_one_token() {
    let demo = Demo::new(
        r#"op copy { operand src: i32; operand mask?: i32; operand dst: i32;
            syntax $src ("," $mask^)? "," $dst attr-dict; }"#,
    );
    assert_unchanged(&demo, &["%2:2 = \"test.pair\"() : () -> (i32, i32)\ndemo.copy %a, %2#1, %b"]);
}

#[test]
fn groups_that_start_alike_are_told_apart_by_their_second_token() {
    let demo = Demo::new(
        r#"op clamp { operand x: i32; operand lo?: i32; operand hi?: i32;
            syntax $x ("," "lo" $lo^)? ("," "hi" $hi^)? attr-dict; }"#,
    );
    assert_unchanged(&demo, &["demo.clamp %a, hi %b", "demo.clamp %a, lo %b, hi %a"]);
}

#[test]
fn a_last_optional_operand_leaves_the_next_ops_results_alone() {
    let demo = Demo::new("op wait { operand t?: i32; syntax attr-dict ($t^)?; }");
    assert_unchanged(
        &demo,
        &[
            "demo.wait\n%2 = \"test.one\"() : () -> i32",
            "demo.wait\n%2:2 = \"test.two\"() : () -> (i32, i32)",
            "demo.wait %a\n%2 = \"test.one\"() : () -> i32",
        ],
    );
    let listed = demo.round_trip("demo.wait\n%x, %y = \"test.two\"() : () -> (i32, i32)");
    assert!(listed.starts_with("demo.wait\n"), "{listed}");
}

#[test]
fn a_dictionary_before_a_region_needs_its_keyword() {
    let report = Demo::try_new("op scope { region body; syntax attr-dict $body; }").err().unwrap();
    let help = report.messages().next().unwrap().help().unwrap().to_owned();
    assert!(help.contains("attr-dict-with-keyword"), "{help}");
    let demo = Demo::new("op scope { region body; syntax attr-dict-with-keyword $body; }");
    assert_unchanged(&demo, &["demo.scope attributes {x} {\n}"]);
}

#[test]
fn a_bracketed_attribute_before_a_colon_is_not_ambiguous() {
    let demo = Demo::new(
        r#"op random { attr seed?: attr; result r: Any;
            syntax ("[" $seed^ "]")? ":" type($r) attr-dict; }"#,
    );
    assert_unchanged(&demo, &["%2 = demo.random : f32", "%2 = demo.random[4 : i8] : f32"]);
}

#[test]
fn an_optional_attribute_needs_no_group() {
    let demo = Demo::new(r#"op tag { attr label?: str; syntax $label "end" attr-dict; }"#);
    assert_unchanged(&demo, &["demo.tag end", "demo.tag \"x\" end"]);
}

#[test]
fn segment_sizes_stay_out_of_the_properties() {
    let demo = Demo::new(
        r#"op split { attr n: i64; result a: [Any]; result b: [Any];
            syntax prop-dict attr-dict ":" "(" type($a) ")" "(" type($b) ")"; }"#,
    );
    assert_unchanged(&demo, &["%2:3 = demo.split <{n = 1 : i64}> {x} : (i32, f32) (i8)"]);
}

#[test]
fn an_optional_first_parameter_can_be_absent() {
    let demo = Demo::new(
        r#"attribute port { param label?: str; param n: i64; syntax "<" ($label^)? ":" $n ">"; }
        op use { attr port: #port; require not has(port.label) and port.n == 3; }"#,
    );
    let printed = demo.round_trip(r#""demo.use"() <{port = #demo.port<: 3>}> : () -> ()"#);
    assert_eq!(printed, r#""demo.use"() <{port = #demo.port< : 3>}> : () -> ()"#);
}

#[test]
fn region_arguments_get_names_of_their_own() {
    let demo = Demo::new(
        r#"op bind: NoTerminator, SingleBlock { operand values: [i32]; region body;
            name body = "arg";
            syntax let(names = arguments(body))
                "(" for name in $names, value in $values sep "," ($name "=" $value) ")"
                region($body, names, repeat(i32, len(names))) attr-dict; }"#,
    );
    let printed = demo.round_trip("demo.bind(%x = %a, %y = %a) {}");
    assert_eq!(printed, "demo.bind(%arg = %a, %arg_0 = %a) {\n}");
}

#[test]
fn what_is_neither_printed_nor_inferred_is_refused() {
    for op in [
        "op a { operand x: i32; syntax attr-dict; }",
        "op a { operand x: Any; syntax $x attr-dict; }",
        "op a { result x: Any; syntax attr-dict; }",
        "op a { region x; syntax attr-dict; }",
        "type a { param x?: i32; syntax \"<\" \">\"; }",
    ] {
        assert_eq!(Demo::refusal(op), ["incomplete-format"], "{op}");
    }
}

#[test]
fn what_a_format_would_lose_is_printed_in_generic_form() {
    let demo = Demo::new(
        r#"op bare { syntax "x"; }
        op pair { attr a?: i8; attr b?: i8; syntax ("a" $a^ ("b" $b^)?)? attr-dict; }
        op like { var S: shape; operand a: tensor<..S x f32>; result b: tensor<..S x f32>;
            syntax $a ":" type($a) attr-dict; }
        op keyed { attr a?: i8; syntax ("a" $a^ attr-dict)?; }
        op said { attr n: i8; generic if n == 0; syntax $n attr-dict; }"#,
    );
    let tensor = "%2 = \"test.t\"() : () -> tensor<2xf32>";
    assert_unchanged(
        &demo,
        &[
            "demo.bare x",
            "\"demo.bare\"() {extra} : () -> ()",
            "demo.pair a 1 b 2",
            "\"demo.pair\"() <{b = 2 : i8}> : () -> ()",
            &format!("{tensor}\n%3 = demo.like %2 : tensor<2xf32>"),
            &format!("{tensor}\n%3 = \"demo.like\"(%2) : (tensor<2xf32>) -> tensor<?xf32>"),
            "demo.keyed a 1 {extra}",
            "\"demo.keyed\"() {extra} : () -> ()",
            "demo.said 1",
            "\"demo.said\"() <{n = 0 : i8}> : () -> ()",
        ],
    );
}

#[test]
fn clauses_are_read_in_any_order_but_once() {
    let demo = Demo::new(
        r#"op launch { attr a?: i8; attr fast: unit; syntax oilist("a" $a | "fast" $fast) attr-dict; }
        type box { param w: i8; param h: i8 = 1; }"#,
    );
    assert_eq!(demo.round_trip("demo.launch fast a 1"), "demo.launch a 1 fast");
    assert_eq!(demo.error("demo.launch a 1 a 2"), "'demo.launch' op `a` is given twice");
    let holding = |ty: &str| format!("%2 = \"test.t\"() : () -> !demo.box<{ty}>");
    assert_eq!(demo.round_trip(&holding("h = 3, w = 2")), holding("w = 2, h = 3"));
    assert_eq!(demo.round_trip(&holding("h = 1, w = 2")), holding("w = 2"));
    assert!(demo.error(&holding("h = 3")).contains("`w` is missing"));
}

#[test]
fn a_bare_enum_is_a_keyword_and_a_string_only_where_it_has_a_default() {
    let demo = Demo::new(
        "enum Mode { UP, DOWN } attribute mode: EnumAttribute(Mode);
        op round { attr mode: #mode = UP; syntax attr-dict-with-bare-enums; }
        op snap { attr mode: #mode; syntax attr-dict-with-bare-enums; }",
    );
    for mode in ["DOWN", "#demo.mode<DOWN>", "\"DOWN\""] {
        let text = format!("demo.round {{z, mode = {mode}}}");
        assert_eq!(demo.round_trip(&text), "demo.round {mode = DOWN, z = unit}");
    }
    assert!(demo.error("demo.snap {mode = \"DOWN\"}").contains("without quotes"));
}

#[test]
fn a_qualified_attribute_takes_no_type_unless_its_kind_can_have_one() {
    let op = |kind: &str| {
        format!(
            r#"enum Mode {{ fast, exact }}
            attribute mode: EnumAttribute(Mode);
            attribute typed: Typed {{ param type: type; }}
            op tag {{
                attr it: {kind};
                operand x: Any;
                syntax $x "," qualified($it) attr-dict ":" type($x);
            }}"#
        )
    };
    for (kind, text) in [
        ("#mode", "#demo.mode<fast>"),
        ("i64", "4 : i64"),
        ("bool", "true"),
        ("array<i32>", "array<i32: 1>"),
        ("symbol", "@name"),
    ] {
        let line = format!("demo.tag %a, {text} : i32");
        assert_eq!(Demo::new(&op(kind)).round_trip(&line), line);
    }
    for kind in ["attr", "str", "#typed"] {
        assert_eq!(Demo::refusal(&op(kind)), ["ambiguous-format"], "{kind}");
    }
}

#[test]
fn a_comma_before_a_bracket_is_trailing_unless_the_format_has_a_use_for_it() {
    let demo = Demo::new(
        r#"op list { operand all: [i32]; attr sizes: array<i64>;
            syntax "(" $all ")" "[" for size in $sizes sep "," ($size) "]" attr-dict; }
        op tuple { operand one: i32; attr is_tuple: unit;
            syntax "(" $one ("," $is_tuple^)? ")" attr-dict; }"#,
    );
    assert_eq!(demo.round_trip("demo.list(%a, %b,) [1, 2,]"), "demo.list(%a, %b) [1, 2]");
    assert!(demo.error("demo.list(,) []").ends_with("found a trailing comma"));
    assert_unchanged(&demo, &["demo.tuple(%a)", "demo.tuple(%a,)"]);
}

#[test]
fn a_last_word_that_could_name_an_op_is_not_left_to_be_read_as_one() {
    let demo = Demo::new(
        r#"enum Step { skip, halt }
        op next { attr step?: Step; syntax attr-dict ($step^)?; }
        op tagged { attr tag?: str; syntax attr-dict (keyword($tag)^)?; }
        op halt { syntax attr-dict; }
        op program: NoTerminator { region body; default dialect demo; syntax $body attr-dict; }"#,
    );
    let inside = |op| demo.round_trip(&format!("demo.program {{ {op} }}"));
    assert!(inside("next skip").contains("\nnext skip\n"));
    assert!(inside("next halt").contains("\nnext halt\n"));
    assert!(inside("next\nhalt").contains("\nnext\nhalt\n"));
    assert!(inside("tagged plain").contains("\ntagged plain\n"));
    assert!(inside("tagged \"demo.halt\"").contains("\"demo.tagged\"()"));
}

#[test]
fn pieces_that_would_run_together_are_kept_apart() {
    let demo = Demo::new(
        r#"op tile { attr sizes: array<i64>; attr how: str;
            syntax dimensions($sizes) keyword($how) attr-dict; }
        op link { attr to: i64; syntax "-" ">" $to attr-dict; }"#,
    );
    assert_unchanged(&demo, &["demo.tile 2x3 xor", r#""demo.link"() <{to = 1 : i64}> : () -> ()"#]);
    assert!(demo.round_trip("demo.tile 2 \"x3\"").starts_with("\"demo.tile\""));
}

#[test]
fn a_nan_keeps_its_bits_and_matches_itself() {
    let demo = Demo::new(
        r#"type scaled { param by: f32; syntax "<" $by ">"; }
        op scale { attr by: f32; result result: !scaled(by); syntax $by attr-dict; }"#,
    );
    let generic = demo.print("%0 = demo.scale 0x7FC00123", true).unwrap();
    assert!(generic.contains("-> !demo.scaled<0x7FC00123>"), "{generic}");
}

#[test]
fn two_regions_share_the_names_of_their_arguments() {
    let demo = Demo::new(
        r#"op twice: NoTerminator {
            operand starts: [_];
            region first;
            region second;
            syntax let(carried = arguments(first))
                "(" for name in $carried, start in $starts sep "," ($name "=" $start) ")"
                ":" type($starts) attr-dict-with-keyword
                region($first, carried, type(starts)) "then" region($second, carried, type(starts));
        }"#,
    );
    let uses = r#"{ "test.use"(%x) : (i32) -> () }"#;
    let printed = demo.round_trip(&format!("demo.twice (%x = %a) : i32 {uses} then {uses}"));
    assert!(printed.starts_with("demo.twice(%arg0 = %a)"), "{printed}");
    assert_eq!(printed.matches("\"test.use\"(%arg0)").count(), 2);
    let unlike = r#""demo.twice"(%a) ({ ^bb0(%x: i32): }, { ^bb0(%x: f32): }) : (i32) -> ()"#;
    assert!(demo.round_trip(unlike).starts_with("\"demo.twice\""));
}

#[test]
fn a_constant_decides_whether_a_piece_is_there() {
    let demo = Demo::new(
        r#"syntax Size(size: int, HAS_UNIT: bool) = $size only-if(HAS_UNIT, "cm");
        op long { attr size: i64; syntax Size($size, true) attr-dict; }
        op many { attr size: i64; syntax Size($size, false) attr-dict; }"#,
    );
    assert_unchanged(&demo, &["demo.long 3 cm", "demo.many 3"]);
}

#[test]
fn a_type_of_the_dialect_can_hide_a_builtin_one() {
    let demo = Demo::new(
        r#"type none;
        type list { param item: type; syntax "<" dialect-first($item) ">"; }"#,
    );
    let item =
        |written| demo.round_trip(&format!("%r = \"test.op\"() : () -> !demo.list<{written}>"));
    assert_eq!(item("!demo.none"), item("none"));
    assert!(item("none").ends_with("!demo.list<none>") && item("f32").ends_with("<f32>"));
}
