//! The dense labelling and chess endgames, against stated times.

use serde_json::Value;

use crate::run::{Run, median, upstar};

fn json(run: &Run) -> Value {
    serde_json::from_str(run.answer.as_ref().expect("upstar answers")).unwrap()
}

/// Runs on one thread and on two, by turns.
fn row(title: &str, stated: &[(&str, f64)], run: impl Fn(&str) -> Run) -> Run {
    let (one, two): (Vec<_>, _) = (0..3).map(|_| (run("1"), run("2"))).unzip();
    let (one, two) = (median(one), median(two));
    assert!(one.answer.is_some() && one.answer == two.answer, "{title}");
    let ratio = |(peer, time): &(&str, f64)| format!("{peer} {time} s: {:.1}", time / one.seconds);
    println!(
        "| {title} | {:.2} s | {:.2} s | {} MiB | {} |",
        one.seconds,
        two.seconds,
        one.mebibytes,
        Vec::from_iter(stated.iter().map(ratio)).join("; ")
    );
    one
}

/// Labellings of hundreds of millions of states, in less memory than they fill.
pub fn from_disk() {
    for (game, memory, states) in [
        ("connect_four(6,5) --no-symmetry", "1G", Some(1_044_334_437u64)),
        ("connect_four(5,6) --no-symmetry", "2G", Some(2_818_972_642)),
        ("mnk(4,5,4)", "2G", None),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let command = format!("solve {game} --memory {memory} --json --threads 2 --checkpoint");
        let run = upstar(&Vec::from_iter(command.split(' ').chain(folder.path().to_str())));
        let found = json(&run)["states"].as_u64().unwrap();
        assert!(states.is_none_or(|states| states == found), "{game}");
        let files = folder.path().read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap());
        let disk = files.map(|file| file.len()).sum::<u64>() >> 20;
        println!(
            "| `{game}` | {found} | {memory} | {:.0} s | {} MiB | {disk} MiB |",
            run.seconds, run.mebibytes
        );
    }
}

pub fn run() {
    let solve = |threads: &str, game: &[&str]| {
        upstar(&[&["solve", "--json", "--threads", threads], game].concat())
    };
    let quixo = row("Quixo 4x4", &[("GamesmanOne", 43.5)], |threads| solve(threads, &["quixo(4)"]));
    assert_eq!(json(&quixo)["start"]["plies"], 21);
    let whole = solve("2", &["quixo(4)", "--no-symmetry"]);
    println!("| The same, no symmetry | | {:.1} s | {} MiB | |", whole.seconds, whole.mebibytes);
    let four = row("Connect Four 5x5, no symmetry", &[], |threads| {
        solve(threads, &["connect_four(5,5)", "--no-symmetry"])
    });
    assert_eq!(json(&four)["states"], 69_763_700);

    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let build = |threads: &str, materials: &[&str]| {
        upstar(&[&["endgame", "build", "--dir", dir, "--threads", threads], materials].concat())
    };
    row("All 35 endings of three and four men", &[], |threads| {
        std::fs::remove_dir_all(dir).unwrap();
        build(threads, &["3", "4"])
    });
    let (queen, bishop) = ([("Syzygy", 0.63), ("chesstb", 25.0)], [("Syzygy", 16.2)]);
    for (material, stated) in [("KQvKR", &queen[..]), ("KRBvKR", &bishop)] {
        let file = folder.path().join(format!("{material}.utb"));
        let run = row(material, stated, |threads| {
            std::fs::remove_file(&file).ok();
            build(threads, &[material])
        });
        let stats = json(&upstar(&["endgame", "stats", material, "--dir", dir, "--json"]));
        let sides = ["white_to_move", "black_to_move"].map(|side| &stats[side]["positions"]);
        let positions = sides.iter().map(|count| count.as_f64().unwrap()).sum::<f64>() / 8.0;
        println!(
            "{positions:.0} positions up to symmetry; bytes for each: {:.2} in memory, {:.2} on disk",
            (run.mebibytes << 20) as f64 / positions,
            file.metadata().unwrap().len() as f64 / positions
        );
    }
}
