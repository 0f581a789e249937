//! Large valid input meets no limit, and definitions that explode get an error.

use crate::dialect::Demo;

fn numbers(count: usize) -> String {
    (0..count).map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
}

/// Each of these would pass the limit on steps if its work grew with the square of the list.
#[test]
fn rules_over_a_long_list_take_steps_in_proportion() {
    let text = format!("\"demo.rows\"() <{{sizes = array<i64: {}>}}> : () -> ()", numbers(20_000));
    for rule in [
        "require distinct(sizes);",
        "let all = sum(sizes); for size in sizes { require size <= all; }",
        "require all(sizes[i] == i for i in 0..len(sizes));",
    ] {
        let demo = Demo::new(&format!("op rows {{ attr sizes: array<i64>; {rule} }}"));
        assert_eq!(demo.print(&text, false).err(), None, "{rule}");
    }
}

#[test]
fn a_table_or_a_match_may_have_thousands_of_rows() {
    let rows = |end| (0..3000).map(|it| format!("{it} => {}{end}", 2 * it)).collect::<String>();
    let demo = Demo::new(&format!(
        "op double {{
            attr x: i64;
            attr y: i64;
            table x => y {{ {} }}
            require y == match x {{ {} _ => 0 }};
        }}",
        rows(';'),
        rows(',')
    ));
    let verdict =
        |y| demo.print(&format!("\"demo.double\"() <{{x = 2999, y = {y}}}> : () -> ()"), false);
    assert_eq!(verdict(5998).err(), None);
    assert!(verdict(5997).is_err());
}

#[test]
fn what_doubles_at_each_step_is_refused() {
    let doubling = |first: &str, next: &str| {
        let lets =
            (1..60).map(|n| format!("let v{n} = {};", next.replace('@', &format!("v{}", n - 1))));
        format!("op grow {{ let v0 = {first}; {} require v59 != v59; }}", lets.collect::<String>())
    };
    assert_eq!(Demo::refusal(&doubling("1", "(@, @)")), ["limit"]);
    for (first, next) in [("[1]", "@ ++ @"), ("i8", "tuple_type([@, @])"), ("\"a\"", "\"{@}{@}\"")]
    {
        let message = Demo::new(&doubling(first, next)).error("\"demo.grow\"() : () -> ()");
        assert!(message.contains("steps"), "{next}: {message}");
    }
}

#[test]
fn a_pattern_that_doubles_with_each_class_is_refused() {
    let classes = (1..50).map(|n| format!("class C{n}(P: constraint): C{}(P | P);\n", n - 1));
    let classes: String = classes.collect();
    let text = format!("class C0(P: constraint) {{ operand x: P; }}\n{classes}op wide: C49(i8);");
    assert_eq!(Demo::refusal(&text), ["limit"]);
}
