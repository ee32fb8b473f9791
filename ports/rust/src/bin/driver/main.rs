//! Serves the deckcheck protocol on standard input and output.

mod refusal;
mod request;
mod script;
mod session;

use std::io::{self, BufRead, BufReader, BufWriter, Write};

use session::Session;

const BUFFER_BYTES: usize = 64 * 1024;

fn main() -> io::Result<()> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, io::stdin().lock());
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    let mut session = Session::default();
    let mut line = String::new();
    loop {
        // With no whole request in hand, the next read may wait.
        if !input.buffer().contains(&b'\n') {
            out.flush()?;
        }
        line.clear();
        if input.read_line(&mut line)? == 0 {
            return Ok(());
        }
        session.answer(&line, &mut out)?;
    }
}
