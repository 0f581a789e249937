//! Builds a chain of ops in one block, verifies the last, and prints how many the block has.
//! Given a second number, it erases the chain whenever that has grown so long.

use std::error::Error;
use std::num::NonZero;

use ops::N0Op;
use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::{IntegerAttr, StringAttr};
use pliron::builtin::op_interfaces::OneResultInterface;
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::Context;
use pliron::linked_list::ContainsLinkedList;
use pliron::op::{Op, verify_op};
use pliron::operation::Operation;
use pliron::utils::apint::APInt;

const BITS: NonZero<usize> = NonZero::new(64).unwrap();

fn main() -> Result<(), Box<dyn Error>> {
    let count: usize = std::env::args().nth(1).ok_or("how many ops?")?.parse()?;
    let longest: usize = std::env::args().nth(2).map_or(Ok(count), |it| it.parse())?;
    let ctx = &mut Context::new();
    let [i32, i64] = [32, 64].map(|width| IntegerType::get(ctx, width, Signedness::Signless));
    let block = BasicBlock::new(ctx, None, vec![i32.into()]);
    let start = block.deref(ctx).get_argument(0);
    let [mut a, mut b, mut c] = [start; 3];

    let mut last = None;
    for index in 0..count {
        if index % longest == 0 {
            while let Some(last) = { block.deref(ctx).get_tail() } {
                Operation::erase(last, ctx);
            }
            [a, b, c] = [start; 3];
        }
        let width = IntegerAttr::new(i64, APInt::from_i64(index as i64 % 2, BITS));
        let op = N0Op::new(ctx, [a, b, c], width, StringAttr::new("tag".to_owned()));
        op.get_operation().insert_at_back(block, ctx);
        (a, b, c, last) = (op.get_result(ctx), a, b, Some(op));
    }

    verify_op(&last.ok_or("no op was built")?, ctx).map_err(|error| error.to_string())?;
    println!("{}", block.deref(ctx).iter(ctx).count());
    // Freeing is not measured.
    std::process::exit(0)
}
