use clap::Args;

use crate::cli::args::FilterFlags;
use crate::cli::boards::{BoardEncoder, BoardFlags, BoardWriter};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::messages;
use crate::cli::reading::{Findings, InputFlags};
use crate::cli::solving::{ChunkSolver, DepthChoice, SolverFlags};
use crate::generate::{Distinct, Filter};
use crate::input::records::{Layout, Role};
use crate::input::{Chunk, Record};
use crate::output::Encoder;
use crate::output::records::Purpose;
use crate::output::rows::put_label;
use crate::solver::RecordResult;
use crate::{Batch, Depth};

#[derive(Args)]
pub struct FilterCommand {
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    filters: FilterFlags,
    #[command(flatten)]
    output: BoardFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

/// The boards of a chunk that pass.
struct Selection<'a> {
    chunk: Chunk,
    encoder: Option<&'a BoardEncoder>,
    depth: DepthChoice,
    /// Their places among the chunk's boards, and a copy of them.
    places: Vec<usize>,
    boards: Batch,
    /// One for each record, if the boards are to be labelled.
    results: Vec<RecordResult>,
}

/// What a worker can do ahead. Which boards are distinct shows only in the order of the input.
enum Prepared {
    Encoded(Vec<u8>),
    CanonicalForms(Batch),
}

impl FilterCommand {
    pub fn run(self) -> Outcome {
        let depth = self.solver.depth.depth;
        if let DepthChoice::All(depth) = depth {
            self.check_depth(depth)?;
        }
        let reader = self.input.reader(self.output.file.path())?;
        let (chunks, mut destination) = (self.solver.solver()?, self.output.file.open()?);
        let output =
            self.output
                .output(Purpose::Copy, self.input.format.notation(), &destination)?;
        let mut writer = BoardWriter::new(&output)?;
        let (mut tally, mut seen, mut first_size) = (self.input.tally(), Distinct::default(), None);

        let prepare = |chunk| {
            let label = |out: &mut Encoder<'_>, is_labelled| {
                if is_labelled {
                    put_label(out, None)
                }
            };
            Ok((
                output.encoder_for(&chunk, |record| needs_label(record, depth), label)?,
                chunk,
            ))
        };
        let work = |(encoder, chunk)| {
            let (selection, findings) = self.select(&chunks, encoder, chunk)?;
            let prepared = match self.filters.distinct {
                true => Prepared::CanonicalForms(selection.boards.view().canonical_forms()),
                false => Prepared::Encoded(selection.encode()?),
            };
            Ok((selection, prepared, findings))
        };
        let sink = |(mut selection, prepared, findings): (Selection<'_>, _, _)| {
            first_size = first_size.or(selection.chunk.boards().sizes().next());
            let bytes = match prepared {
                Prepared::Encoded(bytes) => bytes,
                Prepared::CanonicalForms(forms) => {
                    selection.keep(&seen.select_forms(&forms));
                    selection.encode()?
                }
            };
            let records = selection.records().map(|(_, record)| record);
            writer.write(&bytes, &selection.boards, records, &mut destination)?;
            tally.add(findings)
        };
        let reader = reader.keep(output.keep());
        chunks.with_progress(|| chunks.solver.stream_prepared(reader, prepare, work, sink))?;
        if first_size.is_some() && writer.count == 0 {
            messages::note("no board passed the filters");
        }
        writer.finish(first_size, &mut destination)?;
        tally.close(destination).map(|()| tally.finish())
    }

    /// Refuses a depth at which the filters mean nothing.
    fn check_depth(&self, depth: Depth) -> Outcome<()> {
        let cause = match (depth, self.filters.needs_moves) {
            (Depth::Unlimited, _) if self.filters.filter().needs_lines() => {
                "--needs-moves and --unique need a limit on moves: give --depth a number".into()
            }
            (Depth::Limited(depth), Some(moves)) if moves > depth => {
                format!("no board needs {moves} moves when only {depth} are allowed: raise --depth")
            }
            _ => return Ok(()),
        };
        Err(Failure::Usage(cause))
    }

    fn select<'a>(
        &self,
        chunks: &ChunkSolver,
        encoder: Option<&'a BoardEncoder>,
        chunk: Chunk,
    ) -> Outcome<(Selection<'a>, Findings)> {
        let (filter, boards) = (self.filters.filter(), chunk.boards().view());
        let is_labelled = matches!(encoder, Some(BoardEncoder::Records(_, true)));
        let mut results = Vec::new();
        let (places, findings) = if filter == Filter::default() && !is_labelled {
            chunks.count_done(&chunk);
            (Vec::from_iter(0..boards.len()), Findings::of(&chunk))
        } else {
            let request = chunks.request().lines(is_labelled || filter.needs_lines());
            results = chunks.results(&chunk, &request)?;
            let mut puzzles = Vec::new();
            for (record, result) in chunk.records().zip(&results) {
                match result {
                    Ok(solved) => {
                        // A record that states a smaller depth simply does not pass.
                        if record
                            .stated_depth()
                            .is_none_or(|it| it == Record::UNLIMITED)
                        {
                            self.check_depth(solved.depth())?;
                        }
                        puzzles.push((record.place(), solved.solution()));
                    }
                    Err(_) if self.input.keep_going => {}
                    Err(_) => break,
                }
            }
            let kept = filter.keep(&chunks.solver, boards, puzzles.into_iter(), &request)?;
            let places = kept.into_iter().map(|(place, _)| place).collect();
            (places, Findings::of_results(&chunk, &results))
        };
        let selection = Selection {
            encoder,
            depth: chunks.depth.depth,
            boards: match places.len() == boards.len() {
                true => chunk.boards().clone(),
                false => boards.pick(places.iter().copied()),
            },
            chunk,
            places,
            results: if is_labelled { results } else { Vec::new() },
        };
        Ok((selection, findings))
    }
}

impl Selection<'_> {
    /// Keeps only these of its boards.
    fn keep(&mut self, indices: &[usize]) {
        self.places = indices.iter().map(|&index| self.places[index]).collect();
        self.boards = self.boards.view().pick(indices.iter().copied());
    }

    /// The record of each board, after its position in the chunk.
    fn records(&self) -> impl Iterator<Item = (usize, Record<'_>)> {
        let mut places = self.places.iter().peekable();
        self.chunk.records().enumerate().filter(move |(_, record)| {
            record.error().is_none() && places.next_if_eq(&&record.place()).is_some()
        })
    }

    fn encode(&self) -> Outcome<Vec<u8>> {
        let (mut records, is_labelled) = match self.encoder {
            None => return Ok(Vec::new()),
            Some(BoardEncoder::Plain(format)) => return Ok(format.encode(&self.boards)),
            Some(BoardEncoder::Records(writer, is_labelled)) => (writer.start(), *is_labelled),
        };
        for (position, record) in self.records() {
            let solved = self.results.get(position).and_then(|it| it.as_ref().ok());
            let label = solved.filter(|_| needs_label(record, self.depth));
            records.record(Some(record), record.ranks(), label.is_some())?;
            if is_labelled {
                put_label(&mut records.out, label);
            }
            records.out.end_row();
        }
        Ok(records.out.bytes)
    }
}

/// A record keeps its own answer or line, and its own depth. So does a table that has such a column.
fn needs_label(record: Record<'_>, depth: DepthChoice) -> bool {
    let is_claim =
        |name: &String| matches!(Role::of(name.as_bytes()), Some(Role::Answer | Role::Moves));
    let has_own = match record.layout() {
        Layout::Table(table) => table.names.iter().any(is_claim),
        Layout::Json => record.has_claim(),
        Layout::Boards | Layout::Unknown => false,
    };
    !has_own && !matches!(depth, DepthChoice::All(depth) if !depth.suits(record))
}
