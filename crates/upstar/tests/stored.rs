//! Endgame tables and checkpoints of labellings that earlier releases wrote.

use std::path::Path;

use tempfile::TempDir;
use upstar::{Calculator, Monitor, Position, Problem, Solver};

pub fn copy_of(sample: &str) -> TempDir {
    let (from, to) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples"), TempDir::new());
    let to = to.unwrap();
    for file in from.join(sample).read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), to.path().join(file.file_name())).unwrap();
    }
    to
}

#[test]
fn tables_of_format_1_are_read() {
    let (folder, solver) = (copy_of("tables.1"), Solver::new());
    let mut tablebase = solver.tablebase(Some(folder.path())).unwrap();
    for (material, plies) in [("KRvK", 31), ("KvKP", 55), ("KNvKN", 1)] {
        assert_eq!(tablebase.stats(material).unwrap().longest_win_plies(), Some(plies));
    }
    assert_eq!(tablebase.probe("8/8/8/8/8/2k5/1R6/K7 w").unwrap().plies(), Some(31));
    assert!(tablebase.take_notes().is_empty());
    for name in ["KPvK.utb", "KNvKN.utb"] {
        assert!(solver.check(folder.path().join(name), None).unwrap().is_valid());
    }
}

#[test]
fn checkpoints_of_format_1_are_read() {
    for (sample, game) in
        [("connect-four.1", "connect_four(4,5)"), ("quixo.1", "quixo(\"xoxo|o..x|x..o|oxox\")")]
    {
        let (folder, problem) =
            (copy_of(sample), || Problem::position(game.parse::<Position>().unwrap()));
        let [fresh, resumed] = [problem(), problem().checkpoint(folder.path())]
            .map(|it| Solver::new().solve(&it).unwrap());
        assert!(resumed.notes()[0].starts_with("2 of "), "{:?}", resumed.notes());
        assert_eq!(fresh.to_json(false).unwrap(), resumed.to_json(false).unwrap());
    }
}

#[test]
fn tiers_of_format_1_answer_with_no_search() {
    for (sample, line, answer) in [
        ("tiers.1", "winner(connect_four(\"......|......|..xo..\"),L)", "draw"),
        ("tiers-of-rules.1", "winner(hex(\"x......|...o...\"),L)", "L"),
    ] {
        let (folder, monitor) = (copy_of(sample), Monitor::new());
        let solver = Solver::new().with_monitor(&monitor).with_checkpoint(folder.path());
        assert_eq!(Calculator::new(solver).evaluate(line).unwrap().text(), answer);
        assert_eq!(monitor.positions(), 0);
    }
}

#[test]
fn a_labelling_goes_on_from_tiers_of_format_1() {
    let folder = copy_of("tiers.1");
    std::fs::remove_file(folder.path().join("L-label-16.tier")).unwrap();
    let problem = || Problem::position("connect_four(3,6)".parse::<Position>().unwrap());
    let [fresh, resumed] = [problem(), problem().checkpoint(folder.path())]
        .map(|it| Solver::new().solve(&it).unwrap());
    assert!(resumed.notes()[0].starts_with("19 of 38 steps"), "{:?}", resumed.notes());
    assert_eq!(fresh.to_json(false).unwrap(), resumed.to_json(false).unwrap());
}

#[test]
fn tiers_are_refused_for_a_game_of_the_same_name_with_other_rules() {
    let folder = copy_of("tiers-of-rules.1");
    let (solver, text) =
        (Solver::new().with_checkpoint(folder.path()), "game hex on grid\n each \".\" -> \"x\"");
    let mut calculator = Calculator::new(solver.with_rules(&solver.rules(text).unwrap()));
    let error = calculator.evaluate("winner(hex(2,7),L)").unwrap_err().to_string();
    assert!(error.contains("another text of its rules"), "{error}");
}
