//! The tests of this crate, as one program, since each program must be linked. A new file needs a line here.

// That crate has compiled the searches for every key already, and linking it shares them.
use upstar_games as _;

mod definition;
mod dense;
mod hooks;
mod induction;
mod labelling;
mod searches;
