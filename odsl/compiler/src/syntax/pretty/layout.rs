//! Pieces of text with the places where lines may end, and the printer that picks among them.
//!
//! This is Wadler's algorithm with two changes. Indentation counts from the line on which a group
//! starts, so a bracket at the end of a line needs no special case. And a line break is only noted
//! until text follows, so a comment and a rule that both ask for one get one.

pub(super) const WIDTH: usize = 100;
pub(super) const INDENT: usize = 4;

pub(super) enum Piece<'a> {
    Text(&'a str),
    /// Text that shows only if the group is broken.
    IfBroken(&'a str),
    Padding(usize),
    Space,
    Break(Break),
    /// Makes the line break before it, if there is one, an empty line.
    Blank,
    /// A space, unless the line is indented deeper than the group's first. Then a new line.
    Outdent,
    /// A comment on a line of its own.
    CommentAbove(&'a str),
    /// A comment that ends its line, and takes up no width.
    CommentAfter(&'a str),
    Nest {
        kind: Nest,
        /// Whether something inside needs a new line, however wide lines are.
        is_forced: bool,
        pieces: Vec<Piece<'a>>,
    },
}

/// A new line if the group is broken. The variants say what it is otherwise.
#[derive(Clone, Copy)]
pub(super) enum Break {
    OrNothing,
    OrSpace,
    Always,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nest {
    /// Stays on one line if it can. Otherwise all of its own breaks are taken.
    Group,
    Indent,
    /// Follows a space if it fits on the line, and otherwise starts the next.
    Wrap(Hug),
}

/// When a [`Nest::Wrap`] that needs several lines starts on the current one all the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hug {
    Never,
    IfForced,
    /// Also if it is merely too long for a line of its own.
    Always,
}

impl Piece<'_> {
    pub(super) fn is_forced(&self) -> bool {
        match self {
            Piece::Text(text) => text.contains('\n'),
            Piece::Break(Break::Always) | Piece::CommentAbove(_) | Piece::CommentAfter(_) => true,
            Piece::Nest { is_forced, .. } => *is_forced,
            _ => false,
        }
    }
}

pub(super) fn print(pieces: &[Piece<'_>]) -> String {
    Printer::run(pieces, Mode::Broken)
}

/// The width of `pieces` on one line.
pub(super) fn flat_width(pieces: &[Piece<'_>]) -> usize {
    width(&Printer::run(pieces, Mode::Flat))
}

fn width(text: &str) -> usize {
    text.chars().count()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Flat,
    /// Only while measuring: the groups inside are flat unless they are forced.
    Forced,
    Broken,
}

struct Frame<'a> {
    rest: &'a [Piece<'a>],
    indent: usize,
    mode: Mode,
}

/// What goes before the next text. A later variant outranks an earlier one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Space,
    Line,
    BlankLine,
}

#[derive(Default)]
struct Printer<'a> {
    frames: Vec<Frame<'a>>,
    output: String,
    gap: Gap,
    /// Of the line that the next text goes on, and likewise `column`.
    line_indent: usize,
    column: usize,
}

impl<'a> Printer<'a> {
    fn run(pieces: &'a [Piece<'a>], mode: Mode) -> String {
        let mut printer = Printer::default();
        printer.frames.push(Frame { rest: pieces, indent: 0, mode });
        while let Some(frame) = printer.frames.last_mut() {
            let (indent, mode) = (frame.indent, frame.mode);
            match frame.rest.split_off_first() {
                Some(piece) => printer.piece(piece, indent, mode),
                None => _ = printer.frames.pop(),
            }
        }
        printer.output
    }

    fn piece(&mut self, piece: &'a Piece<'a>, indent: usize, mode: Mode) {
        let (is_flat, starts_line) = (mode == Mode::Flat, self.gap >= Gap::Line);
        match *piece {
            Piece::Text(text) => self.text(text),
            Piece::IfBroken(_) | Piece::Break(Break::OrNothing) if is_flat => {}
            Piece::IfBroken(text) => self.text(text),
            Piece::Padding(count) => self.text(&" ".repeat(count)),
            Piece::Break(Break::OrSpace) if is_flat => self.space(),
            Piece::Break(_) => self.new_line(indent),
            Piece::Blank if starts_line => self.gap = Gap::BlankLine,
            Piece::Blank => {}
            Piece::Outdent if !is_flat && self.line_indent > indent => self.new_line(indent),
            Piece::Space | Piece::Outdent => self.space(),
            Piece::CommentAbove(text) => {
                self.new_line(indent);
                self.text(text);
                self.new_line(indent);
            }
            Piece::CommentAfter(text) => {
                self.gap = Gap::Space;
                self.text(text);
                self.new_line(indent);
            }
            Piece::Nest { kind, is_forced, ref pieces } => {
                let (indent, mode) = match kind {
                    Nest::Indent => (indent + INDENT, mode),
                    Nest::Group if is_flat => (indent, mode),
                    Nest::Group if !is_forced && self.fits(pieces, Mode::Flat, self.place()) => {
                        (self.line_indent, Mode::Flat)
                    }
                    Nest::Group => (self.line_indent, Mode::Broken),
                    Nest::Wrap(hug) => {
                        self.space();
                        if !is_flat && (starts_line || !self.stays(pieces, is_forced, hug, indent))
                        {
                            self.new_line(indent);
                        }
                        (indent, mode)
                    }
                };
                self.frames.push(Frame { rest: pieces, indent, mode });
            }
        }
    }

    /// Whether a wrap starts on this line, when the next would be indented by `indent`.
    fn stays(&self, pieces: &[Piece<'_>], is_forced: bool, hug: Hug, indent: usize) -> bool {
        if is_forced {
            return hug != Hug::Never && self.fits(pieces, Mode::Forced, self.place());
        }
        self.fits(pieces, Mode::Flat, self.place())
            || hug == Hug::Always
                && !self.fits(pieces, Mode::Flat, (indent, Gap::Line))
                && self.fits(pieces, Mode::Broken, self.place())
    }

    fn place(&self) -> (usize, Gap) {
        (self.column, self.gap)
    }

    /// Whether `pieces`, and what follows them, reach the end of a line within the width.
    fn fits(&self, pieces: &[Piece<'_>], mode: Mode, (mut column, mut gap): (usize, Gap)) -> bool {
        let mut inner = vec![(pieces, mode)];
        let mut outer = self.frames.iter().rev();
        loop {
            let Some(&mut (ref mut rest, mode)) = inner.last_mut() else {
                let Some(frame) = outer.next() else { return true };
                inner.push((frame.rest, frame.mode));
                continue;
            };
            let Some(piece) = rest.split_off_first() else {
                inner.pop();
                continue;
            };
            match *piece {
                Piece::IfBroken(_) | Piece::Break(Break::OrNothing) if mode == Mode::Flat => {}
                Piece::Text(text) | Piece::IfBroken(text) => {
                    let line = text.lines().next().unwrap_or_default();
                    column += usize::from(gap == Gap::Space) + width(line);
                    gap = Gap::None;
                    if column > WIDTH || line.len() < text.len() {
                        return column <= WIDTH;
                    }
                }
                Piece::Padding(count) => column += count,
                Piece::Space | Piece::Outdent => gap = gap.max(Gap::Space),
                Piece::Break(Break::OrSpace) if mode == Mode::Flat => gap = gap.max(Gap::Space),
                Piece::Blank => {}
                Piece::Break(_) | Piece::CommentAbove(_) | Piece::CommentAfter(_) => return true,
                Piece::Nest { kind: Nest::Wrap(_), .. } if mode == Mode::Broken => return true,
                Piece::Nest { kind, is_forced, ref pieces } => {
                    if let Nest::Wrap(_) = kind {
                        gap = gap.max(Gap::Space);
                    }
                    let flattens = mode == Mode::Forced && kind != Nest::Indent && !is_forced;
                    inner.push((pieces, if flattens { Mode::Flat } else { mode }));
                }
            }
        }
    }

    fn space(&mut self) {
        self.gap = self.gap.max(Gap::Space);
    }

    fn new_line(&mut self, indent: usize) {
        self.gap = self.gap.max(Gap::Line);
        (self.line_indent, self.column) = (indent, indent);
    }

    fn text(&mut self, text: &str) {
        match std::mem::take(&mut self.gap) {
            _ if self.output.is_empty() => {}
            Gap::None => {}
            Gap::Space => {
                self.output.push(' ');
                self.column += 1;
            }
            gap => {
                self.output.push_str(if gap == Gap::Line { "\n" } else { "\n\n" });
                self.output.extend(std::iter::repeat_n(' ', self.line_indent));
            }
        }
        self.output.push_str(text);
        self.column = match text.rsplit_once('\n') {
            Some((_, last_line)) => width(last_line),
            None => self.column + width(text),
        };
    }
}
