//! Chooses a small test set.

use rayon::prelude::*;

use super::cases::{Case, Forge};
use super::mistake::Mistake;
use super::probes::{self, Pool, Purpose};

const MOST_CASES: usize = 99;
/// The rounds of general boards to choose from.
const ROUNDS: u64 = 4;
/// Real programs differ from any model, so each model is exposed several times if there is room.
const EXPOSURES: usize = 3;

pub struct Entry {
    pub purpose: Purpose,
    pub case: Case,
    pub exposes: Vec<Mistake>,
}

/// The cases, smallest first, and the mistakes that none of them exposes.
pub fn choose(forge: &Forge) -> (Vec<Entry>, Vec<Mistake>) {
    let mistakes: Vec<_> = Mistake::all()
        .into_iter()
        .filter(|mistake| mistake.is_principal())
        .collect();
    let entry = |(purpose, case): probes::Probe| {
        let exposes = mistakes
            .par_iter()
            .copied()
            .filter(|mistake| mistake.is_exposed_by(&case))
            .collect();
        Entry {
            purpose,
            case,
            exposes,
        }
    };
    let exposures = |chosen: &[Entry], mistake: &Mistake| {
        chosen
            .iter()
            .filter(|entry| entry.exposes.contains(mistake))
            .count()
    };

    let mut chosen: Vec<_> = probes::essential(forge)
        .into_iter()
        .take(MOST_CASES / 2)
        .map(entry)
        .collect();
    let general = (0..ROUNDS).flat_map(|round| probes::general(forge, round));
    let (small, large): (Vec<_>, Vec<_>) = general.partition(|(_, case)| case.board.size() <= 8);
    chosen.extend(large.into_iter().rev().take(10).map(entry));

    let (pool, mut spare) = (
        Pool::new(forge),
        small.into_iter().map(entry).collect::<Vec<_>>(),
    );
    for wanted in 1..=EXPOSURES {
        for mistake in &mistakes {
            if chosen.len() == MOST_CASES || exposures(&chosen, mistake) >= wanted {
                continue;
            }
            let shortfalls = |entry: &Entry| {
                entry
                    .exposes
                    .iter()
                    .filter(|other| exposures(&chosen, other) < wanted)
                    .count()
            };
            let best = (0..spare.len())
                .filter(|&index| spare[index].exposes.contains(mistake))
                .max_by_key(|&index| shortfalls(&spare[index]));
            let is_new = |case: &Case| chosen.iter().all(|entry| entry.case.board != case.board);
            let witness = || {
                pool.find(|case| is_new(case) && mistake.is_exposed_by(case))
                    .map(|case| entry((Purpose::Witness, case.clone())))
            };
            chosen.extend(best.map(|index| spare.remove(index)).or_else(witness));
        }
    }
    spare.sort_by_key(|entry| std::cmp::Reverse(entry.exposes.len()));
    chosen.extend(spare.into_iter().take(MOST_CASES - chosen.len()));
    chosen.sort_by_key(|entry| entry.case.board.size());
    let missed = mistakes
        .iter()
        .copied()
        .filter(|mistake| exposures(&chosen, mistake) == 0)
        .collect();
    (chosen, missed)
}
