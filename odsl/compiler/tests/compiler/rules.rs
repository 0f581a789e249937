//! What expressions come to, and what verifiers say.

use crate::dialect::Demo;

#[test]
fn expressions_have_their_documented_values() {
    let cases = [
        ("7 / 2 * 2 + 7 % 2 - (1 << 3)", "-1"),
        ("? + 1", "?"),
        ("[x * y for x in 1..=2 for y in [10, 20] if x * y != 20]", "[10, 40]"),
        ("fold total = 0 for (i, x) in enumerate([5, 6]) { total + i * x }", "6"),
        ("([1, 2] ++ [3])[1..]", "[2, 3]"),
        ("index_of([4, 5], 6) ?? -1", "-1"),
        ("false implies 1 / 0 == 0", "true"),
        ("is_empty([1][1..]) and not is_empty([2])", "true"),
        ("match f16 { Integer => 1, f32 | f16 => 2, _ => 3 }", "2"),
        ("{ let (a, b) = (2, 3); a * b }", "6"),
        ("tensor<..[2, 3] x ? x complex<f32>>", "tensor<2x3x?xcomplex<f32>>"),
        ("tensor<2 x 3 x f32> is tensor<.. x 3 x Float>", "true"),
        ("vector_type([4], f32, [true]) is vector<4 x f32>", "false"),
        ("int_attr(3, i8) is (i8 in 0..3)", "false"),
        ("evaluate(results(affine_map<(i, j) -> (i * 2 + j)>)[0], [3, 1])", "7"),
        ("Checks.bounds | Checks.null", "all"),
        ("(#checks(bounds) as #checks).value", "bounds"),
    ];
    let ops = cases.iter().enumerate().map(|(n, (expr, _))| {
        format!("op case{n} {{ let value = {expr}; require false else \"{{value}}\"; }}\n")
    });
    let demo = Demo::new(&format!(
        "flags Checks {{ bounds, null, all = bounds | null }}
        attribute checks: EnumAttribute(Checks);\n{}",
        ops.collect::<String>()
    ));
    for (n, (expr, value)) in cases.iter().enumerate() {
        let message = demo.error(&format!("\"demo.case{n}\"() : () -> ()"));
        assert_eq!(message, format!("'demo.case{n}' op {value}"), "{expr}");
    }
}

#[test]
fn messages_name_the_field_what_fits_and_what_was_found() {
    let demo = Demo::new(
        "op own { operand x: vector<(2 | 4) x Float> | index; }
        op same { operand x: Any; result y: type(x); }
        op shared { var N: dim; result x: tensor<N x _>; result y: tensor<N x N x _>; }
        op rule { attr n: i64; operand x: Any; require n > 0 implies width(x) == n; }
        op rows { operand x: Any; result y: Any; table x => y { i32 => i32 | i64; f32 => f32; } }",
    );
    for (op, message) in [
        (
            r#""demo.own"(%a) : (i32) -> ()"#,
            "operand `x` must be `vector<(2 | 4) x Float>` or `index`, but has type `i32`",
        ),
        (
            r#"%r = "demo.same"(%a) : (i32) -> f32"#,
            "result `y` must be `type(x)`, which is i32, but has type f32",
        ),
        (
            r#"%r:2 = "demo.shared"() : () -> (tensor<?xf32>, tensor<2x3xf32>)"#,
            "result `y` must be `tensor<N x N x _>` with `N` being 2, but has type tensor<2x3xf32>",
        ),
        (
            r#""demo.rule"(%a) <{n = 8}> : (i32) -> ()"#,
            "requires `n > 0 implies width(x) == n`, but `width(x)` is 32 and `n` is 8",
        ),
        (
            r#"%r = "demo.rows"(%a) : (i32) -> f32"#,
            "`y` must be `i32` or `i64` when `x` is i32, but is f32",
        ),
    ] {
        let found = demo.error(op);
        assert_eq!(found.split_once("' op ").unwrap().1, message);
    }
}

#[test]
fn a_type_hides_a_field_of_its_name_in_a_pattern() {
    let demo =
        Demo::new("op at { operand index: i32; result result: index; syntax $index attr-dict; }");
    let printed = demo.print("%a = \"test.a\"() : () -> i32\n%r = demo.at %a", true).unwrap();
    assert!(printed.contains("(i32) -> index"), "{printed}");
}

#[test]
fn a_field_of_a_dialects_type_has_its_parameters_and_methods() {
    let demo = Demo::new(
        r#"type wire {
            param bits: i64;
            fn twice() -> int = 2 * bits;
            fn doubled() -> type = if twice() > 0 { !wire(twice()) } else { self };
        }
        constraint Wide = !wire where (it as !wire).bits > 1;
        fn doubled(ty: !wire) -> type = ty.doubled();
        op widen {
            attr most: type<!wire>;
            operand x: Wide;
            operand same?: type(x);
            result y: doubled(x);
            require x.twice() == 2 * type(x).bits and x.twice() <= most.bits else "is too wide";
            require has(same) implies same.bits == x.bits;
            syntax $x ("," $same^)? "upto" $most attr-dict ":" qualified(type($x));
        }"#,
    );
    let widen = |ty: &str| {
        let text = format!(
            "%x = \"test.x\"() : () -> {ty}\n%y = demo.widen %x, %x upto !demo.wire<8> : {ty}"
        );
        demo.print(&text, true)
    };
    assert!(widen("!demo.wire<4>").unwrap().contains("-> !demo.wire<8>"));
    assert_eq!(widen("!demo.wire<5>").unwrap_err(), "'demo.widen' op is too wide");
    assert!(widen("i4").unwrap_err().contains("`x as !demo.wire`"));
}

/// This is what lets a later version add such names.
#[test]
fn names_of_a_file_hide_those_that_are_built_in() {
    let demo = Demo::new(
        r#"constraint Float = i32;
        const bf16 = i32;
        fn rank(ty: type) -> int = 7;
        enum map { near, far }
        fn is_far(mode: map) -> bool = mode == far;
        syntax symbol(it: map) = "[" $it "]";
        op mine {
            attr mode: map;
            operand x: Float;
            operand y: bf16;
            require rank(x) == 7 and is_far(mode);
            syntax symbol($mode) $x "," $y attr-dict ":" type($x);
        }"#,
    );
    assert_eq!(demo.round_trip("demo.mine [far] %a, %b : i32"), "demo.mine[far] %a, %b : i32");
}

#[test]
fn a_message_does_not_depend_on_how_its_rule_is_wrapped() {
    let message = |rule: &str| {
        let demo = Demo::new(&format!("op rule {{ operand x: Any; require {rule}; }}"));
        demo.error(r#""demo.rule"(%a) : (i32) -> ()"#)
    };
    assert_eq!(
        message("x in [\n  i8, // bytes\n  vector<\n    2 x f32\n  >,\n]\n  and 2\n  > 1"),
        message("x in [i8, vector<2 x f32>] and 2 > 1")
    );
}

#[test]
fn an_absent_value_with_no_type_fails_where_its_content_is_needed() {
    let demo = Demo::new("op empty { require is_empty(absent); }");
    assert!(demo.error(r#""demo.empty"() : () -> ()"#).ends_with("which is absent"));
}

#[test]
fn a_message_names_the_cases_in_a_list_or_an_optional() {
    let demo = Demo::new(
        r#"enum Mode: i32 { up, down }
        op round { attr all: [Mode]; attr last?: Mode; require false else "{all} and {last}"; }"#,
    );
    let message =
        demo.error(r#""demo.round"() <{all = [1 : i32, 0 : i32], last = 1 : i32}> : () -> ()"#);
    assert!(message.ends_with("[down, up] and down"), "{message}");
}
