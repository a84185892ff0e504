//! Unpacks gzip, turns UTF-16 into UTF-8 and drops a byte-order mark.

use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

/// Bytes from a file, a pipe or a terminal.
pub(super) type Stream<'a> = Box<dyn Read + Send + 'a>;

const GZIP: &[u8] = b"\x1F\x8B";

const MARKS: [&[u8]; 4] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF", GZIP];

/// The most layers of gzip that are unpacked. An archive can be made to hold itself.
const MAX_LAYERS: usize = 4;

/// Takes the first bytes of `stream`, as far as they could be one of the marks.
fn read_mark(stream: &mut Stream<'_>) -> io::Result<Vec<u8>> {
    // One byte at a time, since a slow writer's whole first line may be shorter than a mark.
    let mut head = Vec::new();
    while MARKS.iter().any(|mark| mark.len() > head.len() && mark.starts_with(&head))
        && stream.by_ref().take(1).read_to_end(&mut head)? > 0
    {}
    Ok(head)
}

/// Names the archive in the errors of its decoder.
struct Unpacked<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            kind @ (ErrorKind::UnexpectedEof | ErrorKind::InvalidInput) => {
                io::Error::new(kind, format!("the gzip archive is cut short or damaged ({error})"))
            }
            _ => error,
        })
    }
}

/// The text of `stream` as UTF-8, and whether it was packed. Unless it is UTF-16 it passes
/// unchecked, so a comment may hold any bytes.
pub(super) fn decode(mut stream: Stream<'_>) -> io::Result<(Stream<'_>, bool)> {
    let (mut head, mut layers) = (read_mark(&mut stream)?, 0);
    while head == GZIP && layers < MAX_LAYERS {
        stream = Box::new(Unpacked(MultiGzDecoder::new(GZIP.chain(stream))));
        (head, layers) = (read_mark(&mut stream)?, layers + 1);
    }
    let text: Stream<'_> = match Encoding::for_bom(&head) {
        // The stream has ended, and a terminal would wait if it were read again.
        None if head.is_empty() => Box::new(io::empty()),
        None => Box::new(Cursor::new(head).chain(stream)),
        Some((encoding, _)) if encoding == UTF_8 => stream,
        Some((encoding, _)) => Box::new(
            DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding))
                .build(Cursor::new(head).chain(stream)),
        ),
    };
    Ok((text, layers > 0))
}
