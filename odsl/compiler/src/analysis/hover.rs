//! What is shown about the name under the cursor.

use std::fmt::Write as _;
use std::ops::Range;
use std::path::Path;

use super::Analysis;
use super::index::{Declaration, DeclarationId, Kind, Role, contains};
use crate::model::primitive::PRIMITIVES;
use crate::source::Span;
use crate::syntax::tokens::code;

/// How much of a declaration is quoted.
const MAX_LINES: usize = 12;

impl Analysis {
    /// The name at `offset`, and Markdown that describes it.
    pub fn hover(&self, path: &Path, offset: usize) -> Option<(Range<usize>, String)> {
        let point = self.point(path, offset)?;
        let (span, text) = match self.index.name_at(point) {
            Some((span, targets)) => (span, self.describe(targets[0], self.sources.text(span))),
            None => self.built_in(point)?,
        };
        Some((self.location(span).bytes, text))
    }

    fn describe(&self, id: DeclarationId, name: &str) -> String {
        let declaration = &self.index[id];
        let mut text = fenced(&self.head(declaration));
        // The model has what a loop or a class fills in.
        let definition = self.model.definitions.iter().find(|definition| {
            definition.name == name && self.index.declared_at.get(&definition.span) == Some(&id)
        });
        let docs = definition.map_or(declaration.docs.clone(), |definition| {
            definition.docs.0.iter().map(|line| line.0.as_str()).collect::<Vec<_>>().join("\n")
        });
        if !docs.is_empty() {
            _ = write!(text, "\n\n{docs}");
        }

        let members = self.index.members_of(id).into_iter().map(|member| &self.index[member]);
        let is_listed = |it: &&Declaration| matches!(it.kind, Kind::Field | Kind::Method);
        for (position, member) in members.filter(is_listed).enumerate() {
            text += if position == 0 { "\n\n" } else { "\n" };
            let head = self.head(member).split_whitespace().collect::<Vec<_>>().join(" ");
            let head = if member.kind == Kind::Method { head.split(" = ").next() } else { None }
                .unwrap_or(&head);
            _ = write!(text, "- {}", inline(head));
            if let Some(class) = member.container.filter(|&container| container != id) {
                _ = write!(text, " from {}", inline(&self.index[class].name));
                let mut fields = definition.iter().flat_map(|definition| &definition.fields);
                if let Some(field) = fields.find(|field| field.span == member.name_span)
                    && !head.contains(field.constraint.trim_matches('`'))
                {
                    _ = write!(text, ": {}", field.constraint);
                }
            }
        }
        text
    }

    /// A declaration as it is written, without a body of members or statements.
    pub(super) fn head(&self, declaration: &Declaration) -> String {
        if declaration.kind == Kind::Module {
            let is_library = self.model[declaration.scope.module].is_library;
            return format!(
                "{} {}",
                if is_library { "library" } else { "dialect" },
                declaration.name
            );
        }
        let mut text = self.sources.text(declaration.span);
        let has_body = matches!(declaration.kind, Kind::Function | Kind::Method | Kind::Builder);
        if (has_body || declaration.kind.has_members())
            && let Some(brace) = code(text).find(|token| token.text == "{")
        {
            text = &text[..brace.start];
        }
        let lines: Vec<_> = text.trim_end_matches([';', ' ', '\n']).lines().collect();
        let shown = lines.iter().take(MAX_LINES).copied();
        shown.chain((lines.len() > MAX_LINES).then_some("...")).collect::<Vec<_>>().join("\n")
    }

    fn built_in(&self, point: Span) -> Option<(Span, String)> {
        let mut links = self.index.links.iter().filter(|link| link.role == Role::Callee);
        let span = links.find(|link| contains(link.span, point))?.span;
        let rows = PRIMITIVES.iter().filter(|row| row.name == Some(self.sources.text(span)));
        let described = rows.filter_map(|row| {
            Some(format!("{}\n\n{}", fenced(&row.signature()?), row.docs.trim()))
        });
        Some((span, described.reduce(|first, second| format!("{first}\n\n{second}"))?))
    }
}

fn fenced(code: &str) -> String {
    let fence = "`".repeat(longest_backticks(code).max(2) + 1);
    format!("{fence}odsl\n{code}\n{fence}")
}

fn inline(code: &str) -> String {
    let ticks = "`".repeat(longest_backticks(code) + 1);
    let space = if code.ends_with('`') { " " } else { "" };
    format!("{ticks}{space}{code}{space}{ticks}")
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
