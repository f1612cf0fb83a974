//! The command as a user runs it: streams, exit status, files and signals.

use std::io::{BufRead, BufReader};
use std::process::Command;

use serde_json::json;

use crate::program::{objects, run, start};

#[test]
fn a_leading_minus_is_no_flag() {
    assert_eq!(
        run(&["eval", "-1/2", "--1", "-v", "x=2+*3", "-x"], b""),
        (0, "-1/2\n1\n^\n2*3\n-2*3\n".into(), "".into())
    );
    assert_eq!(run(&["eval", "--nonsense"], b"").0, 2);
    let (status, _, err) = run(&["eval", "--timeout", "-1", "1"], b"");
    assert!(status == 2 && err.contains("invalid value '-1'"), "{err}");
}

#[test]
fn an_error_stops_the_run_and_points_at_its_place() {
    let (status, out, err) =
        run(&["eval", "--file", "-"], "1\n\n# note\n½ + nimbr(2)\n3\n".as_bytes());
    assert_eq!((status, &*out), (2, "1\n"));
    assert_eq!(
        err,
        "error: <stdin>:4: there is no function `nimbr`; did you mean `nimber`? (The value of a nim heap of size `n`)\n  ½ + nimbr(2)\n      ^^^^^\n"
    );
    let (status, _, err) = run(&["eval", "--file", "no-such-file"], b"");
    assert!(status == 2 && err.contains("cannot read no-such-file"));
}

#[test]
fn keep_going_gives_a_line_for_each_input_and_the_highest_status() {
    let arguments = [
        "eval",
        "--json",
        "--keep-going",
        "--timeout",
        "0.2",
        "value(domineering(9,9))",
        "½ 2",
        "^+^",
    ];
    let (status, out, err) = run(&arguments, b"");
    let lines = objects(&out);
    assert_eq!((status, lines.len(), &*err), (3, 3, ""));
    assert!(lines[0]["limit"] == "timeout" && lines[0]["so_far"]["positions"].is_u64());
    assert!(
        lines[0]["error"].as_str().unwrap().contains("--timeout")
            && lines[0].get("result").is_none()
    );
    assert!(lines[1]["span"] == json!([2, 3]) && lines[1].get("limit").is_none());
    assert_eq!(lines[2], json!({ "input": "^+^", "result": "^^" }));
}

/// Only a limit brings out these released keys, so `api/0.1.0/json.txt` cannot hold them.
#[test]
fn a_timeout_gives_the_work_that_is_done() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = folder.path().to_str().unwrap();
    let solve = ["solve", "connect_four(5,5)", "--threads", "1", "--checkpoint", checkpoint];
    let mate = ["infinite", "mate", "-", "--max-moves", "30"];
    for (command, input, key) in [
        (&solve[..], "", "steps"),
        (&mate[..], "w 1 K100,100|k0,0|Q7,30|R5,20|R40,-9", "no_mate_within"),
    ] {
        // A slow machine needs longer to get anything done.
        let done = (0..10).find_map(|doublings| {
            let timeout = (0.1 * f64::from(1 << doublings)).to_string();
            let arguments = [command, &["--json", "--timeout", &timeout]].concat();
            let (status, out, _) = run(&arguments, input.as_bytes());
            assert_eq!(status, 3, "{out}");
            objects(&out)[0]["so_far"][key].as_u64()
        });
        assert!(done >= Some(1), "{key}");
    }
}

#[test]
fn each_limit_names_its_flag() {
    for (flag, size, input) in
        [("--memory", "5M", "value(domineering(9,9))"), ("--max-output", "1K", "1..999")]
    {
        let (status, out, err) = run(&["eval", flag, size, input], b"");
        assert!(status == 3 && out.is_empty() && err.contains(flag) && err.contains(size), "{err}");
    }
}

#[test]
fn a_limit_on_output_that_is_asked_for_holds_listings_too() {
    for listing in [
        &["solve", "nim(9,9)", "--all"][..],
        &["solve", "nim(9,9)", "--all", "--json"],
        &["sweep", "cram", "--size", "3x3", "--csv"],
        &["census", "--day", "3", "--csv"],
    ] {
        let (status, out, err) = run(&[listing, &["--max-output", "1K"]].concat(), b"");
        assert!(status == 3 && out.len() < 1024 && err.contains("--max-output"), "{listing:?}");
        assert_eq!(run(&[listing, &["--max-output", "1M"]].concat(), b""), run(listing, b""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn under_ulimit_running_out_is_still_a_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let deep = "value(partizan_subtraction([1,3],[2,5],1000000000))";
    for (line, flags) in [
        (deep.into(), ["--memory", "2G"]),
        ("value(domineering(9,9))".into(), ["--threads", "64"]),
        ("grundy(cram(9,9))".into(), ["--threads", "1024"]),
        (format!("0{}", "+1".repeat(2_000_000)), ["--memory", "1G"]),
        (format!("{}0", "- ".repeat(2_000_000)), ["--threads", "2"]),
    ] {
        std::fs::write(path, line).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -v 153600 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_upstar")]);
        let output =
            shell.args(["eval", "--timeout", "3", "-f", path]).args(flags).output().unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(3) && err.contains("out of"), "{flags:?}: {err}");
    }
}

#[test]
fn a_note_needs_no_terminal() {
    for command in
        [&["eval"][..], &["eval", "--json"], &["show"], &["sweep", "--octal", "1", "--measure"]]
    {
        let (status, _, err) = run(&[command, &["{0|1/2^30}"]].concat(), b"");
        assert!(status == 0 && err.matches("`divide(1,pow(2,30))`").count() == 1, "{err}");
    }
}

#[test]
fn files_are_read_however_they_were_saved() {
    let text = "±1\r\n# ½\rvalue(domineering(“..”))\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(order))
    };
    let windows = b"\xB11\r\nvalue(domineering(\x93..\x94))".to_vec();
    for bytes in [
        text.into(),
        format!("\u{FEFF}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        windows,
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(
            run(&["eval", "-f", file.path().to_str().unwrap()], b""),
            (0, "+-1\n-1\n".into(), "".into())
        );
    }
}

#[test]
fn without_a_terminal_the_prompt_reads_lines() {
    let (status, out, _) = run(&[], b"x = ^\nx +\nx + x\n");
    assert_eq!((status, &*out), (2, "^\n^^\n"));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let mut child = start(&["eval", "1..1000000"]);
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_with_status_130() {
    let mut child = start(&["eval", "--keep-going", "1", "value(domineering(9,9))", "2"]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "1");
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(child.wait().unwrap().code() == Some(130) && lines.next().is_none());
}

#[test]
fn show_gives_json() {
    let report = &objects(&run(&["show", "--json", "domineering(2,3) + {1|-1}"], b"").1)[0];
    assert_eq!((&report["value"], &report["outcome"]), (&json!("{3|1||1/2|-3/2}"), &json!("L")));
    assert_eq!(report["parts"][0]["temperature"], "5/4");
    let best = json!({ "part": 1, "to": "domineering(\".#.|.#.\")", "value": "{3|1}", "wins": true, "result": "win", "plies": null, "count": 1 });
    assert_eq!(report["left"]["moves"][0], best);
}

#[test]
fn show_keeps_the_parts_of_a_list_and_mirrors_a_negative() {
    let report = &objects(&run(&["show", "--json", "sum([{n|0} for n in 1..3]) - *"], b"").1)[0];
    assert!(
        report["parts"].as_array().unwrap().len() == 4 && report["left"]["moves"][0]["part"] == 3
    );
    let [plain, negated] = ["{7||2|-1}", "-{7||2|-1}"].map(|game| {
        let report = run(&["show", game], b"").1;
        let walls = report.lines().filter(|line| line.chars().all(|c| " /|\\".contains(c)));
        let mast = report.lines().find_map(|line| line.find("+  ")).unwrap() as isize;
        let columns = |line: &str| {
            Vec::from_iter(line.match_indices(['/', '|', '\\']).map(|wall| wall.0 as isize - mast))
        };
        walls.map(columns).collect::<Vec<_>>()
    });
    let mirrored = negated.iter().map(|row| Vec::from_iter(row.iter().rev().map(|column| -column)));
    assert!(plain.concat().len() > 8 && mirrored.eq(plain));
}

#[test]
fn games_lists_the_rules_with_examples() {
    let games = |word: &str| run(&["games", word], b"");
    let (text, one) = (run(&["games"], b"").1, games("nogo").1);
    assert!(one.contains("liberty") && !one.contains("domino") && games("zzz").0 == 2);
    let found = games("coin").1;
    assert!(
        found.contains("turning") && found.contains("tartan") && !found.contains("domineering")
    );
    let list = objects(&run(&["games", "--json"], b"").1).remove(0);
    let all = list["games"].as_array().unwrap();
    assert!(all.iter().any(|game| game["name"] == "toads_and_frogs"));
    for game in all {
        let name = game["name"].as_str().unwrap();
        let page = games(name).1;
        assert!(text.contains(name) && page.contains(game["calls"][0].as_str().unwrap()));
        assert!(page.contains(game["examples"][0]["input"].as_str().unwrap()), "{name}");
    }
}

#[test]
fn the_census_counts_day_three_and_the_forms_of_day_two() {
    let census = |arguments: &[&str]| {
        objects(&run(&[&["census", "--json"], arguments].concat(), b"").1).remove(0)
    };
    let classes = |negative, confused| json!({ "negative": negative, "confused": confused, "zero": 0, "positive": 0 });
    let values = json!({ "day": 3, "values": 1474, "options": 5584, "numbers": 15, "vacuous": 1, "disagreements": 0, "incentives": classes(102, 5482) });
    let forms = json!({ "day": 2, "forms": 256, "options": 1024, "numbers": 48, "vacuous": 1, "disagreements": 12, "incentives": classes(256, 768) });
    assert_eq!([census(&["--day", "3"]), census(&["--day", "2", "--forms"])], [values, forms]);
    assert_eq!(census(&["--day", "2", "--all"])["rows"].as_array().unwrap().len(), 22);
    let csv = run(&["census", "--day", "2", "--forms", "--csv"], b"").1;
    let rows: Vec<_> =
        csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[255][0]), (256, "{-1,0,*,1|-1,0,*,1}"));
    assert_eq!(
        [run(&["census", "--day", "4"], b"").0, run(&["census", "--day", "3", "--forms"], b"").0],
        [2, 2]
    );
}

#[test]
fn solve_reads_any_format_from_standard_input() {
    for graph in [
        "a,a\na,b\nb,c",
        "digraph { a -> {a b}; b -> c }",
        r#"{"directed":true,"links":[
        {"source":"a","target":"a"},{"source":"a","target":"b"},{"source":"b","target":"c"}]}"#,
    ] {
        let (status, out, err) =
            run(&["solve", "-", "--json", "--all", "--start", "b"], graph.as_bytes());
        let report = &objects(&out)[0];
        assert_eq!(
            (status, &*err, &report["rounds"], &report["line"]),
            (0, "", &json!(2), &json!(["b", "c"]))
        );
        let draw =
            json!({ "position": "a", "mover": null, "result": "draw", "plies": null, "best": "a" });
        assert_eq!(report["labels"][0], draw);
    }
    let tree = |root| {
        objects(&run(&["solve", "-", "--json", "--root", root], b"[[1,0.5],[2,-3]]").1).remove(0)
    };
    assert_eq!(
        [&tree("max")["payoffs"], &tree("min")["payoffs"]],
        [&json!(["1/2", "-1/2"]), &json!(["1", "-1"])]
    );
}

#[test]
fn solve_says_how_networkx_loads_its_export() {
    let folder = tempfile::tempdir().unwrap();
    for (name, has_note) in [("out.json", true), ("out.dot", false)] {
        let path = folder.path().join(name);
        let (status, _, err) = run(&["solve", "-", "-o", path.to_str().unwrap()], b"a,b\n");
        assert_eq!((status, err.contains("`edges=\"edges\"`")), (0, has_note), "{err}");
    }
}

#[test]
fn solve_refuses_what_would_do_nothing_or_lose_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let [graph, certificate, odd] =
        ["g.csv", "g.cert", "g.dat"].map(|name| folder.path().join(name).display().to_string());
    [&graph, &odd].into_iter().for_each(|path| std::fs::write(path, "a,b\n").unwrap());
    for (arguments, message) in [
        (&["solve", &graph, "--out", &graph][..], "named twice"),
        (&["solve", &format!("load(\"{graph}\")"), "--out", &graph], "named twice"),
        (&["solve", &graph, "--out", &odd], "none of those"),
        (&["solve", &graph, "--start", "z"], "no position `z`"),
        (&["solve", &graph, "--root", "min"], "for a nested list"),
        (&["solve", &odd], "not read as a file"),
        (&["solve", "nim(2) + *", "--misere"], "`form("),
        (&["check", &graph], "no certificate"),
    ] {
        let (status, out, err) = run(arguments, b"");
        assert!(status == 2 && out.is_empty() && err.contains(message), "{arguments:?}: {err}");
    }
    assert_eq!(run(&["solve", &graph, "--certificate", &certificate], b"").0, 0);
    assert_eq!(run(&["check", &certificate, "--graph", &graph], b"").0, 0);
    std::fs::write(&graph, "b,a\n").unwrap();
    assert_eq!(
        [
            run(&["check", &certificate], b"").0,
            run(&["check", &certificate, "--graph", &graph], b"").0
        ],
        [0, 1]
    );
}

#[test]
fn shells_get_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&["completions", shell], b"").1.contains("max-output"));
    }
}
