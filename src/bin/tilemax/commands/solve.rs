use std::path::PathBuf;

use clap::Args;
use tilemax::input::Chunk;

use crate::args::{EngineFlags, InputFlags};
use crate::destination::Destination;
use crate::failure::{Outcome, Status};
use crate::messages::BadBoards;
use crate::output::{OutputFormat, RowWriter};
use crate::progress::Solving;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: InputFlags,
    /// Also print the best line: the shortest, then the first in the order U, D, L, R
    #[arg(short, long)]
    moves: bool,
    /// The output format
    #[arg(long, value_enum, default_value = "text")]
    format: OutputFormat,
    /// Write to this file, which only a complete result replaces
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let solver = self.engine.solver()?;
        let mut destination = Destination::open(self.output.as_deref())?;
        let writer = RowWriter {
            format: self.format,
            depth: solver.depth(),
            has_moves: self.moves,
            has_errors: self.input.keep_going,
            for_terminal: destination.is_terminal(),
        };
        writer
            .header()
            .map(|header| destination.write(header))
            .transpose()?;

        let (solving, mut bad) = (Solving::new(solver), 0);
        let work = |chunk: Chunk| {
            let text = if self.moves {
                writer.rows(
                    &chunk,
                    solver
                        .solve(chunk.boards())?
                        .iter()
                        .map(|best| (best.answer(), Some(best.moves()))),
                )
            } else {
                writer.rows(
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
