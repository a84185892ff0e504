//! The numbers and pairs that most notations are made of.

use super::cursor::Cursor;
use super::fault::{Cause, Fault};
use super::system;

/// Reads a whole number, which may be negative. One that is absurdly large stays so.
pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<i64, Fault> {
    let (start, is_negative) = (*cursor, cursor.take(|byte| byte == b'-').is_some());
    let number = cursor.take_number();
    match (number, cursor.peek()) {
        (None, _) | (_, Some(b'-' | b'.' | b'A'..=b'Z' | b'a'..=b'z')) => {
            Err(system::not_a_move(start))
        }
        (Some(number), _) => Ok(if is_negative { -number } else { number }),
    }
}

pub(super) fn read_pair(cursor: &mut Cursor<'_>) -> Result<[i64; 2], Fault> {
    let start = cursor.offset();
    let first = read(cursor)?;
    let end = cursor.offset();
    if !cursor.skip_gap() {
        return Err(Cause::HalfPair.at(start..end));
    }
    Ok([first, read(cursor)?])
}

/// The fast path: a number of up to three digits, and what follows the gap after it.
#[expect(clippy::inline_always, reason = "the call would cost as much as the work")]
#[inline(always)]
pub(super) fn tidy(text: &[u8]) -> Option<(i64, &[u8])> {
    let value = |digit: u8| i64::from(digit - b'0');
    match text.first_chunk() {
        Some(&[units @ b'0'..=b'9', b' ' | b',', b'-'..=b'z', _]) => {
            return Some((value(units), &text[2..]));
        }
        Some(&[tens @ b'0'..=b'9', units @ b'0'..=b'9', b' ' | b',', b'-'..=b'z']) => {
            return Some((10 * value(tens) + value(units), &text[3..]));
        }
        _ => {}
    }
    // The rest takes no branch on the sign or the length.
    let bytes = u64::from_le_bytes(*text.first_chunk()?);
    let sign = u32::from(bytes as u8 == b'-');
    let digits = (bytes >> (8 * sign)) as u32 ^ 0x3030_3030;
    let others = (digits.wrapping_add(0x7676_7676) | digits) & 0x8080_8080;
    let len = Some(others.trailing_zeros() / 8).filter(|len| (1..=3).contains(len))?;
    let [_, hundreds, tens, units] = (digits << (32 - 8 * len)).to_le_bytes().map(i64::from);
    let number = (100 * hundreds + 10 * tens + units) * (1 - 2 * i64::from(sign));
    Some((number, system::after_gap(&text[(sign + len) as usize..])?))
}

#[expect(clippy::inline_always, reason = "the call would cost as much as the work")]
#[inline(always)]
pub(super) fn tidy_pair(text: &[u8]) -> Option<([i64; 2], &[u8])> {
    let (first, rest) = tidy(text)?;
    let (second, rest) = tidy(rest)?;
    Some(([first, second], rest))
}

pub(super) fn write(number: i64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

pub(super) fn write_pair([first, second]: [i64; 2], between: u8, out: &mut Vec<u8>) {
    write(first, out);
    out.push(between);
    write(second, out);
}
