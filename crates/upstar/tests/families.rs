//! The families of a sweep that are generated, and the searches for a witness.

use std::collections::BTreeSet;

use serde_json::Value;
use upstar_analysis::Solver;
use upstar_calculator::Calculator;
use upstar_sweep::{Family, Ground, Job, Swept, merge};

use crate::sweeps::{boards, job, json, printed, sweep};

fn rows(swept: &Swept) -> Vec<[String; 2]> {
    let row = |line: &str| {
        let row: Value = serde_json::from_str(line).unwrap();
        ["position", "measure"].map(|key| row[key].as_str().unwrap().into())
    };
    printed(swept)[2].lines().map(row).collect()
}

fn regions(game: &str, cells: usize, symmetry: bool) -> Family {
    Family::Regions { game: game.into(), cells, symbols: None, symmetry }
}

fn parameters() -> Family {
    Family::Parameters {
        expression: Some("wythoff(a,b)".into()),
        clauses: vec!["a in 0..6".into(), "b in a + 1..5".into()],
    }
}

#[test]
fn regions_are_the_polyominoes_in_order_of_size() {
    let counts = |game, symmetry| {
        let sizes = rows(&sweep(&job(regions(game, 7, symmetry), "1"), 2))
            .into_iter()
            .map(|row| row[0].matches('.').count());
        Vec::from_iter(Vec::from_iter(sizes).chunk_by(|a, b| a == b).map(<[_]>::len))
    };
    assert_eq!(counts("cram", true), [1, 1, 2, 5, 12, 35, 108]);
    assert_eq!(counts("cram", false), [1, 2, 6, 19, 63, 216, 760]);
    // A quarter turn negates a board of Domineering, so it is no mirror image.
    assert_eq!(counts("domineering", true), [1, 2, 3, 9, 21, 68, 208]);
    let values = |symmetry| {
        BTreeSet::from_iter(
            rows(&sweep(&job(regions("clobber", 4, symmetry), "value"), 2))
                .into_iter()
                .map(|[_, it]| it),
        )
    };
    assert_eq!(values(true), values(false));
}

#[test]
fn parameters_are_those_of_a_comprehension() {
    let found = Vec::from_iter(
        rows(&sweep(&job(parameters(), "[a, b, grundy(g)]"), 2)).into_iter().map(|[_, it]| it),
    );
    let expected = Calculator::default()
        .evaluate("[[a,b,grundy(wythoff(a,b))] for a in 0..6 for b in a+1..5]")
        .unwrap();
    assert_eq!(format!("[{}]", found.join(",")), expected.text());
}

#[test]
fn witnesses_are_the_first_rows_with_each_measure_in_any_number_of_shards() {
    let families: [fn() -> Family; 3] =
        [|| boards("domineering", (3, 4), None), || regions("domineering", 7, true), parameters];
    for family in families {
        let (mut expected, mut seen) = (rows(&sweep(&job(family(), "value"), 1)), BTreeSet::new());
        expected.retain(|row| seen.insert(row[1].clone()));
        let witnesses =
            || Job { finds_witnesses: true, keeps_rows: false, ..job(family(), "value") };
        let (whole, folder) = (sweep(&witnesses(), 2), tempfile::tempdir().unwrap());
        assert_eq!(rows(&whole), expected);
        assert_eq!(json(&whole)["witnesses"][1]["position"], expected[1][0]);
        for shard in [0, 1, 2, 1] {
            sweep(
                &Job { shard: (shard, 3), checkpoint: Some(folder.path().into()), ..witnesses() },
                2,
            );
        }
        assert_eq!(
            printed(&merge(&Solver::new(), &[folder.path().into()]).unwrap()),
            printed(&whole)
        );
        let last = expected.pop().unwrap();
        let first = Job {
            filter: Some(format!("g == ({})", last[1])),
            stops_at_first: true,
            ..job(family(), "value")
        };
        assert_eq!(printed(&sweep(&first, 1)), printed(&sweep(&first, 2)));
        assert_eq!(rows(&sweep(&first, 2)), [last]);
    }
}

#[test]
fn marked_graphs_have_the_values_of_their_calls() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (game, lines, symbols, count) in [
        ("digraph_placement", ">>digraph6<<&BP_\r\n&AO\r\nBw", "lr#", 63),
        ("digraph_placement", "&AO", "xlr", 0),
        ("geography", "&BP_\nBw", ".tx", 8),
        ("snort", "Bw\n:An", ".l", 12),
    ] {
        std::fs::write(&file, lines).unwrap();
        let family = Family::Graphs {
            game: game.into(),
            file: file.path().into(),
            symbols: Some(symbols.into()),
        };
        let rows = rows(&sweep(&job(family, "value"), 2));
        assert!(rows.len() >= count && !rows.is_empty(), "{game}: {}", rows.len());
        for [position, value] in rows {
            assert_eq!(
                Calculator::default().evaluate(&format!("value({position})")).unwrap().text(),
                value,
                "{position}"
            );
        }
    }
}

#[test]
fn a_local_search_finds_the_known_records_on_any_number_of_threads() {
    let climb = |game: &str, ground, count, measure| {
        job(Family::Climb { game: game.into(), ground, count, seed: 1 }, measure)
    };
    let hot = climb("domineering", Ground::Board((5, 5), None), 50_000, "temperature");
    assert_eq!(json(&sweep(&hot, 2))["max"], "2");
    let snort = |order, count| {
        climb("snort", Ground::Graph(order), count, "temperature(g) - max(degrees(g))")
    };
    assert_eq!(json(&sweep(&snort(9, 5000), 2))["max"], "1/2");
    assert_eq!(printed(&sweep(&snort(6, 300), 1)), printed(&sweep(&snort(6, 300), 2)));
    // It ends when it has met all the graphs that there are.
    assert_eq!(json(&sweep(&snort(3, 1000), 2))["positions"], 8);
}
