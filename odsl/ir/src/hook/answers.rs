//! What recursive functions have said about parts of the IR.
//!
//! Values are shared by many ops, so a function that follows operands would else take time that
//! doubles with each level.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::mem::discriminant;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Cx;
use crate::{Datum, Result};

/// The address of a function, its arguments, and its result.
#[derive(Default)]
pub(super) struct Answers(HashTable<(usize, Box<[Datum]>, Datum)>);

impl Cx<'_> {
    /// Like [`Cx::recurse`], unless the `function` at this address has been given these
    /// `arguments` before. The IR cannot have changed since.
    pub fn recall(
        &self,
        function: usize,
        arguments: &[Datum],
        call: impl FnOnce() -> Result<Datum>,
    ) -> Result<Datum> {
        // An answer may stem from anywhere in the IR.
        self.note_look_around();
        let answers = self.memory().answers.get_or_init(RefCell::default);
        let key = hash(function, arguments);
        let is_same = |it: &(usize, Box<[Datum]>, _)| it.0 == function && *it.1 == *arguments;
        if let Some((.., known)) = answers.borrow().0.find(key, is_same) {
            return self.spend(1).map(|()| known.clone());
        }
        let answer = self.recurse(call)?;
        let entry = (function, arguments.into(), answer.clone());
        answers.borrow_mut().0.insert_unique(key, entry, |it| hash(it.0, &it.1));
        Ok(answer)
    }
}

fn hash(function: usize, arguments: &[Datum]) -> u64 {
    let state = FixedState::default();
    arguments.iter().fold(function as u64, |all, argument| match *argument {
        Datum::Value(value) => state.hash_one((all, value)),
        Datum::Op(op) => state.hash_one((all, op)),
        Datum::Block(block) => state.hash_one((all, block)),
        Datum::Region(region) => state.hash_one((all, region)),
        Datum::Type(ty) => state.hash_one((all, ty)),
        Datum::Attr(attr) => state.hash_one((all, attr)),
        Datum::Int(number) => state.hash_one((all, number)),
        Datum::Str(ref text) => state.hash_one((all, text)),
        ref other => state.hash_one((all, discriminant(other))),
    })
}
