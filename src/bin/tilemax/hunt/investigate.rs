//! After a failure: makes the board small, and tests which mistakes explain it.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use tilemax::Board;

use super::cases::{Case, Forge, spread};
use super::child::{Program, Reply};
use super::mistake::Mistake;
use super::probes;
use super::witness::{Pool, bulk};
use crate::failure::Outcome;
use crate::generate::{board_of, tile_count};

/// The time after which shrinking settles for what it has.
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// A board with more tiles than this is worth replacing by a fresh small one, from this many tries.
const FEW_TILES: usize = 5;
const FRESH_TRIES: usize = 300;
/// A suspect must foretell this many further wrong answers, and what is printed for this many
/// boards that were not chosen for it.
const CONFIRMATIONS: usize = 5;
const BYSTANDERS: usize = 40;
/// The most boards that are run only to tell suspects apart.
const TIE_BREAKS: usize = 12;

pub struct Finding {
    pub case: Case,
    pub reply: Reply,
    /// One form of each mistake that foretold every reply.
    pub consistent_with: Vec<Mistake>,
}

pub struct Investigation<'a> {
    pub program: &'a Program,
    pub forge: &'a Forge,
    pub pool: &'a Pool,
    /// The boards that the program got right before it failed.
    pub passed: &'a [Case],
}

impl Investigation<'_> {
    pub fn run(&self, case: Case, reply: Reply) -> Outcome<Finding> {
        let mut finding = Finding {
            case,
            reply,
            consistent_with: Vec::new(),
        };
        // Each further try of a program that hangs would cost its whole time limit.
        if finding.reply != Reply::Timeout {
            self.shrink(&mut finding)?;
        }
        if let Reply::Number(got) = finding.reply {
            let suspects = self.confirm(&finding.case, got)?;
            let smallest = suspects
                .first()
                .and_then(|suspect| self.pool.find(|case| suspect.is_exposed_by(case)));
            if let Some(case) =
                smallest.filter(|case| bulk(&case.board) < bulk(&finding.case.board))
            {
                self.adopt_if_failing(&mut finding, case)?;
            }
            let explains = |suspect: &Mistake| {
                suspect.prints(&finding.case).map(Reply::Number).as_ref() == Some(&finding.reply)
            };
            finding.consistent_with =
                Mistake::one_of_each(suspects.iter().copied().filter(explains));
        }
        Ok(finding)
    }

    /// Takes `case` as the finding if the program fails on it in the same way.
    fn adopt_if_failing(&self, finding: &mut Finding, case: &Case) -> Outcome<bool> {
        let reply = self.program.run(&case.board)?;
        let fails = reply != Reply::Number(case.answer())
            && std::mem::discriminant(&reply) == std::mem::discriminant(&finding.reply);
        if fails {
            (finding.case, finding.reply) = (case.clone(), reply);
        }
        Ok(fails)
    }

    /// Removing tiles from a large board soon stalls, so small boards are tried afresh first.
    fn shrink(&self, finding: &mut Finding) -> Outcome<()> {
        let start = Instant::now();
        if tile_count(&finding.case.board) > FEW_TILES {
            let cases = self.pool.cases();
            let smaller = &cases[..cases.partition_point(|case| {
                tile_count(&case.board) < tile_count(&finding.case.board).min(2 * FEW_TILES)
            })];
            let sample = |count: usize| smaller.iter().step_by(smaller.len() / count + 1);
            // The mistake may need the board's size rather than its tiles.
            let size = finding.case.board.size();
            let spread = sample(FRESH_TRIES / 4)
                .filter(|case| case.board.size() < size)
                .map(|case| self.forge.case(spread(&case.board, size)));
            for case in sample(FRESH_TRIES).cloned().chain(spread) {
                if start.elapsed() > SHRINKING_TIME / 2 || self.adopt_if_failing(finding, &case)? {
                    break;
                }
            }
        }
        // Going on from the last success, not from the top, keeps a large board from costing
        // the square of its tiles.
        let (mut candidates, mut next, mut failures) = (simpler(&finding.case.board), 0, 0);
        while failures < candidates.len() && start.elapsed() < SHRINKING_TIME {
            next %= candidates.len();
            if self.adopt_if_failing(finding, &self.forge.case(candidates[next].clone()))? {
                (candidates, failures) = (simpler(&finding.case.board), 0);
            } else {
                (next, failures) = (next + 1, failures + 1);
            }
        }
        Ok(())
    }

    /// The mistakes that give `got` for `case` and then foretell the program's every reply.
    fn confirm(&self, case: &Case, got: i64) -> Outcome<Vec<Mistake>> {
        let mut suspects: Vec<_> = Mistake::all()
            .into_par_iter()
            .filter(|mistake| mistake.prints(case) == Some(got))
            .filter(|mistake| {
                !self
                    .passed
                    .iter()
                    .any(|passed| is_cheap(passed) && mistake.is_exposed_by(passed))
            })
            .collect();
        let mut asked = vec![case.clone()];
        let ask =
            |case: &Case, suspects: &mut Vec<Mistake>, asked: &mut Vec<Case>| -> Outcome<()> {
                let reply = self.program.run(&case.board)?;
                *suspects = suspects
                    .par_iter()
                    .copied()
                    .filter(|suspect| {
                        suspect
                            .prints(case)
                            .is_none_or(|prints| reply == Reply::Number(prints))
                    })
                    .collect();
                asked.push(case.clone());
                Ok(())
            };
        let general = probes::general(self.forge, 0)
            .into_iter()
            .map(|(_, case)| case)
            .filter(is_cheap);
        let smallest = self.pool.cases().iter().take(1).cloned();
        for case in smallest
            .chain(probes::forced_lines(self.forge))
            .chain(general)
            .take(BYSTANDERS)
        {
            if !suspects.is_empty() {
                ask(&case, &mut suspects, &mut asked)?;
            }
        }
        let mut tie_breaks = 0;
        loop {
            let leaders = Mistake::one_of_each(suspects.iter().copied());
            let find = |wanted: &(dyn Fn(&Case) -> bool + Sync)| {
                self.pool
                    .find(|case| asked.iter().all(|old| old.board != case.board) && wanted(case))
            };
            let is_unconfirmed = |suspect: &&Mistake| {
                asked
                    .iter()
                    .filter(|case| suspect.is_exposed_by(case))
                    .count()
                    <= CONFIRMATIONS
            };
            let confirming = leaders
                .iter()
                .filter(is_unconfirmed)
                .find_map(|suspect| find(&|case| suspect.is_exposed_by(case)));
            let mut tie_break = || {
                tie_breaks += 1;
                let disagree = |rivals: &[Mistake], case: &Case| {
                    rivals
                        .iter()
                        .any(|rival| rival.prints(case) != suspects[0].prints(case))
                };
                let rivals = [&leaders[..], &suspects[..suspects.len().min(3)]];
                rivals
                    .into_iter()
                    .filter(|rivals| rivals.len() > 1 && tie_breaks <= TIE_BREAKS)
                    .find_map(|rivals| find(&|case| disagree(&rivals[1..], case)))
            };
            let Some(case) = confirming.or_else(&mut tie_break) else {
                return Ok(suspects);
            };
            ask(case, &mut suspects, &mut asked)?;
        }
    }
}

/// Whether the models can afford this board many times over.
fn is_cheap(case: &Case) -> bool {
    case.board.size() <= 5
}

/// The boards that are one step simpler, and still within the judge's limits.
fn simpler(board: &Board) -> Vec<Board> {
    let (size, tiles): (_, Vec<_>) = (board.size(), board.tiles().collect());
    let edited = |edit: &dyn Fn(usize, u64) -> u64| {
        tiles
            .iter()
            .enumerate()
            .map(|(cell, &tile)| edit(cell, tile))
            .collect::<Vec<_>>()
    };
    let without = |(row, column): (usize, usize)| {
        (0..size * size)
            .filter(|cell| cell / size != row && cell % size != column)
            .map(|cell| tiles[cell])
            .collect::<Vec<_>>()
    };
    let emptiest = |line_of: &dyn Fn(usize) -> usize| {
        (0..size).min_by_key(|&line| {
            (0..size * size)
                .filter(|&cell| line_of(cell) == line && tiles[cell] != 0)
                .count()
        })
    };
    let crosses = emptiest(&|cell| cell / size)
        .zip(emptiest(&|cell| cell % size))
        .into_iter()
        .chain([(0, 0), (size - 1, size - 1)]);
    let mut candidates: Vec<_> = crosses.map(without).collect();
    candidates.push(edited(&|_, tile| tile / 2));
    candidates.extend(
        (0..size)
            .filter(|_| size > 4)
            .map(|row| edited(&|cell, tile| if cell / size == row { 0 } else { tile })),
    );
    candidates.extend(
        (0..size * size).map(|gone| edited(&|cell, tile| if cell == gone { 0 } else { tile })),
    );
    candidates.retain(|candidate| {
        *candidate != tiles && !candidate.contains(&1) && candidate.iter().any(|&tile| tile != 0)
    });
    candidates
        .iter()
        .map(|tiles| board_of(tiles.len().isqrt(), tiles))
        .collect()
}
