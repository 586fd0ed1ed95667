//! Boards and solutions under serde, in the shapes that the command line's JSON has.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Batch, Board, Moves, Solution, tile};

/// A list of rows of tiles.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(Vec::<Vec<u64>>::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// A list of boards.
impl Serialize for Batch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Batch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Board>::deserialize(deserializer).map(Self::from_iter)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Solution")]
struct SolutionFields {
    answer: u64,
    moves: Moves,
}

/// The fields `answer` and `moves`.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (answer, moves) = (self.answer(), self.moves());
        SolutionFields { answer, moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SolutionFields { answer, moves } = SolutionFields::deserialize(deserializer)?;
        let rank = tile::rank_within(answer);
        if rank > tile::MAX_MERGED_RANK || tile::value(rank) != answer {
            return Err(D::Error::custom(format_args!(
                "{answer} is no tile that a board can make"
            )));
        }
        Ok(Self { rank, moves })
    }
}
