//! Rule files, against the built-in games and against plain search.

mod boards;
mod calls;
mod messages;
mod mutations;
mod plain;
mod tactics;
mod twins;
