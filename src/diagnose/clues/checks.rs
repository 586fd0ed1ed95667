//! Draws clues from the replies to the probes, and names an area if they rule out the others.

use super::clue::{Clue, Share};
use super::features::Feature;
use super::probes::{Probe, UNIFORM_MOVES};
use super::rows::{self, Kind, Pair, WrongRow};
use crate::diagnose::case::Run;
use crate::diagnose::models::Area::{self, Score, Search, Slide};
use crate::puzzle::{Depth, Direction};
use crate::solver::{Request, Solver};

/// Forty features are tried, so a pattern counts only if chance would give it this seldom.
const COINCIDENCE: f64 = 1e-4;
/// A feature from another area must be this many times less striking.
const MARGIN: f64 = 30.0;
/// A search that plays too many moves solves up to this many twins by another line.
const LUCKY_TWINS: usize = 7;

/// Of the runs on probes that match a pattern, those of which a function is true.
macro_rules! share {
    ($runs:expr, $probe:pat $(if $guard:expr)?, $holds:expr) => {{
        let runs = $runs.iter().filter(|(probe, _)| matches!(probe, $probe $(if $guard)?));
        Share::of(runs.map(|(_, run)| run), $holds)
    }};
}

/// Each probe, with the program's run on it.
type Runs = [(Probe, Run)];

/// Clues, and the area that they point to if there is just one.
type Evidence = (Vec<Clue>, Option<Area>);

/// The first that sees something decides. A fault that shows on simple boards spoils the harder ones
/// too, so the slide is settled before the search is judged, unless a leak would spoil its tests.
const CHECKS: [fn(&Runs) -> Option<Evidence>; 16] = [
    garbage,
    unread_cell,
    mostly_wrong,
    vanishing,
    growth_at_edge,
    leak,
    one_axis,
    wrong_row,
    unreachable,
    lost_tile,
    one_move,
    other_depth,
    beyond_depth,
    missed_feature,
    never_first,
    by_elimination,
];

pub(in crate::diagnose) fn find(runs: &Runs) -> Evidence {
    let mut checks = CHECKS.iter().filter(|_| !runs.is_empty());
    checks.find_map(|check| check(runs)).unwrap_or_default()
}

/// Any part may read stray memory. A merge that adds wrongly stays much nearer to the answer.
fn garbage(runs: &Runs) -> Option<Evidence> {
    let is_wild = |run: &Run, got: i64| {
        got.count_ones() > 1 && !(0..=run.case.answer() << run.case.depth).contains(&got)
    };
    let wild = Share::of(runs, |(_, run)| {
        run.number().is_some_and(|got| is_wild(run, got))
    });
    (wild.is_any()).then(|| (vec![Clue::Garbage(wild.count)], None))
}

/// A maximum that skips or mistakes a cell misses a tile that is held there. A slide that drops tiles
/// does too, but then it cannot also make the long answers.
fn unread_cell(runs: &Runs) -> Option<Evidence> {
    let is_smaller_tile = |run: &Run| run.is_low() && run.number() > Some(0);
    let buried = share!(runs, Probe::Buried, is_smaller_tile).is_any();
    let in_corner = share!(runs, Probe::NoMove { in_corner: true }, Run::is_low).is_any();
    let alone = share!(runs, Probe::LoneTile, Run::is_low);
    let rows = share!(runs, Probe::Row(_), Run::is_right);
    let makes_long_answers = rows.is_any() && 5 * rows.count >= rows.total;
    let is_seen = match alone.count {
        0 if buried => makes_long_answers,
        // A slide that drops tiles would lose a buried one sooner than one in a corner.
        0 => in_corner,
        // Only a maximum finds the small tiles of a full board, and never a lone one.
        _ if alone.is_all() => buried,
        _ => makes_long_answers,
    };
    let merges = share!(runs, Probe::Uniform, Run::is_right).is_any();
    (is_seen && merges).then(|| (vec![Clue::LostTile(lost_tiles(runs))], Some(Score)))
}

fn mostly_wrong(runs: &Runs) -> Option<Evidence> {
    use Probe::{LoneRow, LoneTile, NoMove};
    let right = share!(runs, NoMove { .. } | LoneTile | LoneRow(_), Run::is_right);
    (right.count * 20 < right.total).then(|| (vec![Clue::MostlyWrong(right)], None))
}

fn vanishing(runs: &Runs) -> Option<Evidence> {
    let alone = share!(runs, Probe::LoneTile, Run::is_low);
    (alone.is_any() && alone.is_all()).then(|| (vec![Clue::LoneTileVanishes], None))
}

/// Only a slide keeps every lone tile, and yet loses some on a board of equal ones.
fn lost_tile(runs: &Runs) -> Option<Evidence> {
    let lost = lost_tiles(runs);
    let is_slide = share!(runs, Probe::LoneTile, Run::is_right).is_all()
        && share!(runs, Probe::NoMove { in_corner: true }, Run::is_right).is_all()
        && share!(runs, Probe::Uniform, Run::is_low).is_any();
    (lost.is_any()).then(|| (vec![Clue::LostTile(lost)], is_slide.then_some(Slide)))
}

fn lost_tiles(runs: &Runs) -> Share {
    share!(
        runs,
        Probe::NoMove { .. } | Probe::Buried | Probe::LoneTile,
        Run::is_low
    )
}

/// A copy of the board that misses an edge leaves tiles behind there, as a wrong slide may. Only the
/// slide does so from every cell, and in opposite corners.
fn growth_at_edge(runs: &Runs) -> Option<Evidence> {
    let high = share!(runs, Probe::LoneTile, Run::is_high);
    let is_everywhere = share!(runs, Probe::Cornered, Run::is_high).count == 2;
    (high.is_any() && !(high.is_all() && is_everywhere))
        .then(|| (vec![Clue::LoneTileGrows(high)], None))
}

/// It is judged before the rows are, since twins are alike only if their first move comes first.
fn leak(runs: &Runs) -> Option<Evidence> {
    use Probe::{Chain, Gapped, LoneRow, LoneTile, NoMove, Sided};
    let harmless = share!(
        runs,
        NoMove { .. }
            | LoneTile
            | LoneRow(_)
            | Gapped {
                is_spoilable: false,
                ..
            },
        Run::is_right
    );
    if !harmless.is_all() || unreachable(runs).is_some() {
        return None;
    }
    let by_axis = [Direction::Left, Direction::Up]
        .into_iter()
        .find_map(|way| {
            let is_on_axis = |wall: &Direction| wall.is_horizontal() == way.is_horizontal();
            let missed =
                share!(runs, Gapped { wall, is_spoilable: true } if is_on_axis(wall), Run::is_low);
            let made = share!(runs, Gapped { .. }, Run::is_right).count;
            (missed.is_any() && missed.is_all()).then_some(Clue::SpoiledByAxis(
                way,
                missed.total,
                made,
            ))
        });
    if let Some(clue) = by_axis {
        return Some((vec![Clue::Leak, clue], Some(Search)));
    }
    let is_spoiled = |way: &Direction| {
        let longer =
            share!(runs, Chain(wall) if wall.is_horizontal() == way.is_horizontal(), Run::is_high);
        longer.count == 2 && share!(runs, Sided(wall) if wall == way, Run::is_low).is_any()
    };
    let sides = Vec::from_iter(Direction::ALL.into_iter().filter(is_spoiled));
    let clue = Clue::SpoiledByOpposite(*sides.first()?);
    // On both axes, so does a slide that merges from one end for as long as it can.
    let is_leak = sides.len() == 1
        || beyond(runs).1.is_any()
        || sides.iter().any(|&way| is_mostly_missed(runs, way));
    Some(match is_leak {
        true => (vec![Clue::Leak, clue], Some(Search)),
        false => (vec![clue, Clue::LeakOrCascade], None),
    })
}

/// Whether it misses most answers that must start toward `wall`, and not only those of odd runs.
fn is_mostly_missed(runs: &Runs, wall: Direction) -> bool {
    let starts_so = |pair: &Pair| pair.place.wall == wall && pair.kind() == Kind::Tight;
    let missed = share!(runs, Probe::Row(it) if starts_so(it), Run::is_low);
    2 * missed.count > missed.total
}

/// Each row that the program got wrong, with the run on its twin.
fn twinned(runs: &Runs) -> impl Iterator<Item = (Pair, &Run, &Run)> {
    runs.iter().filter_map(|(probe, twin)| {
        let &Probe::Twin(pair) = probe else {
            return None;
        };
        let (_, run) = runs.iter().find(|row| row.0 == Probe::Row(pair))?;
        Some((pair, run, twin))
    })
}

/// Those of them whose twin it got right.
fn wrong_pairs(runs: &Runs) -> Vec<(Pair, &Run, &Run)> {
    Vec::from_iter(twinned(runs).filter(|(.., twin)| twin.is_right()))
}

fn wrong_row(runs: &Runs) -> Option<Evidence> {
    let mut wrong = wrong_pairs(runs);
    let is_tight = |(pair, ..): &(Pair, _, _)| pair.kind() == Kind::Tight;
    let makes_tiles = unreachable(runs).is_some();
    let may_be_search = wrong.iter().all(is_tight) && is_ever_high(runs) && !makes_tiles;
    if wrong.len() <= if may_be_search { LUCKY_TWINS } else { 1 } {
        return None;
    }
    // A slide that makes tiles in one direction also upsets pairs of the others. So a row is
    // named only if one axis stands out, or if the directions share their fault.
    let count = |wall| wrong.iter().filter(|it| it.0.place.wall == wall).count();
    let most = Direction::ALL.map(count).into_iter().max()?;
    let mut walls = Direction::ALL.to_vec();
    walls.retain(|&wall| 2 * count(wall) > most);
    wrong.retain(|(pair, ..)| walls.contains(&pair.place.wall));
    let is_on_one_axis = |it: &Direction| it.is_horizontal() == walls[0].is_horizontal();
    if makes_tiles && walls != Direction::ALL && !walls.iter().all(is_on_one_axis) {
        return None;
    }

    // A direction that fails both boards of its pairs may be what upsets the pairs of another.
    let is_hidden = |wall| !walls.contains(&wall) && is_mostly_missed(runs, wall);
    if Direction::ALL.into_iter().any(is_hidden) {
        return Some((vec![Clue::UnlikeTwins(wrong.len())], Some(Slide)));
    }

    // An answer that is too high may come from any move.
    let &(pair, run, twin) = wrong.iter().min_by_key(|(_, run, _)| run.is_high())?;
    let [row, twin] = [run, twin].map(|run| WrongRow::new(pair.place, &run.case.board));
    let kinds = Clue::WrongKinds(Pair::count_rows(wrong.iter().map(|it| it.0)), walls);
    Some((
        vec![Clue::WrongRow(row), Clue::RightOnTwin(twin), kinds],
        Some(Slide),
    ))
}

fn is_ever_high(runs: &Runs) -> bool {
    runs.iter().any(|(_, run)| run.is_high())
}

/// Only a wrong slide makes a tile that no number of moves can.
fn unreachable(runs: &Runs) -> Option<Evidence> {
    let is_tile = |run: &Run| run.number().is_none_or(|got| got.count_ones() <= 1);
    let runs = runs.iter().map(|(_, run)| run);
    let wrong = Vec::from_iter(runs.filter(|run| run.is_high() || !is_tile(run)));
    let boards = wrong.iter().map(|run| &run.case.board).collect();
    let limits = Solver::new().run(&boards, &Request::new(Depth::Unlimited));
    let share = Share::of(wrong.iter().zip(limits.ok()?.iter()), |(run, limit)| {
        !is_tile(run) || limit.is_ok_and(|limit| run.number() > Some(limit.answer() as i64))
    });
    (share.is_any()).then(|| (vec![Clue::Unreachable(share.count)], Some(Slide)))
}

/// The share that the program missed of the merges in lone rows, and in lone columns.
fn missed_merges(runs: &Runs) -> [Share; 2] {
    [true, false].map(|is_row| {
        let merges = runs.iter().filter(|(probe, run)| {
            matches!(probe, Probe::LoneRow(it) if it.wall.is_horizontal() == is_row)
                && !run.case.solution.moves().is_empty()
        });
        Share::of(merges, |(_, run)| run.is_low())
    })
}

/// A search may never try an axis, and a copy of the board that loses a row spoils only one.
fn one_axis(runs: &Runs) -> Option<Evidence> {
    let [rows, columns] = missed_merges(runs);
    let is_seen = rows.is_any() != columns.is_any() && !is_ever_high(runs);
    is_seen.then(|| (vec![Clue::OneMove(rows, columns)], None))
}

fn one_move(runs: &Runs) -> Option<Evidence> {
    let missed = runs.iter().find_map(|(probe, run)| match *probe {
        Probe::LoneRow(place) if run.is_low() => Some(WrongRow::new(place, &run.case.board)),
        _ => None,
    })?;
    let [rows, columns] = missed_merges(runs);
    let clue = Clue::OneMove(rows, columns);
    Some(
        match [rows, columns].iter().all(|it| it.is_any() && !it.is_all()) {
            true => (vec![Clue::WrongRow(missed), clue], Some(Slide)),
            false => (vec![clue], None),
        },
    )
}

/// Whether it finds every line up to some other length, and none beyond.
fn other_depth(runs: &Runs) -> Option<Evidence> {
    let depth = usize::from(runs[0].1.case.depth);
    // The length of each line, and whether the program found it.
    let lines = runs.iter().filter_map(|(probe, run)| match *probe {
        Probe::Length(line) => Some((line.moves, run.number() == Some(line.tile))),
        // A deeper search may get further on these.
        Probe::Row(_) | Probe::FullDepth(_) => {
            let moves = run.case.solution.moves().len();
            Some((moves, run.is_right() || run.is_high()))
        }
        _ => None,
    });
    let longest = lines.clone().filter(|line| line.1).max();
    let moves = longest.map_or(1, |line| line.0);
    let found = Share::of(lines.clone().filter(|line| line.0 <= moves), |line| line.1);
    let longer = lines.count() - found.total;
    let clue = Clue::OtherDepth(found, moves, longer);
    // A slide that drops unequal tiles also finds only short lines.
    let agrees = share!(runs, Probe::Uniform, |run| run.number()
        == Some(2 << moves.min(UNIFORM_MOVES)));
    (found.is_all() && longer > 0 && moves != depth && agrees.is_all())
        .then(|| (vec![clue], Some(Search)))
}

/// The share that is too high of the boards that more moves would raise, and of the unchained ones.
fn beyond(runs: &Runs) -> (Share, Share) {
    let depth = usize::from(runs[0].1.case.depth);
    (
        share!(runs, Probe::Length(it) if it.moves > depth, Run::is_high),
        share!(runs, Probe::Length(it) if it.moves > depth && it.is_unchained, Run::is_high),
    )
}

/// State that leaks makes lines that are too long, even where merging twice in a move would not.
fn beyond_depth(runs: &Runs) -> Option<Evidence> {
    let (high, unchained) = beyond(runs);
    let blames_search = unchained.is_any() && wrong_pairs(runs).len() <= 1;
    // A slide that drops tiles clears the way for other merges, but shortens no chain.
    let plays_more = share!(runs, Probe::Chain(_), Run::is_high).count >= 2;
    let area = (plays_more && (blames_search || !missed_starts(runs).is_empty())).then_some(Search);
    let clues = area
        .map(|_| Clue::Leak)
        .into_iter()
        .chain([Clue::BeyondDepth(high, unchained)]);
    (high.is_any()).then(|| (clues.collect(), area))
}

/// Looks for a feature that every missed line has.
fn missed_feature(runs: &Runs) -> Option<Evidence> {
    // The features of each line, and whether the program missed it.
    let lines = Vec::from_iter(runs.iter().filter_map(|(probe, run)| match probe {
        Probe::FullDepth(features) if run.number().is_some() => Some((features, run.is_low())),
        _ => None,
    }));
    let missed = Vec::from_iter(lines.iter().filter(|line| line.1).map(|line| line.0));
    let mut suspects = Vec::new();
    for &feature in *missed.first()? {
        let having = lines.iter().filter(|line| line.0.contains(&feature));
        let share = Share::of(having, |line| line.1);
        if share.count == missed.len() {
            // The chance that as many lines, missed at random, would all have the feature.
            let odds = |drawn| (share.total - drawn) as f64 / (lines.len() - drawn) as f64;
            let chance: f64 = (0..missed.len()).map(odds).product();
            // A line that is not tried is always missed. So is a direction that does nothing.
            let is_search =
                share.count * 10 >= share.total * 9 && !matches!(feature, Feature::Plays(_));
            let clue = Clue::MissedFeature(feature, share, lines.len() - share.total);
            suspects.push((chance, is_search, clue));
        }
    }
    suspects.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (chance, _, clue) = suspects.first().filter(|best| best.0 < COINCIDENCE)?;
    let mut rivals = suspects.iter().filter(|rival| rival.0 < chance * MARGIN);
    let area = rivals.all(|rival| rival.1).then_some(Search);
    let clues = area.and(right_rows(runs)).into_iter().chain([clue.clone()]);
    Some((clues.collect(), area))
}

fn never_first(runs: &Runs) -> Option<Evidence> {
    let missed = missed_starts(runs);
    let &(wall, boards) = missed
        .first()
        .filter(|_| missed.len() < Direction::ALL.len())?;
    Some((vec![Clue::NeverFirst(wall, boards)], None))
}

/// Each first move whose answers are all missed, and how many those are.
fn missed_starts(runs: &Runs) -> Vec<(Direction, usize)> {
    let all_missed = |wall| {
        let starts_so = |pair: &Pair| pair.place.wall == wall && pair.kind() != Kind::Short;
        let missed = share!(runs, Probe::Row(it) if starts_so(it), Run::is_low);
        (missed.is_any() && missed.is_all()).then_some((wall, missed.total))
    };
    Direction::ALL.into_iter().filter_map(all_missed).collect()
}

/// This holds only once the checks of the slide have seen nothing.
fn right_rows(runs: &Runs) -> Option<Clue> {
    let right = share!(runs, Probe::Row(_), Run::is_right);
    let is_tested = right.count + twinned(runs).count() == Pair::all().count()
        && 2 * right.count >= right.total
        && runs[0].1.case.depth == rows::MOVES
        && wrong_pairs(runs).is_empty()
        && missed_starts(runs).is_empty();
    is_tested.then(|| Clue::RowsAreRight(Pair::count_rows(Pair::all())))
}

/// A search has no effect on a board of size 1, so a program that fails there is left open.
fn by_elimination(runs: &Runs) -> Option<Evidence> {
    let right = share!(runs, probe if *probe != Probe::SizeOne, Run::is_right);
    if right.is_all() {
        return Some((vec![Clue::Rare(right.total)], None));
    }
    let missed = share!(runs, Probe::Row(_) | Probe::FullDepth(_), Run::is_low);
    // A wrong row whose twin is wrong too clears no slide.
    let is_search =
        missed.is_any() && share!(runs, Probe::SizeOne | Probe::Row(_), Run::is_right).is_all();
    let rows = right_rows(runs).filter(|_| is_search);
    let area = rows.is_some().then_some(Search);
    let clues = rows
        .into_iter()
        .chain(missed.is_any().then_some(Clue::FullDepth(missed)));
    Some((clues.collect(), area))
}
