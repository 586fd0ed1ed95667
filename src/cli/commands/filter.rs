use clap::Args;

use crate::cli::args::FilterFlags;
use crate::cli::boards::{BoardEncoder, BoardFlags, BoardWriter};
use crate::cli::failure::Outcome;
use crate::cli::messages;
use crate::cli::reading::{Findings, InputFlags};
use crate::cli::solving::{ChunkSolver, DepthChoice, SolverFlags};
use crate::cli::text::counted;
use crate::generate::{Distinct, Filter, GenerateError};
use crate::input::records::{Layout, Role};
use crate::input::{Chunk, Record};
use crate::output::Encoder;
use crate::output::records::Purpose;
use crate::output::rows::put_label;
use crate::{Batch, Depth, Solved};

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
    /// One for each of them, if they are to be labelled.
    labels: Vec<Solved>,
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
            let records = selection.records();
            writer.write(&bytes, &selection.boards, records, &mut destination)?;
            tally.add(findings)
        };
        let reader = reader.keep(output.keep());
        chunks.with_progress(|| chunks.solver.stream_prepared(reader, prepare, work, sink))?;
        if first_size.is_some() && writer.count == 0 {
            messages::note("no board passed the filters");
        }
        if tally.longer_lines > 0 {
            let fate = if self.filters.filter().needs_lines() {
                "left out"
            } else {
                "labelled all the same"
            };
            messages::note(format_args!(
                "{fate}: {} whose shortest line is not proved",
                counted(tally.longer_lines, "board")
            ));
        }
        writer.finish(first_size, &mut destination)?;
        tally.close(destination).map(|()| tally.finish())
    }

    /// Refuses a depth at which the filters mean nothing.
    fn check_depth(&self, depth: Depth) -> Outcome<()> {
        Ok(self
            .filters
            .filter()
            .check(depth)
            .map_err(GenerateError::from)?)
    }

    fn select<'a>(
        &self,
        chunks: &ChunkSolver,
        encoder: Option<&'a BoardEncoder>,
        chunk: Chunk,
    ) -> Outcome<(Selection<'a>, Findings)> {
        let (filter, boards) = (self.filters.filter(), chunk.boards().view());
        let is_labelled = matches!(encoder, Some(BoardEncoder::Records(_, true)));
        let mut labels = Vec::new();
        let (places, findings) = if filter == Filter::default() && !is_labelled {
            chunks.count_done(&chunk);
            (Vec::from_iter(0..boards.len()), Findings::of(&chunk))
        } else {
            let request = filter.request(chunks.request().lines(is_labelled));
            let results = chunks.results(&chunk, &request)?;
            // A record that states a smaller depth than the filters need simply does not pass.
            let (usual, mut stated) = (chunks.depth.usual(), chunk.stated_depths());
            if chunk.stated_depths().count() < boards.len() {
                self.check_depth(usual)?;
            }
            if chunks.depth.depth == DepthChoice::Stated && stated.any(|it| it == Depth::Unlimited)
            {
                self.check_depth(Depth::Unlimited)?;
            }
            let first_error = results.first_error().filter(|_| !self.input.keep_going);
            let puzzles = results
                .puzzles()
                .take(first_error.map_or(usize::MAX, |it| it.0));
            let kept = filter.keep(&chunks.solver, boards, puzzles, &request)?;
            let places = kept.iter().map(|it| it.0).collect();
            labels.extend(kept.into_iter().map(|it| it.1).take_while(|_| is_labelled));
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
            labels,
        };
        Ok((selection, findings))
    }
}

impl Selection<'_> {
    /// Keeps only these of its boards.
    fn keep(&mut self, indices: &[usize]) {
        self.places = indices.iter().map(|&index| self.places[index]).collect();
        self.boards = self.boards.view().pick(indices.iter().copied());
        self.labels = indices
            .iter()
            .filter_map(|&index| self.labels.get(index).cloned())
            .collect();
    }

    /// The record of each board.
    fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut places = self.places.iter().peekable();
        self.chunk.records().filter(move |record| {
            record.error().is_none() && places.next_if_eq(&&record.place()).is_some()
        })
    }

    fn encode(&self) -> Outcome<Vec<u8>> {
        let (mut records, is_labelled) = match self.encoder {
            None => return Ok(Vec::new()),
            Some(BoardEncoder::Plain(format)) => return Ok(format.encode(&self.boards)),
            Some(BoardEncoder::Records(writer, is_labelled)) => (writer.start(), *is_labelled),
        };
        for (index, record) in self.records().enumerate() {
            let label = self
                .labels
                .get(index)
                .filter(|_| needs_label(record, self.depth));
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
    !has_own
        && !matches!(depth, DepthChoice::All(depth) if record.stated_depth().is_some_and(|own| own != depth))
}
