//! One board's result.

use crate::puzzle::{Depth, Direction, Line, Solution};

/// One board's result: its answer and, if they were asked for, its best line and first moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    pub(super) depth: Depth,
    pub(super) answer: u64,
    pub(super) line: Option<Line>,
    /// Its line may not be the best one.
    pub(super) is_unproved: bool,
    pub(super) each_move: Option<Box<[Option<Solved>; 4]>>,
}

impl Solved {
    #[inline]
    pub(super) fn new(depth: Depth, answer: u64, line: Option<Line>) -> Self {
        Self {
            depth,
            answer,
            line,
            is_unproved: false,
            each_move: None,
        }
    }

    #[inline]
    pub(crate) fn of_solution(depth: u8, solution: Solution) -> Self {
        Self::new(
            depth.into(),
            solution.answer(),
            Some(solution.moves.into_line()),
        )
    }

    /// The depth that it was solved at.
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// The largest tile within reach, or 0 for a board with no tile.
    pub fn answer(&self) -> u64 {
        self.answer
    }

    /// A line that reaches the answer, if [`Request::lines`](crate::Request::lines) asked for it. It is
    /// empty if the board holds its answer already.
    pub fn line(&self) -> Option<&Line> {
        self.line.as_ref()
    }

    /// A copy of its [line](Solved::line), for the results of [`Solver::solve`](crate::Solver::solve),
    /// which always have one.
    ///
    /// # Panics
    /// If no line was asked for.
    pub fn moves(&self) -> Line {
        self.line
            .clone()
            .expect("the request did not ask for lines")
    }

    /// Whether it has a line that is known to be the best: the shortest, and of those the first in the
    /// order U, D, L, R. That is in doubt only at [`Depth::Unlimited`], on a board larger than 4×4.
    pub fn is_shortest(&self) -> bool {
        self.line.is_some() && !self.is_unproved
    }

    /// The best of the lines that start with `first`, if [`Request::each_move`](crate::Request::each_move)
    /// asked for it. It is `None` if that move changes nothing, or if the depth is 0.
    pub fn starting_with(&self, first: Direction) -> Option<&Self> {
        self.each_move.as_ref()?[first as usize].as_ref()
    }

    /// Whether no line of its own, or of a first move, is in doubt.
    pub(crate) fn has_best_lines(&self) -> bool {
        let mut firsts = self.each_move.iter().flat_map(|all| all.iter().flatten());
        !self.is_unproved && firsts.all(Self::has_best_lines)
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Solved;
    use crate::puzzle::{DEFAULT_DEPTH, Depth, Line, tile};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Solution")]
    struct Fields {
        answer: u64,
        moves: Option<Line>,
        /// The first release stored none, so it may be absent. Null is no limit.
        #[serde(default = "usual_depth")]
        depth: Option<u8>,
        #[serde(default)]
        unproved: bool,
    }

    fn usual_depth() -> Option<u8> {
        Some(DEFAULT_DEPTH)
    }

    /// The fields `answer`, `moves`, `depth` and `unproved`. First moves are not stored.
    impl Serialize for Solved {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (moves, depth) = (self.line.clone(), self.depth.limit());
            Fields {
                answer: self.answer,
                moves,
                depth,
                unproved: self.is_unproved,
            }
            .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Solved {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Fields {
                answer,
                moves,
                depth,
                unproved,
            } = Fields::deserialize(deserializer)?;
            let rank = tile::rank_within(answer);
            if rank > tile::MAX_MERGED_RANK || tile::value(rank) != answer {
                return Err(D::Error::custom(format_args!(
                    "{answer} is no tile that a board can make"
                )));
            }
            let length = moves
                .as_ref()
                .map_or(0, Line::len)
                .try_into()
                .unwrap_or(u8::MAX);
            let depth = depth.map_or(Depth::Unlimited, |depth| depth.max(length).into());
            Ok(Self {
                is_unproved: unproved,
                ..Self::new(depth, answer, moves)
            })
        }
    }
}
