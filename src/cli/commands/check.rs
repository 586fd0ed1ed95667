use clap::{Args, ValueEnum};

use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::formats::{Encoded, Form, ResultFlags, RowFormat, RowWriter};
use crate::cli::messages;
use crate::cli::reading::{Findings, InputFlags};
use crate::cli::solving::{ChunkSolver, SolverFlags};
use crate::cli::text::{caveat, counted, line_or_dash};
use crate::escape::terminal_text;
use crate::input::{AnswerFiles, Chunk, Keep, Record};
use crate::output::Columns;
use crate::output::records::RecordWriter;
use crate::output::verdicts::Judged;
use crate::{Batch, Claim, Depth, Request, Solved, Verdict};

/// Boards with no claim are named up to this many, and only counted after that.
const MOST_NAMED: usize = 20;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    input: InputFlags,
    /// Every board must have a line: an answer alone counts as missing
    #[arg(short, long)]
    moves: bool,
    /// Every board must have a line, and no other may be shorter
    #[arg(long)]
    shortest: bool,
    /// The output format [default: text]
    #[arg(long, value_enum)]
    format: Option<VerdictFormat>,
    #[command(flatten)]
    output: ResultFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum VerdictFormat {
    /// A sentence for each claim that is not right, and then the counts
    Text,
    /// A JSON object for each board
    Jsonl,
    /// The same fields, under a header
    Csv,
}

/// What the claims of some records were worth.
#[derive(Default)]
struct Score {
    /// By [`Verdict::class`].
    counts: [u64; Verdict::NAMES.len()],
    has_claim: bool,
    /// The first few boards that lack a claim, and what each lacks.
    missing: Vec<String>,
}

impl Check {
    pub fn run(self) -> Outcome {
        // A board's answer may follow a pause.
        let reader = self.input.reader(self.output.file.path())?.prompt(false);
        let (chunks, mut destination) = (self.solver.solver()?, self.output.file.open()?);
        let format = self.format.map(|format| match format {
            VerdictFormat::Text => RowFormat::Text,
            VerdictFormat::Jsonl => RowFormat::Jsonl,
            VerdictFormat::Csv => RowFormat::Csv,
        });
        let form = self.output.form(format, &destination)?;
        if matches!(form, Form::Npy) {
            return Err(Failure::Usage(
                "verdicts are no array: end the name in .csv or .jsonl".into(),
            ));
        }
        let (is_text, is_unlimited) = (
            matches!(form, Form::Text),
            chunks.depth.usual() == Depth::Unlimited,
        );
        let columns = Columns {
            moves: true,
            each_move: false,
            shortest: is_unlimited,
            error: self.input.keep_going.then_some(messages::FLAGS),
        };
        let mut writer = RowWriter::new(
            &form,
            columns,
            |out| columns.put_judged_row(out, None),
            &destination,
        )?;
        let (mut tally, mut score) = (self.input.tally(), Score::default());
        let mut answer_files = AnswerFiles::new(self.input.format.encoding, self.input.keep_going);
        // With no limit on moves a line costs many answers, so a report finds one only for a difference.
        let request = chunks
            .request()
            .lines(!(is_text && is_unlimited) || self.shortest);

        let prepare = |chunk: Chunk| {
            let records = form.writer_for(&chunk, |out| columns.put_verdict(out, None))?;
            Ok((records, answer_files.claims(&chunk)?, chunk))
        };
        let work = |(records, filed, chunk): (_, _, Chunk)| {
            let rows = self.judge(&chunks, &request, &chunk, filed)?;
            let errors = rows.iter().filter_map(|it| it.row.result.as_ref().err());
            let findings = Findings::with_errors(&chunk, errors.cloned().collect());
            let written = rows
                .iter()
                .take_while(|it| self.input.keep_going || it.row.result.is_ok());
            let rows = &rows[..written.count()];
            Ok((
                encode(&chunks, &form, records, columns, rows)?,
                Score::of(rows),
                findings,
            ))
        };
        let sink = |(bytes, own, findings)| {
            score.add(own, is_text);
            match writer.write(Encoded::Bytes(bytes), &mut destination) {
                // The exit code must not say that boards are right which were never judged.
                Err(Failure::ClosedPipe) if score.is_all_right() => {}
                written => written?,
            }
            tally.add(findings)
        };
        let reader = reader.keep(form.keep().max(Keep::Claims));
        let streamed =
            chunks.with_progress(|| chunks.solver.stream_prepared(reader, prepare, work, sink));
        let finished = streamed.and_then(|()| {
            writer.finish(&mut destination)?;
            match is_text {
                true => destination.write(score.summary() + "\n")?,
                false => messages::note(score.summary()),
            }
            tally.close(destination)
        });
        match (finished, tally.finish()) {
            (Err(failure), _) if !matches!(failure, Failure::ClosedPipe) => Err(failure),
            // A shard may lie past the end of the input.
            _ if !score.has_claim && score.boards() > 0 => Err(Failure::Usage(
                "nothing was compared: no board has an answer or a line, beside it or in a .out or .ans file; \
                 labels that are not UTF-8 need --encoding"
                    .into(),
            )),
            (_, Status::Done) if !score.is_all_right() => Ok(Status::Different),
            (_, status) => Ok(status),
        }
    }

    /// A row for each record. `filed` is what an answer file claims for each board, if there is one.
    fn judge<'a>(
        &self,
        chunks: &ChunkSolver,
        request: &Request,
        chunk: &'a Chunk,
        filed: Option<Vec<Claim>>,
    ) -> Outcome<Vec<Judged<'a>>> {
        let results = chunks.results(chunk, request)?;
        let judge = |claims: &mut dyn Iterator<Item = Claim>| {
            let claims = Vec::from_iter(
                claims.map(|claim| claim.needs_line(self.moves).shortest(self.shortest)),
            );
            results
                .judge(chunk.boards(), &claims)
                .into_iter()
                .zip(claims)
        };
        let good = chunk.records().filter(|record| record.error().is_none());
        let mut own = judge(&mut good.map(|record| record.claim()));
        let mut filed = filed.map(|claims| judge(&mut claims.into_iter()));
        let judged = results.rows(chunk, 0).map(|mut row| {
            let mut claims = row.record.ranks().and_then(|_| own.next());
            // Of two claims the worse counts, but either may supply what the other lacks.
            if let Some(own) = &mut claims
                && let Some(other) = filed.as_mut().and_then(Iterator::next)
                && (own.0.verdict == Verdict::Missing
                    || other.0.verdict > own.0.verdict && other.0.verdict != Verdict::Missing)
            {
                *own = other;
            }
            if let (Some(depth), Ok(solved)) = (row.record.stated_depth(), &row.result)
                && depth != solved.depth()
            {
                let cause = format_args!(
                    "its answer is for depth {depth}: pass --depth {depth}, or --depth stated"
                );
                row.result = Err(row.record.refusal(cause));
            }
            Judged {
                claim: claims.filter(|_| row.result.is_ok()),
                row,
            }
        });
        Ok(judged.collect())
    }
}

fn encode(
    chunks: &ChunkSolver,
    form: &Form,
    records: Option<&RecordWriter>,
    columns: Columns,
    rows: &[Judged<'_>],
) -> Outcome<Vec<u8>> {
    Ok(match (form, records) {
        (Form::Rows(style), _) => {
            style.rows(rows, |out, row| columns.put_judged_row(out, Some(row)))
        }
        (_, Some(writer)) => writer.append(
            rows,
            |it| it.row.record,
            |out, row| columns.put_verdict(out, Some(row)),
        )?,
        (Form::Text, _) => rows
            .iter()
            .map(|row| difference(chunks, row))
            .collect::<Outcome<String>>()?
            .into(),
        _ => Vec::new(),
    })
}

/// The report's line for a claim that is there, but is not right.
fn difference(chunks: &ChunkSolver, judged: &Judged<'_>) -> Outcome<String> {
    let (Ok(solved), false) = (
        &judged.row.result,
        matches!(judged.verdict(), Verdict::Right | Verdict::Missing),
    ) else {
        return Ok(String::new());
    };
    let (record, reason) = (judged.row.record, judged.reason().unwrap_or_default());
    let link = match judged.verdict() {
        Verdict::WrongAnswer => ", but the answer is",
        _ => "; the best is",
    };
    let with_line: &Solved = match solved.line() {
        Some(_) => solved,
        None => &chunks
            .solver
            .run(
                &Batch::from_iter(record.board()),
                &Request::new(solved.depth()).lines(true),
            )?
            .at(0)?,
    };
    let best = line_or_dash(with_line.moves().moves()) + caveat(with_line);
    let line = format!(
        "{}: {reason}{link} {} {best}",
        describe(record),
        solved.answer()
    );
    Ok(terminal_text(&line).into_owned() + "\n")
}

fn describe(record: Record<'_>) -> String {
    let id = record.id().map(|id| format!(" ({id})")).unwrap_or_default();
    format!("{}: board {}{id}", record.source().name(), record.index())
}

impl Score {
    fn of(rows: &[Judged<'_>]) -> Self {
        let mut score = Self::default();
        for judged in rows {
            score.counts[judged.verdict().class()] += 1;
            score.has_claim |= judged
                .claim
                .as_ref()
                .is_some_and(|(_, claim)| !claim.is_empty());
            if judged.verdict() == Verdict::Missing && score.missing.len() < MOST_NAMED {
                score.missing.push(format!(
                    "{}: {}",
                    describe(judged.row.record),
                    judged.reason().unwrap_or_default()
                ));
            }
        }
        score
    }

    fn add(&mut self, other: Self, names_missing: bool) {
        let room = MOST_NAMED.saturating_sub(self.counts[Verdict::Missing.class()] as usize);
        other
            .missing
            .iter()
            .take(room)
            .filter(|_| names_missing)
            .for_each(messages::warning);
        self.counts
            .iter_mut()
            .zip(other.counts)
            .for_each(|(all, some)| *all += some);
        self.has_claim |= other.has_claim;
    }

    fn boards(&self) -> u64 {
        self.counts.iter().sum()
    }

    fn is_all_right(&self) -> bool {
        self.counts[Verdict::Right.class()] == self.boards()
    }

    fn summary(&self) -> String {
        let count = |verdict: Verdict| self.counts[verdict.class()];
        let usual = [Verdict::Right, Verdict::WrongAnswer, Verdict::Missing];
        let rare = [Verdict::Unreadable, Verdict::Unproved]
            .into_iter()
            .filter(|&it| count(it) > 0);
        let parts = usual
            .into_iter()
            .chain(rare)
            .map(|verdict| format!("{} {verdict}", count(verdict)));
        format!(
            "{}: {}",
            counted(self.boards(), "board"),
            Vec::from_iter(parts).join(", ")
        )
    }
}
