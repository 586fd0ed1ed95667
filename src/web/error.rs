//! What can go wrong in the page, but not in the library.

#[derive(Debug, thiserror::Error)]
pub(super) enum PageError {
    #[error(
        "the page takes up to {boards} boards and {cells} cells or bytes of records: use the command line"
    )]
    TooManyBoards { boards: usize, cells: usize },
    #[error("these records cannot share one file: they differ in their format or their header")]
    UnlikeRecords,
    /// A bug, such as a name that the page offers and the library does not know.
    #[error("internal error: {0}")]
    Internal(String),
}
