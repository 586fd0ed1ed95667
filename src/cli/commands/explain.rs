use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::Args;

use crate::cli::destination::Destination;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::picture::Painter;
use crate::cli::reading::{Findings, FormatFlags, Tally};
use crate::cli::solving::{ChunkSolver, SearchDepthFlag};
use crate::cli::stress::mistake_text;
use crate::cli::text::{caveat, counted};
use crate::diagnose::{Blame, Case};
use crate::input::Chunk;
use crate::{Backend, Board, Depth, Line, Solved, Solver};

#[derive(Args)]
pub struct Explain {
    /// A file with a board; `-` or none is stdin
    path: Option<PathBuf>,
    /// Draw these moves, such as LUR, instead of the best line
    #[arg(long)]
    moves: Option<Line>,
    /// Name the known mistakes that give this wrong answer
    #[arg(long, value_name = "TILE", allow_negative_numbers = true)]
    got: Option<i64>,
    #[command(flatten)]
    depth: SearchDepthFlag,
    #[command(flatten)]
    format: FormatFlags,
}

impl Explain {
    pub fn run(self) -> Outcome {
        if self.got.is_some() && self.depth.usual() == Depth::Unlimited {
            return Err(no_limit());
        }
        let reader = self
            .format
            .reader(self.path.as_slice(), &[None])?
            .for_one_board();
        let chunks = ChunkSolver::new(Solver::builder().backend(Backend::Cpu).build()?, self.depth);
        let mut destination = Destination::open(None)?;
        let colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        let room = terminal_size::terminal_size()
            .filter(|_| destination.is_terminal())
            .map(|(width, _)| width.0.into());
        let request = chunks.request().lines(true);
        let (mut count, mut tally) = (0, Tally::default());
        let explain = |chunk: Chunk| {
            for (board, row) in chunk
                .boards()
                .iter()
                .zip(chunks.results(&chunk, &request)?.rows(&chunk, 0))
            {
                let solved = row.result?;
                count += 1;
                if count > 1 {
                    destination.write(format!("\nBoard {count}\n"))?;
                }
                destination.write(self.pictures(board.clone(), &solved, colour, room))?;
                if let Some(got) = self.got {
                    let depth = solved.depth().limit().ok_or_else(no_limit)?;
                    destination.write(blame(&Case::new(board, depth)?, got))?;
                }
            }
            tally.add(Findings::of(&chunk))
        };
        chunks.with_progress(|| reader.for_each(explain))?;
        destination.finish().map(|()| tally.finish())
    }

    fn pictures(
        &self,
        mut board: Board,
        solved: &Solved,
        colour: bool,
        room: Option<usize>,
    ) -> String {
        let best = solved.moves();
        let line = self.moves.as_ref().unwrap_or(&best);
        let painter = Painter {
            colour,
            room,
            largest: board.play(line.moves()).largest(),
        };
        let means = match best.is_empty() {
            true => "with no move".into(),
            false => format!("by {best}"),
        };
        let start = painter.draw(&board, &[]);
        let caveat = caveat(solved);
        let mut text = format!(
            "The answer is {}, {means}{caveat}.\n\nStart\n{start}",
            solved.answer()
        );
        for (number, direction) in (1..).zip(line.moves()) {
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

fn no_limit() -> Failure {
    let cause =
        "the known mistakes are those of programs with a limit on moves: give --depth a number";
    Failure::Usage(cause.into())
}

/// The known mistakes that give `got`.
fn blame(case: &Case, got: i64) -> String {
    if got == case.answer() {
        return format!("\n{got} is the right answer.\n");
    }
    let blame = Blame::new(case, got);
    let mut text = match (blame.mistakes.len(), blame.others) {
        (0, _) => format!("\nNo known mistake gives {got} on this board.\n"),
        (_, 0) => format!("\nThese mistakes give {got} on this board, the likeliest first.\n"),
        (named, others) => format!(
            "\n{} mistakes give {got} on this board. These are the likeliest.\n",
            named + others
        ),
    };
    text.extend(blame.mistakes.iter().map(|&one| mistake_text(one, case)));
    if let Some(test) = &blame.test {
        let (answer, board) = (test.case.answer(), test.case.board());
        text += &format!(
            "\nTo tell them apart, give your program this input. Its answer is {answer}.\n{board}"
        );
        for (output, names) in &test.outcomes {
            text += &format!("{output} points to {}.\n", names.join(" or "));
        }
    }
    if !blame.is_complete {
        text += "Some mistakes were not tried: the board is too large for them at this depth.\n";
    }
    text
}
