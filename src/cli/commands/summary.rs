use clap::Args;

use crate::Summary;
use crate::cli::args::ReportFormat;
use crate::cli::destination::print;
use crate::cli::failure::Outcome;
use crate::cli::messages;
use crate::cli::reading::{Findings, InputFlags};
use crate::cli::solving::SolverFlags;
use crate::cli::text::counted;
use crate::input::Chunk;
use crate::output::summary;

#[derive(Args)]
pub struct SummaryCommand {
    #[command(flatten)]
    input: InputFlags,
    /// Bars, or one JSON object
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
    #[command(flatten)]
    solver: SolverFlags,
}

impl SummaryCommand {
    pub fn run(self) -> Outcome {
        let (reader, chunks) = (self.input.reader(None)?, self.solver.solver()?);
        let (mut whole, mut tally) = (Summary::default(), self.input.tally());
        let request = chunks.request().lines(true);
        let work = |chunk: Chunk| {
            let (results, mut part) = (chunks.results(&chunk, &request)?, Summary::default());
            let findings = Findings::of_results(&chunk, &results);
            for row in results.rows(&chunk, 0) {
                if let Ok(solved) = &row.result {
                    part.add(row.record.size(), solved);
                }
            }
            Ok((part, findings))
        };
        let sink = |(part, findings)| {
            whole.merge(&part);
            tally.add(findings)
        };
        chunks.with_progress(|| chunks.solver.stream(reader, work, sink))?;
        print(match self.format {
            ReportFormat::Text => counted(whole.boards(), "board") + "\n" + &summary::bars(&whole),
            ReportFormat::Json => summary::json(&whole),
        })?;
        if tally.longer_lines > 0 {
            let boards = counted(tally.longer_lines, "board");
            messages::note(format_args!(
                "{boards} may have a shorter line than the one counted"
            ));
        }
        Ok(tally.finish())
    }
}
