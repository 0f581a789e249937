//! What can be typed at a place.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use super::index::{DeclarationId, Kind, Mention, Role, Scope, Sigil, Space, contains};
use super::{Analysis, Depth, PRELUDE, Project, SHIPPED_FILES, Trees, keywords, mend};
use crate::check::{KINDS, SPECIAL, UNTYPED, directives};
use crate::model::ModuleId;
use crate::model::NAMED;
use crate::model::primitive::PRIMITIVES;
use crate::source::Span;
use crate::syntax::tokens::{Sort, code, is_word_char, tokens};
use crate::trace::Fact;

/// There are too many to offer them all.
const COMMON_TYPES: &str = "i1 i8 i16 i32 i64 index f16 bf16 f32 f64";

/// The choices at one place.
#[derive(Debug, Default)]
pub struct Completions {
    /// What has been typed so far, and is replaced.
    pub bytes: Range<usize>,
    /// The nearest first.
    pub items: Vec<Completion>,
}

/// One choice.
#[derive(Debug)]
pub struct Completion {
    /// What is inserted.
    pub text: String,
    /// What it stands for.
    pub kind: Kind,
    /// The first line of its declaration.
    pub detail: String,
    /// In Markdown.
    pub docs: String,
}

impl Project {
    /// What can stand at `offset`, in text that need not parse. `modules` are those that could be
    /// imported, besides the shipped ones.
    pub fn complete(
        &self,
        path: &Path,
        offset: usize,
        modules: &[String],
        trees: &mut Trees,
    ) -> Completions {
        let Some(text) = self.text(path).filter(|it| it.is_char_boundary(offset)) else {
            return Completions::default();
        };
        let around = tokens(text).find(|token| token.start < offset && offset <= token.end());
        let is_in_string = match around {
            Some(token) if token.sort == Sort::Comment => return Completions::default(),
            Some(token) if token.sort == Sort::String => offset < token.end(),
            token => token.is_some_and(|token| token.sort == Sort::OpenString),
        };
        let start = word_start(&text[..offset]);
        let end = text.len() - text[offset..].trim_start_matches(is_word_char).len();
        let mut project = self.clone();
        project.files.insert(path.to_owned(), Some(mend::finished(text, start..end)));
        project.given.clear();

        let analysis = Analysis::new(project, Depth::Names, trees);
        let mut offer = Offer { analysis: &analysis, items: Vec::new(), seen: HashSet::new() };
        if let Some(point) = analysis.point(path, start) {
            let previous = code(&text[..start]).last().map(|token| token.text);
            offer.at(point, previous, is_in_string, modules);
        }
        Completions { bytes: start..offset, items: offer.items }
    }
}

/// Where the last word of `text` starts. That of a directive can hold dashes.
fn word_start(text: &str) -> usize {
    let dashed = text.trim_end_matches(|c| is_word_char(c) || c == '-').len();
    let mut directives = keywords::FORMAT.split_whitespace().chain(directives());
    match directives.any(|directive| directive.starts_with(&text[dashed..])) {
        true => dashed,
        false => text.trim_end_matches(is_word_char).len(),
    }
}

struct Offer<'a> {
    analysis: &'a Analysis,
    items: Vec<Completion>,
    /// A nearer name hides a further one, but for a function, which no value hides.
    seen: HashSet<(String, bool)>,
}

impl Offer<'_> {
    fn at(&mut self, point: Span, previous: Option<&str>, is_in_string: bool, modules: &[String]) {
        let index = &self.analysis.index;
        let mention = index.mentions.iter().find_map(|mention| {
            Some((mention, mention.words.iter().position(|word| contains(word.span, point))?))
        });
        let around = index.ids().rfind(|&id| {
            contains(index[id].span, point)
                && !index[id].kind.is_local()
                && index[id].span.start < point.start
        });
        if previous.is_none() {
            return self.keywords(keywords::HEADER);
        }
        if matches!(previous, Some(";" | "{" | "}")) && !is_in_string {
            self.statement_start(around.map(|id| index[id].kind));
            if mention.is_none() {
                return;
            }
        }
        match mention {
            Some((mention, 0)) => self.first_word(mention, modules),
            Some((mention, position)) => self.after_dot(mention, position),
            None if is_in_string || index.name_at(point).is_some() => {}
            // The statement has other errors, so only the last token tells what is wanted.
            None => {
                let Some(&header) = index.headers.get(&point.file) else { return };
                let owner = std::iter::successors(around, |&id| index[id].container);
                let owner = owner.last().filter(|&id| index[id].kind.has_members());
                let scope = Scope { owner, ..index[header].scope };
                match previous {
                    Some("$") => self.places(scope, point, ""),
                    Some("." | "!" | "#") => {}
                    _ => {
                        self.values(scope, point);
                        self.keywords(keywords::JOINT);
                    }
                }
            }
        }
    }

    fn statement_start(&mut self, inside: Option<Kind>) {
        let lists: &[&str] = match inside {
            None => &[keywords::ITEM],
            Some(Kind::Op | Kind::Type | Kind::Attribute | Kind::Trait) => {
                &[keywords::MEMBER, keywords::STATEMENT]
            }
            Some(Kind::Instruction | Kind::Target) => &[keywords::ISA_MEMBER, keywords::STATEMENT],
            Some(Kind::Class) => &[keywords::MEMBER, keywords::ISA_MEMBER, keywords::STATEMENT],
            Some(Kind::Enum | Kind::OperandKind | Kind::View | Kind::Builder) => &[],
            Some(_) => &[keywords::STATEMENT],
        };
        lists.iter().for_each(|list| self.keywords(list));
    }

    fn first_word(&mut self, mention: &Mention, modules: &[String]) {
        let (scope, span) = (mention.scope, mention.words[0].span);
        match mention.role {
            Role::Value | Role::Callee | Role::Label(_) => self.values(scope, span),
            Role::Projection { .. } => self.after_dot(mention, 0),
            Role::Place => self.places(scope, span, ""),
            Role::Field => self.members(scope, span, "", |kind| kind == Kind::Field),
            Role::Parent(_) => self.items(scope, mention.role),
            Role::Defined(sigil) => {
                self.module_items(scope.module, Space::Definition(sigil), mention.role, "");
                self.modules(scope);
            }
            Role::Ty => {
                self.words(NAMED.iter().map(|(word, _)| *word).chain(UNTYPED), Kind::Type);
                self.items(scope, mention.role);
            }
            Role::Directive => {
                self.places(scope, span, "$");
                self.keywords(keywords::FORMAT);
                self.words(directives(), Kind::Keyword);
                self.items(scope, mention.role);
            }
            Role::Module => {
                let shipped = SHIPPED_FILES.iter().map(|(path, _)| crate::load::module_of(path));
                let own = &self.analysis.model[scope.module].name;
                let names = modules.iter().map(String::as_str).chain(shipped);
                self.words(names.filter(|name| name != own && *name != PRELUDE), Kind::Module);
            }
            Role::Filled | Role::Prose(_) => {}
        }
    }

    fn after_dot(&mut self, mention: &Mention, position: usize) {
        let Analysis { index, model, .. } = self.analysis;
        let (before, span) = (&mention.words[..position], mention.words[position].span);
        let base = before
            .last()
            .and_then(|word| index.name_at(Span { start: word.span.end, ..word.span }));
        let enums = base.into_iter().flat_map(|it| it.1).filter(|&id| index[id].kind == Kind::Enum);
        for container in enums.chain(index.traced(span, Fact::LookedUpIn)) {
            let members = index.members_of(container).into_iter();
            let is_public = |kind| matches!(kind, Kind::Field | Kind::Method | Kind::Case);
            members.filter(|&id| is_public(index[id].kind)).for_each(|id| self.declared(id, ""));
        }
        let Some((first, rest)) = before.split_first() else { return };
        if let Some(module) = model.modules.iter().position(|module| module.name == first.text) {
            let typed: String = rest.iter().map(|word| format!("{}.", word.text)).collect();
            let spaces = match mention.role {
                Role::Defined(sigil) => &[Space::Definition(sigil)][..],
                _ => &[Space::Item, Space::Definition(Sigil::Op)],
            };
            for &space in spaces {
                self.module_items(ModuleId(module), space, mention.role, &typed);
            }
        }
    }

    fn values(&mut self, scope: Scope, span: Span) {
        self.analysis.index.locals(scope).for_each(|id| self.declared(id, ""));
        self.members(scope, span, "", |kind| !matches!(kind, Kind::Builder | Kind::Bits));
        self.items(scope, Role::Value);
        for row in PRIMITIVES {
            if let Some((name, signature)) = row.name.zip(row.signature()) {
                self.add(name.to_owned(), Kind::Function, signature, row.docs.trim());
            }
        }
        self.words(SPECIAL, Kind::Function);
        self.words(COMMON_TYPES.split(' ').chain(KINDS.iter().map(|(word, _)| *word)), Kind::Type);
        self.keywords(keywords::EXPRESSION);
    }

    fn places(&mut self, scope: Scope, span: Span, prefix: &str) {
        self.analysis.index.locals(scope).for_each(|id| self.declared(id, prefix));
        self.members(scope, span, prefix, |kind| kind == Kind::Field);
    }

    /// Those of the owner, and of wherever the checker looked for the name at `span`.
    fn members(&mut self, scope: Scope, span: Span, prefix: &str, fits: fn(Kind) -> bool) {
        let index = &self.analysis.index;
        for container in scope.owner.into_iter().chain(index.traced(span, Fact::LookedUpIn)) {
            let members = index.members_of(container).into_iter();
            members.filter(|&id| fits(index[id].kind)).for_each(|id| self.declared(id, prefix));
        }
    }

    /// The items that need no prefix, and the modules that lead to the others.
    fn items(&mut self, scope: Scope, role: Role) {
        let prelude = self.analysis.model.modules.iter().position(|it| it.name == PRELUDE);
        for module in [scope.module].into_iter().chain(prelude.map(ModuleId)) {
            self.module_items(module, Space::Item, role, "");
        }
        self.modules(scope);
    }

    /// What is left of the names that start with `typed`.
    fn module_items(&mut self, module: ModuleId, space: Space, role: Role, typed: &str) {
        let index = &self.analysis.index;
        for ((_, _, name), &id) in
            index.items.iter().filter(|(it, _)| (it.0, it.1) == (module.0, space))
        {
            let fits = match (role, index[id].kind) {
                (Role::Parent(_), kind) => matches!(kind, Kind::Class | Kind::Trait),
                (Role::Ty, kind) => matches!(kind, Kind::Enum | Kind::Trait | Kind::Op),
                (Role::Directive, kind) => kind == Kind::Fragment,
                (_, kind) => !matches!(kind, Kind::Fragment | Kind::View),
            };
            if let Some(rest) = name.strip_prefix(typed).filter(|_| fits) {
                self.named(rest.to_owned(), id);
            }
        }
    }

    fn modules(&mut self, scope: Scope) {
        let model = &self.analysis.model;
        let visible = [&scope.module].into_iter().chain(&model[scope.module].imports);
        self.words(visible.map(|&module| model[module].name.as_str()), Kind::Module);
    }

    fn declared(&mut self, id: DeclarationId, prefix: &str) {
        self.named(format!("{prefix}{}", self.analysis.index[id].name), id);
    }

    fn named(&mut self, text: String, id: DeclarationId) {
        let declaration = &self.analysis.index[id];
        let detail = self.analysis.head(declaration).lines().next().unwrap_or_default().to_owned();
        self.add(text, declaration.kind, detail, &declaration.docs);
    }

    fn keywords(&mut self, list: &str) {
        self.words(list.split_whitespace(), Kind::Keyword);
    }

    fn words<'w>(&mut self, words: impl IntoIterator<Item = &'w str>, kind: Kind) {
        words.into_iter().for_each(|word| self.add(word.to_owned(), kind, String::new(), ""));
    }

    fn add(&mut self, text: String, kind: Kind, detail: String, docs: &str) {
        if self.seen.insert((text.clone(), matches!(kind, Kind::Function | Kind::Method))) {
            self.items.push(Completion { text, kind, detail, docs: docs.to_owned() });
        }
    }
}
