//! Three real processes on loopback.

use std::net::TcpListener;
use std::process::Child;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use tempfile::TempDir;

use crate::program::{run, start};

struct Cluster(TempDir);

impl Cluster {
    fn new() -> Cluster {
        // These ports lie below those that the system hands to outgoing connections.
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let port = || 12_000 + (std::process::id() * 64 + NEXT.fetch_add(1, Relaxed)) % 20_000;
        let hosts = std::iter::repeat_with(|| format!("127.0.0.1:{}", port()));
        let hosts = Vec::from_iter(hosts.filter(|host| TcpListener::bind(host).is_ok()).take(3));
        let cluster = Cluster(tempfile::tempdir().unwrap());
        std::fs::write(
            cluster.path("hosts"),
            format!("\u{FEFF}# Three\r\n {} \r\n\r\n", hosts.join("\r\n")),
        )
        .unwrap();
        cluster
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn start(&self, process: usize, arguments: &[&str]) -> Child {
        start(
            &[arguments, &["--hosts", &self.path("hosts"), "--process", &process.to_string()]]
                .concat(),
        )
    }

    /// What the first process prints, and its notes. The others must print nothing.
    fn run(&self, arguments: &[&str]) -> (String, String) {
        let [first, second, third] =
            [0, 1, 2].map(|process| self.start(process, arguments)).map(finish);
        assert_eq!([first.0, second.0, third.0], [0; 3], "{first:?} {second:?} {third:?}");
        assert!(second.1.is_empty() && third.1.is_empty());
        (first.1, first.2)
    }

    /// Kills the second process once every process has a file in the checkpoint, and runs them all again.
    fn kill_and_resume(&self, arguments: &[&str], files: [&str; 3]) -> (String, String) {
        let folder = self.path("kept");
        let arguments = [arguments, &["--checkpoint", &folder]].concat();
        let mut children = [0, 1, 2].map(|process| self.start(process, &arguments));
        while !files.iter().all(|file| self.0.path().join("kept").join(file).exists()) {
            assert!(children[0].try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(1));
        }
        children[1].kill().unwrap();
        let [first, _, third] = children.map(finish);
        for (status, out, err) in [first, third] {
            let is_clear = err.contains("process 1 (127.0.0.1:")
                && err.contains("has died")
                && !err.contains("panic");
            let has_no_answer =
                out.lines().all(|line| line.starts_with(r#"{"input":null,"error":"#));
            assert!(status == 4 && has_no_answer && is_clear, "{status} {err}");
        }
        self.run(&arguments)
    }
}

fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap_or(-1), out, err)
}

#[test]
fn three_processes_print_what_one_does() {
    let cluster = Cluster::new();
    let (graph, lines) = (cluster.path("graph.csv"), cluster.path("graphs.g6"));
    std::fs::write(&graph, "from,to\na,b\nb,a\nb,c\n").unwrap();
    std::fs::write(&lines, "CF\nCU\nC~\nC]\nDQo\nD~{\nDFw\n").unwrap();
    let rules = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples/bowling.game");
    let commands: [&[&str]; 10] = [
        &["eval", "x = domineering(6,6)", "outcome(x)", "grundy(cram(5,5))", "--json"],
        &["solve", "three_mens_morris()"],
        &["solve", "bowling(7)", "--misere", "--rules", rules],
        &["solve", "tic_tac_toe()", "--json"],
        &["solve", "l_game()", "--first", "R"],
        &["solve", "domineering(3,4) + nim(2)", "--misere"],
        &["solve", "nim(2,2)", "--all"],
        &["solve", &graph],
        &["sweep", "clobber", "--size", "2x4", "--measure", "atomic_weight", "--json"],
        &["sweep", "snort", "--graphs", &lines, "--csv"],
    ];
    for command in commands {
        assert_eq!(cluster.run(command).0, run(command, b"").1, "{command:?}");
    }
}

#[test]
fn processes_with_other_rules_do_not_work_together() {
    let cluster = Cluster::new();
    let children = [0, 1, 2].map(|process| {
        let path = cluster.path(&format!("{process}.game"));
        std::fs::write(&path, format!("game g(n)\n move g(n - 1) if n > {}", process / 2)).unwrap();
        cluster.start(process, &["solve", "g(5)", "--rules", &path, "--timeout", "5"])
    });
    assert!(children.map(finish).iter().all(|(status, out, _)| *status != 0 && out.is_empty()));
}

#[test]
fn no_process_waits_for_one_that_has_said_goodbye() {
    // The wait would be longer than the limit.
    (0..30).for_each(|_| drop(Cluster::new().run(&["solve", "nim(3,4,5)", "--timeout", "9"])));
}

#[test]
fn a_labelling_goes_on_after_a_process_is_killed() {
    for (game, name) in [
        ("domineering(5,5)", "process-{}-of-3-a.checkpoint"),
        ("connect_four(4,5)", "L-reach-6.{}-of-3.tier"),
    ] {
        let command = ["solve", game, "--json"];
        let files = ["0", "1", "2"].map(|process| name.replace("{}", process));
        let (out, err) =
            Cluster::new().kill_and_resume(&command, files.each_ref().map(String::as_str));
        assert!(out == run(&command, b"").1 && err.contains(" came from "), "{out}{err}");
    }
}

#[test]
fn a_search_stops_when_a_process_is_killed_and_keeps_its_checkpoint() {
    let (cluster, question) = (Cluster::new(), "grundy(cram(9,9))");
    let command = ["eval", question, "--threads", "1", "--checkpoint", &cluster.path("kept")];
    let mut children = [0, 1, 2].map(|process| cluster.start(process, &command));
    let saved = || cluster.0.path().join("kept").read_dir().into_iter().flatten().flatten();
    while !saved().any(|file| file.path().extension().is_some_and(|it| it == "checkpoint")) {
        assert!(children[0].try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    children[2].kill().unwrap();
    let [first, second, _] = children.map(finish);
    for (status, out, err) in [first, second] {
        assert!(status == 4 && out.is_empty() && err.contains("process 2 (127.0.0.1:"), "{err}");
    }
}

#[test]
fn a_sweep_goes_on_after_a_process_is_killed() {
    let command =
        ["sweep", "domineering", "--size", "4x5", "--measure", "temperature(g + 0)", "--csv"];
    let files = [0, 1, 2].map(|process| format!("shard-{process}-of-3.sweep"));
    let (out, err) = Cluster::new().kill_and_resume(&command, files.each_ref().map(String::as_str));
    assert!(out == run(&command, b"").1 && err.contains("members came from"), "{err}");
}

#[test]
fn processes_with_different_jobs_all_refuse() {
    let cluster = Cluster::new();
    let children = [(0, "nim(3)"), (1, "nim(3)"), (2, "nim(4)")]
        .map(|(process, game)| cluster.start(process, &["solve", game]));
    for (status, _, err) in children.map(finish) {
        assert!(status == 2 && err.contains("nim(3)") && err.contains("nim(4)"), "{err}");
    }
}

#[test]
fn a_limit_in_one_process_is_told_to_the_others() {
    let cluster = Cluster::new();
    let solve = |(process, memory)| {
        cluster.start(process, &["solve", "connect_four(5,5)", "--memory", memory])
    };
    let [first, second, third] = [(0, "4G"), (1, "4G"), (2, "5M")].map(solve).map(finish);
    assert_eq!([first.0, second.0, third.0], [4, 4, 3]);
    assert!(
        [first.2, second.2]
            .iter()
            .all(|err| err.contains("process 2") && err.contains(" of memory"))
    );
}

#[test]
fn a_bad_list_of_hosts_or_an_absent_one_is_named() {
    let cluster = Cluster::new();
    let (status, _, err) = finish(cluster.start(0, &["solve", "nim(1)", "--timeout", "0.2"]));
    assert!(status == 3 && err.contains("process 1") && err.contains("did not answer"), "{err}");
    assert!(finish(cluster.start(3, &["solve", "nim(1)"])).2.contains("there is no process 3"));
    for (text, reason) in [
        ("127.0.0.1\n", "hosts:1: expected a host and a port"),
        ("127.0.0.1:1\n127.0.0.1:1\n", "hosts:2: this address"),
    ] {
        std::fs::write(cluster.path("hosts"), text).unwrap();
        assert!(finish(cluster.start(0, &["solve", "nim(1)"])).2.contains(reason));
    }
}
