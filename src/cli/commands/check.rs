use clap::Args;

use crate::cli::destination::{Destination, print};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::messages;
use crate::cli::reading::{Findings, InputFlags};
use crate::cli::solving::SolverFlags;
use crate::cli::text::{caveat, counted, line_or_dash, stated_depth};
use crate::escape::terminal_text;
use crate::input::{AnswerFile, Chunk, Encoding, Keep, Record};
use crate::solver::RecordResult;
use crate::{Batch, Depth, Direction, MovesError, Request, Solved, Solver, Verdict};

/// Boards with no stated answer are named up to this many, and only counted after that.
const MOST_NAMED: u64 = 20;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    input: InputFlags,
    /// Also judge each stated line: a JSON record's `moves`, or what follows the answer in a .out file
    #[arg(short, long)]
    moves: bool,
    /// Count a line as wrong if it is longer than the best one
    #[arg(long, requires = "moves")]
    shortest: bool,
    #[command(flatten)]
    solver: SolverFlags,
}

struct Checker<'a> {
    solver: &'a Solver,
    encoding: Option<Encoding>,
    keeps_going: bool,
    judges_lines: bool,
    wants_shortest: bool,
    /// The current source's answer file, once it has been looked for.
    answer_file: Option<Option<AnswerFile>>,
    /// A bad board may have been several or none, so the answers need not end with the source.
    has_lost_count: bool,
    agree: u64,
    differ: u64,
    unstated: u64,
    /// The lines that were judged.
    lines: u64,
}

/// What an answer file says of one board.
#[derive(Default)]
struct Filed {
    answer: Option<u64>,
    line: Option<Result<Vec<Direction>, MovesError>>,
}

/// Whether a stated line is right, or else what the report says of it.
type JudgedLine = Result<(), String>;

impl Check {
    pub fn run(self) -> Outcome {
        // A board's answer may follow a pause.
        let (reader, mut tally) = (self.input.reader(None)?.prompt(false), self.input.tally());
        let reader = reader.keep(Keep::Claims);
        let (chunks, mut destination) = (self.solver.solver()?, Destination::open(None)?);
        let mut checker = Checker {
            encoding: self.input.format.encoding,
            keeps_going: self.input.keep_going,
            judges_lines: self.moves,
            wants_shortest: self.shortest,
            solver: &chunks.solver,
            answer_file: None,
            has_lost_count: false,
            agree: 0,
            differ: 0,
            unstated: 0,
            lines: 0,
        };
        // With no limit on moves, a line costs many answers, so it waits for a difference.
        let wants_lines = chunks.depth.usual() != Depth::Unlimited || self.shortest;
        let request = chunks.request().lines(wants_lines);
        let work = |chunk: Chunk| {
            let mut results = chunks.results(&chunk, &request)?;
            refuse_other_depths(&chunk, &mut results);
            // Answer files are read in order, but a record's own line can be judged on any thread.
            let judge = |(record, result): (Record<'_>, &RecordResult)| {
                let (line, solved) = (
                    record.stated_line().filter(|_| self.moves)?,
                    result.as_ref().ok()?,
                );
                Some(judge_line(record, line, solved, self.shortest))
            };
            let own_lines = Vec::from_iter(chunk.records().zip(&results).map(judge));
            Ok((results, own_lines, chunk))
        };
        let sink = |(results, own_lines, chunk): (Vec<_>, _, Chunk)| {
            let mut report = String::new();
            let added = tally.add(Findings::of_results(&chunk, &results));
            let compared = checker.compare(&chunk, &results, own_lines, &mut report);
            compared.and(added).and(destination.write(report))
        };
        match chunks.with_progress(|| chunks.solver.stream(reader, work, sink)) {
            // Only differences are written, so the exit code is known already.
            Ok(()) | Err(Failure::ClosedPipe) => {}
            Err(failure) => return Err(failure),
        }
        let Checker {
            agree,
            differ,
            unstated,
            lines,
            ..
        } = checker;
        let unreadable = match tally.bad {
            0 => String::new(),
            bad => format!(", {bad} unreadable"),
        };
        let all = agree + differ + unstated + tally.bad as u64;
        let boards = counted(all, "board");
        print(format!(
            "{boards}: {agree} right, {differ} wrong, {unstated} with no stated answer{unreadable}\n"
        ))?;
        if self.moves && lines < agree + differ {
            let boards = counted(agree + differ - lines, "board");
            messages::warning(format_args!("{boards} had an answer, but no line to judge"));
        }
        match tally.finish() {
            // A shard may lie past the end of the input.
            _ if agree + differ == 0 && all > 0 => Err(Failure::Usage(
                "nothing was compared: no board has an answer beside it, or in a .out or .ans file; \
                 labels that are not UTF-8 need --encoding"
                    .into(),
            )),
            Status::Done if differ > 0 => Ok(Status::Different),
            status => Ok(status),
        }
    }
}

impl Checker<'_> {
    /// Adds a line to `report` for each of the chunk's differences.
    fn compare(
        &mut self,
        chunk: &Chunk,
        results: &[RecordResult],
        own_lines: Vec<Option<JudgedLine>>,
        report: &mut String,
    ) -> Outcome<()> {
        let mut answer_file = match self.answer_file.take() {
            Some(known) => known,
            None => {
                // A board that was skipped may have been bad.
                let has_skipped = chunk.records().next().is_some_and(|it| it.index() > 1);
                self.has_lost_count = self.keeps_going && has_skipped;
                AnswerFile::beside(chunk.source(), self.encoding)?
            }
        };
        for ((record, result), own_line) in chunk.records().zip(results).zip(own_lines) {
            if let (Err(error), false) = (result, self.keeps_going) {
                return Err(error.clone().into());
            }
            self.has_lost_count |= record.error().is_some();
            let filed = match answer_file.as_mut().map(|file| self.filed(file, record)) {
                Some(Err(_)) if self.has_lost_count => Filed::default(),
                filed => filed.transpose()?.unwrap_or_default(),
            };
            if let Ok(solved) = result {
                report.extend(self.judge(chunk, record, own_line, filed, solved)?);
            }
        }
        match answer_file {
            Some(file) if chunk.ends_source() && !self.has_lost_count => file.finish()?,
            file => self.answer_file = (!chunk.ends_source()).then_some(file),
        }
        Ok(())
    }

    fn filed(&self, file: &mut AnswerFile, record: Record<'_>) -> Outcome<Filed> {
        let answer = Some(file.answer_to(record.index())?);
        let line = self
            .judges_lines
            .then(|| file.line())
            .transpose()?
            .flatten();
        Ok(Filed { answer, line })
    }

    /// Counts a board, and returns a line for the report if something about it is wrong.
    fn judge(
        &mut self,
        chunk: &Chunk,
        record: Record<'_>,
        own_line: Option<JudgedLine>,
        filed: Filed,
        solved: &Solved,
    ) -> Outcome<Option<String>> {
        let name = || describe(chunk, record);
        let (stated, answer) = ([record.stated_answer(), filed.answer], solved.answer());
        let judge = |line| judge_line(record, line, solved, self.wants_shortest);
        let lines = [own_line, filed.line.map(judge)];
        let has_line = lines.iter().any(Option::is_some);
        self.lines += u64::from(has_line);
        let wrong = stated.into_iter().flatten().find(|&it| it != answer);
        let impossible = record.impossible_answer().map(String::from);
        let wrong_answer = impossible.or(wrong.map(|wrong| wrong.to_string()));
        let wrong_line = lines.into_iter().flatten().find_map(Result::err);
        let (claim, is_line_only) = match (wrong_answer, wrong_line) {
            (Some(answer), Some(line)) => (format!("stated {answer}, and {line}"), false),
            (Some(answer), None) => (format!("stated {answer}"), false),
            (None, Some(line)) => (line, true),
            (None, None) if stated != [None, None] || has_line => {
                self.agree += 1;
                return Ok(None);
            }
            (None, None) => {
                self.unstated += 1;
                if self.unstated <= MOST_NAMED {
                    messages::warning(format_args!("{}: no stated answer", name()));
                }
                return Ok(None);
            }
        };
        self.differ += 1;
        let best = self.describe_line(record, solved)?;
        let difference = match is_line_only {
            true => format!("{}: {claim}; the best is {answer} {best}", name()),
            false => format!("{}: {claim}, but the answer is {answer} {best}", name()),
        };
        Ok(Some(terminal_text(&difference).into_owned() + "\n"))
    }

    fn describe_line(&self, record: Record<'_>, solved: &Solved) -> Outcome<String> {
        let mut line = solved.line().cloned();
        if line.is_none() {
            let request = Request::new(solved.depth()).lines(true);
            let results = self
                .solver
                .run(&Batch::from_iter(record.board()), &request)?;
            line = results
                .iter()
                .flatten()
                .find_map(|solved| solved.line().cloned());
        }
        Ok(line.map_or("-".into(), |line| {
            line_or_dash(line.moves()) + caveat(&line)
        }))
    }
}

fn judge_line(
    record: Record<'_>,
    line: Result<Vec<Direction>, MovesError>,
    solved: &Solved,
    wants_shortest: bool,
) -> JudgedLine {
    let line = line.map_err(|error| format!("its line is unreadable ({error})"))?;
    let board = record.board().expect("it was solved");
    let moves = || counted(line.len(), "move");
    let length = match solved.judge(&board, &line) {
        Verdict::FallsShort => String::new(),
        Verdict::TooLong => format!(" in {}, over the limit of {}", moves(), solved.depth()),
        Verdict::NotShortest if wants_shortest => format!(" in {}, more than it needs", moves()),
        Verdict::NotShortest | Verdict::Right => return Ok(()),
    };
    let reached = board.play(line.iter().copied()).largest();
    Err(match line.is_empty() {
        true => format!("the empty line reaches {reached}"),
        false => format!("the line {} reaches {reached}{length}", line_or_dash(line)),
    })
}

/// An answer that is stated for another depth cannot be compared.
fn refuse_other_depths(chunk: &Chunk, results: &mut [RecordResult]) {
    for (record, result) in chunk.records().zip(results) {
        if let (Some(depth), Ok(solved)) = (record.stated_depth(), &result)
            && !solved.depth().suits(record)
        {
            let depth = stated_depth(depth);
            *result = Err(record.refusal(format_args!(
                "its answer is for depth {depth}: pass --depth {depth}, or --depth stated"
            )));
        }
    }
}

fn describe(chunk: &Chunk, record: Record<'_>) -> String {
    let id = record.id().map(|id| format!(" ({id})")).unwrap_or_default();
    format!("{}: board {}{id}", chunk.source().name(), record.index())
}
