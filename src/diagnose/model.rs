//! A model of each mistake that people's solutions are known to make.

use super::slide::Rule;
use crate::puzzle::Direction;

/// A set of directions, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Directions(u8);

impl Directions {
    pub const ALL: Self = Self(0b1111);

    pub fn only(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL
            .into_iter()
            .filter(move |&direction| self.contains(direction))
    }
}

/// The order in which a program tries the directions.
pub(super) type MoveOrder = [Direction; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Model {
    Slide(Rule, Directions),
    SharedBoard(MoveOrder),
    TooFewMoves,
    /// A bound prunes one doubling too early.
    EarlyBound(MoveOrder),
    TooManyMoves,
    MissingDirection(Direction),
    MergeRequired,
    MergeOnlyMax,
    LeafOnlyScore,
    SizeOne,
    /// Tiles are 16 bits wide.
    NarrowTiles,
    /// Only the result is.
    NarrowResult,
}

const WRONG_RULES: [Rule; 9] = [
    Rule::DoubleMerge,
    Rule::Cascade,
    Rule::CascadeBothWays,
    Rule::WrongEnd,
    Rule::NoGapMerge,
    Rule::NoSlideAfterMerge,
    Rule::OneMergePerLine,
    Rule::StaleCells,
    Rule::StaleTiles,
];

impl Model {
    /// Every model, the likelier forms of each mistake first.
    pub fn all() -> Vec<Self> {
        let sets_of = |count| (1..=15u8).filter(move |set| set.count_ones() == count);
        let sets = [4, 1, 2, 3].into_iter().flat_map(sets_of).map(Directions);
        let orders = (0..256)
            .map(|digits: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]));
        let orders = orders.filter(|order| {
            Direction::ALL
                .iter()
                .all(|direction| order.contains(direction))
        });
        let mut all = vec![
            Self::SizeOne,
            Self::MergeOnlyMax,
            Self::LeafOnlyScore,
            Self::MergeRequired,
            Self::TooFewMoves,
            Self::TooManyMoves,
            Self::NarrowTiles,
            Self::NarrowResult,
        ];
        all.extend(Direction::ALL.map(Self::MissingDirection));
        all.extend(sets.flat_map(|set| WRONG_RULES.map(|rule| Self::Slide(rule, set))));
        all.extend(
            orders
                .clone()
                .map(Self::SharedBoard)
                .chain(orders.map(Self::EarlyBound)),
        );
        all
    }

    /// Whether a test set must have a case for this very form. A slide that is wrong in two or
    /// three directions is left to the cases for one and for all.
    pub fn is_principal(self) -> bool {
        !matches!(self, Self::Slide(_, set) if matches!(set.0.count_ones(), 2 | 3))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Slide(Rule::Right | Rule::RightButMarking, _) => "none",
            Self::Slide(Rule::DoubleMerge, _) => "double-merge",
            Self::Slide(Rule::Cascade | Rule::CascadeBothWays, _) => "cascade",
            Self::Slide(Rule::WrongEnd, _) => "wrong-end",
            Self::Slide(Rule::NoGapMerge, _) => "no-gap-merge",
            Self::Slide(Rule::NoSlideAfterMerge, _) => "no-slide-after-merge",
            Self::Slide(Rule::OneMergePerLine, _) => "one-merge-per-line",
            Self::Slide(Rule::StaleCells | Rule::StaleTiles, _) => "stale-flags",
            Self::SharedBoard(_) => "shared-board",
            Self::TooFewMoves | Self::EarlyBound(_) => "too-few-moves",
            Self::TooManyMoves => "too-many-moves",
            Self::MissingDirection(_) => "missing-direction",
            Self::MergeRequired => "merge-required",
            Self::MergeOnlyMax => "merge-only-max",
            Self::LeafOnlyScore => "leaf-only-score",
            Self::SizeOne => "size-one",
            Self::NarrowTiles | Self::NarrowResult => "narrow-integer",
        }
    }

    /// The direction, if it concerns only one.
    pub fn only_direction(self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| {
            self == Self::MissingDirection(direction)
                || matches!(self, Self::Slide(_, set) if set == Directions::only(direction))
        })
    }

    pub fn description(self) -> String {
        match self {
            Self::Slide(rule, set) => {
                let directions = set.iter().map(word).collect::<Vec<_>>().join(" or ");
                let subject = if set == Directions::ALL {
                    "a move".into()
                } else {
                    format!("moving {directions}")
                };
                format!("{subject} {}", deed(rule))
            }
            Self::SharedBoard(_) => "the board is not restored between branches".into(),
            Self::TooFewMoves => "the search stops one move early".into(),
            Self::EarlyBound(_) => "a bound prunes one doubling too early".into(),
            Self::TooManyMoves => "the search makes one move too many".into(),
            Self::MissingDirection(direction) => {
                format!("moving {} is never tried", word(direction))
            }
            Self::MergeRequired => "a move that merges nothing is abandoned".into(),
            Self::MergeOnlyMax => "the maximum starts at 0 and changes only on a merge".into(),
            Self::LeafOnlyScore => {
                "idle moves are skipped, yet only the last depth is scored".into()
            }
            Self::SizeOne => "a 1×1 board gives 0".into(),
            Self::NarrowTiles | Self::NarrowResult => "32768 overflows 16 bits".into(),
        }
    }

    /// How this mistake slides in `direction`.
    pub fn rule(self, direction: Direction) -> Rule {
        match self {
            Self::Slide(rule, set) if set.contains(direction) => rule,
            Self::Slide(Rule::StaleCells | Rule::StaleTiles, _) => Rule::RightButMarking,
            _ => Rule::Right,
        }
    }

    /// The first of each name, in order.
    pub fn one_of_each(mistakes: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut names = std::collections::HashSet::new();
        mistakes
            .into_iter()
            .filter(|mistake| names.insert(mistake.name()))
            .collect()
    }
}

fn word(direction: Direction) -> &'static str {
    ["up", "down", "left", "right"][direction as usize]
}

fn deed(rule: Rule) -> &'static str {
    match rule {
        Rule::Right | Rule::RightButMarking => "follows the rules",
        Rule::DoubleMerge => "lets a merged tile merge again with the next one",
        Rule::Cascade => "lets a merged tile merge again with the one ahead",
        Rule::CascadeBothWays => "lets a merged tile merge again with either neighbour",
        Rule::WrongEnd => "pairs three equal tiles from the far side",
        Rule::NoGapMerge => "merges before it slides, so a gap blocks a merge",
        Rule::NoSlideAfterMerge => "leaves open the hole that a merge makes",
        Rule::OneMergePerLine => "makes only one merge in a line",
        Rule::StaleCells | Rule::StaleTiles => {
            "keeps the \"already merged\" marks of earlier moves"
        }
    }
}
