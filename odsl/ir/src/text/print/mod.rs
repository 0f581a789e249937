//! Writes MLIR text. This file has the printer's state and its methods for plain text.

mod affine;
mod alias;
mod attrs;
mod dense;
mod dialect;
mod display;
mod location;
mod names;
mod op_parts;
mod ops;
mod primitives;
mod regions;
mod resources;
mod types;

use std::io;

use self::alias::Aliases;
pub use self::names::Names;
pub use self::ops::{OpPrinter, PrintOptions};
use self::resources::ResourceKeys;
use super::lexer::is_word;
use crate::intern::FastMap;
use crate::number::hex;
use crate::{Context, Diagnostic, Name, Result};

/// How much text gathers before [`Printer::spill`] passes it on.
const SPILL_LEN: usize = 64 << 10;

/// Writes text, types, attributes and locations into a buffer.
///
/// No method fails on the spot: the first error is kept for [`Printer::finish`].
pub struct Printer<'a> {
    ctx: &'a Context,
    out: Vec<u8>,
    sink: Option<&'a mut dyn io::Write>,
    /// How many callers still mean to read or change what they have written.
    holds: u32,
    io_error: Option<io::Error>,
    hook_error: Option<Diagnostic>,
    aliases: Aliases,
    /// The printed number of each distinct attribute, by its id.
    distinct: FastMap<u32, usize>,
    resources: ResourceKeys,
}

impl<'a> Printer<'a> {
    /// A printer that keeps all its text, and uses no aliases until it has collected some.
    pub fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            out: Vec::new(),
            sink: None,
            holds: 0,
            io_error: None,
            hook_error: None,
            aliases: Aliases::default(),
            distinct: FastMap::default(),
            resources: ResourceKeys::default(),
        }
    }

    /// A printer that passes its text on to `sink` as it goes.
    pub fn with_sink(ctx: &'a Context, sink: &'a mut dyn io::Write) -> Self {
        Self { sink: Some(sink), ..Self::new(ctx) }
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// Flushes the sink, or returns the text if there is none.
    pub fn finish(mut self) -> io::Result<String> {
        self.drain();
        match (self.io_error, self.hook_error) {
            (Some(error), _) => Err(error),
            (_, Some(error)) => Err(io::Error::other(error)),
            _ => {
                self.sink.map_or(Ok(()), |sink| sink.flush())?;
                String::from_utf8(self.out).map_err(io::Error::other)
            }
        }
    }

    /// Passes the text on to the sink, if there is one and enough has gathered.
    #[inline]
    pub fn spill(&mut self) {
        if self.out.len() >= SPILL_LEN && self.holds == 0 {
            self.drain();
        }
    }

    fn drain(&mut self) {
        if self.is_collecting() {
            self.out.clear();
        } else if let Some(sink) = &mut self.sink {
            if self.io_error.is_none() {
                self.io_error = sink.write_all(&self.out).err();
            }
            self.out.clear();
        }
    }

    /// Whether the sink has failed, so that there is no point in going on.
    pub fn is_broken(&self) -> bool {
        self.io_error.is_some()
    }

    /// Starts text that stays in the buffer until [`Self::release`]. Returns where it starts.
    #[inline]
    pub(crate) fn hold(&mut self) -> usize {
        self.holds += 1;
        self.out.len()
    }

    /// Undoes [`Self::hold`].
    #[inline]
    pub(crate) fn release(&mut self) {
        self.holds -= 1;
    }

    /// The text that has not gone to the sink. It must stay UTF-8.
    #[inline]
    pub(crate) fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.out
    }

    /// Keeps the error of a hook.
    pub(crate) fn note(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.hook_error.get_or_insert(error);
        }
    }

    /// Writes `text` as it is.
    #[inline]
    pub fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn int(&mut self, value: i64) {
        self.decimal(value);
    }

    #[inline]
    pub(crate) fn decimal(&mut self, value: impl itoa::Integer) {
        self.write(itoa::Buffer::new().format(value));
    }

    /// Writes each of `items`, with commas between them.
    #[inline]
    pub fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.write(", ");
            }
            print(self, item);
        }
    }

    /// Writes `bytes` in quotes, with escapes.
    pub fn string(&mut self, bytes: &[u8]) {
        self.out.push(b'"');
        for &byte in bytes {
            match byte {
                b'\\' => self.write(r"\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte),
                _ => {
                    self.out.push(b'\\');
                    hex::encode(&[byte], &mut self.out);
                }
            }
        }
        self.out.push(b'"');
    }

    /// Writes `bytes`, in quotes unless they are a word.
    pub fn keyword_or_string(&mut self, bytes: &[u8]) {
        if is_word(bytes) { self.out.extend_from_slice(bytes) } else { self.string(bytes) }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: Name) {
        self.write("@");
        self.keyword_or_string(name.as_bytes(self.ctx));
    }

    /// Writes large data as hexadecimal digits, without ever holding all of them.
    fn hex_digits(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(SPILL_LEN / 2) {
            hex::encode(chunk, &mut self.out);
            self.spill();
        }
    }
}

impl std::fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Printer").finish_non_exhaustive()
    }
}
