//! Opens a source, and reads enough of it to choose a parser.

use crate::input::cause::{ArrayCause, Doubt, TableCause};
use crate::input::detect::Head;
use crate::input::formats::Parser;
use crate::input::options::HEAD_BYTES;
use crate::input::source::{self, NPY, OpenFile, Origin, Storage, Stream};
use crate::input::{Cause, Format, InputError, Options, Source};
use crate::puzzle::tile;

/// The bytes whose boards show whether a set is of exponents.
const SAMPLE_BYTES: usize = 16 << 10;

/// The bytes of a source that no slice has taken yet.
pub(super) struct Unread {
    /// Those that have been read from `stream`.
    pub head: Vec<u8>,
    pub stream: Stream,
    /// The file under `stream`, with which it shares its position.
    pub file: Option<OpenFile>,
    /// Where they start in the source, if it holds these very bytes.
    pub offset: Option<u64>,
    /// The number of boards, if a header gives it, and how many of them come before these bytes.
    pub boards: Option<u64>,
    pub passed_over: u64,
    /// Nothing has said whether its cells are tiles or exponents.
    pub doubts_notation: bool,
    pub is_gzip: bool,
}

impl Unread {
    fn new(stream: Stream, file: Option<OpenFile>, offset: Option<u64>) -> Self {
        Self {
            head: Vec::new(),
            stream,
            file,
            offset,
            boards: None,
            passed_over: 0,
            doubts_notation: false,
            is_gzip: false,
        }
    }

    pub fn failed(error: InputError) -> Self {
        Self::new(Stream::Ended(Some(error)), None, None)
    }

    pub fn open(source: &Source, options: &Options) -> Result<(Self, Box<dyn Parser>), InputError> {
        let (bytes, file) = source.open().map_err(InputError::new)?;
        let (bytes, storage) = source::decode(bytes, options).map_err(InputError::new)?;
        let stream = match options.is_prompt && source.length().is_none() {
            true => Stream::live(bytes).map_err(InputError::new)?,
            false => Stream::Blocking(bytes),
        };
        let mut unread = Self::new(stream, file, (storage == Storage::Plain).then_some(0));
        let (format, parser) = unread.choose_parser(source, options)?;
        let is_judge = matches!(format, Format::Judge | Format::Counted | Format::Numbers);
        unread.doubts_notation = !options.is_notation_named && !is_judge;
        unread.is_gzip = storage == Storage::Gzip;
        unread.refuse_exponents(&*parser)?;
        Ok((unread, parser))
    }

    /// Refuses a source that starts like a set of exponents. Otherwise those of its boards that hold
    /// only 2, 4, 8 and 16 would be solved as tiles.
    fn refuse_exponents(&self, parser: &dyn Parser) -> Result<(), InputError> {
        let bytes = &self.head[..self.head.len().min(SAMPLE_BYTES)];
        let is_whole = bytes.len() == self.head.len() && self.stream.has_ended();
        let read = || Head { bytes, is_whole }.read(parser, true);
        let records = self.doubts_notation.then(read).unwrap_or_default();
        let are_small =
            (records.boards.tile_range()).is_none_or(|it| *it.end() <= tile::LARGEST_GAME_EXPONENT);
        let doubt = records
            .errors()
            .find(|it| *it.kind() == Doubt::Exponents.into());
        doubt.filter(|_| are_small).cloned().map_or(Ok(()), Err)
    }

    /// Whether the stream has given less than a whole head, but may give more.
    fn is_paused(&self) -> bool {
        self.head.len() <= HEAD_BYTES && !self.stream.has_ended()
    }

    fn choose_parser(
        &mut self,
        source: &Source,
        options: &Options,
    ) -> Result<(Format, Box<dyn Parser>), InputError> {
        loop {
            self.stream.fill_more(&mut self.head, HEAD_BYTES + 1);
            let bytes = &self.head[..self.head.len().min(HEAD_BYTES)];
            if bytes.starts_with(NPY) && !options.strict {
                // Its header ends with a line feed.
                if self.is_paused() && !bytes[bytes.len().min(12)..].contains(&b'\n') {
                    continue;
                }
                log::info!("{}: format npy, by its first bytes", source.name());
                let array = self.open_array(source, options).map_err(InputError::new)?;
                return Ok((Format::Flat, array));
            } else if bytes.iter().take(2).any(|&byte| byte == 0) {
                return Err(InputError::new(Cause::NulByte));
            }
            let is_whole =
                bytes.len() == self.head.len() && matches!(self.stream, Stream::Ended(None));
            let head = Head { bytes, is_whole };
            let (format, parser) = match head.detect(options) {
                Err(error) if self.is_paused() && *error.kind() == TableCause::LateStart.into() => {
                    continue;
                }
                detected => detected?,
            };
            // Less than a board may not show how it is written.
            if !self.is_paused() || head.read(&*parser, false).len > 0 {
                log_format(source, options, format);
                return Ok((format, parser));
            }
        }
    }

    /// Reads the header of a `.npy` file, and leaves its numbers, in C order.
    #[cfg(feature = "npy")]
    fn open_array(&mut self, source: &Source, options: &Options) -> Result<Box<dyn Parser>, Cause> {
        use crate::input::formats::npy::{Array, Transposed};
        use std::io::{Cursor, Seek, SeekFrom};
        use std::sync::Arc;

        let (array, is_plain) = (Array::read(&self.head, options)?, self.offset.is_some());
        while array.is_fortran && self.is_paused() {
            self.stream.fill_more(&mut self.head, HEAD_BYTES + 1);
        }
        let is_whole = matches!(self.stream, Stream::Ended(None));
        let length = is_whole.then_some(self.head.len() as u64);
        if let Some(length) = length.or(source.length().filter(|_| is_plain)) {
            let numbers = length.saturating_sub(array.start as u64);
            array.check_count(numbers / array.board_bytes() as u64)?;
        }
        // The last board is always read, which shows whether anything follows it.
        let mut first = options.skip.min(array.boards.saturating_sub(1));
        if array.is_fortran && array.boards > 0 {
            let (head, array) = (std::mem::take(&mut self.head), array.clone());
            let transposed = match (&source.origin, self.file.take()) {
                _ if is_whole => Transposed::boxed(Cursor::new(head), array, first),
                (_, Some(file)) if is_plain => Transposed::boxed(file, array, first),
                (Origin::Bytes(all), _) if is_plain => {
                    Transposed::boxed(Cursor::new(Arc::clone(all)), array, first)
                }
                _ => return Err(ArrayCause::FortranStream.into()),
            };
            *self = Self::new(Stream::Blocking(transposed), None, None);
        } else if let Some(mut file) = self.file.clone().filter(|_| is_plain && first > 0)
            && let start = array.start as u64 + first * array.board_bytes() as u64
            && file.seek(SeekFrom::Start(start)).is_ok()
        {
            let stream = Stream::Blocking(Box::new(file.clone()));
            *self = Self::new(stream, Some(file), Some(start));
        } else {
            self.head.drain(..array.start);
            self.offset = (is_plain && !array.is_fortran).then_some(array.start as u64);
            first = 0;
        }
        (self.boards, self.passed_over) = (Some(array.boards), first);
        Ok(Box::new(array))
    }

    #[cfg(not(feature = "npy"))]
    fn open_array(&self, _: &Source, _: &Options) -> Result<Box<dyn Parser>, Cause> {
        Err(ArrayCause::NotBuilt.into())
    }
}

fn log_format(source: &Source, options: &Options, format: Format) {
    let why = match options.format {
        _ if options.strict => "strictly, as asked",
        Format::Auto => "which fits its start best",
        _ => "as asked",
    };
    // Text in memory is mostly a program's own, such as a board that it parses.
    let level = match source.origin {
        Origin::Bytes(_) => log::Level::Debug,
        _ => log::Level::Info,
    };
    log::log!(level, "{}: format {format}, {why}", source.name());
}
