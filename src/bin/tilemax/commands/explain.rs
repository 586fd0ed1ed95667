use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::Args;
use tilemax::Direction;
use tilemax::diagnose::Case;

use crate::args::{DepthFlag, GrammarFlags, MovesArgument};
use crate::destination::Destination;
use crate::failure::{Outcome, Status};
use crate::picture::Painter;
use crate::stress::verdict;
use crate::text::counted;

#[derive(Args)]
pub struct Explain {
    /// A file with a board; `-` or none is stdin
    path: Option<PathBuf>,
    /// Draw these moves, such as LUR, instead of the best line
    #[arg(long)]
    moves: Option<MovesArgument>,
    /// Name the known mistakes that give this wrong answer
    #[arg(long, value_name = "TILE", allow_negative_numbers = true)]
    got: Option<i64>,
    #[command(flatten)]
    depth: DepthFlag,
    #[command(flatten)]
    grammar: GrammarFlags,
}

impl Explain {
    pub fn run(self) -> Outcome {
        let mut destination = Destination::open(None)?;
        let colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        let room = terminal_size::terminal_size()
            .filter(|_| destination.is_terminal())
            .map(|(width, _)| width.0.into());
        let mut count = 0;
        self.grammar
            .reader(self.path.as_slice())
            .for_each(|chunk| {
                for board in chunk.boards().iter() {
                    let case = Case::new(board, self.depth.depth)?;
                    count += 1;
                    let heading = if count > 1 {
                        format!("\nBoard {count}\n")
                    } else {
                        String::new()
                    };
                    destination.write(heading + &self.pictures(&case, colour, room))?;
                    self.got
                        .map(|got| destination.write(blame(&case, got)))
                        .transpose()?;
                }
                Outcome::Ok(())
            })?;
        destination.finish().map(|()| Status::Done)
    }

    fn pictures(&self, case: &Case, colour: bool, room: Option<usize>) -> String {
        let (answer, best) = (case.solution().answer(), case.solution().moves());
        let line: Vec<Direction> = self
            .moves
            .as_ref()
            .map_or_else(|| best.iter().collect(), |line| line.0.clone());
        let painter = Painter {
            colour,
            room,
            largest: case.board().play(line.iter().copied()).largest(),
        };
        let mut text = if best.is_empty() {
            format!("The answer is {answer}, with no move.\n")
        } else {
            format!("The answer is {answer}, by {best}.\n")
        };
        text += &format!("\nStart\n{}", painter.draw(case.board(), &[]));
        let mut board = case.board().clone();
        for (number, &direction) in (1..).zip(&line) {
            let after = board.slide(direction);
            let merged = board.merges(direction);
            let effect = match merged.len() {
                0 if after == board => "nothing moves".into(),
                0 => "no merge".into(),
                count => format!("{} (*)", counted(count, "merge")),
            };
            text += &format!(
                "\nMove {number} ({direction}): {effect}, largest {}\n{}",
                after.largest(),
                painter.draw(&after, &merged)
            );
            board = after;
        }
        text
    }
}

fn blame(case: &Case, got: i64) -> String {
    if u64::try_from(got) == Ok(case.solution().answer()) {
        return format!("\n{got} is the right answer.\n");
    }
    let blame = case.blame(got);
    let mut text = if blame.mistakes().is_empty() {
        format!("\nNo known mistake gives {got} on this board.\n")
    } else {
        format!(
            "\nThese mistakes give {got} on this board. `tilemax stress` can tell them apart.\n"
        )
    };
    text.extend(
        blame
            .mistakes()
            .iter()
            .map(|&suspect| verdict(suspect, case)),
    );
    if !blame.is_complete() {
        text += "Some mistakes were not tried: the board is too large for them at this depth.\n";
    }
    text
}
