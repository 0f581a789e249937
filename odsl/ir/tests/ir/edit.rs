//! Building and editing.

use odsl_ir::{
    Attr, BlockPoint, Builder, Datum, Edit, EffectKind, InsertPoint, Ir, Listener, Location,
    Mapping, Op, Type, Use,
};

use crate::toy::{context, find, parse};

const CHAIN: &str = r#"toy.func @f(%in: i32) {
  %a = add %in, %in : i32
  %b = add %a, %in : i32
  "toy.store"(%b) : (i32) -> ()
  return
}"#;

/// The op's text on one line.
fn flat(ir: &Ir<'_>, op: Op) -> String {
    op.display(ir).to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_builder_inserts_in_order_and_infers() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let (module, body) = ir.create_module(Location::UNKNOWN);
    let mut builder = Builder::at(&mut ir, InsertPoint::Start(body));
    let source = builder.op("a.source").unwrap().results(&[Type::I8]).build().unwrap();
    let value = Datum::from(source.results(builder.ir())[0]);
    let fields = [("lhs", value.clone()), ("rhs", value), ("scale", 3.into())];
    let sum = builder.create("toy.add", &fields).unwrap();

    let error = builder.create("toy.add", &[("scael", 3.into())]).unwrap_err();
    assert_eq!(error.message(), "'toy.add' op has no field 'scael'; did you mean 'scale'?");
    assert_eq!(
        flat(&ir, module),
        r#"module { %0 = "a.source"() : () -> i8 %1 = toy.add %0, %0 {scale = 3 : i32} : i8 }"#
    );
    assert_eq!(sum.call(&ir, "scale", &[]), Ok(Datum::Int(3)));
    assert_eq!(sum.features(&ir), ["adder"]);
    ir.set_attr(sum, "scale", None).unwrap();
    assert_eq!(sum.attr(&ir, "scale"), Some(Attr::int(&ctx, Type::I32, 1)));
}

#[test]
fn segment_sizes_follow_the_groups() {
    let ctx = context();
    let (mut ir, module) = parse(&ctx, "%x = toy.constant \"x\"");
    let [constant] = find(&ir, module, "toy.constant");
    let x = constant.results(&ir)[0];
    let rows = Datum::from_iter([Datum::from(&[x, x][..]), Datum::List(vec![])]);
    let mut builder = Builder::at(&mut ir, InsertPoint::After(constant));
    let op = builder.create("toy.gather", &[("indices", x.into()), ("cases", rows)]).unwrap();
    let sizes = |ir: &Ir<'_>, name| op.attr(ir, name).unwrap().as_ints(&ctx).unwrap().to_vec();
    assert_eq!(sizes(&ir, "operandSegmentSizes"), [0, 1, 2]);
    assert_eq!(op.operand_rows(&ir, 2).collect::<Vec<_>>(), [&[x, x][..], &[]]);

    ir.set_operand_group(op, 0, &[x]).unwrap();
    ir.set_operand_rows(op, 2, &[&[x]]);
    assert!(ir.set_operand_group(op, 0, &[x, x]).is_err());
    assert_eq!(sizes(&ir, "operandSegmentSizes"), [1, 1, 1]);
    assert_eq!(sizes(&ir, "case_sizes"), [1]);
    assert_eq!(x.uses(&ir).count(), 3);
    module.verify(&ir).unwrap();
}

#[test]
fn what_is_used_cannot_be_erased() {
    let ctx = context();
    let (mut ir, module) = parse(&ctx, CHAIN);
    let [a, b] = find(&ir, module, "toy.add");
    let (block, before) = (a.parent_block(&ir).unwrap(), flat(&ir, module));
    let error = ir.erase(a).unwrap_err();
    assert_eq!(error.notes()[0].location(), Some(b.location(&ir)));
    assert!(ir.erase_argument(block, 0).is_err());
    assert!(ir.replace_op(a, &[a.results(&ir)[0]]).is_err());
    assert_eq!(flat(&ir, module), before);

    let input = block.arguments(&ir)[0];
    ir.replace_op(a, &[input]).unwrap();
    let mut uses: Vec<_> = input.uses(&ir).collect();
    uses.sort();
    assert_eq!(uses, [Use { user: b, index: 0 }, Use { user: b, index: 1 }]);
    ir.erase(module).unwrap();
    assert!(b.is_erased(&ir) && block.is_erased(&ir) && input.is_erased(&ir));
}

#[test]
#[should_panic(expected = "was erased")]
fn a_stale_id_is_caught() {
    let ctx = context();
    let (mut ir, module) = parse(&ctx, CHAIN);
    let [store] = find(&ir, module, "toy.store");
    ir.erase(store).unwrap();
    ir.clone_op(module, &mut Mapping::new());
    store.operands(&ir);
}

#[test]
fn no_id_is_handed_out_twice_however_often_its_slot_is_used() {
    let ctx = context();
    let (mut ir, module) = parse(&ctx, CHAIN);
    let [store] = find(&ir, module, "toy.store");
    let mut seen = std::collections::HashSet::new();
    for _ in 0..20_000 {
        let copy = ir.clone_op(store, &mut Mapping::new());
        assert!(seen.insert(copy));
        ir.erase(copy).unwrap();
    }
}

#[test]
fn a_listener_hears_each_edit_until_it_is_removed() {
    struct Log(Vec<Edit>);
    impl Listener for Log {
        fn edited(&mut self, _: &Ir<'_>, edit: Edit) {
            self.0.push(edit);
        }
    }
    let ctx = context();
    let (mut ir, module) = parse(&ctx, CHAIN);
    let ([first, second], [store]) = (find(&ir, module, "toy.add"), find(&ir, module, "toy.store"));
    let (old, new) = (second.results(&ir)[0], first.results(&ir)[0]);
    ir.add_listener(Log(Vec::new()));
    ir.replace_op(second, &[new]).unwrap();
    ir.set_type(new, Type::I8);
    let Log(edits) = ir.remove_listener().unwrap();
    let position = |edit| edits.iter().position(|it| *it == edit).unwrap();
    assert!(position(Edit::Released { user: store, value: old }) < position(Edit::Erasing(second)));
    assert_eq!(edits.last(), Some(&Edit::Retyped(new)));
    assert!(ir.listener::<Log>().is_none());
}

#[test]
#[should_panic(expected = "into itself")]
fn an_op_cannot_move_into_itself() {
    let ctx = context();
    let (mut ir, module) = parse(&ctx, CHAIN);
    let ([function], [store]) = (find(&ir, module, "toy.func"), find(&ir, module, "toy.store"));
    ir.move_op(function, InsertPoint::Before(store));
}

#[test]
fn a_split_block_merges_back() {
    let ctx = context();
    let (mut ir, module) = parse(&ctx, CHAIN);
    let before = flat(&ir, module);
    let [a, b] = find(&ir, module, "toy.add");
    let head = a.parent_block(&ir).unwrap();
    let tail = ir.split_block(InsertPoint::Before(b));
    let mut builder = Builder::at(&mut ir, InsertPoint::End(head));
    let jump = builder.create("toy.jump", &[("targets", tail.into())]).unwrap();
    module.verify(&ir).unwrap();
    assert_eq!(tail.predecessors(&ir).collect::<Vec<_>>(), [head]);

    assert!(ir.merge_blocks(tail, head, &[]).is_err());
    ir.erase(jump).unwrap();
    ir.merge_blocks(tail, head, &[]).unwrap();
    assert_eq!(flat(&ir, module), before);
}

#[test]
fn a_function_body_is_inlined_by_cloning() {
    let ctx = context();
    let (mut ir, module) = parse(&ctx, &format!("{CHAIN} %x = toy.constant \"x\""));
    let ([function], [constant]) =
        (find(&ir, module, "toy.func"), find(&ir, module, "toy.constant"));
    let (copy, mut mapping) = (ir.create_region(), Mapping::new());
    ir.clone_region(function.regions(&ir)[0], BlockPoint::End(copy), &mut mapping);
    let block = copy.entry(&ir).unwrap();
    ir.erase(block.terminator(&ir).unwrap()).unwrap();
    ir.inline_block(block, InsertPoint::After(constant), &[constant.results(&ir)[0]]).unwrap();
    ir.erase(function).unwrap();
    assert_eq!(
        flat(&ir, module),
        "module { %x = toy.constant \"x\" %0 = toy.add %x, %x : i32 %1 = toy.add %0, %x : i32 \
         \"toy.store\"(%1) : (i32) -> () }"
    );
}

#[test]
fn blocks_of_a_dead_loop_are_erased_together() {
    let ctx = context();
    let (mut ir, module) = parse(
        &ctx,
        r#"toy.func @f() { return
           ^ping: "toy.jump"()[^pong] : () -> ()
           ^pong: "toy.jump"()[^ping] : () -> () }"#,
    );
    let blocks = find::<2>(&ir, module, "toy.jump").map(|op| op.parent_block(&ir).unwrap());
    assert!(ir.erase_block(blocks[0]).is_err());
    ir.erase_blocks(&blocks).unwrap();
    assert_eq!(flat(&ir, module), "module { toy.func @f() { return } }");
}

#[test]
fn walks_visit_parents_first_or_last() {
    let ctx = context();
    let (ir, module) = parse(
        &ctx,
        r#""t.a"() ({}, { ^empty: ^full: "t.b"() : () -> () }) : () -> () "t.c"() : () -> ()"#,
    );
    let names = |ops: Vec<Op>| ops.iter().map(|op| op.name(&ir)).collect::<Vec<_>>().join(" ");
    assert_eq!(names(module.walk(&ir).collect()), "builtin.module t.a t.b t.c");
    assert_eq!(names(module.walk_post_order(&ir).collect()), "t.b t.a t.c builtin.module");
    let mut walk = module.walk(&ir);
    walk.nth(1);
    walk.skip_nested();
    assert_eq!(names(walk.collect()), "t.c");
}

#[test]
fn effects_include_those_of_nested_ops() {
    let ctx = context();
    let (ir, module) = parse(
        &ctx,
        r#"%x = toy.constant "x"
           toy.scope {}
           toy.scope { "toy.store"(%x) : (i32) -> () }
           toy.scope { "a.unknown"() : () -> () }"#,
    );
    let kinds = find::<3>(&ir, module, "toy.scope").map(|scope| {
        scope.effects(&ir).unwrap().map(|all| all.iter().map(|each| each.kind).collect::<Vec<_>>())
    });
    assert_eq!(kinds, [Some(vec![]), Some(vec![EffectKind::Write]), None]);
}
