//! What one call finds.

use super::Solved;
use crate::error::SolveError;
use crate::puzzle::{Depth, Direction, Line, Solution};

/// What [`Solver::run`](crate::Solver::run) found for each board of a batch, in order. A board has an
/// error in its place only at [`Depth::Unlimited`], if its answer could not be proved.
///
/// ```
/// use tilemax::{Batch, Request, Solver};
///
/// let batch = Batch::from_tiles(2, &[2, 2, 4, 0, 64, 0, 0, 0])?;
/// let results = Solver::new().run(&batch, &Request::new(5))?;
/// assert_eq!((results.len(), results.get(1).unwrap()?.answer()), (2, 64));
/// for solved in &results {
///     assert!(solved?.answer() >= 8);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) values: Values,
    /// One for each direction, if the request asked for them.
    pub(super) first_moves: Vec<FirstMove>,
}

#[derive(Clone, Debug)]
pub(super) struct FirstMove {
    pub direction: Direction,
    /// For each board, whether this move may be made and changes it.
    pub is_move: Vec<bool>,
    /// The results of the boards after it.
    pub rest: Results,
}

/// Each search's own vector. Converting it would take as long as solving small boards on many cores.
#[derive(Clone, Debug)]
pub(crate) enum Values {
    /// At this depth.
    Answers(u8, Vec<u64>),
    Solutions(u8, Vec<Solution>),
    Each(Vec<Result<Solved, SolveError>>),
}

impl From<Values> for Results {
    fn from(values: Values) -> Self {
        Self {
            values,
            first_moves: Vec::new(),
        }
    }
}

impl Results {
    /// The number of boards.
    pub fn len(&self) -> usize {
        match &self.values {
            Values::Answers(_, answers) => answers.len(),
            Values::Solutions(_, solutions) => solutions.len(),
            Values::Each(results) => results.len(),
        }
    }

    /// Whether there is no board.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The result of the board at `index`.
    pub fn get(&self, index: usize) -> Option<Result<Solved, SolveError>> {
        (index < self.len()).then(|| self.at(index))
    }

    /// Each board's result.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<Solved, SolveError>> + Clone {
        (0..self.len()).map(|index| self.at(index))
    }

    /// Each board's answer, unless one has an error.
    pub fn into_answers(self) -> Result<Vec<u64>, SolveError> {
        match self.values {
            Values::Answers(_, answers) => Ok(answers),
            _ => self.iter().map(|solved| Ok(solved?.answer())).collect(),
        }
    }

    /// Whether its values are a limited search's own, so that no board has an error or a doubt.
    pub(crate) fn is_plain(&self) -> bool {
        !matches!(self.values, Values::Each(_))
    }

    /// Each board's answer, or 0 if it has an error.
    pub(crate) fn answers(&self) -> impl ExactSizeIterator<Item = u64> + Clone {
        (0..self.len()).map(|index| self.answer(index))
    }

    /// For each board, the value of each first move or 0 for none. It is empty unless they were asked for.
    pub(crate) fn move_values(&self) -> Vec<[u64; 4]> {
        let Some(firsts) = self.first_moves.first_chunk::<4>() else {
            return Vec::new();
        };
        let value = |first: &FirstMove, at| first.rest.answer(at) * u64::from(first.is_move[at]);
        Vec::from_iter((0..self.len()).map(|at| firsts.each_ref().map(|first| value(first, at))))
    }

    /// The first board that has an error, by its index.
    pub(crate) fn first_error(&self) -> Option<(usize, SolveError)> {
        let mut boards = (0..self.len()).take_while(|_| !self.is_plain());
        boards.find_map(|index| Some((index, self.at(index).err()?)))
    }

    #[inline]
    fn answer(&self, index: usize) -> u64 {
        match &self.values {
            Values::Answers(_, answers) => answers[index],
            Values::Solutions(_, solutions) => solutions[index].answer(),
            Values::Each(results) => results[index].as_ref().map_or(0, Solved::answer),
        }
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> Result<Solved, SolveError> {
        let mut solved = match &self.values {
            Values::Answers(depth, answers) => {
                Solved::new(Depth::Limited(*depth), answers[index], None)
            }
            Values::Solutions(depth, solutions) => Solved::of_solution(*depth, solutions[index]),
            Values::Each(results) => results[index].clone()?,
        };
        if !self.first_moves.is_empty() {
            self.add_first_moves(index, &mut solved)?;
        }
        Ok(solved)
    }

    #[inline(never)]
    fn add_first_moves(&self, index: usize, solved: &mut Solved) -> Result<(), SolveError> {
        let each_move = solved.each_move.insert(Box::default());
        for first in self.first_moves.iter().filter(|first| first.is_move[index]) {
            let rest = first.rest.at(index)?;
            let whole = |line: &Line| [first.direction].into_iter().chain(line.moves()).collect();
            let (depth, line) = (solved.depth, rest.line().map(whole));
            each_move[first.direction as usize] = Some(Solved {
                depth,
                line,
                ..rest
            });
        }
        Ok(())
    }
}

impl<'a> IntoIterator for &'a Results {
    type Item = Result<Solved, SolveError>;
    type IntoIter = Box<dyn ExactSizeIterator<Item = Self::Item> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

impl IntoIterator for Results {
    type Item = Result<Solved, SolveError>;
    type IntoIter = Box<dyn ExactSizeIterator<Item = Self::Item> + Send>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new((0..self.len()).map(move |index| self.at(index)))
    }
}
