//! Appends text and figures as bytes, since `fmt` would cost more than judging the game does.

use super::names;
use crate::rules::Square;

pub(crate) trait Append {
    fn text(&mut self, text: &str) -> &mut Self;

    fn number(&mut self, number: impl itoa::Integer + TryInto<u8>) -> &mut Self;

    fn square(&mut self, square: Square) -> &mut Self;

    /// Appends each of `items` with `append`, and `separator` between them.
    #[inline]
    fn list<T: Copy>(
        &mut self,
        items: &[T],
        separator: &str,
        append: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        if let [first, rest @ ..] = items {
            append(self, *first);
            for &item in rest {
                append(self.text(separator), item);
            }
        }
        self
    }

    /// Appends squares as the three lines have them: `NW, CW, SW`.
    fn squares(&mut self, squares: &[Square]) -> &mut Self;

    /// Appends a player's boards as the three lines have them: `1.3`.
    fn wins(&mut self, wins: &[u32]) -> &mut Self {
        self.list(wins, ".", Self::number)
    }
}

impl Append for Vec<u8> {
    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer + TryInto<u8>) -> &mut Self {
        match number.try_into() {
            Ok(digit @ ..10) => self.push(b'0' + digit),
            _ => push_digits(self, number),
        }
        self
    }

    #[inline]
    fn square(&mut self, square: Square) -> &mut Self {
        names::write(square, self);
        self
    }

    #[expect(clippy::inline_always, reason = "the call's cost shows on short lists")]
    #[inline(always)]
    fn squares(&mut self, squares: &[Square]) -> &mut Self {
        names::write_list(squares, self);
        self
    }
}

#[inline(never)]
fn push_digits(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
