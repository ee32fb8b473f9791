use crate::{Card, Deck, Draw};

/// Shuffles the first `size` cards of the standard order `times` times, each from that order.
///
/// Returns how often each order came up, in lexicographic order. That is `size`! counts, so
/// `size` must be small.
pub fn tally(size: usize, times: usize, draws: &mut impl Draw) -> Vec<u64> {
    let start: Deck = Card::all().take(size).collect();
    let mut counts = vec![0; (1..=size).product()];
    for _ in 0..times {
        let mut hand = start.clone();
        hand.shuffle(draws);
        counts[lexicographic_index(hand.cards())] += 1;
    }
    counts
}

/// The place of this order among all orders of the same cards: its Lehmer code, as one number.
fn lexicographic_index(cards: &[Card]) -> usize {
    cards.iter().enumerate().fold(0, |index, (place, card)| {
        let rest = &cards[place..];
        index * rest.len() + rest.iter().filter(|&other| other < card).count()
    })
}
