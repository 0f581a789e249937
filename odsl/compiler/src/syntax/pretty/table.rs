//! The rows of a `table`, whose cells line up.

use super::layout::{Break, INDENT, Piece, WIDTH, flat_width};
use super::node::{write_node, write_sequence};
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;

pub(super) fn write_rows(writer: &mut Writer<'_>, braces: &[Node]) {
    writer.enclose(braces, Break::Always, |this, rows| {
        let columns = columns(this, rows);
        for (index, row) in rows.iter().enumerate() {
            if index > 0 {
                this.separate(Break::Always, row);
            }
            match &columns {
                Some(columns) => write_aligned(this, row, columns),
                None => this.group(|this| write_node(this, row)),
            }
            this.attach(Piece::Text(";"));
        }
    });
}

/// The width of each column, unless the rows differ in form or would not fit on a line each.
fn columns(writer: &Writer<'_>, rows: &[Node]) -> Option<Vec<usize>> {
    let mut columns = vec![0; cells(&rows[0]).count()];
    let keys = |row: &Node| row.children[0].children.len();
    for row in rows {
        let is_alike = keys(row) == keys(&rows[0]) && cells(row).count() == columns.len();
        if !is_alike || !is_one_line(writer, row) {
            return None;
        }
        for (column, cell) in columns.iter_mut().zip(cells(row)) {
            *column = cell_width(writer, cell).max(*column);
        }
    }
    // A space follows each cell but the last, which has its `;`.
    let width = writer.depth * INDENT + columns.iter().sum::<usize>() + columns.len();
    (width <= WIDTH).then_some(columns)
}

fn write_aligned(writer: &mut Writer<'_>, row: &Node, columns: &[usize]) {
    let mut padding = None;
    for (cell, column) in cells(row).zip(columns) {
        writer.pieces.extend(padding.into_iter().flat_map(|it| [Piece::Padding(it), Piece::Space]));
        write_sequence(writer, Rule::row, cell);
        padding = Some(column - cell_width(writer, cell));
    }
}

fn cell_width(writer: &Writer<'_>, cell: &[Node]) -> usize {
    let mut scratch = Writer { pieces: Vec::new(), ..*writer };
    write_sequence(&mut scratch, Rule::row, cell);
    flat_width(&scratch.pieces[scratch.without_comments(0)])
}

/// Whether the row is free of comments, blocks and long strings, which may need new lines.
fn is_one_line(writer: &Writer<'_>, row: &Node) -> bool {
    let tokens = &writer.tokens[row.tokens.clone()];
    tokens.iter().all(|it| it.text != "{" && !it.text.contains('\n') && it.before.is_empty())
        && tokens.array_windows().all(|[a, b]| a.after.is_empty() && b.above.is_empty())
}

/// Each expression with its comma, and the arrow between the two sides.
fn cells(row: &Node) -> impl Iterator<Item = &[Node]> {
    let [keys, arrow, values] = &row.children[..] else { unreachable!("a row has two sides") };
    keys.children.chunks(2).chain([std::slice::from_ref(arrow)]).chain(values.children.chunks(2))
}
