//! One board in JSON: a list of rows, or an object that holds one.

use super::cursor::{Cursor, Scanned, is_quote, unquoted};
use crate::input::chunk::{Id, Note};
use crate::input::number::Value;
use crate::input::options::Options;
use crate::puzzle::MAX_SIZE;

#[derive(Clone, Copy)]
pub(super) enum Field {
    Board,
    Id,
    Answer,
    Depth,
    Size,
}

impl Field {
    pub fn named(key: &[u8]) -> Option<Self> {
        let fields = [
            ("board", Self::Board),
            ("grid", Self::Board),
            ("cells", Self::Board),
            ("id", Self::Id),
            ("answer", Self::Answer),
            ("depth", Self::Depth),
            ("size", Self::Size),
        ];
        let is_key = |(name, _): &&(&str, _)| key.eq_ignore_ascii_case(name.as_bytes());
        fields.iter().find(is_key).map(|&(_, field)| field)
    }
}

#[derive(Default)]
pub(super) struct JsonBoard {
    pub options: Options,
    pub size: usize,
    pub ranks: Vec<u8>,
    pub note: Note,
    /// The first thing wrong with it, and where. Parsing goes on, to find the record's end.
    pub flaw: Option<(usize, String)>,
    /// Where each row starts, and its length.
    rows: Vec<(usize, usize)>,
    has_board: bool,
    /// The web game saves tiles as objects, and a column at a time.
    has_tile_objects: bool,
    stated_size: Option<(usize, u64)>,
}

impl JsonBoard {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    pub fn parse(&mut self, cursor: &mut Cursor<'_>) -> Scanned<()> {
        self.ranks.clear();
        self.rows.clear();
        *self = Self {
            options: self.options,
            ranks: std::mem::take(&mut self.ranks),
            rows: std::mem::take(&mut self.rows),
            ..Self::default()
        };
        let start = cursor.at;
        if cursor.is_at_object()? {
            self.object(cursor, true)?;
        } else {
            self.board(cursor)?;
        }
        self.size = self.rows.len();
        let size = self.size;
        if !self.has_board {
            self.flag(start, "this object has no \"board\" field".into());
        } else if !(1..=MAX_SIZE).contains(&size) {
            self.flag(
                start,
                format!("a board has 1 to {MAX_SIZE} rows, but this has {size}"),
            );
        } else if let Some((row, &(at, length))) =
            (1..).zip(&self.rows).find(|(_, row)| row.1 != size)
        {
            self.flag(
                at,
                format!(
                    "the board is not square: it has {size} rows, but row {row} has {length} tiles"
                ),
            );
        } else if let Some((at, stated)) = self.stated_size.filter(|stated| stated.1 != size as u64)
        {
            self.flag(
                at,
                format!("the size is given as {stated}, but the board has {size} rows"),
            );
        } else if self.has_tile_objects {
            self.ranks = (0..size * size)
                .map(|cell| self.ranks[cell % size * size + cell / size])
                .collect();
        }
        Ok(())
    }

    fn flag(&mut self, at: usize, cause: String) {
        self.flaw.get_or_insert((at, cause));
    }

    fn object(&mut self, cursor: &mut Cursor<'_>, is_outermost: bool) -> Scanned<()> {
        cursor.fields(|cursor, key| {
            let at = cursor.at;
            match Field::named(key) {
                Some(Field::Board) if is_outermost && cursor.is_at_object()? => {
                    self.object(cursor, false)?
                }
                Some(Field::Board) => self.board(cursor)?,
                Some(Field::Id) => self.note.id = self.id(cursor)?,
                Some(Field::Answer) => self.note.answer = self.whole(cursor)?.map(Ok),
                Some(Field::Depth) => self.note.depth = self.whole(cursor)?,
                Some(Field::Size) => self.stated_size = self.whole(cursor)?.map(|size| (at, size)),
                None => cursor.skip_value(1)?,
            }
            Ok(())
        })
    }

    fn id(&mut self, cursor: &mut Cursor<'_>) -> Scanned<Option<Id>> {
        let start = cursor.at;
        cursor.skip_value(1)?;
        let word = &cursor.bytes[start..cursor.at];
        // The decoder of a named encoding has put U+FFFD for what it could not read.
        let is_decoded =
            |text: &&str| self.options.encoding.is_none() || !text.contains('\u{fffd}');
        let Some(text) = str::from_utf8(word).ok().filter(is_decoded) else {
            if !self.options.drops_undecodable_ids {
                self.flag(start, "this id cannot be decoded: pass the file's --encoding, such as windows-1252 or cp949".into());
            }
            return Ok(None);
        };
        Ok(if is_null(word) {
            None
        } else if is_quote(word[0]) {
            let as_written = || text[1..text.len() - 1].replace("\\'", "'");
            Some(Id::Text(
                serde_json::from_str(text).unwrap_or_else(|_| as_written()),
            ))
        } else if text.parse::<serde_json::Number>().is_ok() {
            Some(Id::Number(text.into()))
        } else {
            Some(Id::Text(text.into()))
        })
    }

    fn whole(&mut self, cursor: &mut Cursor<'_>) -> Scanned<Option<u64>> {
        let at = cursor.at;
        let word = cursor.scalar("a number")?;
        match Value::parse(unquoted(word)) {
            Value::Whole(value) => return Ok(Some(value)),
            _ if is_null(word) => {}
            _ => self.flag(at, "expected a whole number".into()),
        }
        Ok(None)
    }

    fn board(&mut self, cursor: &mut Cursor<'_>) -> Scanned<()> {
        if std::mem::replace(&mut self.has_board, true) {
            self.flag(cursor.at, "this object has two boards".into());
        }
        if !cursor.is_at_list()? {
            self.flag(cursor.at, "expected a board: a list of rows".into());
            return cursor.skip_value(1);
        }
        cursor.items("a board", |cursor| self.row(cursor))
    }

    fn row(&mut self, cursor: &mut Cursor<'_>) -> Scanned<()> {
        let (at, first) = (cursor.at, self.ranks.len());
        if !cursor.is_at_list()? {
            self.flag(at, "expected a row: a list of tiles".into());
            return cursor.skip_value(1);
        }
        let push = |value| {
            self.options
                .notation
                .rank(value)
                .map(|rank| self.ranks.push(rank))
                .is_some()
        };
        if !cursor.plain_list(push) {
            self.ranks.truncate(first);
            cursor.items("a row", |cursor| {
                self.tile(cursor, self.ranks.len() - first)
            })?;
        }
        self.rows.push((at, self.ranks.len() - first));
        Ok(())
    }

    fn tile(&mut self, cursor: &mut Cursor<'_>, position: usize) -> Scanned<()> {
        let at = cursor.at;
        if cursor.peek()? != b'{' {
            return self.tile_value(cursor);
        }
        self.has_tile_objects = true;
        let (before, place) = (
            self.ranks.len(),
            [(b"x", self.rows.len()), (b"y", position)],
        );
        cursor.fields(|cursor, key| match key {
            b"value" => self.tile_value(cursor),
            b"position" => cursor.fields(|cursor, key| {
                let found = self.whole(cursor)?;
                if place
                    .iter()
                    .any(|&(axis, index)| axis == key && found != Some(index as u64))
                {
                    self.flag(
                        at,
                        "this tile's position is not where it stands among the cells".into(),
                    );
                }
                Ok(())
            }),
            _ => cursor.skip_value(1),
        })?;
        if self.ranks.len() != before + 1 {
            self.flag(at, "a tile's object needs one \"value\"".into());
        }
        Ok(())
    }

    fn tile_value(&mut self, cursor: &mut Cursor<'_>) -> Scanned<()> {
        let at = cursor.at;
        let word = cursor.scalar("a tile")?;
        let (value, notation) = (Value::parse(unquoted(word)), self.options.notation);
        if value.rank(notation).is_none() && !is_null(word) {
            self.flag(
                at,
                value.not_a_cell(&String::from_utf8_lossy(unquoted(word)), notation),
            );
        }
        self.ranks.push(value.rank(notation).unwrap_or(0));
        Ok(())
    }
}

fn is_null(word: &[u8]) -> bool {
    matches!(word, b"null" | b"None")
}
