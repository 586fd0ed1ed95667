//! A model of each mistake that people's solutions are known to make: a right solution with one
//! part changed.

use super::area::Area;
use super::parts::{Directions, Lines, MoveOrder, Scoring, State, every_order, word};
use super::slide::Rule;
use crate::puzzle::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Model {
    pub name: &'static str,
    /// What it does wrong. `{}` stands for the moves concerned.
    pub deed: &'static str,
    pub rule: Rule,
    /// The moves that follow `rule`.
    pub directions: Directions,
    pub state: State,
    pub lines: Lines,
    pub scoring: Scoring,
    pub order: MoveOrder,
}

type Table<Part> = &'static [(Part, &'static str, &'static str)];

#[rustfmt::skip]
const SCORINGS: Table<Scoring> = &[
    (Scoring::NothingAtSizeOne, "size-one", "a 1×1 board gives 0"),
    (Scoring::Merges, "merge-only-max", "the maximum starts at 0 and changes only on a merge"),
    (Scoring::Leaves, "leaf-only-score", "idle moves are skipped, yet only the last depth is scored"),
    (Scoring::NarrowTiles, "narrow-integer", "32768 overflows 16 bits"),
    (Scoring::NarrowResult, "narrow-integer", "32768 overflows 16 bits"),
    (Scoring::GreatestRow { only_at_leaves: true }, "greatest-row", "only the row that sorts last is read, as by max(max(board))"),
    (Scoring::GreatestRow { only_at_leaves: false }, "greatest-row", "only the row that sorts last is read, as by max(max(board))"),
];

#[rustfmt::skip]
const LINES: Table<Lines> = &[
    (Lines::OnlyMerging, "merge-required", "a move that merges nothing is abandoned"),
    (Lines::OneMoveFewer, "too-few-moves", "the search stops one move early"),
    (Lines::OneMoveMore, "too-many-moves", "the search makes one move too many"),
    (Lines::EarlyBound, "too-few-moves", "a bound prunes one doubling too early"),
    (Lines::NoRepeat { plays_idle_moves: true }, "no-repeat", "the same direction is never played twice running"),
    (Lines::NoRepeat { plays_idle_moves: false }, "no-repeat", "the same direction is never played twice running"),
    (Lines::Without(Direction::Up), "missing-direction", "{} is never tried"),
    (Lines::Without(Direction::Down), "missing-direction", "{} is never tried"),
    (Lines::Without(Direction::Left), "missing-direction", "{} is never tried"),
    (Lines::Without(Direction::Right), "missing-direction", "{} is never tried"),
];

#[rustfmt::skip]
const RULES: Table<Rule> = &[
    (Rule::DoubleMerge, "double-merge", "{} lets a merged tile merge again with the next one"),
    (Rule::Cascade, "cascade", "{} lets a merged tile merge again with the one ahead"),
    (Rule::CascadeBothWays, "cascade", "{} lets a merged tile merge again with either neighbour"),
    (Rule::WrongEnd, "wrong-end", "{} pairs three equal tiles from the far side"),
    (Rule::NoGapMerge, "no-gap-merge", "{} merges before it slides, so a gap blocks a merge"),
    (Rule::NoSlideAfterMerge, "no-slide-after-merge", "{} leaves open the hole that a merge makes"),
    (Rule::OneMergePerLine, "one-merge-per-line", "{} makes only one merge in a line"),
    (Rule::StaleCells, "stale-flags", "{} keeps the \"already merged\" marks of earlier moves"),
    (Rule::StaleTiles, "stale-flags", "{} keeps the \"already merged\" marks of earlier moves"),
    (Rule::GapDoubleMerge, "gap-double-merge", "{} goes on scanning after a merge across a gap"),
    (Rule::MergeAtOldCell, "merge-at-old-cell", "{} tests for a merge at the cell that a tile has left"),
    (Rule::SmallTilesOnly, "boxed-integer", "{} never merges tiles from 128 up, as with == on Java's Integer"),
];

#[rustfmt::skip]
const STATES: Table<State> = &[
    (State::Shared, "shared-board", "the board is not restored between branches"),
    (State::OneBackup, "one-backup", "one backup serves every depth, so deeper calls overwrite it"),
    (State::SiblingChain, "sibling-chain", "each child gets a copy, but the parent is not restored between directions"),
    (State::Visited { marks_leaves: true }, "visited-set", "a board is never searched again, even with more moves left"),
    (State::Visited { marks_leaves: false }, "visited-set", "a board is never searched again, even with more moves left"),
];

impl Model {
    pub const RIGHT: Self = Self {
        name: "none",
        deed: "it follows the rules",
        rule: Rule::Right,
        directions: Directions::ALL,
        state: State::Nothing,
        lines: Lines::All,
        scoring: Scoring::Everywhere,
        order: Direction::ALL,
    };

    /// Every model, the likelier forms of each mistake first.
    pub fn all() -> Vec<Self> {
        let named = |name, deed| Self {
            name,
            deed,
            ..Self::RIGHT
        };
        let scorings = SCORINGS.iter().map(|&(scoring, name, deed)| Self {
            scoring,
            ..named(name, deed)
        });
        let lines = LINES.iter().map(|&(lines, name, deed)| Self {
            lines,
            ..named(name, deed)
        });
        let slides = Directions::every_set().flat_map(|directions| {
            RULES.iter().map(move |&(rule, name, deed)| Self {
                rule,
                directions,
                ..named(name, deed)
            })
        });
        let states = STATES.iter().map(|&(state, name, deed)| Self {
            state,
            ..named(name, deed)
        });
        let in_each_order = |model: Self| {
            let depends = model.state != State::Nothing || model.lines == Lines::EarlyBound;
            let orders = every_order().take(if depends { usize::MAX } else { 1 });
            orders.map(move |order| Self { order, ..model })
        };
        let all = scorings.chain(lines).chain(slides).chain(states);
        all.flat_map(in_each_order).collect()
    }

    /// Whether a test set must have a case for this very form. A slide that is wrong in two or
    /// three directions is left to the cases for one and for all.
    pub fn is_principal(self) -> bool {
        !matches!(self.directions.iter().count(), 2 | 3)
    }

    pub fn area(self) -> Area {
        match (self.rule, self.scoring) {
            (Rule::Right, Scoring::Everywhere) => Area::Search,
            (Rule::Right, _) => Area::Score,
            _ => Area::Slide,
        }
    }

    /// The direction, if it concerns only one.
    pub fn only_direction(self) -> Option<Direction> {
        match (self.lines, &Vec::from_iter(self.directions.iter())[..]) {
            (Lines::Without(direction), _) | (_, &[direction]) => Some(direction),
            _ => None,
        }
    }

    pub fn description(self) -> String {
        let moves = match self.only_direction() {
            Some(direction) => format!("moving {}", word(direction)),
            None if self.directions == Directions::ALL => "a move".into(),
            None => format!(
                "moving {}",
                Vec::from_iter(self.directions.iter().map(word)).join(" or ")
            ),
        };
        self.deed.replace("{}", &moves)
    }

    /// How this mistake slides in `direction`.
    pub fn rule(self, direction: Direction) -> Rule {
        match self.rule {
            rule if self.directions.contains(direction) => rule,
            Rule::StaleCells | Rule::StaleTiles => Rule::RightButMarking,
            _ => Rule::Right,
        }
    }

    /// The first of each name, in order.
    pub fn one_of_each(mistakes: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut names = std::collections::HashSet::new();
        let mistakes = mistakes.into_iter();
        mistakes
            .filter(|mistake| names.insert(mistake.name))
            .collect()
    }
}
