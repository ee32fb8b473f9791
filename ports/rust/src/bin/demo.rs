//! Shuffles, and deals five cards to each of four players.

use std::collections::hash_map::RandomState;
use std::env;
use std::hash::{BuildHasher, Hasher};
use std::io::{self, Write};
use std::process::ExitCode;

use cards::{Deck, Row, Xoshiro256};

const USAGE: &str = "usage: demo [--seed N]";
const PLAYERS: usize = 4;
const CARDS_EACH: usize = 5;

fn main() -> ExitCode {
    let arguments = env::args_os().skip(1);
    let seed = match parse_seed(arguments.map(|word| word.to_string_lossy().into_owned())) {
        Ok(seed) => seed.unwrap_or_else(random_seed),
        Err(problem) => {
            eprintln!("demo: {problem}\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match print_hands(seed) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("demo: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn parse_seed(mut arguments: impl Iterator<Item = String>) -> Result<Option<u64>, String> {
    let mut seed = None;
    while let Some(argument) = arguments.next() {
        let value = match argument.split_once('=') {
            Some(("--seed", value)) => value.to_owned(),
            None if argument == "--seed" => arguments.next().unwrap_or_default(),
            _ => return Err(format!("unexpected argument '{argument}'")),
        };
        let problem = |_| {
            format!(
                "--seed needs a number from 0 to {}, not '{value}'",
                u64::MAX
            )
        };
        seed = Some(value.parse().map_err(problem)?);
    }
    Ok(seed)
}

/// The keys of a `RandomState` are the standard library's one portable way to the system's entropy.
fn random_seed() -> u64 {
    RandomState::new().build_hasher().finish()
}

fn print_hands(seed: u64) -> io::Result<()> {
    let mut deck = Deck::standard();
    deck.shuffle(&mut Xoshiro256::new(seed));
    let hands = deck
        .deal_hands(PLAYERS, CARDS_EACH)
        .expect("a full deck has enough cards for the table");

    let mut out = io::stdout().lock();
    for (seat, hand) in (1..).zip(&hands) {
        writeln!(out, "Player {seat}: {}", Row(hand))?;
    }
    Ok(())
}
