//! Reading a request from its line.

use std::ops::RangeBounds;
use std::str::{FromStr, SplitAsciiWhitespace};

use cards::Card;

use crate::refusal::Refusal;

const MAX_COUNT: usize = 999_999_999;
const MAX_PLAYERS: usize = 52;
const MAX_TALLIED: usize = 7;

#[derive(Debug)]
pub enum Request {
    Hello,
    New { size: usize },
    Load(Vec<Card>),
    Seed(u64),
    Shuffle,
    Deal { count: usize },
    Hands { players: usize, count: usize },
    Count,
    Show,
    Name(Card),
    Contains(Card),
    Check,
    State,
    Outputs { count: usize },
    Draws { bound: usize, count: usize },
    Script(Vec<usize>),
    Tally { size: usize, count: usize },
}

impl FromStr for Request {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let mut words = line.split_ascii_whitespace();
        let verb = words.next().ok_or(Refusal::Unsupported)?;
        if matches!(verb, "seed" | "shuffle" | "script" | "tally")
            && next(&mut words)? != "standard"
        {
            return Err(Refusal::Unsupported);
        }
        let request = Self::from_words(verb, &mut words)?;
        match words.next() {
            None => Ok(request),
            Some(_) => Err(Refusal::BadRequest),
        }
    }
}

impl Request {
    fn from_words(verb: &str, words: &mut SplitAsciiWhitespace<'_>) -> Result<Self, Refusal> {
        Ok(match verb {
            "hello" => Self::Hello,
            // This port's fresh order is the standard one.
            "new" => match (next(words)?, words.next()) {
                ("standard" | "fresh", None) => Self::New { size: Card::COUNT },
                ("standard" | "fresh", Some(size)) => Self::New {
                    size: number(size, ..=Card::COUNT)?,
                },
                _ => return Err(Refusal::BadRequest),
            },
            "load" => Self::Load(words.map(card).collect::<Result<_, _>>()?),
            "seed" => Self::Seed(number(next(words)?, ..)?),
            "shuffle" => Self::Shuffle,
            "deal" => Self::Deal {
                count: count(next(words)?)?,
            },
            "hands" => Self::Hands {
                players: number(next(words)?, 1..=MAX_PLAYERS)?,
                count: count(next(words)?)?,
            },
            "count" => Self::Count,
            "show" => Self::Show,
            "name" => Self::Name(card(next(words)?)?),
            "contains" => Self::Contains(card(next(words)?)?),
            "check" => Self::Check,
            "state" => Self::State,
            "outputs" => Self::Outputs {
                count: count(next(words)?)?,
            },
            "draws" => Self::Draws {
                bound: number(next(words)?, 2..=MAX_COUNT)?,
                count: count(next(words)?)?,
            },
            "script" => Self::Script(words.map(count).collect::<Result<_, _>>()?),
            "tally" => Self::Tally {
                size: number(next(words)?, 2..=MAX_TALLIED)?,
                count: count(next(words)?)?,
            },
            _ => return Err(Refusal::Unsupported),
        })
    }
}

fn next<'a>(words: &mut SplitAsciiWhitespace<'a>) -> Result<&'a str, Refusal> {
    words.next().ok_or(Refusal::BadRequest)
}

fn number<T: FromStr + PartialOrd>(word: &str, range: impl RangeBounds<T>) -> Result<T, Refusal> {
    match word.parse() {
        // `parse` takes a plus sign, and the protocol does not.
        Ok(value) if range.contains(&value) && !word.starts_with('+') => Ok(value),
        _ => Err(Refusal::BadRequest),
    }
}

fn count(word: &str) -> Result<usize, Refusal> {
    number(word, ..=MAX_COUNT)
}

fn card(word: &str) -> Result<Card, Refusal> {
    Card::from_code(number(word, ..)?).ok_or(Refusal::BadRequest)
}
