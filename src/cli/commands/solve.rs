use clap::Args;

use crate::Depth;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::formats::{Encoded, Form, ResultFlags, RowFormat, RowWriter};
use crate::cli::messages;
use crate::cli::reading::{Findings, InputFlags};
use crate::cli::solving::SolverFlags;
use crate::cli::text::counted;
use crate::input::Chunk;
use crate::output::npy::Arrays;
use crate::output::records::RecordWriter;
use crate::output::{Columns, Row, text};
use crate::solver::RecordResult;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: InputFlags,
    /// Also print the best line: the shortest, then the first in the order U, D, L, R
    #[arg(short, long)]
    moves: bool,
    /// Also print the largest tile that each first move leads to, in the order U, D, L, R
    #[arg(long)]
    each_move: bool,
    /// The output format [default: text]
    #[arg(long, value_enum)]
    format: Option<RowFormat>,
    #[command(flatten)]
    output: ResultFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

impl Solve {
    pub fn run(self) -> Outcome {
        if self.each_move && self.solver.depth.usual() == Depth::Limited(0) {
            let cause = "--each-move needs a --depth of 1 or more";
            return Err(Failure::Usage(cause.into()));
        }
        let reader = self.input.reader(self.output.file.path())?;
        let (chunks, mut destination) = (self.solver.solver()?, self.output.file.open()?);
        let form = self.output.form(self.format, &destination)?;
        let columns = Columns {
            moves: self.moves,
            each_move: self.each_move,
            shortest: self.moves && chunks.depth.usual() == Depth::Unlimited,
            error: self.input.keep_going.then_some(messages::FLAGS),
        };
        let mut writer = RowWriter::new(
            &form,
            columns,
            |out| columns.put_row(out, None),
            &destination,
        )?;
        let mut tally = self.input.tally();
        let request = chunks.request().lines(self.moves).each_move(self.each_move);

        let prepare = |chunk| {
            Ok((
                form.writer_for(&chunk, |out| columns.put_result(out, None))?,
                chunk,
            ))
        };
        let work = |(records, chunk): (_, Chunk)| {
            // Rows that are nothing but numbers need no result for each record.
            if !self.moves
                && matches!(form, Form::Text | Form::Npy)
                && let Some(results) = chunks.bare_results(&chunk, &request)?
            {
                let encoded = match form {
                    Form::Npy => Encoded::Arrays(Arrays::of_results(&results, self.each_move)),
                    _ => Encoded::Bytes(text::bare_rows(&results)),
                };
                return Ok((encoded, Findings::of(&chunk)));
            }
            let results = chunks.results(&chunk, &request)?;
            let encoded = encode(&form, records, columns, &chunk, &results)?;
            Ok((encoded, Findings::of_results(&chunk, &results)))
        };
        let sink = |(encoded, findings)| {
            writer.write(encoded, &mut destination)?;
            tally.add(findings)
        };
        let reader = reader.keep(form.keep());
        chunks.with_progress(|| chunks.solver.stream_prepared(reader, prepare, work, sink))?;
        writer.finish(&mut destination)?;
        tally.close(destination)?;
        if tally.longer_lines > 0 && (!columns.shortest || matches!(form, Form::Text)) {
            messages::note(format_args!(
                "{} may have a shorter line than the one given: --depth unlimited with --format csv or jsonl says which",
                counted(tally.longer_lines, "board")
            ));
        }
        Ok(tally.finish())
    }
}

/// The rows end at the first error, unless they have a column for it.
fn encode(
    form: &Form,
    records: Option<&RecordWriter>,
    columns: Columns,
    chunk: &Chunk,
    results: &[RecordResult],
) -> Outcome<Encoded> {
    let written = results
        .iter()
        .take_while(|it| columns.error.is_some() || it.is_ok());
    let results = &results[..written.count()];
    Ok(Encoded::Bytes(match (form, records) {
        (Form::Npy, _) => {
            return Ok(Encoded::Arrays(Arrays::new(
                results.iter().flatten(),
                columns.each_move,
            )));
        }
        (Form::Text, _) => text::rows(results, columns),
        (Form::Rows(style), _) => columns.rows(style, Row::of_chunk(chunk, results)),
        (Form::Appended(_), Some(writer)) => {
            columns.appended(writer, Row::of_chunk(chunk, results))?
        }
        (Form::Appended(_), None) => Vec::new(),
    }))
}
