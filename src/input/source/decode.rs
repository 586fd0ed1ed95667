//! From what is stored to the bytes that a parser reads: gzip, and text that is not UTF-8.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::BoxedRead;
use crate::input::cause::Container;
use crate::input::{Cause, Encoding, Options};

const GZIP: &[u8] = b"\x1f\x8b";
/// The inflater copies its 32 KiB window after every call, so each should have much to do.
const GZIP_BUFFER: usize = 128 << 10;
pub(in crate::input) const NPY: &[u8] = b"\x93NUM";

/// How some files that hold no text begin.
const SIGNATURES: [(&[u8], Container); 9] = [
    (b"PK\x03\x04", Container::Zip),
    (b"\xd0\xcf\x11\xe0", Container::OldWorkbook),
    (b"PAR1", Container::Parquet),
    (b"\x89HDF", Container::Hdf5),
    (b"\x80\x04\x95", Container::Pickle),
    (b"\x80\x05\x95", Container::Pickle),
    (b"\x28\xb5\x2f\xfd", Container::Zstandard),
    (b"\xfd7zX", Container::Xz),
    (b"BZh9", Container::Bzip2),
];

/// UTF-8, by the byte-order mark or else `encoding`. With neither, the bytes pass unchecked.
pub(in crate::input) fn utf8(stream: BoxedRead, encoding: Option<Encoding>) -> BoxedRead {
    Box::new(
        DecodeReaderBytesBuilder::new()
            .encoding(encoding.map(|encoding| encoding.0))
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(encoding.is_none())
            .build(stream),
    )
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Storage {
    /// The bytes pass unchanged.
    Plain,
    Encoded,
    Gzip,
}

/// Undoes gzip and, unless the reader is strict, the encoding.
pub(in crate::input) fn decode(
    stream: BoxedRead,
    options: &Options,
) -> Result<(BoxedRead, Storage), Cause> {
    let (mut head, mut stream) = peek(stream)?;
    let mut storage = Storage::Plain;
    if head.starts_with(GZIP) {
        let packed = BufReader::with_capacity(GZIP_BUFFER, stream);
        let unpacked = peek(Box::new(MultiGzDecoder::new(packed)));
        (head, stream) = unpacked.map_err(|error| Cause::from(error).in_gzip(true))?;
        storage = Storage::Gzip;
    }
    let fits = |(signature, _): &(&[u8], _)| head.starts_with(signature);
    if let Some((_, container)) = SIGNATURES.into_iter().find(fits) {
        return Err(Cause::NotText { container });
    }
    if options.strict || head == NPY {
        return Ok((stream, storage));
    }
    let is_encoded = options.encoding.is_some() || encoding_rs::Encoding::for_bom(&head).is_some();
    if is_encoded && storage == Storage::Plain {
        storage = Storage::Encoded;
    }
    Ok((utf8(stream, options.encoding), storage))
}

/// The first bytes, and the whole stream again.
fn peek(mut stream: BoxedRead) -> io::Result<(Vec<u8>, BoxedRead)> {
    let mut head = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut head)?;
    // A terminal that has signalled its end would wait for more if it were read again.
    if head.len() < 4 {
        stream = Box::new(io::empty());
    }
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}
