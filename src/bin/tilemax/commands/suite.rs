use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use tilemax::diagnose::{Mistake, Suite, SuiteCase};

use crate::cli::args::DepthFlag;
use crate::cli::destination::{Destination, print, save_case};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::text::line_or_dash;
use crate::cli::{messages, progress};

/// `oj test` refuses a folder with any other file whose name has a dot.
const TABLE: &str = "README";

#[derive(Args)]
pub struct SuiteCommand {
    /// The folder to write NN.in, NN.out and a README into
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Replace files of the same names
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    depth: DepthFlag,
}

impl SuiteCommand {
    pub fn run(self) -> Outcome {
        let suite = progress::watch(
            || Some(("choosing cases".into(), None)),
            || Suite::new(self.depth.depth, self.seed),
        )?;
        let (entries, missed) = (suite.cases(), suite.missed());
        let table = self.table(entries);
        let files = entries.iter().zip(stems()).flat_map(|(entry, stem)| {
            [
                (format!("{stem}.in"), entry.case().board().to_string()),
                (
                    format!("{stem}.out"),
                    format!("{}\n", entry.case().solution().answer()),
                ),
            ]
        });
        for (name, text) in files.chain([(TABLE.into(), table.clone())]) {
            let path = self.folder.join(name);
            if !self.force && std::fs::read(&path).is_ok_and(|old| old != text.as_bytes()) {
                return Err(Failure::Usage(format!(
                    "{} would be lost: choose another folder, or pass --force",
                    path.display()
                )));
            }
        }
        for (entry, stem) in entries.iter().zip(stems()) {
            save_case(
                &self.folder,
                &stem,
                entry.case().board(),
                entry.case().solution().answer(),
            )?;
        }
        Destination::open(Some(&self.folder.join(TABLE)))?.write_whole(&table)?;
        if !missed.is_empty() {
            messages::warning(format_args!(
                "at this depth, no case was found for some forms of {}",
                labels(missed)
            ));
        }
        print(table).map(|()| Status::Done)
    }

    fn table(&self, entries: &[SuiteCase]) -> String {
        let mut text = format!(
            "# {} test cases, depth {}, seed {}\n\n\
             A mistake with directions, such as `wrong-end:UR`, is exposed even if only one of those moves has it.\n\n\
             | Case | Size | Answer | Best line | Chosen for | Exposes |\n|---|---|---|---|---|---|\n",
            entries.len(),
            self.depth.depth,
            self.seed
        );
        for (entry, stem) in entries.iter().zip(stems()) {
            let (size, solution) = (entry.case().board().size(), entry.case().solution());
            text += &format!(
                "| {stem} | {size} | {} | {} | {} | {} |\n",
                solution.answer(),
                line_or_dash(solution.moves()),
                entry.purpose(),
                labels(entry.exposes())
            );
        }
        text
    }
}

fn stems() -> impl Iterator<Item = String> {
    (1..).map(|number| format!("{number:02}"))
}

/// Each name once, with the directions in which it stands alone.
fn labels(mistakes: &[Mistake]) -> String {
    let label = |named: Mistake| {
        let directions: BTreeSet<_> = mistakes
            .iter()
            .filter(|other| other.name() == named.name())
            .filter_map(|other| other.direction())
            .collect();
        let letters: String = directions
            .into_iter()
            .map(|direction| direction.letter())
            .collect();
        format!(
            "{}{}{letters}",
            named.name(),
            if letters.is_empty() { "" } else { ":" }
        )
    };
    let mut names = BTreeSet::new();
    let firsts = mistakes
        .iter()
        .copied()
        .filter(|mistake| names.insert(mistake.name()));
    Vec::from_iter(firsts.map(label)).join(", ")
}
