//! Keeps recursion over nested IR from overflowing the stack.

/// How deep regions, types, attributes and affine expressions may nest in text, all counted
/// together.
pub const MAX_NESTING: u32 = 2048;

/// Room for the frames between two calls of [`ensure`], in a debug build too.
const RED_ZONE: usize = 128 << 10;
const SEGMENT: usize = 2 << 20;

/// Runs one level of a recursion, on a new stack segment if this one is nearly full.
#[inline]
pub(crate) fn ensure<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE, SEGMENT, level)
}

/// Like [`ensure`], with room for a whole function of a definition, which may nest deeply itself.
#[inline]
pub(crate) fn ensure_for_hook<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(4 * RED_ZONE, 4 * SEGMENT, level)
}
