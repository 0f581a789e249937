//! The rows of a `table`, whose cells line up.

use super::layout::{Break, INDENT, Piece, WIDTH, flat_width};
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;

impl Writer<'_> {
    pub(super) fn rows(&mut self, braces: &[Node]) {
        self.enclose(braces, Break::Always, |this, rows| {
            let columns = this.columns(rows);
            for (index, row) in rows.iter().enumerate() {
                if index > 0 {
                    this.separate(Break::Always, row);
                }
                match &columns {
                    Some(columns) => this.aligned(row, columns),
                    None => this.group(|this| this.node(row)),
                }
                this.attach(Piece::Text(";"));
            }
        });
    }

    /// The width of each column, unless the rows differ in form or would not fit on a line each.
    fn columns(&self, rows: &[Node]) -> Option<Vec<usize>> {
        let mut columns = vec![0; cells(&rows[0]).count()];
        let keys = |row: &Node| row.children[0].children.len();
        for row in rows {
            let is_alike = keys(row) == keys(&rows[0]) && cells(row).count() == columns.len();
            if !is_alike || !self.is_one_line(row) {
                return None;
            }
            for (column, cell) in columns.iter_mut().zip(cells(row)) {
                *column = self.width(cell).max(*column);
            }
        }
        // A space follows each cell but the last, which has its `;`.
        let width = self.depth * INDENT + columns.iter().sum::<usize>() + columns.len();
        (width <= WIDTH).then_some(columns)
    }

    fn aligned(&mut self, row: &Node, columns: &[usize]) {
        let mut padding = None;
        for (cell, column) in cells(row).zip(columns) {
            self.pieces
                .extend(padding.into_iter().flat_map(|it| [Piece::Padding(it), Piece::Space]));
            self.sequence(Rule::row, cell);
            padding = Some(column - self.width(cell));
        }
    }

    fn width(&self, cell: &[Node]) -> usize {
        let mut scratch = Writer { pieces: Vec::new(), ..*self };
        scratch.sequence(Rule::row, cell);
        flat_width(&scratch.pieces[scratch.without_comments(0)])
    }

    /// Whether the row is free of comments, blocks and long strings, which may need new lines.
    fn is_one_line(&self, row: &Node) -> bool {
        let tokens = &self.tokens[row.tokens.clone()];
        tokens.iter().all(|it| it.text != "{" && !it.text.contains('\n') && it.before.is_empty())
            && tokens.array_windows().all(|[a, b]| a.after.is_empty() && b.above.is_empty())
    }
}

/// Each expression with its comma, and the arrow between the two sides.
fn cells(row: &Node) -> impl Iterator<Item = &[Node]> {
    let [keys, arrow, values] = &row.children[..] else { unreachable!("a row has two sides") };
    keys.children.chunks(2).chain([std::slice::from_ref(arrow)]).chain(values.children.chunks(2))
}
