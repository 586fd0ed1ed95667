//! Reads an array in Fortran order as if it were in C order, a block of boards at a time.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use super::npy_header::Array;

const BLOCK_BYTES: usize = 4 << 20;

pub(in crate::input) struct Transposed<R> {
    file: R,
    array: Array,
    boards_read: u64,
    block: Cursor<Vec<u8>>,
}

impl<R: Read + Seek> Transposed<R> {
    pub fn new(file: R, array: Array) -> Self {
        Self {
            file,
            array,
            boards_read: 0,
            block: Cursor::default(),
        }
    }

    fn read_block(&mut self) -> io::Result<()> {
        let Array {
            start,
            boards,
            size,
            columns,
            number_bytes,
            is_square,
            ..
        } = self.array;
        let board_bytes = self.array.board_bytes();
        let count = (boards - self.boards_read).min((BLOCK_BYTES / board_bytes) as u64) as usize;
        let (mut block, mut run) = (vec![0; count * board_bytes], vec![0; count * number_bytes]);
        for stored in 0..columns {
            let first = stored as u64 * boards + self.boards_read;
            self.file
                .seek(SeekFrom::Start(start as u64 + first * number_bytes as u64))?;
            self.file.read_exact(&mut run)?;
            let cell = if is_square {
                stored % size * size + stored / size
            } else {
                stored
            };
            for (board, number) in block.chunks_mut(board_bytes).zip(run.chunks(number_bytes)) {
                board[cell * number_bytes..][..number_bytes].copy_from_slice(number);
            }
        }
        self.boards_read += count as u64;
        self.block = Cursor::new(block);
        Ok(())
    }
}

impl<R: Read + Seek> Read for Transposed<R> {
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
