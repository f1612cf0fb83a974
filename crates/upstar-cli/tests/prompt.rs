//! The prompt, on a terminal.
#![cfg(unix)]

use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

fn start() -> PtySession {
    start_on("xterm")
}

fn start_on(term: &str) -> PtySession {
    let mut command = Command::new(env!("CARGO_BIN_EXE_upstar"));
    command.env("TERM", term).env("UPSTAR_HISTORY", "").env("NO_COLOR", "1");
    spawn_command(command, Some(60_000)).unwrap()
}

/// Waits for the prompt, types a line, and waits for each of `replies`.
fn enter(terminal: &mut PtySession, line: &str, replies: &[&str]) {
    // Bracketed paste is turned on once the editor is listening.
    terminal.exp_string("\x1b[?2004h").unwrap();
    terminal.send_line(line).unwrap();
    terminal.exp_string("\x1b[?2004l").unwrap();
    replies.iter().for_each(|reply| drop(terminal.exp_string(reply).unwrap()));
}

#[test]
fn ctrl_c_stops_a_calculation_and_keeps_the_variables() {
    let mut terminal = start();
    enter(&mut terminal, "x = {3|1}", &[]);
    enter(&mut terminal, "value(domineering(9,9))", &["positions"]);
    terminal.send_control('c').unwrap();
    terminal.exp_string("error: interrupted").unwrap();
    enter(&mut terminal, "x + x + 100", &["104"]);
    enter(&mut terminal, "quit # for now", &[]);
    terminal.exp_eof().unwrap();
}

#[test]
fn commands_work_and_are_in_the_help() {
    let mut terminal = start();
    enter(&mut terminal, "full", &["there is no answer yet"]);
    enter(&mut terminal, "help", &["winning_moves", "show EXPR"]);
    enter(&mut terminal, "show domineering(2,3)", &["temperature  5/4"]);
    enter(&mut terminal, "_ + 100", &["{102|199/2}"]);
    enter(&mut terminal, "1..1000", &["shortened"]);
    enter(&mut terminal, "ful\t", &["999,1000]"]);
}

#[test]
fn pasted_lines_run_one_by_one() {
    let pasted = "a = 400 + 1 # (\nb = domineering(\".#\n..\")\nvalue([a,\nb][1]) + a";
    enter(&mut start(), &format!("\x1b[200~{pasted}\x1b[201~"), &["401", ".#|..", "401*"]);
}

#[test]
fn lines_that_come_together_all_run() {
    for term in ["xterm", "dumb"] {
        let mut terminal = start_on(term);
        terminal.exp_string("> ").unwrap();
        // This is more than the editor reads at once.
        let lines = "n = n + 1\r".repeat(150);
        terminal.send(&format!("n = 7000\r{lines}n + 500\rquit\r")).unwrap();
        terminal.flush().unwrap();
        assert!(terminal.exp_eof().unwrap().contains("7650"), "{term}");
    }
}

#[test]
fn lines_typed_during_a_calculation_run_after_it() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_upstar"));
    command.args(["--timeout", "2"]).env("TERM", "xterm").env("UPSTAR_HISTORY", "");
    let mut terminal = spawn_command(command, Some(60_000)).unwrap();
    enter(&mut terminal, "value(domineering(9,9))", &[]);
    terminal.send_line("a = 400\nb = a + 20\nb + 3").unwrap();
    terminal.exp_string("out of time").unwrap();
    terminal.exp_string("423").unwrap();
}

#[test]
fn ctrl_c_drops_the_lines_that_were_typed_ahead() {
    let mut terminal = start();
    enter(&mut terminal, "x = 400\rvalue(domineering(9,9))\rx = 500", &["positions"]);
    terminal.send_control('c').unwrap();
    terminal.exp_string("error: interrupted").unwrap();
    enter(&mut terminal, "x + 1", &["401"]);
}

#[test]
fn ctrl_c_only_drops_the_line_on_a_dumb_terminal() {
    let mut terminal = start_on("dumb");
    terminal.send_line("x = 400 + 1").unwrap();
    terminal.exp_string("401").unwrap();
    for _ in 0..2 {
        terminal.exp_string("> ").unwrap();
        terminal.send("x = 5").unwrap();
        terminal.send_control('c').unwrap();
    }
    terminal.exp_string("> ").unwrap();
    terminal.send_line("x + 1").unwrap();
    terminal.exp_string("402").unwrap();
    terminal.send_control('d').unwrap();
    terminal.exp_eof().unwrap();
}
