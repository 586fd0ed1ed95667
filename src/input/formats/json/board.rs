//! A board as a list: of rows, or of its N² cells.

use super::cursor::{Cursor, Scanned, Stop, unquoted};
use crate::input::cause::{Expected, JsonCause};
use crate::input::formats::table::size_for;
use crate::input::records::Literal;
use crate::input::{Advice, Cause, Fault, InputError, Value};
use crate::puzzle::{MAX_SIZE, Notation};

/// Its buffers serve one board after another.
#[derive(Clone, Default)]
pub(in crate::input) struct ListedBoard {
    notation: Notation,
    /// The size of flat boards that have other numbers after them.
    pub flat_size: Option<usize>,
    pub ranks: Vec<u8>,
    /// Where each row starts, and its length.
    rows: Vec<(usize, usize)>,
    /// The web game saves tiles as objects, and a column at a time.
    has_tile_objects: bool,
    /// The first thing wrong with it. Parsing goes on, to find its end.
    pub fault: Option<Fault>,
}

impl ListedBoard {
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            ..Self::default()
        }
    }

    /// Reads the list that comes next into `ranks`.
    pub fn read(&mut self, cursor: &mut Cursor<'_>) -> Scanned<()> {
        if self.read_plain(cursor) {
            return Ok(());
        }
        self.ranks.clear();
        self.rows.clear();
        self.has_tile_objects = false;
        if !self.expect_list(cursor, Expected::Board)? {
            return Ok(());
        }
        let (start, mut inside) = (cursor.at, *cursor);
        inside.at += 1;
        if inside.peek()? != b']' && !inside.is_at_list()? {
            self.cells(cursor)?;
            match size_for(self.ranks.len(), self.flat_size) {
                Ok(size) => self.ranks.truncate(size * size),
                Err(cause) => self.fail(start, cause),
            }
            return Ok(());
        }
        cursor.items(|cursor| self.row(cursor))?;
        let rows = self.rows.len();
        let ragged = (1..).zip(&self.rows).find(|(_, (_, found))| *found != rows);
        let may_be_flat = self
            .rows
            .first()
            .is_some_and(|&(_, width)| width >= 9 && width != rows);
        let (at, cause) = match ragged {
            _ if !(1..=MAX_SIZE).contains(&rows) => (start, JsonCause::RowCount { rows }),
            Some((row, &(at, found))) => (at, JsonCause::NotSquare { rows, row, found }),
            None if self.has_tile_objects => {
                let transposed = |cell| self.ranks[cell % rows * rows + cell / rows];
                self.ranks = (0..rows * rows).map(transposed).collect();
                return Ok(());
            }
            None => return Ok(()),
        };
        let error = InputError::new(cause).hint(may_be_flat.then_some(Advice::FlatOrGrid));
        self.fault.get_or_insert((at, error));
        Ok(())
    }

    /// Takes a square of plain integers, which is nearly every board. On anything else it consumes
    /// nothing, and returns false.
    #[inline]
    fn read_plain(&mut self, cursor: &mut Cursor<'_>) -> bool {
        let (mut ahead, notation, ranks) = (*cursor, self.notation, &mut self.ranks);
        let (mut rows, mut width) = (0, None);
        ranks.clear();
        ahead.at += usize::from(ahead.rest().starts_with(b"["));
        while ahead.plain_list(|value| notation.rank(value).map(|rank| ranks.push(rank))) {
            rows += 1;
            let size = *width.get_or_insert(ranks.len());
            ahead.at += match ahead.rest() {
                _ if ranks.len() != rows * size || size > MAX_SIZE => break,
                [b',', b' ', ..] => 2,
                [b',', ..] => 1,
                [b']', ..] if rows == size => {
                    cursor.at = ahead.at + 1;
                    return true;
                }
                _ => break,
            };
        }
        false
    }

    /// Reads a table's field, which holds a list as JSON, Python or NumPy prints it.
    pub fn read_text(&mut self, text: &[u8]) -> Result<(), Fault> {
        let has_calls = text.contains(&b'(') && text.contains(&b'[');
        let bare = has_calls.then(|| without_calls(text));
        let cursor = &mut Cursor {
            bytes: bare.as_deref().unwrap_or(text),
            at: 0,
        };
        let outcome = self.read(cursor).and_then(|()| match cursor.peek() {
            Ok(_) => cursor.unexpected(Expected::End),
            Err(_) => Ok(()),
        });
        let expected = Expected::Board;
        match (self.fault.take(), outcome) {
            (Some(fault), _) | (None, Err(Stop::Syntax(fault))) => Err(fault),
            (None, Err(Stop::Incomplete)) => Err((0, InputError::new(Cause::Missing { expected }))),
            (None, Ok(())) => Ok(()),
        }
    }

    pub fn fail(&mut self, at: usize, cause: impl Into<Cause>) {
        self.fault.get_or_insert((at, InputError::new(cause)));
    }

    /// Whether a list comes next. Any other value is an error, and is passed over.
    #[inline]
    fn expect_list(&mut self, cursor: &mut Cursor<'_>, expected: Expected) -> Scanned<bool> {
        let is_list = cursor.peek()? == b'[' || cursor.is_at_list()?;
        if !is_list {
            self.fail(cursor.at, Cause::Missing { expected });
            cursor.skip_value(1)?;
        }
        Ok(is_list)
    }

    fn row(&mut self, cursor: &mut Cursor<'_>) -> Scanned<()> {
        let (at, first) = (cursor.at, self.ranks.len());
        if self.expect_list(cursor, Expected::Row)? {
            self.cells(cursor)?;
            self.rows.push((at, self.ranks.len() - first));
        }
        Ok(())
    }

    #[inline]
    fn cells(&mut self, cursor: &mut Cursor<'_>) -> Scanned<()> {
        let (first, notation) = (self.ranks.len(), self.notation);
        if cursor.plain_list(|value| notation.rank(value).map(|rank| self.ranks.push(rank))) {
            return Ok(());
        }
        self.ranks.truncate(first);
        cursor.items(|cursor| match cursor.peek()? {
            b'{' => self.tile_object(cursor, self.ranks.len() - first),
            _ => self.tile(cursor),
        })
    }

    fn tile(&mut self, cursor: &mut Cursor<'_>) -> Scanned<()> {
        let at = cursor.at;
        let word = cursor.scalar(Expected::Tile)?;
        let (value, notation) = (Value::parse(unquoted(word)), self.notation);
        if value.rank(notation).is_none() && !Literal::Json(word).is_null() {
            let error = value.not_a_cell(&String::from_utf8_lossy(unquoted(word)), notation);
            self.fault.get_or_insert((at, error));
        }
        self.ranks.push(value.rank(notation).unwrap_or(0));
        Ok(())
    }

    /// `{"position": {"x": 0, "y": 3}, "value": 2}`, at index `y` of the current list.
    fn tile_object(&mut self, cursor: &mut Cursor<'_>, y: usize) -> Scanned<()> {
        let (at, before, x) = (cursor.at, self.ranks.len(), self.rows.len());
        self.has_tile_objects = true;
        cursor.fields(|cursor, key| match unquoted(key) {
            b"value" => self.tile(cursor),
            b"position" => cursor.fields(|cursor, axis| {
                let stated = Value::parse(unquoted(cursor.scalar(Expected::Number)?));
                let differs =
                    |name, index| unquoted(axis) == name && stated != Value::Whole(index as u64);
                if differs(b"x", x) || differs(b"y", y) {
                    self.fail(at, JsonCause::TilePosition);
                }
                Ok(())
            }),
            _ => cursor.skip_value(1),
        })?;
        if self.ranks.len() != before + 1 {
            self.fail(at, JsonCause::TileValue);
        }
        Ok(())
    }
}

/// `text` with spaces for all but its lists and numbers, as in `[array([2, 4], dtype=int8)]` or
/// `[np.int64(2)]`. Each byte keeps its place, for the sake of errors.
fn without_calls(text: &[u8]) -> Vec<u8> {
    let mut bare = text.to_vec();
    for word in bare.split_inclusive_mut(|byte| b"()[], \n".contains(byte)) {
        let blanked = match word.last() {
            _ if word.starts_with(b"dtype=") => 0,
            Some(b'(') => 0,
            Some(b')' | b',') => word.len() - 1,
            _ => word.len(),
        };
        word[blanked..].fill(b' ');
    }
    bare
}
