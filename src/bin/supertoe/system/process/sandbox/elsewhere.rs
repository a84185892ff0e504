//! Systems other than Linux give an ordinary program no means to confine another.

use std::io;

use super::grants::Grants;

#[derive(Debug)]
pub enum Walls {}

#[expect(clippy::unnecessary_wraps, reason = "Linux may have no shortfall")]
pub fn shortfall() -> Option<&'static str> {
    Some("read and change any file that you can, as only Linux can prevent that")
}

impl Walls {
    #[expect(clippy::unnecessary_wraps, reason = "it can fail on Linux")]
    pub fn new(_: impl FnOnce() -> Grants) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub fn enter<T>(&self, _: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        match *self {}
    }
}
