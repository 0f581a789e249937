//! Keeps `docs/functions.md` the same as the table of primitives.

use snapbox::{Assert, Data};

use crate::model::primitive::PRIMITIVES;

const HEAD: &str = "# Built-in functions

`T` and `U` stand for any type. A function that is given the wrong sort of type or attribute fails,
which is an error about the op. The [prelude](../defs/prelude.odsl) has more, written in odsl.

| Function | Gives |
|---|---|
| `all([bool]) -> bool`, `any([bool]) -> bool` | Whether all or any hold. A comprehension stops at the first item that settles it. |
| `has(T?) -> bool` | Whether an optional is present. |
| `is_empty([T]) -> bool`, `is_empty(region) -> bool` | Whether a list has no item, or a region no block. |
| `assumed(bool) -> bool` | The condition, or `true` while it needs something [open](overlays.md) that nothing supplies. |
| `describe(pattern) -> str` | A pattern in words, for a message. |
| `constant(number, type) -> term`, `update(op, ...)`, `splice(region, [op], d.op) -> [term]` | What [rules](rules.md) build. |
";

/// `SNAPSHOTS=overwrite` rewrites the page.
#[test]
fn the_page_lists_every_function() {
    let rows = PRIMITIVES
        .iter()
        .filter_map(|row| Some(format!("| `{}` |{} |\n", row.signature()?, row.docs)));
    let page = Data::read_from("../../docs/functions.md".as_ref(), None).raw();
    Assert::new().action_env("SNAPSHOTS").eq(HEAD.to_owned() + &rows.collect::<String>(), page);
}
