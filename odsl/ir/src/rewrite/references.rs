//! Which symbols an op refers to, however deep in its attributes and types.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::base::intern::{FastMap, FastSet};
use crate::context::dialect::Traits;
use crate::text::lexer::{lex, unescape};
use crate::text::token::TokenKind;
use crate::{Attr, AttrKind, Context, Ir, Name, Op, SymbolTables, Type, TypeKind};

impl SymbolTables {
    /// The ops in `scope`, itself included, that refer to `symbol`, in the order of the text. A
    /// reference such as `@outer::@inner` is a use of both. This takes one walk of `scope`.
    pub fn users(&mut self, ir: &Ir<'_>, symbol: Op, scope: Op) -> Vec<Op> {
        let mut references = References::default();
        scope.walk(ir).filter(|&op| references.targets(ir, self, op).contains(&symbol)).collect()
    }
}

/// The names in one reference, from the outermost.
type Path = SmallVec<[Name; 2]>;

/// Something that can hold a reference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Attr(Attr),
    Type(Type),
}

/// Finds references. It remembers what it has searched, since ops share attributes and types.
#[derive(Default)]
pub(super) struct References {
    found: FastMap<Part, Rc<[Path]>>,
    without_any: FastSet<Part>,
}

impl References {
    /// The symbols that `op` itself refers to, once for each of its attributes and types that does.
    pub(super) fn targets(&mut self, ir: &Ir<'_>, tables: &mut SymbolTables, op: Op) -> Vec<Op> {
        let attrs = op.slots(ir).iter().flatten().copied().chain([op.discardable_attrs(ir)]);
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let values = blocks.flat_map(|block| block.arguments(ir)).chain(op.results(ir));
        let mut targets = Vec::new();
        for part in attrs.map(Part::Attr).chain(values.map(|value| Part::Type(value.ty(ir)))) {
            for path in self.paths(ir.context(), part) {
                // Dialects differ on whether a table's own attributes look into it or around it.
                targets.extend(follow(ir, tables, op, path));
                let mut around = op.ancestors(ir).skip(1).map(|it| follow(ir, tables, it, path));
                targets.extend(around.find(|it| !it.is_empty()).unwrap_or_default());
            }
        }
        targets
    }

    fn paths(&mut self, ctx: &Context, whole: Part) -> &[Path] {
        if !self.without_any.contains(&whole) && !self.found.contains_key(&whole) {
            let (mut paths, mut seen, mut pending) = (Vec::new(), FastSet::default(), vec![whole]);
            while let Some(part) = pending.pop() {
                if !self.without_any.contains(&part) && seen.insert(part) {
                    part.open(ctx, &mut pending, &mut paths);
                }
            }
            if paths.is_empty() {
                self.without_any.extend(seen);
            } else {
                self.found.insert(whole, paths.into());
            }
        }
        self.found.get(&whole).map_or(&[], |paths| paths)
    }
}

/// The ops that `path` names, starting in `table`, as far as they exist.
fn follow(ir: &Ir<'_>, tables: &mut SymbolTables, mut table: Op, path: &Path) -> SmallVec<[Op; 2]> {
    let step = |&name| {
        table = table.is(ir, Traits::SYMBOL_TABLE).then(|| tables.lookup(ir, table, name))??;
        Some(table)
    };
    path.iter().map_while(step).collect()
}

impl Part {
    /// Adds what stands directly in this to `parts` and `paths`.
    fn open(self, ctx: &Context, parts: &mut Vec<Self>, paths: &mut Vec<Path>) {
        let (mut attrs, mut types) = (SmallVec::<[Attr; 4]>::new(), SmallVec::<[Type; 4]>::new());
        let mut opaque = None;
        match self {
            Self::Attr(attr) => match attr.kind(ctx) {
                AttrKind::SymbolRef { root, nested } => {
                    paths.push([root].iter().chain(nested).copied().collect());
                }
                AttrKind::Type(ty) => types.push(ty),
                AttrKind::Array(items) => attrs.extend_from_slice(items),
                AttrKind::Dictionary(entries) => attrs.extend(entries.iter().map(|it| it.value)),
                AttrKind::Distinct { referenced, .. } => attrs.push(referenced),
                AttrKind::Dialect(it) => attrs.extend(it.params().iter().flatten().copied()),
                AttrKind::Opaque { opaque: it, .. } => opaque = Some(it),
                _ => {}
            },
            Self::Type(ty) => match ty.kind(ctx) {
                TypeKind::Tuple(members) => types.extend_from_slice(members),
                TypeKind::Function { inputs, results } => {
                    types.extend(inputs.iter().chain(results).copied());
                }
                TypeKind::Tensor { element, encoding, .. } => {
                    types.push(element);
                    attrs.extend(encoding);
                }
                TypeKind::MemRef { element, layout, space, .. } => {
                    types.push(element);
                    attrs.extend(layout.into_iter().chain(space));
                }
                TypeKind::UnrankedMemRef { element, space } => {
                    types.push(element);
                    attrs.extend(space);
                }
                TypeKind::Dialect(it) => attrs.extend(it.params().iter().flatten().copied()),
                TypeKind::Opaque(it) => opaque = Some(it),
                _ => types.extend(ty.element(ctx)),
            },
        }
        if let Some(opaque) = opaque {
            attrs.push(opaque.mentioned);
            read_paths(ctx, opaque.body.as_str(ctx), paths);
        }
        parts.extend(attrs.into_iter().map(Self::Attr).chain(types.into_iter().map(Self::Type)));
    }
}

/// Adds what looks like a reference in the text of an unknown attribute or type.
fn read_paths(ctx: &Context, text: &str, paths: &mut Vec<Path>) {
    let (mut token, mut previous_end) = (lex(text.as_bytes(), 0), None);
    while token.kind != TokenKind::End {
        if token.kind == TokenKind::SymbolId {
            let name = match &text[token.start + 1..token.end] {
                quoted if quoted.starts_with('"') => Name::from_bytes(ctx, &unescape(quoted)),
                bare => Name::new(ctx, bare),
            };
            let is_nested = previous_end.is_some_and(|end| text[end..token.start].trim() == "::");
            match paths.last_mut().filter(|_| is_nested) {
                Some(path) => path.push(name),
                None => paths.push(Path::from_slice(&[name])),
            }
            previous_end = Some(token.end);
        }
        token = lex(text.as_bytes(), token.end);
    }
}
