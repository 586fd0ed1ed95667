use clap::Args;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::formats::{Encoded, Form, ResultFlags, RowFormat, RowWriter};
use crate::cli::messages;
use crate::cli::reading::{Findings, InputFlags};
use crate::cli::solving::SolverFlags;
use crate::cli::text::counted;
use crate::input::Chunk;
use crate::output::npy::Arrays;
use crate::output::records::RecordWriter;
use crate::output::{Columns, text};
use crate::{Depth, Results};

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
    results: &Results,
) -> Outcome<Encoded> {
    // Rows that are nothing but numbers need no result for each record.
    let is_bare = !columns.moves && results.is_plain() && results.len() == chunk.records().len();
    let rows = results
        .rows(chunk, 0)
        .take_while(|row| columns.error.is_some() || row.result.is_ok());
    Ok(Encoded::Bytes(match (form, records) {
        (Form::Npy, _) => {
            return Ok(Encoded::Arrays(Arrays::of_results(
                results,
                columns.each_move,
            )));
        }
        (Form::Text, _) if is_bare => text::bare_rows(results),
        (Form::Text, _) => text::rows(rows, columns),
        (Form::Rows(style), _) => style.rows(rows, |out, row| columns.put_row(out, Some(&row))),
        (_, Some(writer)) => writer.append(
            rows,
            |row| row.record,
            |out, row| columns.put_result(out, Some(&row)),
        )?,
        (_, None) => Vec::new(),
    }))
}
