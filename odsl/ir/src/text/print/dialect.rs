//! The types and attributes of dialects.

use super::Printer;
use super::alias::Aliased;
use crate::dialect::parametric::{Params, Sort};
use crate::support::cx::Cx;
use crate::{Attr, AttrKind, Parametric, Type, TypeKind};

impl<'a> Printer<'a> {
    /// Writes a registered type without its `!dialect.mnemonic`, for a reader that knows which it is.
    pub(crate) fn stripped_type(&mut self, ty: Type) {
        match ty.kind(self.ctx) {
            TypeKind::Dialect(parametric) if self.stripped(Aliased::Type(ty), parametric) => {}
            _ => self.ty(ty),
        }
    }

    /// Writes a registered attribute without its `#dialect.mnemonic`, for a reader that knows which it
    /// is.
    pub(crate) fn stripped_attr(&mut self, attr: Attr) {
        match attr.kind(self.ctx) {
            AttrKind::Dialect(parametric)
                if !self.needs_type_suffix(parametric)
                    && self.stripped(Aliased::Attr(attr), parametric) => {}
            _ => self.attr(attr),
        }
    }

    /// Whether it has a type that its own text does not tell.
    fn needs_type_suffix(&self, attr: Parametric<'_>) -> bool {
        let is_same = |read: Params| read.require_same(self.ctx, &attr.into());
        attr.ty(self.ctx).is_some() && self.reread(attr).and_then(is_same).is_err()
    }

    /// Returns whether that left anything to read.
    fn stripped(&mut self, aliased: Aliased<'a>, parametric: Parametric<'_>) -> bool {
        let start = self.hold();
        self.check_comes_back(aliased, parametric);
        self.alias_or(aliased, |printer| printer.params(parametric));
        self.release();
        self.out.len() > start
    }

    pub(super) fn parametric(&mut self, aliased: Aliased<'a>, parametric: Parametric<'_>) {
        let sort = if let Aliased::Type(_) = aliased { Sort::Type } else { Sort::Attr };
        let name = parametric.name(self.ctx);
        let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
        self.check_comes_back(aliased, parametric);
        self.qualified(sort, dialect, |printer| {
            printer.write(mnemonic);
            printer.params(parametric);
        });
    }

    pub(super) fn params(&mut self, parametric: Parametric<'_>) {
        if let Some(hook) = parametric.def(self.ctx).print {
            let printed = hook(&Cx::new(self.ctx), self, &Params::from(parametric));
            self.note(printed);
        }
    }

    /// Writes `!dialect.body` if that can be lexed, and otherwise `!dialect<body>`.
    pub(super) fn qualified(&mut self, sort: Sort, dialect: &str, body: impl FnOnce(&mut Self)) {
        self.out.push(sort.sigil() as u8);
        self.write(dialect);
        let dot = self.hold();
        self.write(".");
        body(self);
        self.release();
        if !can_follow_dot(&self.out[dot + 1..]) {
            self.out[dot] = b'<';
            self.write(">");
        }
    }
}

/// Whether `body` is a name, perhaps followed by `<...>`.
fn can_follow_dot(body: &[u8]) -> bool {
    let name_len = body
        .iter()
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'))
        .count();
    body.first().is_some_and(u8::is_ascii_alphabetic)
        && matches!(body[name_len..], [] | [b'<', .., b'>'])
}
