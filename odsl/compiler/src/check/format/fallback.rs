//! Works out when an op's format would lose something, so that the op prints in generic form.

use std::collections::BTreeSet;

use super::place::{OP, names_list};
use super::{Alternative, Anchor, Dictionary, Format, Node, Piece, Place, Target, all_places};
use crate::check::Checker;
use crate::check::body::Subject;
use crate::check::layout::Layout;
use crate::check::report::Checked;
use crate::model::plan::{Expr, Role};
use crate::model::primitive::Primitive;
use crate::model::{FieldKind, FunctionId, Ty};
use crate::syntax::ast::MemberKind;

impl<'a> Checker<'a> {
    /// `read` is what the parser knows before it infers anything.
    pub(super) fn lower_fallback(
        &mut self,
        layout: &Layout<'a>,
        format: &Format<'a>,
        read: BTreeSet<Target>,
    ) -> Option<FunctionId> {
        let code = self.final_code(Role::Plain, Subject::Finished(layout.id), |this| {
            let mut reasons = Vec::new();
            for (member, scope) in &layout.members {
                if let MemberKind::Generic(condition) = &member.kind {
                    reasons
                        .push(this.lazy_test(|this| this.lower_as(condition, scope, &Ty::Bool))?);
                }
            }
            if format.dictionaries.iter().all(|kind| *kind == Dictionary::Properties) {
                let mut shown = format.hidden.clone();
                if !format.dictionaries.is_empty() {
                    shown.extend(
                        layout
                            .indices(FieldKind::Attr)
                            .map(|index| layout.fields[index].model.name.clone()),
                    );
                }
                reasons.push(Primitive::HasAttrDict.on([OP, names_list(&shown)]));
            }
            this.find_stranded(layout, format, &format.pieces, &mut reasons)?;
            this.find_changed_bodies(layout, format, &mut reasons)?;
            (this.body.is_replay, this.body.certain) = (true, read);
            this.infer_types(layout, |this, index, inferred| {
                if !inferred.is_exact {
                    reasons.push(this.lazy_test(|this| this.differs(layout, index, inferred))?);
                }
                Ok(())
            })?;
            this.charge_chain(format.span, reasons.len())?;
            Ok(reasons.into_iter().fold(Expr::Bool(false), Expr::or).of(Ty::Bool))
        });
        let code = code.ok().filter(|code| code.value != Expr::Bool(false))?;
        Some(self.intern_hook(layout, "prints generic", code))
    }

    fn find_changed_bodies(
        &mut self,
        layout: &Layout<'a>,
        format: &Format,
        reasons: &mut Vec<Expr>,
    ) -> Checked<()> {
        let places = all_places(&format.pieces);
        for index in layout
            .indices(FieldKind::Region)
            .filter(|&index| !places.contains(&Place::Field(index)))
        {
            reasons.push(self.lazy_test(|this| {
                let region = this.read_field(layout, index, None, format.span)?;
                Ok(Primitive::Holds.on([region.expr, this.default_body(layout, index)?]).negated())
            })?);
        }
        Ok(())
    }

    /// Finds the fields that are set though the only group that has them is not printed.
    fn find_stranded(
        &mut self,
        layout: &Layout<'a>,
        format: &Format,
        pieces: &[Piece<'a>],
        reasons: &mut Vec<Expr>,
    ) -> Checked<()> {
        for piece in pieces {
            let Node::Choice { alternatives, .. } = &piece.node else { continue };
            for (position, alternative) in alternatives.iter().enumerate() {
                self.find_stranded(layout, format, &alternative.pieces, reasons)?;
                let others = alternatives.iter().enumerate().filter(|other| other.0 != position);
                let elsewhere: Vec<_> = others
                    .flat_map(|(_, other)| all_places(&other.pieces))
                    .filter_map(field_of)
                    .collect();
                let Some(anchors) = anchor_fields(alternative) else { continue };
                let mut fields: Vec<_> =
                    all_places(&alternative.pieces).into_iter().filter_map(field_of).collect();
                fields.sort_unstable();
                fields.dedup();
                fields.retain(|field| {
                    !elsewhere.contains(field) && self.can_be_absent(layout, Place::Field(*field))
                });
                let mut held: Vec<_> = fields
                    .iter()
                    .map(|&it| (Anchor::Place(Place::Field(it)), anchors.contains(&it)))
                    .collect();
                let is_dictionary = |piece: &Piece| matches!(piece.node, Node::Dictionary(_));
                if format.dictionaries.len() == 1 && alternative.pieces.iter().any(is_dictionary) {
                    held.push((Anchor::Dictionary, false));
                }
                for (part, is_anchor) in held {
                    let is_sure = is_anchor || position + 1 == alternatives.len();
                    if is_sure && position == 0 {
                        continue;
                    }
                    reasons.push(self.lazy_test(|this| {
                        let is_set = this.is_present(layout, format, part, piece.span)?;
                        let mut is_skipped = Expr::Bool(false);
                        for earlier in &alternatives[..position] {
                            is_skipped =
                                is_skipped.or(this.guard(layout, format, earlier, piece.span)?);
                        }
                        if !is_sure {
                            is_skipped = is_skipped
                                .or(this.guard(layout, format, alternative, piece.span)?.negated());
                        }
                        Ok(is_set.and(is_skipped))
                    })?);
                }
            }
        }
        Ok(())
    }
}

fn field_of(place: Place) -> Option<usize> {
    match place {
        Place::Field(index) | Place::Types(index) => Some(index),
        _ => None,
    }
}

/// The fields that an alternative hangs on; `None` if the author's own condition decides.
fn anchor_fields(alternative: &Alternative) -> Option<Vec<usize>> {
    if alternative.pieces.iter().any(|piece| matches!(piece.node, Node::When(_))) {
        return None;
    }
    let field =
        |anchor: &Anchor| if let Anchor::Place(place) = anchor { field_of(*place) } else { None };
    alternative.anchors.iter().map(field).collect()
}
