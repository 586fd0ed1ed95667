//! Opens a source, and learns from its start how it is written.

use std::fs::File;
use std::io::{self, Cursor};
use std::sync::Arc;

use super::decode::{self, HAS_NUL, NPY, Stream};
use super::detect::{Head, detect};
use super::error::Fault;
use super::feed::Feed;
use super::options::{Format, Options, SAMPLE};
use super::source::{Origin, Source};
use super::syntax::Syntax;
use crate::parallel::lock;

pub(super) struct Opened {
    pub syntax: Syntax,
    /// For an error in the first board.
    pub advice: &'static str,
    /// The bytes that have been read from `feed`, after any header.
    pub head: Vec<u8>,
    pub feed: Feed,
    /// The file under `feed`, with which it shares its position.
    pub file: Option<Arc<File>>,
    /// Where `head` starts in that file, if it holds these very bytes.
    pub offset: Option<u64>,
}

pub(super) fn open(source: &Source, options: Options) -> Result<Opened, Fault> {
    let (stream, file) = connect(source).map_err(Fault::nowhere)?;
    let (stream, is_plain) =
        decode::unwrap(stream, options.encoding, options.strict).map_err(Fault::nowhere)?;
    let mut feed = match options.is_prompt && source.length().is_none() {
        true => Feed::live(stream).map_err(Fault::nowhere)?,
        false => Feed::Blocking(stream),
    };
    let (mut bytes, offset) = (Vec::new(), is_plain.then_some(0));
    loop {
        feed.fill_more(&mut bytes, SAMPLE + 1);
        let is_paused = bytes.len() <= SAMPLE && !matches!(feed, Feed::Ended(_));
        let is_whole = bytes.len() <= SAMPLE && matches!(feed, Feed::Ended(None));
        let head = Head {
            source,
            bytes: &bytes[..bytes.len().min(SAMPLE)],
            is_whole,
        };
        if bytes.starts_with(NPY) && !options.strict {
            // Its header ends with a line feed.
            if is_paused && !bytes[bytes.len().min(12)..].contains(&b'\n') {
                continue;
            }
            log::info!("{}: format npy, by its first bytes", source.name());
            return open_array(source, options, bytes, feed, file, is_plain);
        } else if bytes.iter().take(2).any(|&byte| byte == 0) {
            return Err(Fault::nowhere(HAS_NUL));
        }
        let (syntax, advice) = detect(head, options)?;
        // Less than a board may not show how it is written.
        if !is_paused || head.read(&syntax).len > 0 {
            log_format(source, options, &syntax);
            return Ok(Opened {
                syntax,
                advice,
                head: bytes,
                feed,
                file,
                offset,
            });
        }
    }
}

fn log_format(source: &Source, options: Options, syntax: &Syntax) {
    let (format, why) = match options.format {
        _ if options.strict => (Format::Judge, "strictly, as asked"),
        Format::Auto => (syntax.detected(), "which fits its start best"),
        named => (named, "as asked"),
    };
    // Text in memory is mostly a program's own, such as a board that it parses.
    let level = match source.origin {
        Origin::Bytes(_) => log::Level::Debug,
        _ => log::Level::Info,
    };
    log::log!(level, "{}: format {format}, {why}", source.name());
}

/// The stream, and the file that it reads if that is an ordinary one.
fn connect(source: &Source) -> io::Result<(Stream, Option<Arc<File>>)> {
    Ok(match &source.origin {
        Origin::Stdin => (Box::new(io::stdin()), None),
        Origin::Bytes(bytes) => (Box::new(Cursor::new(Arc::clone(bytes))), None),
        Origin::Reader(reader) => {
            let spent = || io::Error::other("this reader has been read already");
            (lock(reader).take().ok_or_else(spent)?, None)
        }
        Origin::Path(path) => {
            let file = Arc::new(File::open(path)?);
            (Box::new(Arc::clone(&file)), source.length().map(|_| file))
        }
    })
}

#[cfg(feature = "npy")]
fn open_array(
    source: &Source,
    options: Options,
    mut head: Vec<u8>,
    mut feed: Feed,
    mut file: Option<Arc<File>>,
    is_plain: bool,
) -> Result<Opened, Fault> {
    use super::dataset::npy_header::Array;
    use super::dataset::transpose::Transposed;

    let array = Array::read(&head, options).map_err(Fault::nowhere)?;
    while array.is_fortran && head.len() <= SAMPLE && !matches!(feed, Feed::Ended(_)) {
        feed.fill_more(&mut head, SAMPLE + 1);
    }
    let is_whole = matches!(feed, Feed::Ended(None));
    let length = if is_whole {
        Some(head.len() as u64)
    } else {
        source.length().filter(|_| is_plain)
    };
    length
        .map(|length| array.check_length(length))
        .transpose()
        .map_err(Fault::nowhere)?;
    let offset = (is_plain && !array.is_fortran).then_some(array.start as u64);
    if array.is_fortran && array.boards > 0 {
        feed = Feed::Blocking(match (&source.origin, file.take()) {
            _ if is_whole => Box::new(Transposed::new(Cursor::new(head), array.clone())),
            (_, Some(file)) if is_plain => Box::new(Transposed::new(file, array.clone())),
            (Origin::Bytes(bytes), _) if is_plain => Box::new(Transposed::new(
                Cursor::new(Arc::clone(bytes)),
                array.clone(),
            )),
            _ => {
                return Err(Fault::nowhere(
                    "an array in Fortran order cannot be streamed: name an uncompressed file, or save numpy.ascontiguousarray(boards)",
                ));
            }
        });
        head = Vec::new();
    } else {
        head.drain(..array.start);
    }
    Ok(Opened {
        syntax: Syntax::Npy(array),
        advice: "",
        head,
        feed,
        file,
        offset,
    })
}

#[cfg(not(feature = "npy"))]
fn open_array(
    _: &Source,
    _: Options,
    _: Vec<u8>,
    _: Feed,
    _: Option<Arc<File>>,
    _: bool,
) -> Result<Opened, Fault> {
    Err(Fault::nowhere(
        "this is a .npy file, and tilemax was built without its `npy` feature",
    ))
}
