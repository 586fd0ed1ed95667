//! A 4×4 board in 64 bits: an exponent in each hex digit.

use super::{FastPath, Parser, Speculation};
use crate::input::lines::{self, Classifier, Context, Kind};
use crate::input::number::{abridged, hex};
use crate::input::{Cause, Collector, Format, Metadata, RecordList};
use crate::puzzle::Batch;

/// Which digit is the top left cell. That is all that the parser needs to know.
#[derive(Clone, Copy)]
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

    /// The boards, if each line is one board and nothing else.
    fn fast_path(self, mut text: &[u8]) -> Option<Batch> {
        let mut ranks = Vec::with_capacity(text.len());
        while !text.is_empty() {
            let digits = if text.starts_with(b"0x") { 18 } else { 16 };
            let (word, rest) = text.split_at_checked(digits)?;
            ranks.extend(self.ranks(hex(word)?));
            text = rest.strip_prefix(b"\n").or(rest.strip_prefix(b"\r\n"))?;
        }
        Some(Batch::from_ranks(4, ranks))
    }
}

impl Parser for Packing {
    fn parse(&mut self, bytes: &[u8], is_last: bool, collector: &mut Collector) -> usize {
        let mut classifier = Classifier::default();
        lines::for_each(bytes, is_last, collector, |line, collector| {
            if classifier.classify(line.text, Context::AmongHexBoards) != Kind::Row {
                return;
            }
            for cell in classifier.cells.iter().filter(|cell| !cell.is_blank()) {
                let Some(bits) = hex(cell.word(line.text).as_bytes()) else {
                    let word = abridged(cell.word(line.text));
                    let error = line.error(cell.span.start, Cause::NotHex { word });
                    return collector.bad_board(error, Metadata::default());
                };
                collector.board(4, &self.ranks(bits), Metadata::default());
            }
        })
    }

    fn speculate(&self, bytes: &[u8], _: &mut FastPath) -> Option<Speculation> {
        let Some(boards) = self.fast_path(bytes) else {
            return Speculation::by_general_path(*self, bytes);
        };
        let lines = boards.len() as u64;
        Speculation::of(RecordList::of(boards), bytes, lines)
    }
}
