//! Boards made to order, each to learn one thing about a program that has failed.

use std::collections::BTreeSet;

use super::case::Case;
use super::case_maker::{CaseMaker, Demand, Pattern, scaled_up};
use super::model::Model;
use super::slide::Rule;
use super::traits::{RowKind, Trait};
use crate::puzzle::{Board, DEFAULT_DEPTH, Direction, JUDGE_MAX_SIZE, JUDGE_MAX_TILE, MAX_DEPTH};

const STREAM: u64 = 1 << 20;
/// The boards of each pattern whose lines are listed, and the rounds in which a dozen are chosen.
const CANDIDATES: usize = 500;
const ROUNDS: usize = 12;
/// The boards for each length of line within the depth, beyond it, and just one move beyond.
const RUNG_WITHIN: usize = 6;
const RUNG_BEYOND: usize = 3;
const FIRST_RUNG_BEYOND: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// The failing board, turned or mirrored.
    Turned,
    /// No move changes it, so only reading the maximum is left to go wrong.
    Stuck,
    /// One move is enough, along a row if this is true and else along a column.
    OneMove(bool),
    /// `tile` takes exactly so many moves, which may be more than are allowed.
    Rung {
        moves: usize,
        tile: i64,
        /// Merging again within a move would change nothing here.
        is_chain_proof: bool,
    },
    /// The answer takes every move, and each line that makes it has these traits.
    Forced(BTreeSet<Trait>),
}

/// The questions, in the order in which they are worth their time.
pub(super) fn questions(maker: &CaseMaker, failing: &Case) -> Vec<(Topic, Case)> {
    let size = failing.board.size().clamp(4, JUDGE_MAX_SIZE);
    let about = |topic: Topic, boards: Vec<Board>| {
        let cases = maker.cases(boards).into_iter();
        cases.map(move |case| (topic.clone(), case))
    };
    let mut turned = Vec::new();
    for board in failing.board.symmetries() {
        turned.extend((!turned.contains(&board)).then_some(board));
    }
    let [rows, columns] = one_move(size);
    let first = about(Topic::Stuck, stuck(size))
        .chain(about(Topic::OneMove(true), rows))
        .chain(about(Topic::OneMove(false), columns))
        .chain(about(Topic::Turned, turned));
    first.chain(ladder(maker)).chain(forced(maker)).collect()
}

/// Full boards with no equal neighbours: a 3×3 with its largest tile in each cell, one with equal tiles
/// two cells apart, and others with the largest in each corner.
fn stuck(size: usize) -> Vec<Board> {
    let board = |size: usize, top: usize| {
        let mut tiles =
            Vec::from_iter((0..size * size).map(|cell| 2 << ((cell / size * 2 + cell % size) % 5)));
        tiles[top] = 64;
        Board::from_valid_tiles(size, &tiles)
    };
    let corners =
        |size: usize| [0, size - 1, size * (size - 1), size * size - 1].map(|top| board(size, top));
    let chequered = Board::from_valid_tiles(3, &[8, 4, 8, 4, 8, 4, 8, 4, 8]);
    let cells = (0..9).map(|top| board(3, top)).chain([chequered]);
    cells.chain([board(1, 0)]).chain(corners(size)).collect()
}

/// A row of each kind along each edge: as rows, and as columns.
fn one_move(size: usize) -> [Vec<Board>; 2] {
    let far_apart = [&[8][..], &vec![0; size - 2], &[8]].concat();
    let rows: [&[u64]; 7] = [
        &[8, 8],
        &far_apart,
        &[8, 8, 8],
        &[2, 2, 8, 8],
        &[2, 8, 8, 4],
        &[128, 128],
        &[JUDGE_MAX_TILE; 2],
    ];
    [(size, 1), (1, size)].map(|(to_next_line, to_next_cell)| {
        let board = |row: &[u64], is_far: bool| {
            let mut tiles = vec![0; size * size];
            for (step, &tile) in row.iter().enumerate() {
                let (line, step) = if is_far {
                    (size - 1, size - 1 - step)
                } else {
                    (0, step)
                };
                tiles[line * to_next_line + step * to_next_cell] = tile;
            }
            Board::from_valid_tiles(size, &tiles)
        };
        rows.iter()
            .flat_map(|row| [board(row, false), board(row, true)])
            .collect()
    })
}

/// Boards for each length of line, to well past the depth, and past the ten of 2048 (Hard).
fn ladder(maker: &CaseMaker) -> Vec<(Topic, Case)> {
    let far = CaseMaker::new((maker.depth + 2).clamp(12, MAX_DEPTH), 0);
    let mut random = maker.random(STREAM);
    let pieces = |index: usize| Pattern::Pieces {
        size: 4,
        tiles: 4 + index / 400,
    };
    let cases = far.cases((0..4000).map(|index| pieces(index).board(&mut random)));
    let (mut rungs, depth) = (Vec::new(), usize::from(maker.depth));
    let chaining = Model {
        rule: Rule::CascadeBothWays,
        ..Model::RIGHT
    };
    for moves in (2..=usize::from(far.depth)).filter(|&moves| moves != depth) {
        let (count, choices) = match moves {
            _ if moves < depth => (RUNG_WITHIN, 1),
            _ if moves == depth + 1 => (FIRST_RUNG_BEYOND, 4),
            _ => (RUNG_BEYOND, 1),
        };
        let fitting = cases
            .iter()
            .filter(|case| case.solution.moves().len() == moves);
        let mut rung = maker
            .pool
            .map(&Vec::from_iter(fitting.take(count * choices)), |far| {
                let (case, tile) = (maker.case(far.board.clone()), far.answer());
                let is_chain_proof = chaining.prints(&case) == Some(case.answer());
                (
                    Topic::Rung {
                        moves,
                        tile,
                        is_chain_proof,
                    },
                    case,
                )
            });
        rung.sort_by_key(|(topic, _)| {
            !matches!(
                topic,
                Topic::Rung {
                    is_chain_proof: true,
                    ..
                }
            )
        });
        rungs.extend(rung.into_iter().take(count));
    }
    rungs
}

/// On most of these boards every tile goes into the answer, so each row on a line matters.
fn forced(maker: &CaseMaker) -> Vec<(Topic, Case)> {
    let extra = usize::from(maker.depth.saturating_sub(DEFAULT_DEPTH)) / 2;
    let pieces = [
        (3, 5),
        (4, 6),
        (3, 7),
        (4, 7),
        (4, 8),
        (4, 9),
        (4, 11),
        (5, 8),
    ]
    .map(|(size, tiles)| Pattern::Pieces {
        size: size + extra / 2,
        tiles: tiles + extra,
    });
    let selected = maker.select(
        STREAM + 1,
        &pieces.map(|pattern| (pattern, Demand::Tight, 4000)),
    );
    let boards = selected
        .iter()
        .flat_map(|cases| cases.iter().take(CANDIDATES >> extra).enumerate());
    let varied = |(index, case): (usize, &Case)| {
        if index % 4 == 0 {
            scaled_up(&case.board)
        } else {
            case.board.clone()
        }
    };
    let cases = maker.cases(boards.map(varied));
    let traits = maker.pool.map(&cases, Trait::needed_for).into_iter();
    let mut pool = Vec::from_iter(
        traits
            .zip(cases)
            .filter_map(|(traits, case)| Some((traits?, case))),
    );
    let mut random = maker.random(STREAM + 2);
    (1..pool.len()).for_each(|last| pool.swap(last, random.below(last + 1)));

    // Each round has a board for every rare trait, so a slow program that is cut short meets them all.
    let mut chosen = Vec::new();
    for direction in Direction::ALL.into_iter().cycle().take(ROUNDS) {
        let lines = [
            Trait::Repeats,
            Trait::Reverses,
            Trait::Plays(direction),
            Trait::PlaysAt(2, direction),
        ];
        for wanted in lines
            .into_iter()
            .chain(RowKind::ALL.map(|kind| Trait::Meets(kind, Some(direction))))
            .map(Some)
            .chain([None; 2])
        {
            let fits = |(traits, _): &(BTreeSet<_>, _)| {
                wanted.is_none_or(|wanted| traits.contains(&wanted))
            };
            chosen.extend(pool.iter().position(fits).map(|index| pool.remove(index)));
        }
    }
    chosen
        .into_iter()
        .map(|(traits, case)| (Topic::Forced(traits), case))
        .collect()
}
