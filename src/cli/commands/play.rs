use clap::Args;

use crate::cli::boards::{BoardEncoder, BoardFlags, BoardFormat, BoardWriter};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::messages;
use crate::cli::reading::{Findings, InputFlags};
use crate::cli::solving::{ChunkSolver, DepthChoice, SearchDepthFlag};
use crate::input::{Chunk, Terms};
use crate::output::records::{Purpose, RecordWriter};
use crate::output::rows::put_error;
use crate::{Backend, Batch, Line, Solver};

#[derive(Args)]
pub struct Play {
    /// The moves, such as LUR
    moves: Line,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: BoardFlags,
}

impl Play {
    pub fn run(self) -> Outcome {
        let reader = self.input.reader(self.output.file.path())?;
        let mut destination = self.output.file.open()?;
        let output =
            self.output
                .output(Purpose::Move, self.input.format.notation(), &destination)?;
        if output.plain_format() == Some(BoardFormat::Npy) && self.input.keep_going {
            let cause = "an array cannot mark a bad board: drop --keep-going, or use --format flat";
            return Err(Failure::Usage(cause.into()));
        }
        let builder = Solver::builder().backend(Backend::Cpu);
        let chunks = ChunkSolver::new(
            builder.build()?,
            SearchDepthFlag {
                depth: DepthChoice::Stated,
            },
        );
        let (mut writer, mut tally) = (BoardWriter::new(&output)?, self.input.tally());
        let errors = self.input.keep_going.then_some(messages::FLAGS);

        let prepare = |chunk| {
            Ok((
                output.encoder_for(&chunk, |_| false, |out, _| put_error(out, errors, None))?,
                chunk,
            ))
        };
        let work = |(encoder, chunk): (Option<&BoardEncoder>, Chunk)| {
            let played = chunks.solver.play(chunk.boards(), &self.moves);
            chunks.count_done(&chunk);
            let bytes = match encoder {
                Some(BoardEncoder::Plain(format)) => encode_boards(*format, &chunk, &played)?,
                Some(BoardEncoder::Records(writer, _)) => {
                    encode_records(writer, errors, &chunk, &played)?
                }
                None => Vec::new(),
            };
            Ok((bytes, played, Findings::of(&chunk), chunk))
        };
        let sink = |(bytes, played, findings, chunk): (Vec<u8>, Batch, _, Chunk)| {
            tally.add(findings)?;
            let good = chunk.records().filter(|record| record.error().is_none());
            writer.write(&bytes, &played, good, &mut destination)
        };
        let reader = reader.keep(output.keep());
        chunks.with_progress(|| chunks.solver.stream_prepared(reader, prepare, work, sink))?;
        writer.finish(None, &mut destination)?;
        tally.close(destination).map(|()| tally.finish())
    }
}

/// The records of `chunk`, with their `played` boards. A bad one keeps its board as it was.
fn encode_records(
    writer: &RecordWriter,
    errors: Option<Terms>,
    chunk: &Chunk,
    played: &Batch,
) -> Outcome<Vec<u8>> {
    let mut records = writer.start();
    for record in chunk.records() {
        let ranks = record.ranks().map(|_| played.view().ranks(record.place()));
        records.record(Some(record), ranks, false)?;
        put_error(&mut records.out, errors, record.error());
        records.out.end_row();
    }
    Ok(records.out.bytes)
}

/// The `played` boards of `chunk`, with a mark in the place of each bad one.
fn encode_boards(format: BoardFormat, chunk: &Chunk, played: &Batch) -> Outcome<Vec<u8>> {
    let is_too_large = |tile: u64| u32::try_from(tile).is_err();
    if format == BoardFormat::Npy
        && played
            .tile_range()
            .is_some_and(|tiles| is_too_large(*tiles.end()))
        && let Some(at) = played
            .iter()
            .position(|board| is_too_large(board.largest()))
        && let Some(record) = chunk.records().nth(at)
    {
        let cause = "the moves make a tile that is too large for an array of uint32";
        return Err(record.refusal(cause).into());
    }
    if played.len() == chunk.records().len() {
        return Ok(format.encode(played));
    }
    let mut out = Vec::new();
    for record in chunk.records() {
        match record.error() {
            Some(_) => out.extend(b"error\n"),
            None => out.extend(format.encode(&played.view().pick([record.place()]))),
        }
    }
    Ok(out)
}
