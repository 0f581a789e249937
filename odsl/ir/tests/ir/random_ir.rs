//! Properties of random IR, edits and text. Each seed gives the same case on every run.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use odsl_ir::{
    Attr, Block, BlockPoint, Builder, Definition, Dominance, InsertPoint, Ir, Location, Mapping,
    Op, PrintOptions, Region, Source, Type, Use, Value,
};

use crate::toy::{context, parse, print};

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> Option<T> {
    rng.choice(items).copied()
}

fn some_of<T: Copy>(rng: &mut Rng, items: &[T]) -> Vec<T> {
    (0..rng.usize(..4)).filter_map(|_| pick(rng, items)).collect()
}

const TYPES: [Type; 4] = [Type::I1, Type::I32, Type::F16, Type::INDEX];

/// A valid module of unregistered ops.
pub(crate) fn random_module(rng: &mut Rng, ir: &mut Ir<'_>) -> Op {
    let (module, body) = ir.create_module(Location::UNKNOWN);
    fill_block(rng, ir, body, &[], &mut Vec::new(), 3);
    module
}

/// Ops use the values in `visible`, and add their own. The last one branches among `targets`.
fn fill_block(
    rng: &mut Rng,
    ir: &mut Ir<'_>,
    block: Block,
    targets: &[Block],
    visible: &mut Vec<Value>,
    depth: usize,
) {
    for ty in if depth < 3 { some_of(rng, &TYPES) } else { Vec::new() } {
        visible.push(ir.add_argument(block, ty, Location::UNKNOWN));
    }
    for remaining in (0..rng.usize(1..5)).rev() {
        let count = if depth > 0 { rng.usize(..5).saturating_sub(2) } else { 0 };
        let regions: Vec<_> =
            (0..count).map(|_| random_region(rng, ir, visible, depth - 1)).collect();
        let number = Attr::int(ir.context(), Type::I64, rng.i64(..));
        let mut builder = Builder::at(ir, InsertPoint::End(block));
        let mut op = builder.op(["t.a", "t.b.c", "t.\"q\""][rng.usize(..3)]).unwrap();
        op = op.operands(&some_of(rng, visible)).results(&some_of(rng, &TYPES));
        op = op.successors(&some_of(rng, if remaining == 0 { targets } else { &[] }));
        op = match rng.u8(..4) {
            0 => op.attr("some key", number),
            1 => op.properties(number),
            _ => op,
        };
        let op = regions.into_iter().fold(op, |op, region| op.region(region)).build().unwrap();
        visible.extend_from_slice(op.results(ir));
    }
}

fn random_region(rng: &mut Rng, ir: &mut Ir<'_>, outer: &[Value], depth: usize) -> Region {
    let region = ir.create_region();
    let blocks: Vec<_> = (0..rng.usize(..4)).map(|_| ir.append_block(region)).collect();
    // The entry block dominates the others.
    let mut visible = outer.to_vec();
    for (index, &block) in blocks.iter().enumerate() {
        let visible = if index == 0 { &mut visible } else { &mut visible.clone() };
        fill_block(rng, ir, block, &blocks[1..], visible, depth);
    }
    region
}

#[test]
fn random_ir_survives_printing_and_cloning() {
    let ctx = context();
    for seed in 0..60 {
        let mut ir = Ir::new(&ctx);
        let module = random_module(&mut Rng::with_seed(seed), &mut ir);
        module.verify(&ir).unwrap();
        let text = print(&ir, module, PrintOptions::new());
        let copy = ir.clone_op(module, &mut Mapping::new());
        assert_eq!(print(&ir, copy, PrintOptions::new()), text, "seed {seed}");
        for form in [&text, &print(&ir, module, PrintOptions::new().generic(true))] {
            let (read, read_module) = parse(&ctx, form);
            assert_eq!(read_module.walk(&read).count(), module.walk(&ir).count(), "seed {seed}");
            assert_eq!(print(&read, read_module, PrintOptions::new()), text, "seed {seed}");
        }
    }
}

fn all_blocks(ir: &Ir<'_>, root: Op) -> Vec<Block> {
    root.walk(ir).flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir)).collect()
}

pub(crate) fn all_values(ir: &Ir<'_>, root: Op) -> Vec<Value> {
    let arguments = all_blocks(ir, root).into_iter().flat_map(|block| block.arguments(ir));
    root.walk(ir).flat_map(|op| op.results(ir)).chain(arguments).copied().collect()
}

/// Makes one edit, or tries to: those that would leave a dangling use are refused.
fn random_edit(rng: &mut Rng, ir: &mut Ir<'_>, module: Op) -> Option<()> {
    let ops: Vec<_> = module.walk(ir).skip(1).collect();
    let (blocks, values) = (all_blocks(ir, module), all_values(ir, module));
    let (op, other, block) = (pick(rng, &ops)?, pick(rng, &ops)?, pick(rng, &blocks[1..])?);
    let is_outside_block = block.ancestor_of(ir, other).is_none();
    let point = if rng.bool() { InsertPoint::Before(other) } else { InsertPoint::After(other) };
    match rng.u8(..11) {
        0 if !op.contains(ir, other) => ir.move_op(op, point),
        1 => ir.erase(op).ok()?,
        2 => ir.erase_block(block).ok()?,
        3 => ir.replace_all_uses(pick(rng, &values)?, pick(rng, &values)?),
        4 => ir.set_operands(op, &some_of(rng, &values)),
        5 if op.walk(ir).count() < 10 => {
            let copy = ir.clone_op(op, &mut Mapping::new());
            ir.move_op(copy, point);
        }
        6 => _ = ir.split_block(point),
        7 if is_outside_block => {
            let value = pick(rng, other.results(ir))?;
            ir.inline_block(block, point, &vec![value; block.arguments(ir).len()]).ok()?;
        }
        8 if is_outside_block => ir.move_block(block, BlockPoint::After(other.parent_block(ir)?)),
        9 => ir.replace_all_branches(block, pick(rng, &blocks)?),
        10 if !block.arguments(ir).is_empty() => ir.erase_argument(block, 0).ok()?,
        _ => return None,
    }
    Some(())
}

/// Checks the use lists, links and order against what a plain traversal finds.
fn check_consistency(ir: &Ir<'_>, module: Op) {
    let mut uses = BTreeMap::<Value, Vec<Use>>::new();
    let mut branches = BTreeMap::<Block, Vec<Op>>::new();
    for user in module.walk(ir).collect::<BTreeSet<_>>() {
        for (index, &value) in user.operands(ir).iter().enumerate() {
            uses.entry(value).or_default().push(Use { user, index });
        }
        user.successors(ir).iter().for_each(|&block| branches.entry(block).or_default().push(user));
    }
    for value in all_values(ir, module) {
        assert_eq!(sorted(value.uses(ir)), uses.remove(&value).unwrap_or_default());
        match value.definition(ir) {
            Definition::Result(op, index) => assert_eq!(op.results(ir)[index], value),
            Definition::Argument(block, index) => assert_eq!(block.arguments(ir)[index], value),
        }
    }
    for block in all_blocks(ir, module) {
        assert_eq!(sorted(block.users(ir)), branches.remove(&block).unwrap_or_default());
        check_order(ir, block);
    }
    assert!(uses.is_empty() && branches.is_empty(), "something erased is still used");
}

fn check_order(ir: &Ir<'_>, block: Block) {
    let ops: Vec<_> = block.ops(ir).collect();
    assert!(block.ops(ir).rev().eq(ops.iter().rev().copied()));
    assert!(ops.iter().all(|op| op.parent_block(ir) == Some(block)));
    assert!(ops.array_windows().all(|&[a, b]| a.is_before(ir, b) && !b.is_before(ir, a)));
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items
}

#[test]
fn random_edits_keep_uses_and_order_consistent() {
    let ctx = context();
    let mut edits = 0;
    for seed in 0..25 {
        let (mut rng, mut ir) = (Rng::with_seed(seed), Ir::new(&ctx));
        let module = random_module(&mut rng, &mut ir);
        for _ in 0..40 {
            edits += random_edit(&mut rng, &mut ir, module).iter().count();
            check_consistency(&ir, module);
        }
    }
    assert!(edits > 300, "only {edits} edits went through");
}

#[test]
fn crowded_insertions_keep_their_order() {
    let ctx = context();
    let (mut rng, mut ir) = (Rng::with_seed(1), Ir::new(&ctx));
    let (_, block) = ir.create_module(Location::UNKNOWN);
    let mut point = InsertPoint::Start(block);
    for count in 1..=20_000 {
        let op = Builder::at(&mut ir, point).op("t.a").unwrap().build().unwrap();
        point = match rng.u16(..500) {
            0 => InsertPoint::Start(block),
            1 => InsertPoint::End(block),
            2..20 => InsertPoint::Before(op),
            20..40 => InsertPoint::After(op),
            _ => point,
        };
        if count % 500 == 0 {
            check_order(&ir, block);
        }
    }
}

/// A block dominates those that cannot be reached once it is taken away.
#[test]
fn dominance_agrees_with_its_definition() {
    let ctx = context();
    for seed in 0..300 {
        let (mut rng, mut ir) = (Rng::with_seed(seed), Ir::new(&ctx));
        let region = ir.create_region();
        let blocks: Vec<_> = (0..rng.usize(2..16)).map(|_| ir.append_block(region)).collect();
        for &block in &blocks {
            let mut builder = Builder::at(&mut ir, InsertPoint::End(block));
            builder.op("t.br").unwrap().successors(&some_of(&mut rng, &blocks)).build().unwrap();
        }
        let mut dominance = Dominance::new();
        for &removed in &blocks {
            let (mut reached, mut pending) = (BTreeSet::new(), vec![blocks[0]]);
            while let Some(block) = pending.pop() {
                if block != removed && reached.insert(block) {
                    pending.extend_from_slice(block.successors(&ir));
                }
            }
            for &block in &blocks {
                let dominates = dominance.block_dominates(&ir, removed, block);
                assert_eq!(dominates, !reached.contains(&block), "seed {seed}");
            }
        }
    }
}

const SAMPLE: &str = r#"#where = loc("a":1:2)
module @m attributes {a.b = [1, "é"]} {
  toy.func @f(%in: i32 loc(#later)) {
    %c = constant "c" loc(#where)
    %0:2, %r = "t.op"(%in)[^next] <{p = 1}> ({ ^b(%x: i1): toy.twice : i8 }) {q} : (i32) -> (i1, i1, i32)
  ^next(%1: i32):
    scope { %2 = toy.add %r, %c {scale = 2 : i32} : i32 }
    %3 = builtin.unrealized_conversion_cast %0#1 : i1 to tensor<2xf32>
    return
  }
}
#later = loc(unknown)
"#;

#[test]
fn damaged_text_is_refused_with_a_location_or_reads_back() {
    let ctx = context();
    let characters: Vec<char> = SAMPLE.chars().collect();
    let mut rng = Rng::with_seed(1);
    let truncated = (0..=characters.len()).map(|len| characters[..len].to_vec());
    let mutated = (0..3000).map(|_| {
        let (mut text, at) = (characters.clone(), rng.usize(..characters.len() - 8));
        let from = rng.usize(..characters.len() - 8);
        text.splice(at..at + rng.usize(..4), characters[from..from + rng.usize(..8)].to_vec());
        text
    });
    parse(&ctx, SAMPLE);
    for text in truncated.chain(mutated).map(String::from_iter) {
        let mut ir = Ir::new(&ctx);
        match ir.parse(Source::new("in", &text)) {
            Err(error) => assert!(error.location().is_some(), "{error}\n{text}"),
            Ok(module) => {
                let printed = print(&ir, module, PrintOptions::new());
                let (ir, module) = parse(&ctx, &printed);
                assert_eq!(print(&ir, module, PrintOptions::new()), printed, "{text}");
            }
        }
    }
}
