//! Where an op or a value came from.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::atomic::Ordering;

use smallvec::SmallVec;

use crate::base::intern::{FastMap, Tagged};
use crate::context::source::SourceMap;
use crate::{Attr, AttrKind, Context, Diagnostic, Location, Name};

/// Marks an offset into the source map. The tags of location attributes leave this bit clear.
const OFFSET_FLAG: u32 = SourceMap::CAPACITY;

/// A place in a file. Lines and columns count from 1, columns in bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Position {
    /// The name of the file.
    pub file: Name,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// What a [`Location`] holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum LocationKind<'ctx> {
    /// `unknown`
    Unknown,
    /// `"file":1:2 to 3:4`. A single place ends where it starts.
    File { start: Position, end_line: u32, end_column: u32 },
    /// `"name"(child)`
    Name { name: Name, child: Location },
    /// `callsite(callee at caller)`
    CallSite { callee: Location, caller: Location },
    /// `fused<metadata>[locations]`
    Fused { metadata: Option<Attr>, locations: &'ctx [Location] },
}

impl Location {
    /// No known origin.
    pub const UNKNOWN: Self = Self(Attr::UNKNOWN_LOCATION.0.bits());

    /// A place in a file. As in MLIR, a file without a name is called `-`.
    pub fn file(ctx: &Context, file: Name, line: u32, column: u32) -> Self {
        let file = if file.as_bytes(ctx).is_empty() { Name::new(ctx, "-") } else { file };
        Self::file_range(ctx, Position { file, line, column }, line, column)
    }

    /// A stretch of a file.
    pub fn file_range(ctx: &Context, start: Position, end_line: u32, end_column: u32) -> Self {
        Self::intern(ctx, LocationKind::File { start, end_line, end_column })
    }

    /// `child` under a name.
    pub fn named(ctx: &Context, name: Name, child: Location) -> Self {
        Self::intern(ctx, LocationKind::Name { name, child: child.interned(ctx) })
    }

    /// A place in a function, and the call that led there.
    pub fn call_site(ctx: &Context, callee: Location, caller: Location) -> Self {
        Self::intern(
            ctx,
            LocationKind::CallSite { callee: callee.interned(ctx), caller: caller.interned(ctx) },
        )
    }

    /// Several origins as one. Unknown and repeated ones are dropped, and fusions with the same
    /// metadata are flattened.
    pub fn fused(ctx: &Context, locations: &[Location], metadata: Option<Attr>) -> Self {
        let mut parts = SmallVec::<[Location; 4]>::new();
        for location in locations {
            match location.kind(ctx) {
                LocationKind::Unknown => {}
                LocationKind::Fused { metadata: inner, locations } if inner == metadata => {
                    parts.extend_from_slice(locations);
                }
                _ => parts.push(location.interned(ctx)),
            }
        }
        let mut seen = FastMap::default();
        parts.retain(|&mut part| seen.insert(part, ()).is_none());
        match (&parts[..], metadata) {
            ([], None) => Self::UNKNOWN,
            (&[only], None) => only,
            ([], Some(_)) => {
                Self::intern(ctx, LocationKind::Fused { metadata, locations: &[Self::UNKNOWN] })
            }
            (locations, _) => Self::intern(ctx, LocationKind::Fused { metadata, locations }),
        }
    }

    /// What this holds.
    pub fn kind(self, ctx: &Context) -> LocationKind<'_> {
        match self.offset() {
            Some(offset) => {
                let start = ctx.sources.position(offset);
                LocationKind::File { start, end_line: start.line, end_column: start.column }
            }
            None => match Attr(Tagged::from_bits(self.0)).kind(ctx) {
                AttrKind::Location(kind) => kind,
                _ => panic!("the location belongs to another context"),
            },
        }
    }

    /// The first place in a file that this mentions, callees before callers.
    pub fn position(self, ctx: &Context) -> Option<Position> {
        let mut pending = vec![self];
        let mut seen = FastMap::default();
        while let Some(location) = pending.pop() {
            match location.kind(ctx) {
                LocationKind::File { start, .. } => return Some(start),
                _ if seen.insert(location, ()).is_some() => {}
                LocationKind::Unknown => {}
                LocationKind::Name { child, .. } => pending.push(child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            }
        }
        None
    }

    /// The attribute `loc(...)`.
    pub fn to_attr(self, ctx: &Context) -> Attr {
        ctx.has_aliases.store(true, Ordering::Relaxed);
        Attr(Tagged::from_bits(self.interned(ctx).0))
    }

    /// The location that `attr` is, if it is one.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Option<Self> {
        matches!(attr.kind(ctx), AttrKind::Location(_)).then_some(Self(attr.0.bits()))
    }

    #[inline]
    pub(crate) fn from_offset(offset: u32) -> Self {
        Self(const { NonZeroU32::new(OFFSET_FLAG).unwrap() } | offset)
    }

    #[inline]
    pub(crate) fn offset(self) -> Option<u32> {
        self.0.get().checked_sub(OFFSET_FLAG)
    }

    fn interned(self, ctx: &Context) -> Self {
        if self.offset().is_some() { Self::intern(ctx, self.kind(ctx)) } else { self }
    }

    pub(crate) fn intern(ctx: &Context, kind: LocationKind<'_>) -> Self {
        Self(Attr::intern(ctx, AttrKind::Location(kind)).0.bits())
    }
}

impl Diagnostic {
    /// Formats as `file:line:col: error: message`, with a further line for each note.
    pub fn display<'a>(&'a self, ctx: &'a Context) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            self.write_line(ctx, f)?;
            self.notes().iter().try_for_each(|note| {
                f.write_str("\n")?;
                note.write_line(ctx, f)
            })
        })
    }

    fn write_line(&self, ctx: &Context, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.location().and_then(|location| location.position(ctx)) {
            write!(f, "{}:{}:{}: ", position.file.as_str(ctx), position.line, position.column)?;
        }
        write!(f, "{}: {}", self.severity(), self.message())
    }
}
