//! Commands at the end of a pipe that is slow, and what they leave behind when they are stopped.

use std::io::{BufRead, BufReader, Write};

use crate::program::{objects, run, start};

#[test]
fn waiting_for_input_counts_against_the_time_limit() {
    for command in [&["eval", "-f", "-"][..], &["solve", "-"], &["infinite", "replay", "-"]] {
        let mut child = start(&[command, &["--timeout", "0.2"]].concat());
        let _open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{command:?}");
    }
}

#[test]
fn a_line_is_answered_before_the_next_has_come() {
    let mut child = start(&["eval", "-f", "-"]);
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [("x = ^", "^"), ("x + x", "^^")] {
        writeln!(input, "{line}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn every_refusal_is_json_when_json_is_asked_for() {
    for command in [
        &["solve", "absent.csv"][..],
        &["check", "absent.cert"],
        &["grundy", "0.%", "--to", "9"],
        &["census", "--day", "9"],
    ] {
        let (status, out, err) = run(&[command, &["--json"]].concat(), b"");
        let message = objects(&out)[0]["error"].as_str().unwrap().to_owned();
        assert!(status == 2 && err.contains(&message), "{command:?}: {out} {err}");
    }
}

#[test]
fn a_nested_list_is_a_tree_on_the_command_line_too() {
    let value = |arguments: &[&str], input: &str| {
        let mut report = objects(&run(arguments, input.as_bytes()).1).remove(0);
        report["game"].take();
        report
    };
    let list = "[[3,5],[2,9]]";
    assert_eq!(value(&["solve", list, "--json"], ""), value(&["solve", "-", "--json"], list));
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_part_of_a_file() {
    stop_while_writing("INT", 130);
    stop_while_writing("TERM", 143);
}

#[cfg(unix)]
fn stop_while_writing(signal: &str, status: i32) {
    let folder = tempfile::tempdir().unwrap();
    let count = || folder.path().read_dir().unwrap().count();
    let out = folder.path().join("labels.csv");
    let mut child = start(&["solve", "connect_four(4,5)", "-o", out.to_str().unwrap()]);
    while count() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let mut kill = std::process::Command::new("sh");
    assert!(
        kill.args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success()
    );
    assert_eq!((child.wait().unwrap().code(), count()), (Some(status), 0));
}

#[cfg(target_os = "linux")]
#[test]
fn threads_fit_under_a_limit_on_addresses() {
    let sweep =
        "ulimit -v 100000; exec $0 sweep domineering --size 3x5 --measure temperature --threads 2";
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", sweep, env!("CARGO_BIN_EXE_upstar")]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}
