//! Boards written as rows of numbers, with prose between them.

mod boards;
mod grid;
mod judge;
mod row;
mod strict;

pub(super) use boards::{Layout, Text};
pub(super) use grid::Blanks;
pub(super) use judge::is_whole_boards;
