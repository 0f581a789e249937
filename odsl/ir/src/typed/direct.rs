//! Creates the commonest ops straight from their parts, without the detour through a draft.

use smallvec::SmallVec;

use super::recipe::{Content, Items, Part};
use crate::context::dialect::{AttrDef, OpInfo, Storage};
use crate::context::number::IntFormat;
use crate::hook::{Behavior, Cx};
use crate::ir::OpParts;
use crate::{Attr, Builder, Context, Datum, Op, Result};

/// An op with more attributes goes through a draft.
const MAX_SLOTS: usize = 16;

/// Creates and inserts an op whose operands and results are all single, and that needs no hook.
///
/// Gives `None` for any other, and if anything is wrong: a draft then does the work, or reports why
/// it cannot.
pub(super) fn create(
    info: &OpInfo,
    parts: &[Part<'_>],
    builder: &mut Builder<'_, '_>,
) -> Option<Op> {
    let (def, ctx) = (info.def, builder.context());
    let behavior = Behavior::of(ctx, info.kind);
    if info.operands.variable + info.results.variable > 0
        || !def.regions.is_empty()
        || !def.successors.is_empty()
        || (behavior.complete.is_some() && behavior.result_like.is_none())
        || builder.check_point().is_err()
    {
        return None;
    }
    let (mut operands, mut types) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 2]>::new());
    let mut slots = [None; MAX_SLOTS];
    let slots = slots.get_mut(..info.slots.len())?;
    for part in parts {
        let index = part.0 as usize;
        match part.1 {
            Content::Operands(Items::AtMostOne(Some(value))) if index == operands.len() => {
                operands.push(value);
            }
            Content::Results(Items::AtMostOne(Some(ty))) if index == types.len() => types.push(ty),
            Content::Attr(_) | Content::Text(_) | Content::Ints(_) => {
                slots[index] = encode(ctx, part, def.attrs).ok()?;
            }
            _ => return None,
        }
    }
    if let (Some(model), []) = (behavior.result_like, &types[..]) {
        types.push(operands.get(model)?.ty(builder.ir()));
    }
    if (operands.len(), types.len()) != (def.operands.len(), def.results.len()) {
        return None;
    }
    info.fill_defaults(ctx, slots).ok()?;
    let location = builder.location();
    let op = builder.ir_mut().create_op(&OpParts {
        kind: info.kind,
        location,
        operands: &operands,
        result_types: &types,
        slots,
        discardable: Attr::EMPTY_DICTIONARY,
        regions: &[],
        successors: &[],
    });
    builder.insert(op);
    Some(op)
}

/// Like [`Part::encode`]. Numbers and strings are worth sparing the making of a [`Cx`].
#[inline]
fn encode(ctx: &Context, part: &Part<'_>, slots: &[AttrDef]) -> Result<Option<Attr>> {
    match (&part.1, slots[part.0 as usize].storage) {
        (&Content::Attr(Datum::Int(value)), Storage::Int(ty))
            if IntFormat::of(ty).is_some_and(|format| format.has_room_for(value)) =>
        {
            Ok(Some(Attr::int(ctx, ty, value)))
        }
        (Content::Text(text), Storage::String) => Ok(Some(Attr::string(ctx, text))),
        _ => part.encode(&Cx::new(ctx), slots),
    }
}
