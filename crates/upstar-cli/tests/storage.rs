//! Endgame tables and checkpoints, when the program is killed, the disk is full, or a file is damaged.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use tempfile::{TempDir, tempdir};

use crate::program::{objects, run, start};

/// The files of a folder, except temporary ones.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let names = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap()).filter(|name| !name.starts_with('.'));
    names.map(|name| (name.clone(), std::fs::read(folder.join(name)).unwrap())).collect()
}

fn build(folder: &TempDir) -> [&str; 5] {
    ["endgame", "build", "KRvKB", "--dir", folder.path().to_str().unwrap()]
}

fn reference() -> BTreeMap<String, Vec<u8>> {
    let folder = tempdir().unwrap();
    assert_eq!(run(&build(&folder), b"").0, 0);
    files(folder.path())
}

/// Kills the program once its folder has so many files, temporary ones included. Gives whether it was still running.
fn kill_at(arguments: &[&str], folder: &Path, count: usize) -> bool {
    let mut child = start(arguments);
    while folder.read_dir().unwrap().count() < count && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(200));
    }
    child.kill().unwrap();
    !child.wait().unwrap().success()
}

#[test]
fn a_killed_build_leaves_only_whole_tables() {
    let (whole, mut killed) = (reference(), 0);
    for count in 0..=3 {
        let folder = tempdir().unwrap();
        killed += u32::from(kill_at(&build(&folder), folder.path(), count));
        assert!(files(folder.path()).iter().all(|(name, bytes)| whole[name] == *bytes));
        assert!(run(&build(&folder), b"").0 == 0 && files(folder.path()) == whole);
    }
    assert!(killed > 1);
}

#[test]
fn processes_can_build_the_same_table_at_once() {
    let folder = tempdir().unwrap();
    let children = [(); 3].map(|()| start(&build(&folder)));
    assert!(children.map(|mut child| child.wait().unwrap().success()) == [true; 3]);
    assert!(files(folder.path()) == reference() && folder.path().read_dir().unwrap().count() == 3);
}

/// A limit on the size of files fails a write as a full disk does. Unless its signal is ignored, it kills instead.
#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_no_table() {
    for (trap, status) in [("trap '' XFSZ", Some(2)), (":", None)] {
        let folder = tempdir().unwrap();
        let script = format!("{trap}; ulimit -c 0; ulimit -f 100; exec \"$@\"");
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_upstar")]).args(build(&folder));
        let output = command.output().unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), status, "{err}");
        assert!(status.is_none() || err.contains("cannot write") && err.contains("KRvKB.utb"));
        assert_eq!(Vec::from_iter(files(folder.path()).into_keys()), ["KBvK.utb", "KRvK.utb"]);
    }
}

#[test]
fn a_damaged_table_is_named_and_built_again() {
    let folder = tempdir().unwrap();
    let (path, dir) = (folder.path().join("KRvK.utb"), folder.path().to_str().unwrap());
    let probe = ["endgame", "probe", "8/8/8/8/8/2k5/1R6/K7 w", "--json", "--dir", dir];
    let (answer, whole) = (run(&probe, b"").1, std::fs::read(&path).unwrap());
    assert_eq!(objects(&answer)[0]["plies"], 31);
    assert_eq!(run(&["endgame", "build", "KQK", "--dir", dir], b"").0, 0);
    let mut changed = whole.clone();
    changed[100] ^= 1;
    let other = std::fs::read(folder.path().join("KQvK.utb")).unwrap();
    for (bytes, status) in [(changed, 1), (whole[..999].into(), 1), (vec![], 2), (other, 0)] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(run(&["check", path.to_str().unwrap()], b"").0, status);
        let (status, out, err) = run(&probe, b"");
        assert!(status == 0 && out == answer && err.contains("KRvK.utb is damaged"), "{err}");
        assert!(std::fs::read(&path).unwrap() == whole);
    }
    assert_eq!(run(&["endgame", "build", "KPK", "--dir", dir], b"").0, 0);
    std::fs::write(&path, &whole[..999]).unwrap();
    let (status, out, _) = run(&["check", &format!("{dir}/KPvK.utb")], b"");
    assert!(status == 0 && out.contains("KRvK.utb is damaged"), "{out}");
    std::fs::write(&path, "upstar endgame 2\n").unwrap();
    let (status, out, _) = run(&probe, b"");
    assert!(status == 2 && out.contains("later upstar") && path.metadata().unwrap().len() == 17);
}

#[test]
fn a_file_of_positions_gives_an_object_for_each() {
    let folder = tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let fens =
        "k7/1Q6/1K6/8/8/8/8/8 b\r\n\n# stalemate\nk7/2Q5/1K6/8/8/8/8/8 b\n8/8/8/4k3/8/8/RRR5/K7 b";
    let (status, out, _) =
        run(&["endgame", "probe", "--file", "-", "--json", "--dir", dir], fens.as_bytes());
    let lines = objects(&out);
    let typed = ["k7/1Q6/1K6/8/8/8/8/8", "b", "k7/2Q5/1K6/8/8/8/8/8 b", "--json", "--dir", dir];
    assert_eq!(objects(&run(&[&["endgame", "probe"], &typed[..]].concat(), b"").1), lines[..2]);
    assert!(status == 2 && lines[0]["status"] == "checkmate" && lines[1]["status"] == "stalemate");
    assert!(lines[2]["error"].as_str().unwrap().contains("upstar endgame build KRRRvK"), "{out}");
}

#[test]
fn what_cannot_fit_is_refused_with_its_need() {
    let folder = tempdir().unwrap();
    let five = ["endgame", "build", "KRBvKR", "--dir", folder.path().to_str().unwrap()];
    for arguments in [&five[..], &["solve", "connect_four(6,7)"], &["solve", "quixo(5)"]] {
        let (status, _, err) = run(&[arguments, &["--memory", "200M"]].concat(), b"");
        assert!(status == 3 && err.contains("needs about") && err.contains("--memory"), "{err}");
    }
    assert!(files(folder.path()).is_empty());
}

#[test]
fn the_memory_that_a_refusal_asks_for_is_enough() {
    let folder = tempdir().unwrap();
    let games = [
        "connect_four(4,5)",
        "connect_four(\".....|.....|.....|x....\")",
        "quixo(\"xoxo|o..x|x..o|oxox\")",
    ];
    let three = ["endgame", "build", "KPK", "--dir", folder.path().to_str().unwrap()];
    let solving = games.map(|game| ["solve", game]);
    for arguments in solving.iter().map(|it| &it[..]).chain([&three[..], &build(&folder)]) {
        let with = |memory: &str| run(&[arguments, &["--memory", memory]].concat(), b"");
        let err = with("400K").2;
        let need = err.split_once("needs about ").expect(&err).1.split(' ').next().unwrap();
        let (status, _, err) = with(need);
        assert_eq!(status, 0, "{arguments:?} in {need}: {err}");
    }
}

#[test]
fn a_killed_labelling_goes_on_from_its_checkpoint() {
    for (game, counts) in
        [("connect_four(4,5)", [9, 27]), ("quixo(\"xoxo|o..x|x..o|oxox\")", [3, 8])]
    {
        let (folder, whole) = (tempdir().unwrap(), run(&["solve", game], b"").1);
        let solve = ["solve", game, "--checkpoint", folder.path().to_str().unwrap()];
        assert!(counts.map(|count| kill_at(&solve, folder.path(), count)).contains(&true));
        let (status, out, err) = run(&solve, b"");
        assert!(status == 0 && out == whole && err.contains("steps came from"), "{err}");

        let step = folder.path().join("L-label-2.tier");
        let bytes = std::fs::read(&step).unwrap();
        std::fs::write(&step, &bytes[..bytes.len() - 1]).unwrap();
        let (_, out, err) = run(&solve, b"");
        assert!(out == whole && err.contains("L-label-2.tier is damaged"), "{err}");

        let (status, _, err) = run(&[&solve[..], &["--misere", "--first", "R"]].concat(), b"");
        assert!(status == 2 && err.contains("a folder of its own"), "{err}");
        assert!(std::fs::read(&step).unwrap() == bytes);
    }
}

#[test]
fn a_labelling_that_does_not_fit_goes_to_disk_and_leaves_nothing() {
    let (folder, solve) = (tempdir().unwrap(), ["solve", "connect_four(4,5)", "--no-symmetry"]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_upstar"));
    let output =
        command.args(solve).args(["--memory", "4M"]).env("TMPDIR", folder.path()).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), run(&solve, b"").1);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_disk_that_is_too_small_is_refused_beforehand() {
    let folder = tempdir().unwrap();
    let solve = [
        "solve",
        "connect_four(7,7)",
        "--memory",
        "900000G",
        "--checkpoint",
        folder.path().to_str().unwrap(),
    ];
    let (status, _, err) = run(&solve, b"");
    assert!(
        status == 2 && err.contains(" of disk, but ") && files(folder.path()).is_empty(),
        "{err}"
    );
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_loses_no_finished_tier() {
    let (folder, solve) = (tempdir().unwrap(), ["solve", "connect_four(4,5)", "--memory", "4M"]);
    let mut command = std::process::Command::new("sh");
    let script = "trap '' XFSZ; ulimit -f 200; exec \"$@\"";
    command.args(["-c", script, "sh", env!("CARGO_BIN_EXE_upstar")]).args(solve);
    let err =
        String::from_utf8(command.env("TMPDIR", folder.path()).output().unwrap().stderr).unwrap();
    let kept = folder.path().read_dir().unwrap().next().expect(&err).unwrap().path();
    let name = kept.to_str().unwrap();
    assert!(err.contains("cannot write") && err.contains(name), "{err}");
    let found = format!("{} of 42 steps came from", files(&kept).len());
    let (_, out, err) = run(&[&solve[..], &["--checkpoint", name]].concat(), b"");
    assert!(out == run(&solve[..2], b"").1 && err.contains(&found), "{err}");
}

#[test]
fn a_finished_folder_is_probed_and_played_against() {
    let folder = tempdir().unwrap();
    let kept = ["--checkpoint", folder.path().to_str().unwrap()];
    assert_eq!(run(&[&["solve", "connect_four(3,6)"], &kept[..]].concat(), b"").0, 0);
    let later = "connect_four(\"......|..oo..|..xx..\")";
    let line = format!("[winner({later},L), results({later}), winning_moves({later},L)]");
    let commands: [&[&str]; 3] =
        [&["eval", &line], &["show", later], &["play", later, "--as", "R"]];
    let other = [
        "eval",
        "results(connect_four(\"......|......|xx....\"))",
        "results(connect_four(4,4))",
        "outcome(domineering(3,3))",
    ];
    for command in commands.into_iter().chain([&other[..]]) {
        let probed = run(&[command, &kept].concat(), b"1\n");
        assert!(probed.0 == 0 && probed == run(command, b"1\n"), "{probed:?}");
    }
    // The labels are read, since damage to them is noticed; but not for another game.
    let step = folder.path().join("L-label-14.tier");
    let mut bytes = std::fs::read(&step).unwrap();
    bytes[200] ^= 1;
    std::fs::write(step, bytes).unwrap();
    for command in commands {
        let (status, _, err) = run(&[command, &kept].concat(), b"1\n");
        assert!(status == 2 && err.contains("L-label-14.tier is damaged"), "{err}");
    }
    assert_eq!(run(&[&["eval", other[2], other[3]], &kept[..]].concat(), b"").0, 0);
}

#[test]
fn a_near_mate_needs_no_table_of_five_men() {
    let folder = tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let fen = "2Q5/k7/8/PpK5/8/8/8/8 w - b6 fmvn 40;";
    let (status, out, _) = run(&["endgame", "probe", fen, "--json", "--dir", dir], b"");
    let probe = &objects(&out)[0];
    assert!(status == 0 && probe["result"] == "win" && probe["plies"] == 1, "{out}");
    assert_eq!(probe["best"].to_string(), r#"["a5b6"]"#);
    assert!(probe["pgn"].as_str().unwrap().ends_with("40. axb6# 1-0"), "{out}");
    let moves = probe["moves"].as_array().unwrap();
    let gives_up_queen = moves.iter().find(|it| it["uci"] == "c8a8").unwrap();
    assert!(gives_up_queen["result"] == "unknown" && gives_up_queen["plies"].is_null());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_killed_search_goes_on_from_its_checkpoint() {
    let folder = tempdir().unwrap();
    let (path, question) = (folder.path().to_str().unwrap(), "grundy(cram(9,9))");
    let mut child = start(&["eval", "--threads", "1", "--checkpoint", path, question]);
    while files(folder.path()).is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let again = || run(&["eval", "--timeout", "1", "--checkpoint", path, question], b"");
    let (status, _, err) = again();
    assert!(status == 3 && err.contains("out of time"), "{err}");
    // The file is read, since damage to it is noticed.
    let (name, bytes) = files(folder.path()).pop_first().unwrap();
    std::fs::write(folder.path().join(name), &bytes[..bytes.len() - 1]).unwrap();
    assert!(again().2.contains("is damaged"));
}
