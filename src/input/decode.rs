//! From what is stored to text: gzip, UTF-16, and lines that are not UTF-8.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

pub(super) type Stream = Box<dyn Read + Send>;

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// Undoes gzip and, unless `strict`, UTF-16. The flag tells whether the bytes pass unchanged.
pub(super) fn unwrap(stream: Stream, strict: bool) -> io::Result<(Stream, bool)> {
    let (mut head, mut stream) = peek(stream)?;
    let is_gzip = head.starts_with(&GZIP);
    if is_gzip {
        (head, stream) = peek(Box::new(Gunzip(MultiGzDecoder::new(stream))))?;
    }
    if head.starts_with(b"PK\x03\x04") {
        return Err(io::Error::other(
            "this is a zip archive or a workbook: unpack it, or save it as CSV",
        ));
    }
    let Some(encoding) = utf16(&head).filter(|_| !strict) else {
        return Ok((stream, !is_gzip));
    };
    Ok((
        Box::new(
            DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding))
                .strip_bom(true)
                .build(stream),
        ),
        false,
    ))
}

/// The first bytes, and the whole stream again.
fn peek(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut head)?;
    // A terminal that has signalled its end would wait for more if it were read again.
    let rest = if head.len() < 4 {
        Box::new(io::empty())
    } else {
        stream
    };
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f] => Some(UTF_16BE),
        _ => None,
    }
}

/// Says that an error is the archive's.
struct Gunzip(MultiGzDecoder<Stream>);

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explain = |error: io::Error| {
            io::Error::new(
                error.kind(),
                format!("the gzip data is truncated or corrupt: {error}"),
            )
        };
        self.0.read(buffer).map_err(explain)
    }
}

/// UTF-8, or failing that CP949, or failing that Windows-1252. Digits, separators and line ends
/// are the same in all three, so each line can be decoded by itself.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    EUC_KR
        .decode_without_bom_handling_and_without_replacement(bytes)
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// White space, and the invisible characters that come with pasted text.
pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(
            letter,
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\x1a'
        )
}
