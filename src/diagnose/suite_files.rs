//! A suite as the files that judges and their tools read.

use std::collections::BTreeSet;

use super::mistake::Mistake;
use super::suite::Suite;

/// `oj test` refuses a folder with any other file whose name has a dot.
const TABLE: &str = "README";

impl Suite {
    /// The name and text of each file: `01.in`, `01.out` and so on, then the table as `README`.
    pub fn files(&self) -> Vec<(String, String)> {
        let cases = self.cases().iter().map(|entry| entry.case());
        let pairs = cases.zip(stems()).flat_map(|(case, stem)| {
            [
                (format!("{stem}.in"), case.board.to_string()),
                (format!("{stem}.out"), format!("{}\n", case.answer())),
            ]
        });
        pairs.chain([(TABLE.into(), self.table())]).collect()
    }

    /// The names of [`Suite::missed`], as the table writes them.
    pub fn missed_names(&self) -> String {
        labels(self.missed())
    }

    /// A Markdown table of the cases, and of the mistakes that each exposes.
    pub fn table(&self) -> String {
        let entries = self.cases();
        let mut text = format!(
            "# {} test cases, depth {}, seed {}\n\n\
             A mistake with directions, such as `wrong-end:UR`, is exposed even if only one of those moves has it.\n\n\
             | Case | Size | Answer | Best line | Chosen for | Exposes |\n|---|---|---|---|---|---|\n",
            entries.len(),
            self.depth,
            self.seed
        );
        for (entry, stem) in entries.iter().zip(stems()) {
            let (size, solution) = (entry.case().board().size(), entry.case().solution());
            let line = solution.moves().to_string();
            text += &format!(
                "| {stem} | {size} | {} | {} | {} | {} |\n",
                solution.answer(),
                if line.is_empty() { "-" } else { &line },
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
