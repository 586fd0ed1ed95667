//! The fields that tell of a board's result.

use super::{Datum, Encoder, each_move};
use crate::input::{InputError, Terms};
use crate::puzzle::Depth;
use crate::solver::{Row, Solved};

/// The fields that only some runs have. A header must name them before any row is known, so each
/// method also takes no row at all.
#[derive(Clone, Copy)]
pub struct Columns {
    pub moves: bool,
    pub each_move: bool,
    /// Whether each row says if its lines are the best ones.
    pub shortest: bool,
    /// If a row may be an error, how that names the reader's settings.
    pub error: Option<Terms>,
}

impl Columns {
    /// A row of `solve --format csv` or `jsonl`.
    #[inline]
    pub fn put_row(self, out: &mut Encoder<'_>, row: Option<&Row<'_>>) {
        let (record, solved) = (
            row.map(|it| it.record),
            row.and_then(|it| it.result.as_ref().ok()),
        );
        let number = |number: Option<u64>| number.map_or(Datum::Absent, Datum::Number);
        out.put(
            "source",
            Datum::Text(record.map_or("", |it| it.source().name())),
        );
        out.put("index", number(record.map(|it| it.index())));
        out.put(
            "size",
            number(solved.and(record).map(|it| it.size() as u64)),
        );
        out.put(
            "depth",
            match solved.map(Solved::depth) {
                Some(Depth::Unlimited) if out.is_json() => Datum::Null,
                depth => depth.map_or(Datum::Absent, depth_datum),
            },
        );
        self.put_solved(out, solved);
        // A header precedes all input, so it has this column whether or not any board has an id.
        out.put(
            "id",
            record
                .and_then(|it| it.id_literal())
                .map_or(Datum::Absent, Datum::Literal),
        );
        put_error(out, self.error, row.and_then(|it| it.result.as_ref().err()));
    }

    /// What `solve --append` adds.
    #[inline]
    pub fn put_result(self, out: &mut Encoder<'_>, row: Option<&Row<'_>>) {
        let result = row.map(|row| &row.result);
        self.put_solved(out, result.and_then(|it| it.as_ref().ok()));
        put_error(out, self.error, result.and_then(|it| it.as_ref().err()));
    }

    #[inline]
    fn put_solved(self, out: &mut Encoder<'_>, solved: Option<&Solved>) {
        const DIRECTIONS: [&str; 4] = ["U", "D", "L", "R"];
        out.put("answer", solved.map_or(Datum::Absent, answer_datum));
        if self.moves {
            out.put("moves", solved.map_or(Datum::Absent, line_datum));
        }
        if self.shortest {
            out.put(
                "shortest",
                solved.map_or(Datum::Absent, |it| Datum::Flag(it.has_best_lines())),
            );
        }
        let firsts = |datum: fn(&Solved) -> Datum<'_>| {
            solved.map(|solved| each_move(solved).map(|first| first.map_or(Datum::Null, datum)))
        };
        if self.each_move {
            out.put_group("each_move", DIRECTIONS, DIRECTIONS, firsts(answer_datum));
        }
        if self.each_move && self.moves {
            let columns = ["U_line", "D_line", "L_line", "R_line"];
            out.put_group("each_line", DIRECTIONS, columns, firsts(line_datum));
        }
    }
}

/// The `depth`, `answer` and `moves` by which `check` can test a puzzle.
pub fn put_label(out: &mut Encoder<'_>, solved: Option<&Solved>) {
    out.put(
        "depth",
        solved.map_or(Datum::Absent, |it| depth_datum(it.depth())),
    );
    out.put("answer", solved.map_or(Datum::Absent, answer_datum));
    out.put("moves", solved.map_or(Datum::Absent, line_datum));
}

/// Rows have this field only if they have `terms` to word it in.
#[inline]
pub fn put_error(out: &mut Encoder<'_>, terms: Option<Terms>, error: Option<&InputError>) {
    if let Some(terms) = terms {
        let message = error.map(|error| error.message(terms));
        out.put(
            "error",
            message.as_deref().map_or(Datum::Absent, Datum::Text),
        );
    }
}

fn depth_datum(depth: Depth) -> Datum<'static> {
    (depth.limit()).map_or(Datum::Text("unlimited"), |moves| {
        Datum::Number(moves.into())
    })
}

pub fn answer_datum(solved: &Solved) -> Datum<'_> {
    Datum::Number(solved.answer())
}

pub fn line_datum(solved: &Solved) -> Datum<'_> {
    solved.line().map_or(Datum::Absent, Datum::Line)
}
