//! Sweeps, against the calculator on every member in turn.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use upstar_analysis::Solver;
use upstar_calculator::Calculator;
use upstar_sweep::{Family, Job, RowFormat, Swept, merge};

pub(crate) fn job(family: Family, measure: &str) -> Job {
    let (measure, item_timeout) = (Some(measure.into()), Duration::from_secs(600));
    Job {
        family,
        measure,
        filter: None,
        item_timeout,
        keeps_rows: true,
        finds_witnesses: false,
        stops_at_first: false,
        shard: (0, 1),
        checkpoint: None,
        scratch: None,
    }
}

pub(crate) fn boards(game: &str, size: (usize, usize), symbols: Option<&str>) -> Family {
    Family::Boards {
        game: game.into(),
        size,
        symbols: symbols.map(Into::into),
        symmetry: true,
        sample: None,
    }
}

pub(crate) fn sweep(job: &Job, threads: usize) -> Swept {
    upstar_sweep::sweep(&Solver::builder().threads(threads).build(), job, None).unwrap()
}

pub(crate) fn json(swept: &Swept) -> Value {
    serde_json::from_str(&swept.to_json()).unwrap()
}

pub(crate) fn printed(swept: &Swept) -> [String; 3] {
    let mut rows = Vec::new();
    swept.write_rows(RowFormat::JsonLines, &mut rows).unwrap().unwrap();
    [swept.to_string(), swept.to_json(), String::from_utf8(rows).unwrap()]
}

fn histogram(swept: &Swept) -> BTreeMap<String, u64> {
    let bar =
        |bar: &Value| (bar["measure"].as_str().unwrap().into(), bar["count"].as_u64().unwrap());
    json(swept)["histogram"].as_array().unwrap().iter().map(bar).collect()
}

#[test]
fn every_family_of_boards_is_counted_as_if_board_by_board() {
    let families = [
        ("domineering", (3, 3), "#.", "value(g)"),
        ("domineering", (2, 5), ".#", "[temperature(g), g > 0]"),
        ("domineering", (3, 3), "#.", "len(left_options(g))"),
        ("domineering", (2, 3), "#.", "[value(x) for x in left_options(g)]"),
        ("domineering", (1, 2), "#.", "len(distinct([g,domineering(\".#\")]))"),
        ("domineering", (1, 2), "#.", "h = -g; tally([h,-domineering(\".#\")])[0][1]"),
        ("domineering", (1, 3), "#.", "find_period([p for p in [g,domineering(\"..#\"),g,g]])"),
        ("domineering", (2, 2), "#.", "max(g,-9)"),
        ("domineering", (2, 2), "#.", "thermograph(g,0)"),
        ("cram", (3, 3), "#.", "grundy(g)"),
        ("cram", (3, 3), "#.", "misere_outcome(g)"),
        ("clobber", (2, 2), "#.xo", "value(g)"),
        ("clobber", (2, 3), ".xo", "atomic_weight(g)"),
        ("amazons", (2, 2), "#.xo", "value(g)"),
        ("konane", (3, 2), ".xo", "value(g)"),
        ("nogo", (2, 2), "#.xo", "value(g)"),
        ("fission", (3, 3), ".x", "value(g)"),
        ("toads_and_frogs", (2, 3), ".tf", "value(g)"),
        ("elephants_and_rhinos", (2, 3), ".tf", "value(g)"),
        ("backsliding_toads_and_frogs", (2, 3), ".tf", "value(g)"),
        ("fox_and_geese", (3, 2), ".xo", "results(g)"),
        ("tic_tac_toe", (3, 3), ".x", "results(g)"),
        ("connect_four", (2, 3), ".xo", "results(g)"),
        ("quixo", (2, 2), ".xo", "results(g)"),
        ("toppling_dominoes", (1, 5), "lre", "value(g)"),
        ("hackenbush", (1, 5), "lre", "value(g)"),
    ];
    let mut calculator = Calculator::default();
    for (game, (rows, columns), symbols, measure) in families {
        let (mut expected, mut illegal, base) = (BTreeMap::new(), 0, symbols.len());
        for index in 0..base.pow((rows * columns) as u32) {
            let cell = |cell: usize| &symbols[index / base.pow(cell as u32) % base..][..1];
            let row =
                |row| String::from_iter((0..columns).map(|column| cell(row * columns + column)));
            let board = Vec::from_iter((0..rows).map(row)).join("|");
            match calculator.evaluate(&format!("g = {game}(\"{board}\")")) {
                Ok(_) => {
                    *expected
                        .entry(calculator.evaluate(measure).unwrap().to_string())
                        .or_insert(0) += 1
                }
                Err(_) => illegal += 1,
            }
        }
        let swept = sweep(&job(boards(game, (rows, columns), Some(symbols)), measure), 2);
        assert_eq!(
            (histogram(&swept), json(&swept)["illegal"].as_u64()),
            (expected, Some(illegal)),
            "{game}"
        );
        for row in printed(&swept)[2].lines().map(|row| serde_json::from_str::<Value>(row).unwrap())
        {
            let line = format!("g = {}; {measure}", row["position"].as_str().unwrap());
            assert_eq!(calculator.evaluate(&line).unwrap().text(), row["measure"], "{line}");
        }
    }
}

#[test]
fn neither_threads_nor_memory_nor_the_quick_path_change_a_byte() {
    let hot = |measure| Job {
        filter: Some("mean(g) > 0".into()),
        ..job(boards("domineering", (4, 4), None), measure)
    };
    let expected = printed(&sweep(&hot("temperature"), 1));
    assert_eq!(printed(&sweep(&hot("temperature"), 3)), expected);
    let cramped = Solver::builder().threads(2).memory(400 << 10).build();
    assert_eq!(
        printed(&upstar_sweep::sweep(&cramped, &hot("temperature"), None).unwrap()),
        expected
    );
    let slow = printed(&sweep(&hot("temperature(g + 0)"), 2));
    assert_eq!(slow.map(|text| text.replace("g + 0", "g")), expected);
}

#[test]
fn a_histogram_of_too_many_results_keeps_whole_counts_of_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("lines.txt");
    std::fs::write(&file, String::from_iter((0..24_000).map(|n| format!("{}\n", n * 7 % 12_000))))
        .unwrap();
    let swept = sweep(&job(Family::Expressions { file }, "value"), 2);
    assert_eq!(histogram(&swept), BTreeMap::from_iter((0..10_000).map(|n| (n.to_string(), 2))));
    assert_eq!((&json(&swept)["others"], &json(&swept)["max"]), (&4000.into(), &"11999".into()));
}

#[test]
fn a_sample_depends_on_its_seed_alone() {
    let sample = |seed, threads| {
        let family = Family::Boards {
            game: "clobber".into(),
            size: (2, 4),
            symbols: None,
            symmetry: true,
            sample: Some((300, seed)),
        };
        printed(&sweep(&job(family, "outcome"), threads))[2].clone()
    };
    assert!(sample(1, 1) == sample(1, 3) && sample(1, 1) != sample(2, 1));
    let cells = sample(1, 1).lines().map(|row| row[23..32].to_owned()).collect::<String>();
    assert!(
        ['.', 'x', 'o'].iter().all(|&symbol| (700..900).contains(&cells.matches(symbol).count()))
    );
}

#[test]
fn shards_merge_into_the_whole_and_into_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let shard = |name: &str, shard, measure| {
        let checkpoint = Some(folder.path().join(name));
        sweep(&Job { shard, checkpoint, ..job(boards("domineering", (3, 4), None), measure) }, 2);
    };
    let merge = |names: &str| {
        merge(&Solver::new(), &Vec::from_iter(names.split(' ').map(|it| folder.path().join(it))))
    };
    for (name, place) in
        [("most", (0, 3)), ("most", (2, 3)), ("rest", (1, 3)), ("copy", (1, 3)), ("half", (1, 2))]
    {
        shard(name, place, "temperature");
    }
    shard("other", (1, 3), "mean");
    let whole = sweep(&job(boards("domineering", (3, 4), None), "temperature"), 1);
    assert_eq!(printed(&merge("rest most").unwrap()), printed(&whole));
    std::fs::write(folder.path().join("copy/shard-1-of-3.rows"), "[]\n").unwrap();
    let refusals = [
        ("most", "1 of 3 shards are missing: 1"),
        ("most rest rest", "shard 1 is there twice"),
        ("most other", "its `measure` is \"mean(g)\""),
        ("most half", "different numbers of shards"),
        ("most copy", "shard-1-of-3.rows is damaged"),
        (".", "holds no shard"),
    ];
    for (names, reason) in refusals {
        let error = merge(names).err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn stored_shards_merge() {
    let whole = sweep(&job(boards("domineering", (2, 4), None), "temperature"), 1);
    let mixed = ["sweep.1/shard-0-of-2.sweep", "sweep.2/shard-1-of-2.sweep"];
    for names in [&["sweep.1"][..], &["sweep.2"], &mixed] {
        let merged = merge(&Solver::new(), &Vec::from_iter(names.iter().map(|it| sample(it))));
        assert_eq!(printed(&merged.unwrap()), printed(&whole));
    }
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

fn copy_of_sample(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in sample(name).read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

#[test]
fn a_shard_of_format_1_goes_on_unless_its_symmetry_was_wrong() {
    let folder = copy_of_sample("sweep.1");
    let checkpoint = Some(folder.path().into());
    let whole = job(boards("domineering", (2, 4), None), "temperature");
    let expected = printed(&sweep(&whole, 1));
    assert!(sweep(&Job { shard: (0, 2), checkpoint, ..whole }, 1).notes[0].contains("came from"));
    assert_eq!(printed(&merge(&Solver::new(), &[folder.path().into()]).unwrap()), expected);

    let folder = copy_of_sample("sweep-of-images.1");
    let measure = "len(distinct([g,domineering(\".#\")]))";
    let checkpoint = Some(folder.path().into());
    let job = Job { checkpoint, ..job(boards("domineering", (1, 2), None), measure) };
    for refused in [
        upstar_sweep::sweep(&Solver::new(), &job, None),
        merge(&Solver::new(), &[folder.path().into()]),
    ] {
        assert!(refused.err().unwrap().to_string().contains("may tell apart"));
    }
}

/// Every function is tried on the member alone, twice, and in lists beside a board with a mirror image.
#[test]
fn no_function_gives_another_histogram_with_symmetry() {
    let solver = Solver::builder().threads(1).build();
    let mut folded = 0;
    for name in Calculator::functions().map(|function| function.name()) {
        for arguments in ["g", "g,g", "g,L", "g,1", "g,h", "[g,h]", "[h,g,h,h]", "[[g,h]]"] {
            let measure = format!("h = cram(\"..#|...\"); {name}({arguments})");
            let swept = |symmetry| {
                let family = Family::Boards {
                    game: "cram".into(),
                    size: (2, 3),
                    symbols: None,
                    symmetry,
                    sample: None,
                };
                let item_timeout = Duration::from_secs(1);
                upstar_sweep::sweep(
                    &solver,
                    &Job { keeps_rows: false, item_timeout, ..job(family, &measure) },
                    None,
                )
            };
            let Ok(with) = swept(true) else { continue };
            if json(&with)["computed"] != json(&with)["positions"] {
                assert_eq!(histogram(&with), histogram(&swept(false).unwrap()), "{measure}");
                folded += 1;
            }
        }
    }
    assert!(folded > 50, "{folded}");
}

#[test]
fn work_is_not_reused_once_a_loaded_file_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let [graph, lines] = ["graph.csv", "lines.txt"].map(|name| folder.path().join(name));
    let load = format!("load(\"{}\")", graph.display());
    std::fs::write(&lines, format!("{load}\n").repeat(20)).unwrap();
    let jobs = |shard| {
        let by_member = job(Family::Expressions { file: lines.clone() }, "value");
        let in_bulk = job(boards("cram", (1, 4), None), &format!("[value(g), value({load})]"));
        [(by_member, "members"), (in_bulk, "bulk")].map(|(job, name)| Job {
            shard,
            checkpoint: Some(folder.path().join(name)),
            ..job
        })
    };
    std::fs::write(&graph, "a,b\n").unwrap();
    let before = jobs((0, 2)).map(|job| sweep(&job, 2).to_json());
    std::fs::write(&graph, "a,b\nb,c\n").unwrap();
    for (first, second) in jobs((0, 2)).iter().zip(jobs((1, 2))) {
        let error = upstar_sweep::sweep(&Solver::new(), first, None).err().unwrap().to_string();
        assert!(error.contains("graph.csv` has changed"), "{error}");
        sweep(&second, 2);
        let error = merge(&Solver::new(), &[second.checkpoint.unwrap()]).err().unwrap().to_string();
        assert!(error.contains("loaded different contents"), "{error}");
    }
    std::fs::write(&graph, "a,b\n").unwrap();
    assert_eq!(jobs((0, 2)).map(|job| sweep(&job, 2).to_json()), before);
}

#[test]
fn a_table_for_latex_chooses_a_font_encoding_that_has_its_letters() {
    let swept = sweep(&job(Family::Octal { digits: 1 }, "\"Dąb\""), 1);
    let mut table = Vec::new();
    swept.write_rows(RowFormat::Latex, &mut table).unwrap().unwrap();
    let table = String::from_utf8(table).unwrap();
    assert_eq!(table.matches(r"\fontencoding{T1}\selectfont ą").count(), 8, "{table}");
}
