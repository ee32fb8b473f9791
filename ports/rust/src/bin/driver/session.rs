//! Turning requests into calls of the library.

use std::fmt::Display;
use std::io::{self, Write};

use cards::{tally, Card, Deck, Draw, OutOfCards, Row, Xoshiro256};

use crate::refusal::Refusal;
use crate::request::Request;
use crate::script::Script;

#[derive(Default)]
pub struct Session {
    deck: Deck,
    generator: Option<Xoshiro256>,
}

impl Session {
    /// Writes the whole answer to the request on `line`, with its status line.
    pub fn answer(&mut self, line: &str, out: &mut impl Write) -> io::Result<()> {
        match self.serve(line, out) {
            Ok(()) => writeln!(out, "= ok"),
            Err(Failure::Refused(refusal)) => writeln!(out, "= error {refusal}"),
            Err(Failure::Io(error)) => Err(error),
        }
    }

    fn serve(&mut self, line: &str, out: &mut impl Write) -> Result<(), Failure> {
        let Self { deck, generator } = self;
        let seeded = generator.as_mut().ok_or(Refusal::NotSeeded);
        match line.parse()? {
            Request::Hello => writeln!(out, "protocol 1")?,
            Request::New { size } => *deck = Card::all().take(size).collect(),
            Request::Load(cards) => *deck = cards.into_iter().collect(),
            Request::Seed(seed) => *generator = Some(Xoshiro256::new(seed)),
            Request::Shuffle => deck.shuffle(seeded?),
            Request::Deal { count } => writeln!(out, "{}", Row(deck.deal(count)?))?,
            Request::Hands { players, count } => {
                for hand in deck.deal_hands(players, count)? {
                    writeln!(out, "{}", Row(&hand))?;
                }
            }
            Request::Count => writeln!(out, "{}", deck.remaining().len())?,
            Request::Show => writeln!(out, "{}", Row(deck.cards()))?,
            Request::Name(card) => writeln!(out, "{card}")?,
            Request::Contains(card) if deck.contains(card) => writeln!(out, "yes")?,
            Request::Contains(_) => writeln!(out, "no")?,
            Request::Check if deck.is_full() => {}
            Request::Check => return Err(Refusal::NotFullDeck.into()),
            Request::State => write_numbers(out, seeded?.state())?,
            Request::Outputs { count } => {
                let generator = seeded?;
                write_numbers(out, (0..count).map(|_| generator.next_u64()))?;
            }
            Request::Draws { bound, count } => {
                let generator = seeded?;
                write_numbers(out, (0..count).map(|_| generator.below(bound)))?;
            }
            Request::Script(draws) => {
                let mut script = Script::new(draws);
                let mut trial = deck.clone();
                trial.shuffle(&mut script);
                write_numbers(out, script.bounds())?;
                script.finish()?;
                *deck = trial;
            }
            Request::Tally { size, count } => write_numbers(out, tally(size, count, seeded?))?,
        }
        Ok(())
    }
}

fn write_numbers(
    out: &mut impl Write,
    numbers: impl IntoIterator<Item = impl Display>,
) -> io::Result<()> {
    let mut separator = "";
    for number in numbers {
        write!(out, "{separator}{number}")?;
        separator = " ";
    }
    writeln!(out)
}

/// Why a request was not served. The driver carries on after a refusal only.
enum Failure {
    Refused(Refusal),
    Io(io::Error),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<OutOfCards> for Failure {
    fn from(_: OutOfCards) -> Self {
        Self::Refused(Refusal::OutOfCards)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
