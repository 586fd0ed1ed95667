//! One record in JSON: a board, or an object that holds one.

use super::board::ListedBoard;
use super::cursor::{Cursor, Scanned, unescaped};
use crate::input::cause::{Expected, JsonCause};
use crate::input::records::{Literal, Role};
use crate::input::{Cause, Keep, Metadata, Options, Value};

/// Its buffers serve one record after another.
#[derive(Clone, Default)]
pub(super) struct JsonRecord {
    /// Its fault is that of the whole record.
    pub board: ListedBoard,
    pub metadata: Metadata,
    /// Where the record starts among the cursor's bytes.
    start: usize,
    boards: usize,
    stated_size: Option<(usize, u64)>,
    keep: Keep,
}

impl JsonRecord {
    pub fn new(options: &Options) -> Self {
        let mut board = ListedBoard::new(options.notation);
        board.flat_size = options.size;
        Self {
            board,
            keep: options.keep,
            ..Self::default()
        }
    }

    /// `path` names the field that holds the board, if the usual names do not.
    pub fn parse(&mut self, cursor: &mut Cursor<'_>, path: Option<&str>) -> Scanned<()> {
        (self.metadata, self.board.fault, self.stated_size) = Default::default();
        let record = *cursor;
        (self.start, self.boards) = (cursor.at, 0);
        match cursor.is_at_object()? {
            true => self.object(cursor, path, 0)?,
            false if path.is_some() => cursor.unexpected(Expected::Object)?,
            false => self.list(cursor)?,
        }
        if self.boards != 1 {
            let (name, mut fields) = (path.unwrap_or("board").into(), Vec::new());
            list_names(&mut { record }, "", &mut fields)?;
            self.board.fault = None;
            self.board.fail(
                self.start,
                match self.boards {
                    0 => Cause::NoBoardField { name, fields },
                    _ => Cause::SeveralBoards { fields },
                },
            );
        }
        let rows = self.board.ranks.len().isqrt();
        if let Some((at, stated)) = self.stated_size.filter(|it| it.1 != rows as u64) {
            self.board.fail(at, JsonCause::WrongSize { stated, rows });
        }
        if let Some(at) = self
            .metadata
            .undecodable(&cursor.bytes[self.start..cursor.at], self.keep)
        {
            self.board.fail(self.start + at, Cause::Undecodable);
        }
        Ok(())
    }

    fn object(
        &mut self,
        cursor: &mut Cursor<'_>,
        path: Option<&str>,
        nesting: usize,
    ) -> Scanned<()> {
        cursor.fields(|cursor, key| {
            let (name, at) = (unescaped(key), cursor.at);
            let role = Role::of(&name);
            let rest = match path {
                Some(path) => after_name(path, &name),
                None => (role == Some(Role::Board)).then_some(""),
            };
            match rest {
                // The web game saves its cells in an object named `grid`.
                Some("") if nesting == 0 && cursor.is_at_object()? => {
                    return self.object(cursor, None, 1);
                }
                Some("") => return self.list(cursor),
                Some(rest) if cursor.is_at_object()? => {
                    return self.object(cursor, Some(rest), nesting + 1);
                }
                _ => cursor.skip_value(nesting + 1)?,
            }
            let value = Literal::Json(&cursor.bytes[at..cursor.at]);
            let noted = match role {
                _ if nesting > 0 && path.is_some() => Ok(()),
                Some(role) => self.metadata.note(
                    role,
                    value,
                    at - self.start..cursor.at - self.start,
                    self.keep,
                ),
                None if name.eq_ignore_ascii_case(b"size") && !value.is_null() => {
                    self.stated_size = Value::parse(&value.bytes()).whole().map(|size| (at, size));
                    let expected = Expected::WholeNumber;
                    self.stated_size
                        .map(drop)
                        .ok_or(Cause::Missing { expected })
                }
                None => Ok(()),
            };
            noted.unwrap_or_else(|cause| self.board.fail(at, cause));
            Ok(())
        })
    }

    fn list(&mut self, cursor: &mut Cursor<'_>) -> Scanned<()> {
        let start = cursor.at - self.start;
        self.board.read(cursor)?;
        self.boards += 1;
        if self.keep == Keep::Fields {
            self.metadata.board = start..cursor.at - self.start;
        }
        Ok(())
    }
}

/// What follows `name` in a path such as `obs.grid`, if the path starts with it.
fn after_name<'a>(path: &'a str, name: &[u8]) -> Option<&'a str> {
    let (first, rest) = path.trim().split_at_checked(name.trim_ascii().len())?;
    let rest = rest.strip_prefix('.').or(rest.is_empty().then_some(rest));
    rest.filter(|_| first.as_bytes().eq_ignore_ascii_case(name.trim_ascii()))
}

/// Adds the path of each field of the object that comes next.
fn list_names(cursor: &mut Cursor<'_>, prefix: &str, names: &mut Vec<String>) -> Scanned<()> {
    cursor.fields(|cursor, key| {
        let name = format!("{prefix}{}", Literal::Json(key).text());
        if cursor.is_at_object()? {
            return list_names(cursor, &(name + "."), names);
        }
        names.push(name);
        cursor.skip_value(1)
    })
}
