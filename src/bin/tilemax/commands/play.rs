use clap::Args;

use crate::args::{Input, Line};
use crate::destination::Destination;
use crate::failure::{Outcome, Status};
use crate::terminal::BadBoards;

#[derive(Args)]
pub struct Play {
    /// The moves, such as LUR
    moves: Line,
    #[command(flatten)]
    input: Input,
}

impl Play {
    pub fn run(self) -> Outcome {
        let (mut destination, mut bad) = (Destination::open(None)?, 0);
        self.input.reader().for_each(|chunk| {
            bad += BadBoards::of(&chunk).report();
            let mut played = chunk
                .boards()
                .iter()
                .map(|board| board.play(self.moves.0.iter().copied()).to_string());
            let text = chunk.records().filter_map(|record| {
                if record.error().is_some() {
                    Some("error\n".into())
                } else {
                    played.next()
                }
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
