//! What the Rust functions behind an `extern syntax` read from and write to.

use crate::hook::Cx;
use crate::text::parse::Parser;
use crate::text::print::Printer;
use crate::{Attr, Context, Diagnostic, Result, Type};

mod sealed {
    pub trait Sealed {}
}

/// Reads the text of an extern directive. Errors are located at the token that caused them.
///
/// A literal is a keyword or a piece of punctuation, such as `to` or `->`.
pub trait DirectiveParser: sealed::Sealed {
    /// The context that types and attributes are interned in.
    fn context(&self) -> &Context;

    /// Whether the literal comes next.
    fn at(&mut self, literal: &str) -> bool;

    /// Takes the literal if it comes next.
    fn eat(&mut self, literal: &str) -> Result<bool>;

    /// Takes the literal, which must come next.
    fn expect(&mut self, literal: &str) -> Result<()>;

    /// A decimal or hexadecimal integer, with its sign.
    fn int(&mut self) -> Result<i64>;

    /// A float.
    fn float(&mut self) -> Result<f64>;

    /// A bare word or a string.
    fn keyword(&mut self) -> Result<String>;

    /// A string in quotes.
    fn string(&mut self) -> Result<String>;

    /// A type.
    fn ty(&mut self) -> Result<Type>;

    /// An attribute.
    fn attr(&mut self) -> Result<Attr>;

    /// An error at the next token, which is not what was `expected`, such as "a colour".
    fn unexpected(&mut self, expected: &str) -> Diagnostic;
}

/// Writes the text of an extern directive. It adds no spaces of its own.
pub trait DirectivePrinter: sealed::Sealed {
    /// The context that types and attributes are interned in.
    fn context(&self) -> &Context;

    /// Text, just as it is.
    fn write(&mut self, text: &str);

    /// An integer in decimal.
    fn int(&mut self, value: i64);

    /// A float, such that it reads back exactly.
    fn float(&mut self, value: f64);

    /// A bare word, or a string if it is no word.
    fn keyword(&mut self, word: &str);

    /// A string in quotes, with escapes.
    fn string(&mut self, text: &str);

    /// A type.
    fn ty(&mut self, ty: Type);

    /// An attribute.
    fn attr(&mut self, attr: Attr);
}

impl sealed::Sealed for Parser<'_> {}

impl DirectiveParser for Parser<'_> {
    fn context(&self) -> &Context {
        Parser::context(self)
    }

    fn at(&mut self, literal: &str) -> bool {
        self.at_literal(0, literal)
    }

    fn eat(&mut self, literal: &str) -> Result<bool> {
        self.eat_literal(literal)
    }

    fn expect(&mut self, literal: &str) -> Result<()> {
        self.expect_literal(literal)
    }

    fn int(&mut self) -> Result<i64> {
        self.read_int()
    }

    fn float(&mut self) -> Result<f64> {
        self.read_float()
    }

    fn keyword(&mut self) -> Result<String> {
        let cx = Cx::new(Parser::context(self));
        self.read_keyword(&cx).map(str::to_owned)
    }

    fn string(&mut self) -> Result<String> {
        let cx = Cx::new(Parser::context(self));
        self.read_string(&cx).map(str::to_owned)
    }

    fn ty(&mut self) -> Result<Type> {
        self.read_type()
    }

    fn attr(&mut self) -> Result<Attr> {
        self.read_attr()
    }

    fn unexpected(&mut self, expected: &str) -> Diagnostic {
        Parser::fail_expecting(self, expected).expect_err("it always fails")
    }
}

impl sealed::Sealed for Printer<'_> {}

impl DirectivePrinter for Printer<'_> {
    fn context(&self) -> &Context {
        Printer::context(self)
    }

    fn write(&mut self, text: &str) {
        Printer::write(self, text);
    }

    fn int(&mut self, value: i64) {
        self.write_int(value);
    }

    fn float(&mut self, value: f64) {
        self.write_float(value);
    }

    fn keyword(&mut self, word: &str) {
        self.write_keyword(word);
    }

    fn string(&mut self, text: &str) {
        self.write_string(text);
    }

    fn ty(&mut self, ty: Type) {
        self.write_type(ty);
    }

    fn attr(&mut self, attr: Attr) {
        self.write_attr(attr);
    }
}
