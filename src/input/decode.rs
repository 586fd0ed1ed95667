//! From what is stored to the bytes that a grammar reads: gzip, and text that is not UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

pub(super) type Stream = Box<dyn Read + Send>;

const GZIP: &[u8] = b"\x1f\x8b";
/// The inflater copies its 32 KiB window after every call, so each should have much to do.
const GZIP_BUFFER: usize = 128 << 10;
pub(super) const NPY: &[u8] = b"\x93NUM";

/// How some files that hold no text begin, and what to do with them.
const FOREIGN: [(&[u8], &str); 9] = [
    (
        b"PK\x03\x04",
        "a zip archive, a .npz or a workbook: unpack it, or save the boards with numpy.save or as CSV",
    ),
    (b"\xd0\xcf\x11\xe0", "an old workbook: save it as CSV"),
    (
        b"PAR1",
        "a Parquet file: save the boards with numpy.save, or as CSV for --input-format flat",
    ),
    (b"\x89HDF", "an HDF5 file: save the boards with numpy.save"),
    (
        b"\x80\x04\x95",
        "a Python pickle: save the boards with numpy.save",
    ),
    (
        b"\x80\x05\x95",
        "a Python pickle: save the boards with numpy.save",
    ),
    (
        b"\x28\xb5\x2f\xfd",
        "a Zstandard archive: unpack it, or use gzip",
    ),
    (b"\xfd7zX", "an xz archive: unpack it, or use gzip"),
    (b"BZh9", "a bzip2 archive: unpack it, or use gzip"),
];

pub(super) const HAS_NUL: &str = "found a NUL byte: this is not text, or it is UTF-16 with no byte-order \
    mark, which needs --encoding utf-16le or utf-16be";

/// A text encoding. It parses from a label such as `windows-1252`, `cp949` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an encoding such as windows-1252, cp949, shift_jis or utf-16le")]
pub struct UnknownEncoding(String);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        // The web's list of labels lacks the names by which Windows and Python know these.
        let listed = match &*label.to_ascii_lowercase() {
            "cp949" => "euc-kr",
            "cp932" => "shift_jis",
            "latin-1" => "latin1",
            _ => label,
        };
        encoding_rs::Encoding::for_label_no_replacement(listed.as_bytes())
            .map(Self)
            .ok_or_else(|| UnknownEncoding(label.to_owned()))
    }
}

/// UTF-8, by the byte-order mark or else `encoding`. With neither, the bytes pass unchecked.
pub(super) fn utf8(stream: Stream, encoding: Option<Encoding>) -> Stream {
    Box::new(
        DecodeReaderBytesBuilder::new()
            .encoding(encoding.map(|encoding| encoding.0))
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(encoding.is_none())
            .build(stream),
    )
}

/// Undoes gzip and, unless `strict`, the encoding. The flag tells whether the bytes pass unchanged.
pub(super) fn unwrap(
    stream: Stream,
    encoding: Option<Encoding>,
    strict: bool,
) -> io::Result<(Stream, bool)> {
    let (mut head, mut stream) = peek(stream)?;
    let is_gzip = head.starts_with(GZIP);
    if is_gzip {
        let packed = BufReader::with_capacity(GZIP_BUFFER, stream);
        (head, stream) = peek(Box::new(Gunzip(GzDecoder::new(packed))))?;
    }
    if let Some((_, advice)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(io::Error::other(format!("this is {advice}")));
    }
    if strict || head == NPY {
        return Ok((stream, !is_gzip));
    }
    let is_plain = encoding.is_none() && encoding_rs::Encoding::for_bom(&head).is_none();
    Ok((utf8(stream, encoding), is_plain && !is_gzip))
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

/// Reads gzip members one after another. Unlike flate2's reader for that, it passes over the zeros
/// with which `tar` and `dd` fill a block.
struct Gunzip(GzDecoder<BufReader<Stream>>);

impl Gunzip {
    fn read_members(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.0.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let rest = self.0.get_mut();
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            if rest.buffer().is_empty() {
                return Ok(0);
            }
            let nothing = BufReader::with_capacity(0, Box::new(io::empty()) as Stream);
            self.0 = GzDecoder::new(std::mem::replace(rest, nothing));
        }
    }
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_members(buffer).map_err(|error| {
            let cause = format!("the gzip data is truncated or corrupt: {error}");
            io::Error::new(error.kind(), cause)
        })
    }
}
