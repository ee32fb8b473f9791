//! Draws that a request dictates.

use std::vec;

use cards::Draw;

use crate::refusal::Refusal;

/// Hands out the given draws, and notes the bounds asked for up to the first fault.
pub struct Script {
    draws: vec::IntoIter<usize>,
    bounds: Vec<usize>,
    fault: Option<Refusal>,
}

impl Script {
    pub fn new(draws: Vec<usize>) -> Self {
        Self {
            draws: draws.into_iter(),
            bounds: Vec::new(),
            fault: None,
        }
    }

    pub fn bounds(&self) -> &[usize] {
        &self.bounds
    }

    /// Whether the draws fitted the shuffle that has taken them.
    pub fn finish(mut self) -> Result<(), Refusal> {
        match (self.fault, self.draws.next()) {
            (Some(fault), _) => Err(fault),
            (None, Some(_)) => Err(Refusal::DrawsLeftOver),
            (None, None) => Ok(()),
        }
    }
}

impl Draw for Script {
    fn below(&mut self, bound: usize) -> usize {
        if self.fault.is_none() {
            self.bounds.push(bound);
            match self.draws.next() {
                Some(draw) if draw < bound => return draw,
                Some(_) => self.fault = Some(Refusal::DrawOutOfRange),
                None => self.fault = Some(Refusal::DrawsMissing),
            }
        }
        // After a fault the shuffle runs out on zeros, and its result is dropped.
        0
    }
}
