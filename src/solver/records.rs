//! From records to results: each at its own depth, and with any error in its place.

use super::{Request, Results, Solved, Solver};
use crate::error::SolveError;
use crate::input::{Cause, Chunk, InputError, Reader, Record};
use crate::puzzle::Depth;

/// One record of the input, and its result or why it has none.
pub(crate) struct Row<'a> {
    pub record: Record<'a>,
    pub result: Result<Solved, InputError>,
}

impl Solver {
    /// Solves every record of `reader`, on all threads and in bounded memory, and gives each to `sink`
    /// in order, with its result. A record that could not be solved has an error in its place, and so
    /// has a bad one under [`Reader::keep_going`]. Any other error ends the call, as does
    /// [cancelling](Request::cancel_on) it.
    ///
    /// ```
    /// use tilemax::input::{Reader, Source};
    /// use tilemax::{Request, Solver};
    ///
    /// // For a file, use `Source::from_path`.
    /// let table = "id,board,depth\na,[2 2 4 0],1\nb,[2 3 4 0],\nc,[2 2 4 0],\n";
    /// let reader = Reader::new([Source::from_bytes("set.csv", table)]).keep_going(true);
    /// let mut rows = Vec::new();
    /// Solver::new().run_records(reader, &Request::default().lines(true), |record, solved| {
    ///     rows.push(match solved {
    ///         Ok(solved) => format!("{} {} {}", record.id().unwrap(), solved.answer(), solved.moves()),
    ///         Err(error) => format!("line {} is bad", error.line().unwrap()),
    ///     });
    ///     Ok::<_, Box<dyn std::error::Error + Send + Sync>>(())
    /// })?;
    /// assert_eq!(rows, ["a 4 ", "line 3 is bad", "c 8 LU"]);
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    pub fn run_records<E: From<InputError> + From<SolveError> + Send>(
        &self,
        reader: Reader,
        request: &Request,
        mut sink: impl FnMut(Record<'_>, Result<Solved, InputError>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let work = |chunk: Chunk| Ok((self.run_chunk(&chunk, request)?, chunk));
        self.stream(reader, work, |(results, chunk)| {
            results
                .rows(&chunk, 0)
                .try_for_each(|row| sink(row.record, row.result))
        })
    }

    /// The results of the chunk's boards.
    pub(crate) fn run_chunk(
        &self,
        chunk: &Chunk,
        request: &Request,
    ) -> Result<Results, SolveError> {
        self.run_at_depths(
            chunk.boards(),
            request.depths_of(std::slice::from_ref(chunk)),
            request,
        )
    }
}

impl Request {
    /// The depth of each board of `chunks`, or nothing if all have the request's own.
    pub(crate) fn depths_of(&self, chunks: &[Chunk]) -> Vec<Depth> {
        let mut stated = chunks.iter().flat_map(Chunk::stated_depths);
        if !self.uses_stated_depths || stated.all(|depth| depth == self.depth) {
            return Vec::new();
        }
        let good = chunks
            .iter()
            .flat_map(Chunk::records)
            .filter(|record| record.error().is_none());
        good.map(|record| record.stated_depth().unwrap_or(self.depth))
            .collect()
    }
}

impl Results {
    /// A row for each record of `chunk`, whose boards have the results from `first` on.
    pub(crate) fn rows<'a>(&self, chunk: &'a Chunk, first: usize) -> impl Iterator<Item = Row<'a>> {
        chunk.records().map(move |record| {
            let result = match record.error() {
                Some(error) => Err(error.clone()),
                None => (self.at(first + record.place()))
                    .map_err(|cause| record.refuse(Cause::Unsolved { cause })),
            };
            Row { record, result }
        })
    }
}
