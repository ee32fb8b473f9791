//! The protocol's errors.

use std::fmt;

/// Why a request is refused. It displays as the protocol's code.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    Unsupported,
    BadRequest,
    NotSeeded,
    OutOfCards,
    NotFullDeck,
    DrawsMissing,
    DrawsLeftOver,
    DrawOutOfRange,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unsupported => "unsupported",
            Self::BadRequest => "bad-request",
            Self::NotSeeded => "not-seeded",
            Self::OutOfCards => "out-of-cards",
            Self::NotFullDeck => "not-full-deck",
            Self::DrawsMissing => "draws-missing",
            Self::DrawsLeftOver => "draws-left-over",
            Self::DrawOutOfRange => "draw-out-of-range",
        })
    }
}
