use std::path::PathBuf;

use clap::Args;
use tilemax::input::Chunk;

use crate::args::{Engine, Input};
use crate::destination::Destination;
use crate::failure::{Outcome, Status};
use crate::progress::Solving;
use crate::rows::{self, Format, Rows};
use crate::terminal::BadBoards;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    /// Also print the best line: the shortest, then the first in the order U, D, L, R
    #[arg(short, long)]
    moves: bool,
    /// The output format
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write to this file, which only a complete result replaces
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    engine: Engine,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let solver = self.engine.solver()?;
        let mut destination = Destination::open(self.output.as_deref())?;
        let rows = Rows {
            format: self.format,
            depth: solver.depth(),
            has_moves: self.moves,
            has_errors: self.input.keep_going,
            for_terminal: destination.is_terminal(),
        };
        rows.header()
            .map(|header| destination.write(header))
            .transpose()?;

        let (solving, mut bad) = (Solving::new(solver), 0);
        let work = |chunk: Chunk| {
            let text = if self.moves {
                rows.of(
                    &chunk,
                    solver.solve(chunk.boards())?.iter().map(rows::with_line),
                )
            } else {
                rows.of(
                    &chunk,
                    solver
                        .answers(chunk.boards())?
                        .into_iter()
                        .map(|answer| (answer, None)),
                )
            };
            solving.finished(&chunk);
            Ok((text, BadBoards::of(&chunk)))
        };
        let sink = |(text, errors): (Vec<u8>, BadBoards)| {
            bad += errors.report();
            destination.write(text)
        };
        solving.watch(|| solver.stream(self.input.reader(), work, sink))?;
        destination.finish()?;
        Ok(if bad == 0 {
            Status::Done
        } else {
            Status::BadInput
        })
    }
}
