use std::error::Error;
use std::fmt;

use crate::Card;

/// The source of a shuffle's choices.
pub trait Draw {
    /// Returns a number in `0..bound`. A shuffle asks only for bounds from 2 up.
    fn below(&mut self, bound: usize) -> usize;
}

/// More cards were asked for than are left. None were dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfCards;

impl fmt::Display for OutOfCards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("too few cards are left")
    }
}

impl Error for OutOfCards {}

/// Any cards, top first, with a mark for the next one to deal. The default deck is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    cards: Vec<Card>,
    dealt: usize,
}

impl Deck {
    /// The 52 cards in the standard order.
    pub fn standard() -> Self {
        Card::all().collect()
    }

    /// Every card, dealt or not.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The cards not yet dealt.
    pub fn remaining(&self) -> &[Card] {
        &self.cards[self.dealt..]
    }

    /// Whether `card` is among those not yet dealt.
    pub fn contains(&self, card: Card) -> bool {
        self.remaining().contains(&card)
    }

    /// Whether the deck, dealt cards included, has each of the 52 cards once.
    pub fn is_full(&self) -> bool {
        let mut sorted = self.cards.clone();
        sorted.sort_unstable();
        sorted.into_iter().eq(Card::all())
    }

    /// Takes back the dealt cards and permutes them all, by Fisher–Yates.
    pub fn shuffle(&mut self, draws: &mut impl Draw) {
        for last in (1..self.cards.len()).rev() {
            self.cards.swap(last, draws.below(last + 1));
        }
        self.dealt = 0;
    }

    /// Deals the next `count` cards.
    ///
    /// # Errors
    ///
    /// If fewer are left, deals none.
    pub fn deal(&mut self, count: usize) -> Result<&[Card], OutOfCards> {
        let hand = self.cards[self.dealt..].get(..count).ok_or(OutOfCards)?;
        self.dealt += count;
        Ok(hand)
    }

    /// Deals `count` cards to each of `players`, one at a time round the table.
    ///
    /// # Errors
    ///
    /// If the cards would run out, deals none.
    pub fn deal_hands(
        &mut self,
        players: usize,
        count: usize,
    ) -> Result<Vec<Vec<Card>>, OutOfCards> {
        let dealt = self.deal(players.checked_mul(count).ok_or(OutOfCards)?)?;
        let hand = |seat| dealt.iter().skip(seat).step_by(players).copied().collect();
        Ok((0..players).map(hand).collect())
    }
}

impl FromIterator<Card> for Deck {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self {
            cards: cards.into_iter().collect(),
            dealt: 0,
        }
    }
}
