//! Notices when a depth-first search goes round in a circle.

use crate::Failure;

/// The current line of play. As in Brent's method, each position is compared
/// with the one at the last depth that was a power of two.
pub(crate) struct Path<P> {
    depth: usize,
    landmarks: Vec<P>,
}

impl<P> Default for Path<P> {
    fn default() -> Self {
        Path { depth: 0, landmarks: Vec::new() }
    }
}

impl<P: Clone + Eq> Path<P> {
    #[inline]
    pub(crate) fn enter(&mut self, position: &P) -> Result<(), Failure> {
        if self.landmarks.last() == Some(position) {
            return Err(Failure::Cycle);
        }
        self.depth += 1;
        if self.is_at_landmark() {
            self.landmarks.push(position.clone());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn leave(&mut self) {
        if self.is_at_landmark() {
            self.landmarks.pop();
        }
        self.depth -= 1;
    }

    pub(crate) fn len(&self) -> usize {
        self.depth
    }

    /// Whether the line is long enough for what each step holds to add up.
    #[inline]
    pub(crate) fn is_deep(&self) -> bool {
        !self.landmarks.is_empty()
    }

    /// Most games end before the first landmark, and so pay nothing.
    #[inline]
    fn is_at_landmark(&self) -> bool {
        self.depth >= 64 && self.depth.is_power_of_two()
    }
}
