//! Boards made to order, each to learn one thing about a program that has failed.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::features::Feature;
use super::leaks;
use super::rows::{self, Kind, Pair, Place};
use crate::diagnose::case::{Case, Run};
use crate::diagnose::cases::boards::{Pattern, from_fn, unlike_neighbours};
use crate::diagnose::cases::{CaseMaker, Demand};
use crate::diagnose::models::Mistake;
use crate::generate::Filter;
use crate::puzzle::{Board, Direction, JUDGE_MAX_SIZE, JUDGE_MAX_TILE, MAX_DEPTH};

const STREAM: u64 = 1 << 20;
/// The boards for each length of line within the depth, just one move beyond it, and further.
const BOARDS_WITHIN: usize = 6;
const BOARDS_JUST_BEYOND: usize = 12;
const BOARDS_BEYOND: usize = 3;
/// The boards of each pattern whose features are listed, and the rounds in which six are chosen.
const CANDIDATES: usize = 250;
const ROUNDS: usize = 16;
/// A slide that drops a line at each of five moves does not reach the middle cells of such a board.
const BURYING_SIZE: usize = 13;

/// The moves after which the uniform board is one tile.
pub(super) const UNIFORM_MOVES: usize = 8;

/// The first two cannot merge, unless a tile is dropped. The others each have one kind of merge.
const LONE_ROWS: [[u64; 4]; 10] = [
    [4, 8, 4, 8],
    [8, 2, 8, 0],
    [8, 8, 0, 0],
    [0, 8, 8, 0],
    [8, 0, 0, 8],
    [8, 8, 8, 0],
    [2, 4, 8, 8],
    [2, 2, 8, 8],
    [128, 128, 0, 0],
    [JUDGE_MAX_TILE, JUDGE_MAX_TILE, 0, 0],
];

/// What a board was made to test.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Probe {
    SizeOne,
    /// No move changes it. Its largest tile is in a corner, or elsewhere.
    NoMove {
        in_corner: bool,
    },
    /// No move changes it, and its largest tile is too far from the edges to be pushed off.
    Buried,
    LoneTile,
    /// One row, and nothing else.
    LoneRow(Place),
    /// Two tiles that a move toward `wall` merges. A move across may first spoil that for good.
    Gapped {
        wall: Direction,
        is_spoilable: bool,
    },
    /// One row, whose answer a move away from this wall spoils for good.
    Sided(Direction),
    /// One row from this wall, whose answer one more move on its axis would double.
    Chain(Direction),
    /// Its largest tile has no equal, and can reach only two of the edges.
    Cornered,
    /// Its tiles are all equal, so its answer shows the number of moves whatever else a slide gets wrong.
    Uniform,
    Length(Length),
    /// The first board of a pair, and the second.
    Row(Pair),
    Twin(Pair),
    /// The answer takes every move, and each line that makes it has these features.
    FullDepth(BTreeSet<Feature>),
}

/// A `tile` that takes exactly so many `moves`, which are more or fewer than the depth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Length {
    pub moves: usize,
    pub tile: i64,
    /// Merging twice in a move would not change the board's answer.
    pub is_unchained: bool,
}

/// Every probe, in the order in which they are worth their time. The fault may need the size of the
/// `failing` board, so rows are given that.
pub(crate) fn probes(maker: &CaseMaker, failing: &Board) -> Vec<(Probe, Case)> {
    let size = failing.size().clamp(4, JUDGE_MAX_SIZE);
    let pairs = Pair::all().filter(|pair| match pair.kind() {
        Kind::Short => maker.depth >= 2,
        _ => maker.depth >= rows::MOVES,
    });
    let rows = pairs.map(|pair| (Probe::Row(pair), pair.boards(size)[0].clone()));
    let simple = solved(maker, [simple(size), for_leaks(maker.depth)].concat());
    let rows = solved(maker, rows.collect());
    [simple, lengths(maker), rows, full_depth(maker)].concat()
}

/// The twin of each row that the program got wrong.
pub(crate) fn twins(maker: &CaseMaker, runs: &[(Probe, Run)]) -> Vec<(Probe, Case)> {
    let twins = runs.iter().filter_map(|(probe, run)| match *probe {
        Probe::Row(pair) if run.is_low() || run.is_high() => {
            let [_, twin] = pair.boards(run.case.board.size());
            Some((Probe::Twin(pair), twin))
        }
        _ => None,
    });
    solved(maker, twins.collect())
}

fn solved(maker: &CaseMaker, probes: Vec<(Probe, Board)>) -> Vec<(Probe, Case)> {
    let (probes, boards): (Vec<_>, Vec<_>) = probes.into_iter().unzip();
    probes.into_iter().zip(maker.cases(boards)).collect()
}

/// Boards that need one move, or none.
fn simple(size: usize) -> Vec<(Probe, Board)> {
    let no_move = |size: usize, largest_at: usize| {
        let at_edge = |index| index == 0 || index == size - 1;
        let in_corner = at_edge(largest_at / size) && at_edge(largest_at % size);
        let board = from_fn(size, |cell| match cell == largest_at {
            true => 64,
            false => unlike_neighbours(cell / size, cell % size),
        });
        (Probe::NoMove { in_corner }, board)
    };
    let mut probes = vec![
        (Probe::SizeOne, from_fn(1, |_| 64)),
        (Probe::Uniform, from_fn(1 << (UNIFORM_MOVES / 2), |_| 2)),
    ];
    for at in 0..9 {
        let lone_tile = from_fn(3, |cell| 8 * u64::from(cell == at));
        probes.extend([no_move(3, at), (Probe::LoneTile, lone_tile)]);
    }
    probes.extend([0, size - 1, size * (size - 1), size * size - 1].map(|at| no_move(size, at)));
    let middle = BURYING_SIZE * BURYING_SIZE / 2;
    let buried = |at| (Probe::Buried, no_move(BURYING_SIZE, at).1);
    probes.extend([middle - 1, middle, middle + 1].map(buried));
    for row in LONE_ROWS {
        let alone = |place: Place| (Probe::LoneRow(place), place.board(row, [[0; 4]; 3], size));
        probes.extend(Place::some().map(alone));
    }
    probes
}

fn for_leaks(depth: u8) -> Vec<(Probe, Board)> {
    let mut probes = Vec::new();
    for (place, is_spoilable) in Place::all().flat_map(|place| [(place, true), (place, false)]) {
        let wall = place.wall;
        probes.push((
            Probe::Gapped { wall, is_spoilable },
            leaks::gapped(place, is_spoilable),
        ));
    }
    probes.extend(Direction::ALL.map(|wall| (Probe::Sided(wall), leaks::sided(wall))));
    probes.extend(Direction::ALL.map(|wall| (Probe::Chain(wall), leaks::chain(wall, depth))));
    probes.extend([false, true].map(|is_last| (Probe::Cornered, leaks::cornered(is_last))));
    probes
}

/// Boards for each length of line, to well past the depth, and past the ten of 2048 (Hard).
fn lengths(maker: &CaseMaker) -> Vec<(Probe, Case)> {
    let depth = usize::from(maker.depth);
    let longest = (maker.depth + 2).clamp(12, MAX_DEPTH);
    let mut random = maker.random(STREAM);
    let boards = (0..4000).map(|index| Pattern::Pieces(4, 4 + index / 400).draw(&mut random));
    let solved = maker.cases_at(longest, boards, Filter::default());
    let mut probes = Vec::new();
    for moves in (2..=usize::from(longest)).filter(|&moves| moves != depth) {
        let (count, choices) = match moves {
            _ if moves < depth => (BOARDS_WITHIN, 1),
            _ if moves == depth + 1 => (BOARDS_JUST_BEYOND, 4),
            _ => (BOARDS_BEYOND, 8),
        };
        let fits = |deep: &&Case| deep.solution.moves().len() == moves;
        let fitting = Vec::from_iter(solved.iter().filter(fits).take(count * choices));
        let mut candidates = maker.pool.map(&fitting, |deep| {
            let case = maker.cases([deep.board.clone()]).remove(0);
            let length = Length {
                moves,
                tile: deep.answer(),
                is_unchained: Mistake::CHAINED_MERGES.prints(&case) == Some(case.answer()),
            };
            // Boards that a long game solves by chance are the likeliest to show one.
            let games =
                Mistake::long_games().filter(|game| game.prints(&case) > Some(case.answer()));
            let appeal = (length.is_unchained, games.count());
            (appeal, length, case)
        });
        candidates.sort_by_key(|(appeal, ..)| Reverse(*appeal));
        let chosen = candidates.into_iter().take(count);
        probes.extend(chosen.map(|(_, length, case)| (Probe::Length(length), case)));
    }
    probes
}

/// Boards whose answers take every move, chosen for what their lines do.
fn full_depth(maker: &CaseMaker) -> Vec<(Probe, Case)> {
    let extra = maker.extra_moves() / 2;
    let request = |(size, tiles)| {
        let pattern = Pattern::Pieces(size + extra / 2, tiles + extra);
        (pattern, Demand::EveryMove, 4000)
    };
    #[rustfmt::skip]
    let shapes = [(3, 5), (4, 6), (3, 7), (4, 7), (4, 8), (4, 9), (4, 11), (5, 8)];
    let selected = maker.select(STREAM + 1, &shapes.map(request)).into_iter();
    let cases = selected.flat_map(|cases| cases.into_iter().take(CANDIDATES >> extra));
    let with_features = |case: &Case| Some((Feature::needed_for(case)?, case.clone()));
    let candidates = maker.pool.map(&Vec::from_iter(cases), with_features);
    let mut candidates = Vec::from_iter(candidates.into_iter().flatten());
    maker.random(STREAM + 2).shuffle(&mut candidates);

    // Each round has a board for every rare feature, so a slow program that is cut short meets all.
    let mut probes = Vec::new();
    for direction in Direction::ALL.into_iter().cycle().take(ROUNDS) {
        let moves = [0, 2].map(|index| Feature::PlaysAt(index, direction));
        let rare = [Feature::Repeats, Feature::Reverses, moves[0], moves[1]];
        for wanted in rare.iter().map(Some).chain([None; 2]) {
            let fits = |one: &(BTreeSet<_>, _)| wanted.is_none_or(|wanted| one.0.contains(wanted));
            if let Some(index) = candidates.iter().position(fits) {
                let (features, case) = candidates.remove(index);
                probes.push((Probe::FullDepth(features), case));
            }
        }
    }
    probes
}
