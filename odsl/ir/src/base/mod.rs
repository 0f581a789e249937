//! What every layer uses: interning, keys, diagnostics and their wording.

pub(crate) mod byte_text;
pub(crate) mod diagnostic;
pub(crate) mod intern;
pub(crate) mod key;
pub(crate) mod stack;
pub(crate) mod unicode;
pub(crate) mod wording;

pub(crate) use self::diagnostic::bail;

/// What `change` makes of each of `items`. For so few, `collect` would take most of the time.
#[inline]
pub(crate) fn few<T, A: smallvec::Array>(
    items: &[T],
    mut change: impl FnMut(&T) -> A::Item,
) -> smallvec::SmallVec<A> {
    let mut changed = smallvec::SmallVec::new();
    items.iter().for_each(|item| changed.push(change(item)));
    changed
}
