//! What ops do to memory.

use super::{Behavior, Cx};
use crate::context::dialect::Traits;
use crate::{Ir, Name, Op, Result, Value};

/// One way of touching memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectKind {
    /// Makes new memory.
    Allocate,
    /// Gives memory back.
    Free,
    /// Loads from memory.
    Read,
    /// Stores to memory.
    Write,
}

impl EffectKind {
    const ALL: [Self; 4] = [Self::Allocate, Self::Free, Self::Read, Self::Write];

    /// What definitions call it.
    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Allocate => "allocate",
            Self::Free => "free",
            Self::Read => "read",
            Self::Write => "write",
        }
    }
}

/// Something that an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Effect {
    /// What it does.
    pub kind: EffectKind,
    /// The value that stands for the memory. With `None`, it may be any memory.
    pub value: Option<Value>,
    /// The resource that it concerns, if that is not ordinary memory.
    pub resource: Option<Name>,
}

/// Where a hook lists the effects of an op.
#[derive(Debug, Default)]
pub struct Effects(Vec<Effect>);

impl Effects {
    /// Adds an effect on `value`, or on any memory.
    ///
    /// # Panics
    /// If `kind` is not `allocate`, `free`, `read` or `write`.
    pub fn add(&mut self, cx: &Cx<'_>, kind: &str, value: Option<Value>, resource: Option<&str>) {
        let kind = EffectKind::ALL
            .into_iter()
            .find(|it| it.keyword() == kind)
            .expect("the checker knows the kinds");
        let resource = resource.map(|name| Name::from_hook_text(cx.context(), name));
        self.0.push(Effect { kind, value, resource });
    }
}

impl Op {
    /// What a valid op does to memory, or `None` if it may do anything. An op with the trait
    /// `RecursiveEffects` also has the effects of the ops in it.
    ///
    /// # Errors
    /// If an op's definition fails to work its effects out.
    pub fn effects(self, ir: &Ir<'_>) -> Result<Option<Vec<Effect>>> {
        self.effects_at_depth(ir, 0)
    }

    /// The same for a hook, which may be the one that is asked in turn.
    pub(crate) fn effects_in(self, cx: &Cx<'_>) -> Result<Option<Vec<Effect>>> {
        cx.spend(1)?;
        cx.in_method("effects", || self.effects_at_depth(cx.ir()?, cx.method_depth.get()))
    }

    /// Whether nothing but its results keeps it, given a way to find its effects.
    pub(crate) fn is_removable(
        self,
        ir: &Ir<'_>,
        effects: impl FnOnce() -> Result<Option<Vec<Effect>>>,
    ) -> Result<bool> {
        if self.may_be(ir, Traits::TERMINATOR) || self.is(ir, Traits::SYMBOL) {
            return Ok(false);
        }
        let is_harmless = |effect: &Effect| match effect.kind {
            EffectKind::Read => true,
            EffectKind::Allocate => {
                let owner = effect.value.and_then(|memory| memory.defining_op(ir));
                owner.is_some_and(|owner| self.contains(ir, owner))
            }
            EffectKind::Free | EffectKind::Write => false,
        };
        Ok(effects()?.is_some_and(|effects| effects.iter().all(is_harmless)))
    }

    fn effects_at_depth(self, ir: &Ir<'_>, depth: u32) -> Result<Option<Vec<Effect>>> {
        let is_plainly_free = self.is(ir, Traits::NO_MEMORY_EFFECT) && !self.has_control(ir);
        if is_plainly_free && Behavior::of(ir.context(), self.kind(ir)).effects.is_none() {
            return Ok(Some(Vec::new()));
        }
        let mut cx = Cx::with_ir(ir);
        cx.method_depth.set(depth);
        let mut effects = Effects::default();
        let behaviors = ir.context().table::<Behavior>();
        let mut walk = self.walk(ir);
        while let Some(op) = walk.next() {
            let is_recursive = op.is(ir, Traits::RECURSIVE_EFFECTS);
            match behaviors.get(op.kind(ir).index()).and_then(|it| it.effects) {
                Some(hook) => hook(&cx, op, &mut effects).map_err(|error| op.blame(ir, error))?,
                None if is_recursive || op.is(ir, Traits::NO_MEMORY_EFFECT) => {}
                None => return Ok(None),
            }
            cx.reset();
            if !is_recursive {
                walk.skip_nested();
            }
        }
        Ok(Some(effects.0))
    }
}
