use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use crate::args::Depth;
use crate::destination::{Destination, print, save_case};
use crate::failure::{Failure, Outcome, Status};
use crate::hunt::suite::{self, Entry};
use crate::hunt::{Forge, Mistake};
use crate::rows::line_or_dash;
use crate::{progress, terminal};

/// `oj test` refuses a folder with any other file whose name has a dot.
const TABLE: &str = "README";

#[derive(Args)]
pub struct Suite {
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
    depth: Depth,
}

impl Suite {
    pub fn run(self) -> Outcome {
        let (entries, missed) = progress::watch(
            || Some(("choosing cases".into(), None)),
            || suite::choose(&Forge::new(self.depth.depth, self.seed)),
        );
        let table = self.table(&entries);
        let files = entries.iter().zip(stems()).flat_map(|(entry, stem)| {
            [
                (format!("{stem}.in"), entry.case.board.to_string()),
                (format!("{stem}.out"), format!("{}\n", entry.case.answer())),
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
                &entry.case.board,
                entry.case.solution.answer(),
            )?;
        }
        Destination::open(Some(&self.folder.join(TABLE)))?.write_whole(&table)?;
        if !missed.is_empty() {
            terminal::warning(format_args!(
                "at this depth, no case was found for some forms of {}",
                labels(&missed)
            ));
        }
        print(table).map(|()| Status::Done)
    }

    fn table(&self, entries: &[Entry]) -> String {
        let mut text = format!(
            "# {} test cases, depth {}, seed {}\n\n\
             A mistake with directions, such as `wrong-end:UR`, is exposed even if only one of those moves has it.\n\n\
             | Case | Size | Answer | Best line | Chosen for | Exposes |\n|---|---|---|---|---|---|\n",
            entries.len(),
            self.depth.depth,
            self.seed
        );
        for (
            Entry {
                purpose,
                case,
                exposes,
            },
            stem,
        ) in entries.iter().zip(stems())
        {
            let (size, line) = (case.board.size(), line_or_dash(case.solution.moves()));
            text += &format!(
                "| {stem} | {size} | {} | {line} | {} | {} |\n",
                case.answer(),
                purpose.description(),
                labels(exposes)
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
            .filter_map(|other| other.only_direction())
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
    Mistake::one_of_each(mistakes.iter().copied())
        .into_iter()
        .map(label)
        .collect::<Vec<_>>()
        .join(", ")
}
