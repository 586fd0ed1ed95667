//! The English for mistakes, departures and clues. The page's Korean is in `web/korean/diagnose.rs`.

use std::fmt::{self, Display, Formatter};

use super::clues::{Clue, Feature, Share, WrongRow};
use super::models::{
    Departure, Directions, Edges, Fault, Mistake, MoveProblem, Step, WrongLine, WrongSlide,
};
use crate::puzzle::Direction;

impl Display for Mistake {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.fault, self.style.turns()) {
            (Fault::MissingDirection(_), true) => {
                f.write_str("one of the board's four turns is never tried")
            }
            (fault, true) => write!(f, "{fault}, in a program that turns the board"),
            (fault, false) => fault.fmt(f),
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Slide(slide, directions) => return write!(f, "{directions} {slide}"),
            Self::ZeroAtSizeOne => "a 1×1 board gives 0",
            Self::MergeOnlyMax => "the maximum starts at 0 and changes only on a merge",
            Self::LeafOnlyScore => "idle moves are skipped, yet only the last depth is scored",
            Self::NarrowTiles | Self::NarrowResult => "32768 overflows 16 bits",
            Self::GreatestRow { .. } => {
                "only the row that sorts last is read, as by max(max(board))"
            }
            Self::MergeRequired => "a move that merges nothing is abandoned",
            Self::OneMoveFewer => "the search stops one move early",
            Self::OneMoveMore => "the search makes one move too many",
            Self::EarlyBound => "a bound prunes one doubling too early",
            Self::NoRepeat { .. } => "the same direction is never played twice running",
            Self::MissingDirection(way) => {
                return write!(f, "moving {} is never tried, or does nothing", word(way));
            }
            Self::SharedBoard => "the board is not restored between branches",
            Self::OneBackup => "one backup serves every depth, so deeper calls overwrite it",
            Self::SiblingChain => {
                "each child gets a copy, but the parent is not restored between directions"
            }
            Self::ShortRestore(edges) => {
                return write!(
                    f,
                    "the board's {edges} is shared between branches, or not restored"
                );
            }
            Self::VisitedSet { .. } => "a board is never searched again, even with more moves left",
        })
    }
}

impl Display for Edges {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let lines = [self.row.then_some("row"), self.column.then_some("column")];
        let which = if self.is_last { "last" } else { "first" };
        write!(f, "{which} {}", joined(lines.into_iter().flatten(), " or "))
    }
}

/// The subject of a wrong slide's clause.
impl Display for Directions {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ALL => f.write_str("a move"),
            some => write!(f, "moving {}", joined(some.iter().map(word), " or ")),
        }
    }
}

impl Display for WrongSlide {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DoubleMerge => "lets a merged tile merge again with the next one",
            Self::Cascade => "lets a merged tile merge again with the one ahead",
            Self::CascadeBothWays => "lets a merged tile merge again with either neighbour",
            Self::WrongEnd => "pairs three equal tiles from the far side",
            Self::NoGapMerge => "merges before it slides, so a gap blocks a merge",
            Self::NoSlideAfterMerge => "leaves open the hole that a merge makes",
            Self::OneMergePerLine => "makes only one merge in a line",
            Self::StaleCells | Self::StaleTiles => {
                "keeps the \"already merged\" marks of earlier moves"
            }
            Self::GapDoubleMerge => "goes on scanning after a merge across a gap",
            Self::MergeAtOldCell => "tests for a merge at the cell that a tile has left",
            Self::BoxedInteger => "never merges tiles from 128 up, as with == on Java's Integer",
        })
    }
}

impl Display for Departure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongSlide(wrong) => {
                let WrongLine { step, number, .. } = wrong;
                write!(f, "{step}, ")?;
                if !wrong.earlier.is_empty() {
                    write!(f, "after {}, ", joined(&wrong.earlier, ""))?;
                }
                let line = line_word(step.1);
                let [before, right, wrong] = wrong.tiles.each_ref().map(|line| joined(line, " "));
                let gap = if f.alternate() { "\n" } else { "  " };
                write!(
                    f,
                    "{line} {number}:  {before}{gap}should give  {right}{gap}but gives  {wrong}"
                )
            }
            Self::OnSiblingsBoard((step, sibling)) => write!(
                f,
                "{step} is played on the board that its sibling {sibling} left"
            ),
            Self::OnSiblingsBackup((step, sibling)) => write!(
                f,
                "{step} is played on the board that was saved after its sibling {sibling}"
            ),
            Self::OnSiblingsEdge((step, sibling)) => write!(
                f,
                "{step} is played with that edge as its sibling {sibling} left it"
            ),
            Self::AlreadyVisited(best) => write!(
                f,
                "the best line {best} passes a board that a longer line has already marked"
            ),
            Self::Pruned(best) => write!(
                f,
                "the best line {best} is cut off, since its last doubling is not counted on"
            ),
            Self::InBestLine(step, best, problem) => {
                write!(f, "{step} of the best line {best} {problem}")
            }
            Self::OneTooMany(step, line) => {
                write!(f, "{step} of {} is one too many", joined(line, ""))
            }
            Self::AtStart(answer) => write!(f, "before any move, the board already holds {answer}"),
            Self::NotAtLeaf(answer, best, depth) => write!(
                f,
                "{answer} is there after {} moves, but no line of {depth} moves that all change the board keeps it",
                best.len()
            ),
            Self::NotInGreatestRow(answer) => write!(
                f,
                "{answer} is never in the row that starts with the largest tiles"
            ),
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "move {} ({})", self.0, self.1)
    }
}

impl Display for MoveProblem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NeverPlayed => "is never played",
            Self::NeverTried => "is never tried",
            Self::Repeats => "repeats the move before it",
            Self::MergesNothing => "merges nothing, but is needed",
            Self::Overflows => "makes 32768",
        })
    }
}

impl Display for Clue {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Garbage(count) => write!(
                f,
                "{count} of its answers are nothing like a tile, so it may read outside an array, or use a variable before it is set"
            ),
            Self::MostlyWrong(right) => write!(
                f,
                "it is right on {right} very simple boards, so check how it reads the board, keeps the maximum and prints it"
            ),
            Self::LostTile(low) => write!(
                f,
                "it loses the largest tile on {low} boards where nothing can merge"
            ),
            Self::LoneTileVanishes => f.write_str(
                "it never finds a tile that is alone on the board, so a slide drops it or the maximum is read from another cell",
            ),
            Self::LoneTileGrows(high) => write!(
                f,
                "a tile that is alone on the board grows from {high} cells, so tiles are left behind: by a slide, or by a board that is shared between branches or not restored"
            ),
            Self::Leak => f.write_str("the board seems to be shared between branches, or not restored"),
            Self::LeakOrCascade => f.write_str(
                "so the board is shared between branches or not restored, unless the slide keeps merging, and always from the same end",
            ),
            Self::SpoiledByAxis(way, missed, made) => write!(
                f,
                "it misses all {missed} merges along a {} that a move across would spoil, and makes {made} others, as if it never tried them on the board that it was given",
                line_word(*way)
            ),
            Self::SpoiledByOpposite(way) => write!(
                f,
                "it moves {} only as if after the opposite move, and it plays too many moves along a {}",
                word(*way),
                line_word(*way)
            ),
            Self::WrongRow(row) => {
                let [before, after] = [&row.before, &row.after].map(|tiles| joined(tiles, " "));
                let way = word(row.direction);
                write!(f, "`{before}` moved {way} should give `{after}`")?;
                match row.direction.is_horizontal() {
                    true => Ok(()),
                    false => f.write_str(" (a column, read from the top)"),
                }
            }
            Self::RightOnTwin(WrongRow {
                direction,
                number,
                before,
                ..
            }) => write!(
                f,
                "it fails a board with that as {} {number}, and solves the same board with `{}` there",
                line_word(*direction),
                joined(before, " ")
            ),
            Self::UnlikeTwins(pairs) => write!(
                f,
                "it gives different answers for {pairs} pairs of boards that their best move makes equal"
            ),
            Self::WrongKinds(kinds, ways) => {
                let s = if *kinds == 1 { "" } else { "s" };
                write!(f, "at least {kinds} kind{s} of row went wrong, when moving ")?;
                match ways.len() == Direction::ALL.len() {
                    true => f.write_str("in any direction"),
                    false => f.write_str(&joined(ways.iter().copied().map(word), " or ")),
                }
            }
            Self::Unreachable(count) => write!(
                f,
                "no legal play of any length makes {count} of its answers"
            ),
            Self::OneMove(rows, columns) if rows.is_all() && columns.is_all() => f.write_str(
                "it never merges two tiles, so either no move is played or the slide never merges",
            ),
            Self::OneMove(rows, columns) => write!(
                f,
                "of merges that take one move, it misses {rows} along a row and {columns} along a column"
            ),
            Self::OtherDepth(found, moves, longer) => write!(
                f,
                "it searches {moves} moves: it finds {found} lines of 2 to {moves} moves, and 0 of {longer} longer ones"
            ),
            Self::BeyondDepth(high, unchained) => write!(
                f,
                "it is too high on {high} boards that more moves would raise, and on {unchained} of those where merging twice in a move would not"
            ),
            Self::MissedFeature(feature, missed, others) => write!(
                f,
                "it misses {missed} answers whose every best line {feature}, and none of {others} others"
            ),
            Self::NeverFirst(way, boards) => write!(
                f,
                "it misses all {boards} answers that start with a move {}, so that move is not tried, does not work, or is played on the wrong board",
                word(*way)
            ),
            Self::RowsAreRight(kinds) => write!(
                f,
                "every kind of row is right: {kinds} kinds were tried, in each direction"
            ),
            Self::FullDepth(missed) => write!(f, "it misses {missed} answers that take many moves"),
            Self::Rare(boards) => write!(
                f,
                "none of {boards} other boards shows the fault, so look at what is special about this one"
            ),
        }
    }
}

/// What a line with this feature does.
impl Display for Feature {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Repeats => f.write_str("plays one direction twice running"),
            Self::Reverses => f.write_str("plays a direction and then its opposite"),
            Self::StaysOnAxis => f.write_str("plays two moves running on one axis"),
            Self::MergesNothing => f.write_str("has a move that merges nothing"),
            Self::StartsSlowly => f.write_str("starts with a move that makes no larger tile"),
            Self::Plays(way) => write!(f, "moves {}", word(way)),
            Self::PlaysAt(index, way) => write!(f, "has {} as move {}", word(way), index + 1),
            Self::Follows(way, next) => write!(f, "moves {} and then {}", word(way), word(next)),
        }
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.is_all() {
            true => write!(f, "all {}", self.total),
            false => write!(f, "{} of {}", self.count, self.total),
        }
    }
}

fn line_word(direction: Direction) -> &'static str {
    match direction.is_horizontal() {
        true => "row",
        false => "column",
    }
}

fn word(direction: Direction) -> &'static str {
    ["up", "down", "left", "right"][direction as usize]
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}
