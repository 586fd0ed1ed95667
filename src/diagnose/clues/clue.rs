//! What can be seen in a program's replies.

use super::features::Feature;
use super::rows::WrongRow;
use crate::puzzle::Direction;

/// One thing that the replies show.
#[derive(Clone, Debug)]
pub(crate) enum Clue {
    /// So many replies are nothing like a tile.
    Garbage(usize),
    /// The share of the simplest boards that is right.
    MostlyWrong(Share),
    /// The share that is too low of the boards on which nothing can merge.
    LostTile(Share),
    /// It is too low on every board with one tile.
    LoneTileVanishes,
    /// The share that is too high of the boards with one tile.
    LoneTileGrows(Share),
    /// One branch starts from what another left.
    Leak,
    /// That, or else a slide merges again and again, and from one end only.
    LeakOrCascade,
    /// It misses so many merges on this move's axis that a move across would spoil, and makes so
    /// many others.
    SpoiledByAxis(Direction, usize, usize),
    /// It misses the merge toward this wall that the opposite move would spoil, and plays too many moves.
    SpoiledByOpposite(Direction),
    WrongRow(WrongRow),
    /// It is wrong with a row at this place, and right with the other row there.
    RightOnTwin(WrongRow),
    /// It answers so many pairs of twins differently, but which row is at fault is not clear.
    UnlikeTwins(usize),
    /// The kinds of row that are wrong, and the directions in which they are.
    WrongKinds(usize, Vec<Direction>),
    /// So many replies are numbers that no number of moves could make.
    Unreachable(usize),
    /// The merges that it misses when one move makes them: along a row, and along a column.
    OneMove(Share, Share),
    /// It finds this share of the lines of up to so many moves, and none of so many longer ones.
    OtherDepth(Share, usize, usize),
    /// The share that is too high of the boards that more moves would raise, and of the unchained
    /// ones among them.
    BeyondDepth(Share, Share),
    /// It misses this share of the boards that need a feature, and none of so many others.
    MissedFeature(Feature, Share, usize),
    /// It misses all of so many boards that must start with this move.
    NeverFirst(Direction, usize),
    /// It slides so many kinds of row rightly.
    RowsAreRight(usize),
    /// The share that it misses of the answers that take every move.
    FullDepth(Share),
    /// It is right on so many probes, which are all but that of size 1.
    Rare(usize),
}

/// So many of some boards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub count: usize,
    pub total: usize,
}

impl Share {
    pub(super) fn of<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> Self {
        let (mut count, mut total) = (0, 0);
        for item in items {
            (count, total) = (count + usize::from(holds(item)), total + 1);
        }
        Self { count, total }
    }

    pub fn is_all(self) -> bool {
        self.count == self.total
    }

    pub(super) fn is_any(self) -> bool {
        self.count > 0
    }
}
