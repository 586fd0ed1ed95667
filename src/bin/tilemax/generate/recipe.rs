//! Random boards of a family.

use std::str::FromStr;

use clap::ValueEnum;
use tilemax::Board;

use super::{Dice, board_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Family {
    /// Tiles 2 to 1024, 10% of cells empty
    Dense,
    /// Tiles 2 to 1024, half the cells empty
    Sparse,
    /// Tiles 2 to 8, 10% of cells empty
    Small,
}

/// `A..B` with both ends included, or one number.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub low: usize,
    pub high: usize,
}

impl Span {
    pub const fn of(low: usize, high: usize) -> Self {
        Self { low, high }
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match (low.parse(), high.trim_start_matches('=').parse()) {
            (Ok(low), Ok(high)) if low <= high => Ok(Self { low, high }),
            _ => Err("expected a number, or LOW..HIGH".into()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub sizes: Span,
    /// The chance that a cell holds a tile.
    pub density: f64,
    /// Powers of two, each as likely as the next.
    pub tiles: Span,
}

impl Recipe {
    pub fn new(family: Family, sizes: Span) -> Self {
        let (density, largest) = match family {
            Family::Dense => (0.9, 1024),
            Family::Sparse => (0.5, 1024),
            Family::Small => (0.9, 8),
        };
        Self {
            sizes,
            density,
            tiles: Span::of(2, largest),
        }
    }

    /// Board number `index` of `seed`. As the judge requires, it has a tile, unless the density is 0.
    pub fn board(&self, seed: u64, index: u64) -> Board {
        let mut dice = Dice::new(seed, index);
        let size = dice.between(self.sizes.low, self.sizes.high);
        let tile = |dice: &mut Dice| {
            1 << dice.between(
                self.tiles.low.ilog2() as usize,
                self.tiles.high.ilog2() as usize,
            )
        };
        let mut tiles: Vec<u64> = (0..size * size)
            .map(|_| {
                if dice.chance(self.density) {
                    tile(&mut dice)
                } else {
                    0
                }
            })
            .collect();
        if self.density > 0.0 && tiles.iter().all(|&tile| tile == 0) {
            let cell = dice.below(tiles.len());
            tiles[cell] = tile(&mut dice);
        }
        board_of(size, &tiles)
    }
}
