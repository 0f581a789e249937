//! Builds a chain of ops in one block, verifies the last, and prints how many the block has.
//! Given a second number, it erases the chain whenever that has grown so long.

use std::error::Error;

use odsl::prelude::*;
use odsl::{Builder, Context, InsertPoint, Ir, Location, Type};
use ops::syn::{self, N0Op};

fn main() -> Result<(), Box<dyn Error>> {
    let count: usize = std::env::args().nth(1).ok_or("how many ops?")?.parse()?;
    let longest: usize = std::env::args().nth(2).map_or(Ok(count), |it| it.parse())?;
    let mut ctx = Context::new();
    syn::register(&mut ctx)?;
    let mut ir = Ir::new(&ctx);
    let (_, block) = ir.create_module(Location::UNKNOWN);
    let start = ir.add_argument(block, Type::I32, Location::UNKNOWN);
    let [mut a, mut b, mut c] = [start; 3];

    let mut builder = Builder::at(&mut ir, InsertPoint::End(block));
    for index in 0..count {
        if index % longest == 0 {
            while let Some(last) = block.last_op(builder.ir()) {
                builder.ir_mut().erase(last)?;
            }
            [a, b, c] = [start; 3];
        }
        let op = N0Op::builder(a, b, c, index as i64 % 2, "tag").insert(&mut builder)?;
        (a, b, c) = (op.res(builder.ir()), a, b);
    }

    block.last_op(&ir).ok_or("no op was built")?.verify(&ir)?;
    println!("{}", block.ops(&ir).count());
    // Freeing is not measured.
    std::process::exit(0)
}
