//! Types and attributes that hold themselves, nest deeply, or share their parts.

use odsl::{Ir, PrintOptions, Type};

use crate::dialects::data;
use crate::support::{generated, interpreted, parse, reprint};

#[test]
fn an_interface_of_types_is_called_from_rust() -> odsl::Result<()> {
    let ctx = generated();
    let node = ctx.parse_type(r#"!data.record<"node", (i4, link<record<"node">>)>"#)?;
    let bytes = |ty: Type| ty.cast::<data::Sized>(&ctx).map(|it| it.bytes(&ctx));
    assert_eq!([node, Type::F16, Type::INDEX].map(bytes), [Some(Ok(9)), Some(Ok(2)), None]);
    Ok(())
}

#[test]
fn a_named_type_holds_itself_and_its_name_can_be_freed() -> odsl::Result<()> {
    let mut ctx = generated();
    let text = r#"!data.record<"node", (link<record<"node">>)>"#;
    let node = ctx.parse_type(text)?;
    let members = node.cast::<data::RecordType>(&ctx).unwrap().members(&ctx);
    assert_eq!(members[0].cast::<data::LinkType>(&ctx).unwrap().target(&ctx), node);

    let other = r#"!data.record<"node", (i8)>"#;
    assert!(ctx.parse_type(other).unwrap_err().message().contains("already belongs"));
    ctx.forget_type_names();
    assert_ne!(ctx.parse_type(other)?, node);
    assert_eq!(node.display(&ctx).to_string(), text);
    Ok(())
}

#[test]
fn what_is_printed_with_aliases_may_be_huge_without_them() {
    let pairs = (1..64).map(|n| format!("#pair{n} = #data.pair<#pair{0}, #pair{0}>\n", n - 1));
    let pairs = pairs.collect::<String>().replace("#pair0", "#pair");
    let text = format!(
        "#pair = #data.pair<1 : i8, 2 : i8>\n{pairs}module attributes {{a.b = #pair63}} {{\n}}\n"
    );
    for ctx in [generated(), interpreted()] {
        assert_eq!(reprint(&ctx, &text).as_ref(), Ok(&text));
    }

    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, &text);
    let shown = module.attr(&ir, "a.b").unwrap().display(&ctx).to_string();
    assert!(shown.len() < 2 << 20 && shown.ends_with("...>"));
    let error = module.print(&ir, PrintOptions::new().local_scope(true), &mut std::io::sink());
    assert!(error.unwrap_err().to_string().contains("without aliases"));
}

#[test]
fn deep_types_and_shared_operands_stay_within_the_limits() {
    let ty = format!("!llvm.{}i8{}", "array<1 x ".repeat(300), ">".repeat(300));
    assert!(reprint(&generated(), &format!("llvm.func @f({ty})")).unwrap().contains(&ty));

    // Each path through these would be a walk of its own, were the answers not remembered.
    let sums = (1..100).map(|n| format!("%{n} = toy.addi %{0}, %{0} : i8\n", n - 1));
    let text =
        format!("%0 = toy.constant(1 : i8)\n{}nest.fixed %99 : i8", sums.collect::<String>());
    for ctx in [generated(), interpreted()] {
        assert_eq!(reprint(&ctx, &text).err(), None);
    }
}
