//! Turns UTF-16 into UTF-8 and drops a byte-order mark.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Bytes from a file, a pipe or a terminal.
pub(super) type Stream<'a> = Box<dyn Read + Send + 'a>;

const MARKS: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];

/// The text of `stream` as UTF-8. Unless it is UTF-16 it passes unchecked, so a comment may hold
/// any bytes.
pub(super) fn decode(mut stream: Stream<'_>) -> io::Result<Stream<'_>> {
    // One byte at a time, since a slow writer's whole first line may be shorter than a mark.
    let mut head = Vec::new();
    while MARKS.iter().any(|mark| mark.len() > head.len() && mark.starts_with(&head)) {
        if stream.by_ref().take(1).read_to_end(&mut head)? == 0 {
            return Ok(Box::new(Cursor::new(head)));
        }
    }
    Ok(match Encoding::for_bom(&head) {
        None => Box::new(Cursor::new(head).chain(stream)),
        Some((encoding, _)) if encoding == UTF_8 => stream,
        Some((encoding, _)) => Box::new(
            DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding))
                .build(Cursor::new(head).chain(stream)),
        ),
    })
}
