use std::io::IsTerminal;
use std::mem::ManuallyDrop;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::Args;

use crate::cli::args::{FilterFlags, one_of, range};
use crate::cli::boards::{BoardEncoder, BoardFlags, BoardFormat};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::solving::BackendFlags;
use crate::cli::{messages, progress, solving};
use crate::generate::{Family, Generator};
use crate::input::records::Layout;
use crate::output::npy;
use crate::output::records::Purpose;
use crate::output::rows::put_label;
use crate::puzzle::Notation;
use crate::{Batch, Depth, Solved};

/// With no progress bar, a run that has far to go after this long says so.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Generate {
    /// How many boards
    #[arg(short = 'n', long, value_name = "C", default_value_t = 1)]
    count: u64,
    /// The size, or a range of sizes such as 3..8
    #[arg(long, value_name = "N|A..B", default_value = "4", value_parser = range::<usize>)]
    size: RangeInclusive<usize>,
    /// The same seed always gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Tiles 2 to 1024 with 10% or half of the cells empty, or tiles 2 to 8 with 10% empty
    #[arg(long, value_name = "NAME", default_value = "dense", value_parser = one_of(Family::ALL, Family::name))]
    family: Family,
    /// The chance that a cell holds a tile, from 0 to 1
    #[arg(long, value_name = "P")]
    density: Option<f64>,
    /// The smallest and largest tile, such as 2..64
    #[arg(long, value_name = "LO..HI", value_parser = range::<u64>)]
    tiles: Option<RangeInclusive<u64>>,
    #[command(flatten)]
    filters: FilterFlags,
    /// As many boards of each length in the range of --needs-moves; --count is the total
    #[arg(long, requires = "needs_moves")]
    balanced: bool,
    #[command(flatten)]
    output: BoardFlags,
    /// The most moves in a line: 0 to 16, or `unlimited`
    #[arg(short, long, value_name = "K", default_value = "5", value_parser = solving::depth)]
    depth: Depth,
    #[command(flatten)]
    backend: BackendFlags,
}

impl Generate {
    pub fn run(self) -> Outcome {
        let mut destination = self.output.file.open()?;
        let output = self
            .output
            .output(Purpose::Copy, Notation::Tiles, &destination)?;
        let encoder = output.choose(&Layout::Boards, None, true, |out, _| put_label(out, None))?;
        // The header waits for the first boards, which show that the settings are good.
        let mut header = match encoder {
            BoardEncoder::Plain(format)
                if format.has_one_size() && self.size.start() != self.size.end() =>
            {
                return Err(Failure::Usage(
                    "flat rows and arrays hold boards of one --size".into(),
                ));
            }
            BoardEncoder::Plain(BoardFormat::Npy) => {
                npy::boards_header(self.count, *self.size.start())
            }
            BoardEncoder::Plain(_) => Vec::new(),
            BoardEncoder::Records(writer, _) => writer.header.clone(),
        };
        let made = AtomicU64::new(0);
        let status = || {
            let made = made.load(Relaxed);
            Some((
                format!("{made} made"),
                Some(made as f64 / self.count as f64),
            ))
        };
        let encode = |boards: &Batch, solutions: &[Solved]| {
            made.fetch_add(boards.len() as u64, Relaxed);
            let mut records = match encoder {
                BoardEncoder::Plain(format) => return Ok(format.encode(boards)),
                BoardEncoder::Records(writer, _) => writer.start(),
            };
            for (index, best) in solutions.iter().enumerate() {
                records.record(None, Some(boards.view().ranks(index)), true)?;
                put_label(&mut records.out, Some(best));
                records.out.end_row();
            }
            Ok(records.out.bytes)
        };
        let mut quiet_since = Some(Instant::now()).filter(|_| !std::io::stderr().is_terminal());
        let write = |bytes: Outcome<Vec<u8>>| {
            let share = made.load(Relaxed) as f64 / self.count as f64;
            if let Some(start) =
                quiet_since.take_if(|start| start.elapsed() > PATIENCE && share < 0.2)
            {
                let (made, seconds) = (made.load(Relaxed), start.elapsed().as_secs_f64() / share);
                messages::note(format_args!(
                    "{made} of {} boards are made: at this rate, all will take {seconds:.0} s",
                    self.count
                ));
            }
            destination.write(std::mem::take(&mut header))?;
            destination.write(bytes?)
        };
        let generator = self
            .generator()
            .with_solutions(matches!(encoder, BoardEncoder::Records(..)));
        // Dropping it would wait for a GPU that is still starting.
        let solver = ManuallyDrop::new(self.backend.solver(self.depth)?);
        progress::watch(status, || {
            generator.stream(&solver, self.count, encode, write)
        })?;
        destination.write_whole(header).map(|()| Status::Done)
    }

    fn generator(&self) -> Generator {
        let mut generator = Generator::new(self.family)
            .sizes(self.size.clone())
            .seed(self.seed)
            .depth(self.depth)
            .filter(self.filters.filter())
            .balanced(self.balanced)
            .distinct(self.filters.distinct);
        if let Some(density) = self.density {
            generator = generator.density(density);
        }
        if let Some(tiles) = &self.tiles {
            generator = generator.tiles(tiles.clone());
        }
        generator
    }
}
