//! A 4×4 board in 64 bits: an exponent in each hex digit.

use crate::input::cells::{self, Cell, Dialect};
use crate::input::chunk::Note;
use crate::input::line::{Line, LineGrammar};
use crate::input::number::hex;
use crate::input::options::Format;
use crate::input::output::Output;
use crate::puzzle::Batch;

/// Which digit is the top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Packing {
    HighestFirst,
    LowestFirst,
}

impl Packing {
    pub fn of(format: Format) -> Option<Self> {
        match format {
            Format::Hex => Some(Self::HighestFirst),
            Format::Bitboard => Some(Self::LowestFirst),
            _ => None,
        }
    }

    #[inline]
    pub fn ranks(self, bits: u64) -> [u8; 16] {
        let exponents: [u8; 16] = std::array::from_fn(|cell| match self {
            Self::HighestFirst => bits.to_be_bytes()[cell / 2] >> (4 - cell % 2 * 4),
            Self::LowestFirst => bits.to_le_bytes()[cell / 2] >> (cell % 2 * 4),
        } & 15);
        exponents.map(|exponent| exponent + exponent.min(1))
    }

    /// The boards and the number of lines, if each line is one board and nothing else.
    pub fn boards(self, mut text: &[u8]) -> Option<(Batch, u64)> {
        let mut ranks = Vec::with_capacity(text.len());
        while !text.is_empty() {
            let digits = if matches!(text, [b'0', b'x', ..]) {
                18
            } else {
                16
            };
            let (word, rest) = text.split_at_checked(digits)?;
            ranks.extend(self.ranks(hex(word)?));
            text = rest.strip_prefix(b"\n").or(rest.strip_prefix(b"\r\n"))?;
        }
        let lines = ranks.len() as u64 / 16;
        Some((Batch::from_ranks(4, ranks), lines))
    }
}

pub(in crate::input) struct Hex {
    pub packing: Packing,
    pub cells: Vec<Cell>,
}

impl LineGrammar for Hex {
    fn line(&mut self, line: &Line<'_>, output: &mut Output) {
        cells::split(line.text, Dialect::default(), &mut self.cells);
        self.cells.retain(|cell| !cell.is_blank());
        let word = |cell: &Cell| &line.text[cell.span.clone()];
        // A title or a header has no word that is even half of a board.
        let is_like_board = |cell: &Cell| {
            word(cell).starts_with("0x")
                || word(cell).bytes().filter(u8::is_ascii_hexdigit).count() > 8
        };
        if !self.cells.iter().any(is_like_board)
            && line
                .text
                .contains(|letter: char| !letter.is_ascii_hexdigit() && letter != ' ')
        {
            return;
        }
        for cell in &self.cells {
            let Some(bits) = hex(word(cell).as_bytes()) else {
                let start = String::from_iter(word(cell).chars().take(24));
                let cause = format!("{start:?} is not 16 hex digits, leading zeros included");
                return output.bad_board(line.place(cell.span.start).fault(cause), Note::default());
            };
            output.board(4, &self.packing.ranks(bits), Note::default());
        }
    }
}
