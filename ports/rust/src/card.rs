use std::fmt;

/// A suit. Suits compare in the standard order.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    /// Every suit, in the standard order.
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    /// The suit's symbol, such as `♠`.
    pub fn symbol(self) -> &'static str {
        ["♠", "♥", "♦", "♣"][self as usize]
    }
}

/// A rank. The ace is low.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Ace,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
}

impl Rank {
    /// Every rank, from ace to king.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [
            Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King,
        ]
    };

    /// The rank as a card's corner shows it, such as `A` or `10`.
    pub fn symbol(self) -> &'static str {
        const SYMBOLS: [&str; 13] = [
            "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K",
        ];
        SYMBOLS[self as usize]
    }
}

/// One of the 52 cards, displayed as `A♠` or `10♥`. Cards compare in the standard order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    /// The card's suit.
    pub suit: Suit,
    /// The card's rank.
    pub rank: Rank,
}

impl Card {
    /// How many different cards there are.
    pub const COUNT: usize = Suit::ALL.len() * Rank::ALL.len();

    /// The card at place `code` of the standard order, or `None` from 52 up.
    pub fn from_code(code: usize) -> Option<Self> {
        let suit = *Suit::ALL.get(code / Rank::ALL.len())?;
        let rank = Rank::ALL[code % Rank::ALL.len()];
        Some(Self { suit, rank })
    }

    /// Every card in the standard order: suit by suit, each from ace to king.
    pub fn all() -> impl Iterator<Item = Self> {
        Suit::ALL
            .into_iter()
            .flat_map(|suit| Rank::ALL.map(|rank| Self { suit, rank }))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rank.symbol())?;
        f.write_str(self.suit.symbol())
    }
}

/// Displays cards with a space between them.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a>(pub &'a [Card]);

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, card) in self.0.iter().enumerate() {
            if place > 0 {
                f.write_str(" ")?;
            }
            card.fmt(f)?;
        }
        Ok(())
    }
}
