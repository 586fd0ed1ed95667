//! Reads an array in Fortran order as if it were in C order, a block of boards at a time.

use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use super::header::Array;
use crate::input::source::BoxedRead;

const BLOCK_BYTES: usize = 4 << 20;

pub(in crate::input) struct Transposed<R> {
    file: BufReader<R>,
    array: Array,
    boards_read: u64,
    block: Cursor<Vec<u8>>,
}

impl<R: Read + Seek + Send + 'static> Transposed<R> {
    /// It starts after `boards_read` boards.
    pub fn boxed(file: R, array: Array, boards_read: u64) -> BoxedRead {
        Box::new(Self {
            file: BufReader::new(file),
            array,
            boards_read,
            block: Cursor::default(),
        })
    }

    /// Where among the boards the file has the one that C order has at `index`.
    fn stored_place(&self, mut index: u64) -> u64 {
        self.array.axes.iter().rev().fold(0, |place, length| {
            let along = index % length;
            index /= length;
            place * length + along
        })
    }

    fn read_block(&mut self) -> io::Result<()> {
        let array = &self.array;
        let (size, number_bytes, board_bytes) =
            (array.size, array.numbers.bytes, array.board_bytes());
        // Each board of the block also takes an entry in `places`.
        let most = BLOCK_BYTES / board_bytes.max(size_of::<(u64, usize)>());
        let count = (array.boards - self.boards_read).min(most as u64) as usize;
        let place = |slot| (self.stored_place(self.boards_read + slot as u64), slot);
        let mut places = Vec::from_iter((0..count).map(place));
        places.sort();
        let (mut block, mut numbers) = (vec![0; count * board_bytes], Vec::new());
        for stored in 0..array.columns {
            let cell = match array.is_square {
                true => stored % size * size + stored / size,
                false => stored,
            };
            let mut next = places[0].0;
            let first = (stored as u64 * array.boards + next) * number_bytes as u64;
            self.file
                .seek(SeekFrom::Start(array.start as u64 + first))?;
            for run in places.chunk_by(|one, other| one.0 + 1 == other.0) {
                self.file
                    .seek_relative((run[0].0 - next) as i64 * number_bytes as i64)?;
                next = run[0].0 + run.len() as u64;
                numbers.resize(run.len() * number_bytes, 0);
                self.file.read_exact(&mut numbers)?;
                for ((_, slot), number) in run.iter().zip(numbers.chunks(number_bytes)) {
                    let at = slot * board_bytes + cell * number_bytes;
                    block[at..][..number_bytes].copy_from_slice(number);
                }
            }
        }
        self.boards_read += count as u64;
        self.block = Cursor::new(block);
        Ok(())
    }
}

impl<R: Read + Seek + Send + 'static> Read for Transposed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() < self.block.get_ref().len() as u64 {
            self.block.read(buffer)
        } else if self.boards_read < self.array.boards {
            self.read_block().and_then(|()| self.block.read(buffer))
        } else {
            // The last run ended the array, so this is whatever follows it.
            self.file.read(buffer)
        }
    }
}
