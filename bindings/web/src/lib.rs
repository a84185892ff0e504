//! The library as the website's scripts see it. The page uses a `Game` and a `Round`, and its workers an
//! `Engine` and a `GameFile`. Each error is thrown with a message for people.

#![cfg(target_family = "wasm")]
#![expect(clippy::needless_pass_by_value, reason = "wasm-bindgen hands over JavaScript's values")]

mod board;
mod choices;
mod engine;
mod file;
mod game;
mod round;
mod source;

use wasm_bindgen::JsError;

type Result<T> = std::result::Result<T, JsError>;

/// An error with this `message`.
fn error(message: impl std::fmt::Display) -> JsError {
    JsError::new(&message.to_string())
}
