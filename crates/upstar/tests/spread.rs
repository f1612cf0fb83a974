//! A labelling that several processes share, against that of one. Here they are threads.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};

use fastrand::Rng;
use upstar_analysis::Solver;
use upstar_analysis::endgame::build_with;
use upstar_analysis::solution::{Problem, Solution};
use upstar_base::budget::Mailbox;
use upstar_calculator::{Calculator, position};
use upstar_solve::{Network, carry_letters};
use upstar_values::{Budget, Limit, Player};

use crate::catalogue::{DRAWN, SAMPLES};

struct Channels {
    process: usize,
    outward: Vec<Sender<Vec<u8>>>,
    inward: Vec<Receiver<Vec<u8>>>,
}

impl Network for Channels {
    fn place(&self) -> (usize, usize) {
        (self.process, self.inward.len())
    }

    fn exchange(&mut self, messages: Vec<Vec<u8>>, _: &Budget) -> Result<Vec<Vec<u8>>, Limit> {
        self.outward.iter().zip(messages).for_each(|(to, message)| drop(to.send(message)));
        self.inward.iter().map(|from| from.recv().or(Err(Limit::Interrupted))).collect()
    }
}

/// What `work` gives in each process, with a solver of its own.
fn processes<T: Send>(count: usize, work: impl Fn(Solver, &mut Channels) -> T + Sync) -> Vec<T> {
    let mut ends = Vec::from_iter((0..count).map(|process| Channels {
        process,
        outward: Vec::new(),
        inward: Vec::new(),
    }));
    for (from, to) in (0..count * count).map(|pair| (pair / count, pair % count)) {
        let (sender, receiver) = channel();
        ends[from].outward.push(sender);
        ends[to].inward.push(receiver);
    }
    let run = |mut end: Channels| {
        let solver = Solver::builder().threads(1 + end.process % 2).build();
        // The handles of values then differ between the processes.
        position(&solver, &format!("born_by({})[0]", end.process % 3)).unwrap();
        work(solver, &mut end)
    };
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(ends.into_iter().map(|end| scope.spawn(|| run(end))));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// What each process makes of a problem.
fn spread(count: usize, problem: impl Fn(&Solver) -> Problem + Sync) -> Vec<Solution> {
    processes(count, |solver, network| {
        assert!(problem(&solver).can_spread());
        solver.solve_with(&problem(&solver), Some(network)).unwrap()
    })
}

fn named(solver: &Solver, call: &str) -> Problem {
    Problem::position(position(solver, call).unwrap(), position)
}

fn printed(solution: &Solution) -> [String; 2] {
    [solution.report(false).unwrap(), solution.to_json(false).unwrap()]
}

#[test]
fn every_game_is_reported_byte_for_byte_as_by_one_process() {
    let is_small =
        |call: &&&str| !["connect", "quixo", "fox"].iter().any(|large| call.starts_with(large));
    let others = [
        "connect_four(4,4)",
        "quixo(3)",
        "fox_and_geese(\".x.x|....|....|..o.\")",
        "-domineering(2,4)",
        "domineering(2,3) - domineering(2,3) + cram(2,2)",
        "nim(2,3) + heap(\"0.77\",5) - cram(2,3)",
        "toads_and_frogs(\"t..f\") + form(\"{0,-1|*}\") + {2|^}",
        "backsliding_toads_and_frogs(\"t..f\") + over",
        "clobber(times(70,\"#\") + \"xoxoxo\") + konane(times(140,\"#\") + \"xo.ox.\")",
        "snort(graph(\"0-1 1-2\")) + 3",
        "subtraction([1,2],2000)",
        "0",
    ];
    let mut random = Rng::with_seed(1);
    for call in SAMPLES.iter().chain(DRAWN.iter().filter(is_small)).chain(&others) {
        for processes in [1, 2, 3] {
            let [misere, apart, right] = [0; 3].map(|_| random.bool());
            let problem = |solver: &Solver| {
                let problem = named(solver, call);
                let has_values = call.contains(" + ") || *call == "0";
                let problem = if misere && !has_values { problem.misere() } else { problem };
                let problem = if apart { problem.without_symmetry() } else { problem };
                problem.first(if right { Player::Right } else { Player::Left })
            };
            let alone = printed(&Solver::new().solve(&problem(&Solver::new())).unwrap());
            for solution in spread(processes, problem) {
                assert_eq!(printed(&solution), alone, "{call} on {processes}");
            }
        }
    }
}

#[test]
fn each_process_holds_about_its_share() {
    for solution in spread(4, |solver| named(solver, "connect_four(4,4)")) {
        let words = solution.notes()[0].split(' ');
        let [held, all] = Vec::from_iter(words.flat_map(str::parse::<f64>))[..] else { panic!() };
        assert!((0.24..0.26).contains(&(held / all)), "{held} of {all}");
    }
}

#[test]
fn games_with_an_index_are_reported_as_by_one_process_and_can_be_read_by_one() {
    for (count, call) in
        [(3, "connect_four(\".....|.....|.....|x....\")"), (2, "quixo(\"xoxo|o..x|x..o|oxox\")")]
    {
        let folder = tempfile::tempdir().unwrap();
        let problem = |solver: &Solver| named(solver, call).checkpoint(folder.path());
        let alone = printed(&Solver::new().solve(&named(&Solver::new(), call)).unwrap());
        assert!(alone[1].contains("\"routes\":null"));
        assert!(spread(count, problem).iter().all(|solution| printed(solution) == alone), "{call}");
        let files = folder.path().read_dir().unwrap().count();
        assert!(printed(&Solver::new().solve(&problem(&Solver::new())).unwrap()) == alone);
        assert_eq!(folder.path().read_dir().unwrap().count(), files);
    }
}

#[test]
fn each_process_gets_the_endgame_tables_of_one() {
    let build = |solver: Solver, network: Option<&mut dyn Network>| {
        let folder = tempfile::tempdir().unwrap();
        let mut tablebase = solver.tablebase(Some(folder.path())).unwrap();
        let files = build_with(&mut tablebase, &["KRvKB", "KPvK"], network).unwrap();
        Vec::from_iter(files.iter().map(|file| std::fs::read(file).unwrap()))
    };
    let alone = build(Solver::new(), None);
    assert!(
        processes(3, |solver, network| build(solver, Some(network))).iter().all(|it| *it == alone)
    );
}

#[test]
fn searches_that_share_their_facts_give_the_answers_of_one_process() {
    let line = "[results(domineering(6,7) + {1|*}), grundy(cram(5,6)), results(clobber(2,9)), \
                left_score(dots_and_boxes(2,3)), results(connect_four(4,6)), outcome(nogo(3,4))]";
    let answer = |solver| Calculator::new(solver).evaluate(line).map(|answer| answer.to_string());
    let answers = processes(3, |solver, network| {
        let (mailbox, is_done) = (Arc::new(Mailbox::new(network.process)), AtomicBool::new(false));
        let budget = solver.between_calls();
        std::thread::scope(|scope| {
            scope.spawn(|| carry_letters(&mailbox, network, &is_done, &budget).unwrap());
            let answer = answer(solver.with_mailbox(&mailbox));
            is_done.store(true, Relaxed);
            (answer, mailbox.deliveries())
        })
    });
    let alone = answer(Solver::new()).unwrap();
    assert!(answers[0].0.as_ref().is_ok_and(|answer| *answer == alone) && answers[0].1 > 2);
    for (answer, ..) in answers {
        assert!(
            answer.map_or_else(|error| error.limit() == Some(Limit::Interrupted), |it| it == alone)
        );
    }
}

fn goes_on(sample: &str, problem: impl Fn(&Solver) -> Problem + Sync) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(sample);
    let folder = tempfile::tempdir().unwrap();
    for file in samples.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let alone = printed(&Solver::new().solve(&problem(&Solver::new())).unwrap());
    for solution in spread(2, |solver| problem(solver).checkpoint(folder.path())) {
        assert!(
            printed(&solution) == alone && solution.notes()[0].contains("came from the checkpoint")
        );
    }
}

#[test]
fn a_stored_checkpoint_goes_on() {
    goes_on("cluster.1", |solver| named(solver, "subtraction([1,2],2000)"));
    let rules = r#"game flip(n) on grid
  each "." -> "x", n = n - 1 if n > 0
  each "o" -> ".", n = n - 1 if n > 0
"#;
    goes_on("cluster.2", |solver| {
        let library =
            solver.library().with(solver.run(|work| work.rules("flip.game", rules)).unwrap());
        named(&solver.with_library(library), "flip(1,2,400)")
    });
}

#[test]
fn a_run_that_was_begun_with_no_index_goes_on_so() {
    goes_on("cluster-of-connect-four.1", |solver| {
        named(solver, "connect_four(\"....|....|....|....|xo..\")")
    });
}
