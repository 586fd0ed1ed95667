use clap::Args;
use tilemax::Solution;
use tilemax::input::{Chunk, Record};

use crate::answer_file::AnswerFile;
use crate::args::{EngineFlags, InputFlags};
use crate::destination::{Destination, print};
use crate::failure::{Failure, Outcome, Status};
use crate::messages::{self, BadBoards};
use crate::progress::Solving;
use crate::text::line_or_dash;
use crate::text::{counted, printable};

/// Boards with no stated answer are named up to this many, and only counted after that.
const MOST_NAMED: u64 = 20;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Default)]
struct Checker {
    depth: u8,
    /// The current source's answer file, once it has been looked for.
    answer_file: Option<Option<AnswerFile>>,
    boards_in_source: u64,
    agree: u64,
    differ: u64,
    unstated: u64,
    bad: usize,
}

impl Check {
    pub fn run(self) -> Outcome {
        let solver = self.engine.solver()?;
        let (solving, mut destination) = (Solving::new(solver), Destination::open(None)?);
        let mut checker = Checker {
            depth: solver.depth(),
            ..Checker::default()
        };
        let work = |chunk: Chunk| Ok((solver.solve(chunk.boards())?, chunk));
        let sink = |(solutions, chunk): (Vec<Solution>, Chunk)| {
            solving.finished(&chunk);
            destination.write(checker.compare(&chunk, &solutions)?)
        };
        solving.watch(|| solver.stream(self.input.reader(), work, sink))?;
        let Checker {
            agree,
            differ,
            unstated,
            bad,
            ..
        } = checker;
        let unreadable = if bad > 0 {
            format!(", {bad} unreadable")
        } else {
            String::new()
        };
        let boards = counted(agree + differ + unstated + bad as u64, "board");
        print(format!(
            "{boards}: {agree} right, {differ} wrong, {unstated} with no stated answer{unreadable}\n"
        ))?;
        if agree + differ == 0 {
            return Err(Failure::Usage(
                "nothing was compared: no board has an answer beside it, or in a .out or .ans file"
                    .into(),
            ));
        }
        Ok(if bad > 0 {
            Status::BadInput
        } else if differ > 0 {
            Status::Different
        } else {
            Status::Done
        })
    }
}

impl Checker {
    /// The lines that report the chunk's differences.
    fn compare(&mut self, chunk: &Chunk, solutions: &[Solution]) -> Outcome<String> {
        self.bad += BadBoards::of(chunk).report();
        let mut answer_file = match self.answer_file.take() {
            Some(known) => known,
            None => chunk
                .source()
                .path()
                .map(AnswerFile::beside)
                .transpose()?
                .flatten(),
        };
        let (mut report, mut solutions) = (String::new(), solutions.iter());
        for record in chunk.records() {
            self.boards_in_source = record.index();
            let filed = answer_file
                .as_mut()
                .map(AnswerFile::next)
                .transpose()?
                .flatten();
            let Some(solution) = record.error().is_none().then(|| solutions.next()).flatten()
            else {
                continue;
            };
            let name = || describe(chunk, record);
            if let Some(depth) = record
                .stated_depth()
                .filter(|&depth| depth != u64::from(self.depth))
            {
                return Err(Failure::Usage(format!(
                    "{}: its answer is for depth {depth}: pass --depth {depth}",
                    name()
                )));
            }
            let stated = [record.stated_answer(), filed];
            if let Some(wrong) = stated
                .into_iter()
                .flatten()
                .find(|&stated| stated != solution.answer())
            {
                self.differ += 1;
                let (answer, line) = (solution.answer(), line_or_dash(solution.moves()));
                report += &format!(
                    "{}: stated {wrong}, but the answer is {answer} {line}\n",
                    printable(&name())
                );
            } else if stated != [None, None] {
                self.agree += 1;
            } else {
                self.unstated += 1;
                if self.unstated <= MOST_NAMED {
                    messages::warning(format_args!("{}: no stated answer", name()));
                }
            }
        }
        // After a bad board, the rest of its source may have gone unread.
        match answer_file {
            Some(file) if chunk.ends_source() && self.bad == 0 => {
                file.finish(self.boards_in_source)?
            }
            file => self.answer_file = (!chunk.ends_source()).then_some(file),
        }
        Ok(report)
    }
}

fn describe(chunk: &Chunk, record: Record<'_>) -> String {
    let id = record.id().map(|id| format!(" ({id})")).unwrap_or_default();
    format!("{}: board {}{id}", chunk.source().name(), record.index())
}
