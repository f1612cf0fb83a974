//! Sweeps, and a labelling on several processes of this machine.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::run::{median, repeated, upstar};

/// What cgt is stated to take for the boards of 4x5.
const STATED: f64 = 4.7;

pub fn sweeps() {
    for (size, threads, runs) in [("4x5", "1", 21), ("5x5", "2", 3)] {
        let arguments = [
            "sweep",
            "domineering",
            "--size",
            size,
            "--measure",
            "temperature",
            "--json",
            "--threads",
            threads,
        ];
        let run = median(repeated(runs, || upstar(&arguments)));
        let (answer, ratio) = (run.answer.expect("upstar answers"), STATED / run.seconds);
        let ratio = if size == "4x5" { format!("{ratio:.0} times cgt") } else { String::new() };
        println!(
            "| {size} on {threads} | {:.3} s | {} MiB | {ratio} | {answer:.48} |",
            run.seconds, run.mebibytes
        );
    }
}

/// The number after `words` in a process's notes.
fn noted(notes: &str, words: &str) -> f64 {
    let after = notes.split_once(words).expect("there is such a note").1;
    after.split(' ').next().unwrap().parse().unwrap()
}

/// The output, the seconds, and each one's notes and peak memory, of a command on so many processes of one thread.
fn on_cluster(processes: usize, arguments: &[&str]) -> (String, f64, Vec<(String, u64)>) {
    let folder = tempfile::tempdir().unwrap();
    let hosts = folder.path().join("hosts");
    let lines = (0..processes).map(|it| format!("127.0.0.1:{}\n", 2101 + it));
    std::fs::write(&hosts, String::from_iter(lines)).unwrap();
    let start = |process: usize| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_upstar"));
        command.args(arguments).args(["--threads", "1", "--process", &process.to_string()]);
        command
            .arg("--hosts")
            .arg(&hosts)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let (began, mut out, mut each) = (Instant::now(), String::new(), Vec::new());
    for mut child in Vec::from_iter((0..processes).map(start)) {
        let mut notes = String::new();
        child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        child.stderr.take().unwrap().read_to_string(&mut notes).unwrap();
        each.push((notes, child.wait4().unwrap().rusage.maxrss >> 20));
    }
    (out.trim().into(), began.elapsed().as_secs_f64(), each)
}

pub fn cluster() {
    for (game, counts) in
        [("connect_four(6,5)", &[2, 4][..]), ("quixo(4)", &[2, 4]), ("domineering(5,6)", &[2])]
    {
        let solve = ["solve", game, "--json"];
        let alone = upstar(&solve).answer.expect("upstar answers");
        for &processes in counts {
            let (out, seconds, each) = on_cluster(processes, &solve);
            assert_eq!(out, alone);
            let [states, sent] = [" held ", " sent "]
                .map(|word| each.iter().map(|it| noted(&it.0, word)).sum::<f64>());
            let peaks = Vec::from_iter(each.iter().map(|it| it.1));
            let [held, sent] =
                [(peaks.iter().sum::<u64>() << 20) as f64, sent].map(|bytes| bytes / states);
            println!(
                "| `{game}` | {states} | {processes} | {seconds:.0} s | {peaks:?} MiB | {held:.1} | {sent:.1} |"
            );
        }
    }
    for question in [
        "grundy(cram(6,7))",
        "winner(nogo(4,5),L)",
        "winner(nogo(1,36),L)",
        "winner(clobber(4,7),L)",
        "winner(domineering(6,11),R)",
    ] {
        let alone = upstar(&["eval", question, "--threads", "1"]);
        let (out, seconds, _) = on_cluster(2, &["eval", question]);
        assert_eq!(Some(out), alone.answer);
        println!(
            "| `{question}` | {:.1} s | {seconds:.1} s | {:.2} |",
            alone.seconds,
            alone.seconds / seconds
        );
    }
}
