//! How a program gets through the four directions. Some mistakes give other answers in each style.

use crate::puzzle::Direction::{self, Down, Left, Right, Up};

const CLOCKWISE: [Direction; 4] = [Left, Up, Right, Down];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    /// The directions, in the order in which it tries them as a first move.
    order: [Direction; 4],
    /// The only way that it slides, if it turns the board instead and never turns it back.
    wall: Option<Direction>,
}

impl Style {
    pub const PLAIN: Self = Self {
        order: Direction::ALL,
        wall: None,
    };

    /// All 24 orders, with a board that stays upright.
    pub fn in_each_order() -> impl Iterator<Item = Self> {
        let order = |digits: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]);
        let has_all = |order: &[_; 4]| Direction::ALL.iter().all(|step| order.contains(step));
        let orders = (0..256).map(order).filter(has_all);
        orders.map(|order| Self { order, wall: None })
    }

    /// Turning toward each wall. If the order matters: either way round, and before or after a move.
    pub fn turning(order_matters: bool) -> impl Iterator<Item = Self> {
        let orders = [[0, 1, 2, 3], [0, 3, 2, 1], [1, 2, 3, 0], [3, 2, 1, 0]].into_iter();
        let orders = orders.take(if order_matters { 4 } else { 1 });
        CLOCKWISE.into_iter().flat_map(move |wall| {
            orders.clone().map(move |turns| Self {
                order: turns.map(|turns| turned(wall, turns)),
                wall: Some(wall),
            })
        })
    }

    pub fn turns(self) -> bool {
        self.wall.is_some()
    }

    /// The clockwise quarter turns after which the program slides, to make a move in `direction`.
    pub fn turns_for(self, direction: Direction) -> usize {
        (self.wall).map_or(0, |wall| (4 + place(wall) - place(direction)) % 4)
    }

    /// The way that it then slides.
    pub fn slides(self, direction: Direction) -> Direction {
        self.wall.unwrap_or(direction)
    }

    /// The move that takes the place of `first`, a first move, once the `last` has turned the board.
    pub fn in_place_of(self, first: Direction, last: Option<Direction>) -> Direction {
        turned(first, 4 - last.map_or(0, |last| self.turns_for(last)))
    }

    pub fn order_after(self, last: Option<Direction>) -> [Direction; 4] {
        self.order.map(|first| self.in_place_of(first, last))
    }
}

fn place(direction: Direction) -> usize {
    CLOCKWISE.iter().take_while(|&&it| it != direction).count()
}

fn turned(direction: Direction, turns: usize) -> Direction {
    CLOCKWISE[(place(direction) + turns) % 4]
}
