//! A deck of playing cards whose shuffle gives the same deal for a seed on every platform.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod card;
mod deck;
mod tally;
mod xoshiro;

pub use card::{Card, Rank, Row, Suit};
pub use deck::{Deck, Draw, OutOfCards};
pub use tally::tally;
pub use xoshiro::Xoshiro256;
