use crate::Draw;

/// The standard generator: xoshiro256\*\* (Blackman and Vigna), seeded by SplitMix64.
///
/// It is predictable, so not for play with money.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xoshiro256 {
    state: [u64; 4],
}

impl Xoshiro256 {
    /// The generator for `seed`.
    pub fn new(mut seed: u64) -> Self {
        Self {
            state: std::array::from_fn(|_| split_mix(&mut seed)),
        }
    }

    /// The four words of state.
    pub fn state(&self) -> [u64; 4] {
        self.state
    }

    /// Steps the generator and returns its output.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        let [s0, s1, s2, s3] = &mut self.state;
        let output = s1.wrapping_mul(5).rotate_left(7).wrapping_mul(9);
        let shifted = *s1 << 17;
        *s2 ^= *s0;
        *s3 ^= *s1;
        *s1 ^= *s2;
        *s0 ^= *s3;
        *s2 ^= shifted;
        *s3 = s3.rotate_left(45);
        output
    }
}

impl Draw for Xoshiro256 {
    /// Takes the top bits of an output, and draws again while they are too large.
    ///
    /// # Panics
    ///
    /// If `bound` is below 2.
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        assert!(bound >= 2, "a draw needs a bound of at least 2");
        let largest = bound as u64 - 1;
        let spare_bits = largest.leading_zeros();
        loop {
            let draw = self.next_u64() >> spare_bits;
            if draw <= largest {
                return draw as usize;
            }
        }
    }
}

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mut z = *state;
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}
