use clap::Args;

use crate::args::{InputFlags, MovesArgument};
use crate::destination::Destination;
use crate::failure::{Outcome, Status};
use crate::messages::BadBoards;

#[derive(Args)]
pub struct Play {
    /// The moves, such as LUR
    moves: MovesArgument,
    #[command(flatten)]
    input: InputFlags,
}

impl Play {
    pub fn run(self) -> Outcome {
        let (mut destination, mut bad) = (Destination::open(None)?, 0);
        self.input.reader().for_each(|chunk| {
            bad += BadBoards::of(&chunk).report();
            let text = chunk.records().map(|record| match record.board() {
                Some(board) => board.play(self.moves.0.iter().copied()).to_string(),
                None => "error\n".into(),
            });
            destination.write(text.collect::<String>())
        })?;
        destination.finish()?;
        Ok(if bad == 0 {
            Status::Done
        } else {
            Status::BadInput
        })
    }
}
