//! Tells the formats that plainly give back whatever they print from those that may not.
//!
//! The first kind cost nothing more. The others are [replayed](super::replay) or rehearsed.

use crate::lower::defaults::computed_defaults;
use crate::model::{DefinitionKind, EnumId, FieldKind, Model, Storage, Ty};
use crate::typed::Definition;
use crate::typed::format::{
    Alternative, Anchor, Dictionary, Format, Item, Node, Piece, Place, RegionForm, all_places,
    descendants,
};

pub(super) struct Judge<'j> {
    pub(super) model: &'j Model,
    pub(super) owner: &'j Definition,
    pub(super) format: &'j Format,
}

impl Judge<'_> {
    /// Whether the text alone says all that there is to say, but for the types that are inferred.
    pub(super) fn is_lossless(&self) -> bool {
        let Self { owner, format, .. } = *self;
        let has_all_attrs = format.hidden.len() == format.spelt.len()
            && format.hidden_if.is_empty()
            && format.dictionaries.iter().any(|kind| *kind != Dictionary::Properties);
        let has_regions = || {
            let places = all_places(&format.pieces);
            owner.indices(FieldKind::Region).all(|index| places.contains(&Place::Field(index)))
        };
        (owner.kind != DefinitionKind::Op
            || has_all_attrs && has_regions() && owner.members.generic.is_empty())
            && computed_defaults(self.model, owner).is_empty()
            && self.are_plain(&format.pieces)
    }

    /// The slots of the strings that it writes without their types, as bits. The printer looks at
    /// those itself, which costs far less than a replay.
    pub(super) fn bare_strings(&self) -> u64 {
        let pieces = descendants(&self.format.pieces).into_iter();
        pieces.filter_map(|piece| self.bare_string(piece)).fold(0, |all, bit| all | bit)
    }

    fn bare_string(&self, piece: &Piece) -> Option<u64> {
        let Node::Read { place: Place::Field(index), item: Item::Stored(Storage::String), .. } =
            piece.node
        else {
            return None;
        };
        let slot = u32::try_from(self.owner.fields[index].model.index).ok()?;
        1_u64.checked_shl(slot).filter(|_| self.owner.kind == DefinitionKind::Op)
    }

    /// Whether it prints text that the checker cannot foresee.
    pub(super) fn has_unforeseen_text(&self) -> bool {
        descendants(&self.format.pieces).into_iter().any(|piece| match &piece.node {
            Node::Extern { .. }
            | Node::Rounded(..)
            | Node::NamedAffine(..)
            | Node::Read { item: Item::Bare(Storage::String), .. } => true,
            Node::Choice { alternatives, .. } => alternatives.iter().any(|it| it.is_print_only),
            Node::Read { item: Item::Resource(_) | Item::PrefixedType, .. } => true,
            Node::Read { item: Item::Case(id), .. } => !self.spells_all(*id, false),
            Node::Read {
                item:
                    Item::Stored(Storage::Enum(id))
                    | Item::Bare(Storage::Enum(id))
                    | Item::QuotedCase(id),
                ..
            } => !self.spells_all(*id, true),
            _ => false,
        })
    }

    /// Whether each value of an enum has keywords. Flags that are only ever named in groups have
    /// none, nor has the empty set unless it is a case or may be an empty string.
    fn spells_all(&self, id: EnumId, takes_strings: bool) -> bool {
        let values = || self.model[id].cases.iter().map(|case| case.value);
        let union = |all: i64, value| all | value;
        self.model[id].separator.is_none()
            || values().filter(|it| it.count_ones() == 1).fold(0, union) == values().fold(0, union)
                && (takes_strings || values().any(|value| value == 0))
    }

    fn are_plain(&self, pieces: &[Piece]) -> bool {
        pieces.iter().all(|piece| match &piece.node {
            Node::Literal(_) | Node::Space(_) | Node::Flag(_) | Node::Dictionary(_) => true,
            Node::FunctionalType(_) => true,
            Node::Read { item: Item::NonFunctionType | Item::NonDictionaryAttr, .. } => false,
            // The type of a string is left out.
            Node::Read { place, item, .. } => {
                matches!(item, Item::Attr) || self.storage(*place) != Some(&Storage::String) || self.bare_string(piece).is_some()
            }
            Node::Region(_, RegionForm::Labelled) => {
                let model = &self.model[self.owner.id];
                let has = |name| model.traits.iter().any(|&it| self.model[it].full_name == name);
                model.terminator.is_none() && (piece.is_sure || !has("SingleBlock"))
            }
            Node::Choice { alternatives, .. } => {
                matches!(&alternatives[..], [present, absent] if self.is_about_its_anchor(present)
                    && absent.pieces.iter().all(|it| matches!(it.node, Node::Literal(_) | Node::Space(_))))
            }
            Node::Unordered { clauses, .. } => clauses.iter().all(|clause| {
                self.is_about_its_anchor(clause)
                    || clause.anchors.is_empty() && self.are_plain(&clause.pieces)
            }),
            Node::List { items, body, .. } => {
                matches!(items[..], [(_, place)] if self.is_kept_as_list(place))
                    && descendants(body).iter().all(|it| !matches!(it.node, Node::Choice { .. }))
                    && self.are_plain(body)
            }
            _ => false,
        })
    }

    /// Whether a group holds nothing but the one field that says if it is printed.
    fn is_about_its_anchor(&self, group: &Alternative) -> bool {
        let Some(&Anchor::Place(anchor)) = group.anchors.first() else { return false };
        let is_own = |place: Place| place.owner() == anchor.owner();
        group.anchors.iter().all(|it| matches!(*it, Anchor::Place(place) if is_own(place)))
            && group.pieces.iter().flat_map(Piece::places).all(is_own)
            && group.pieces.iter().all(|piece| {
                !matches!(
                    piece.node,
                    Node::Dictionary(_) | Node::Choice { .. } | Node::Unordered { .. }
                )
            })
            && self.are_plain(&group.pieces)
    }

    /// Whether the items of a place are all that it holds.
    fn is_kept_as_list(&self, place: Place) -> bool {
        match (place, self.storage(place)) {
            (Place::Field(index), Some(Storage::DenseArray(element))) => {
                !element.is_float() && matches!(self.owner.fields[index].model.ty, Ty::List(_))
            }
            (_, storage) => storage.is_none(),
        }
    }

    fn storage(&self, place: Place) -> Option<&Storage> {
        let Place::Field(index) = place else { return None };
        let field = &self.owner.fields[index].model;
        (field.kind == FieldKind::Attr).then_some(&field.storage)
    }
}
