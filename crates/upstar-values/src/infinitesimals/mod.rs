//! Measuring what is infinitesimal, and ignoring it.

mod atomic_weight;
mod reduced;
mod uptimal;

pub use atomic_weight::AtomicWeights;
pub use uptimal::Uptimal;
