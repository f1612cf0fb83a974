//! Checkpoints of searches.

use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;
use upstar::{Calculator, Limit, Monitor, Solver};

use crate::stored::copy_of;

/// The answer, and how many positions it took.
fn ask(folder: &Path, question: &str) -> upstar::Result<(String, u64)> {
    let monitor = Monitor::new();
    let solver =
        Solver::builder().threads(1).build().with_monitor(&monitor).with_checkpoint(folder);
    let answer = Calculator::new(solver).evaluate(question)?;
    Ok((answer.to_string(), monitor.positions()))
}

const QUESTIONS: [(&str, &str); 5] = [
    ("winner(domineering(4,12),L)", "R"),
    ("grundy(cram(5,6))", "2"),
    ("winner(connect_four(4,6),L)", "R"),
    ("winner(mnk(5,5,4),L)", "draw"),
    ("left_score(dots_and_boxes(2,3))", "-2"),
];

#[test]
fn a_search_that_is_stopped_again_and_again_still_ends() {
    for (question, answer) in QUESTIONS {
        let (folder, mut stops) = (TempDir::new().unwrap(), 0);
        let found = loop {
            let timeout = Duration::from_micros(500 << stops);
            let solver = Solver::new().with_timeout(timeout).with_checkpoint(folder.path());
            match Calculator::new(solver).evaluate(question) {
                Ok(found) => break found,
                Err(error) => assert_eq!(error.limit(), Some(Limit::Time)),
            }
            stops += 1;
        };
        assert_eq!(found.to_string(), answer);
    }
}

#[test]
fn checkpoints_of_format_1_spare_work() {
    for (question, answer) in QUESTIONS {
        let fresh = ask(TempDir::new().unwrap().path(), question).unwrap();
        let resumed = ask(copy_of("search.1").path(), question).unwrap();
        assert_eq!([&fresh.0, &resumed.0], [answer; 2]);
        assert!(resumed.1 < fresh.1, "{question}: {resumed:?} against {fresh:?}");
    }
}

#[test]
fn a_damaged_or_later_checkpoint_is_refused() {
    let folder = copy_of("search.1");
    let is_nimber = |path: &std::path::PathBuf| {
        path.file_name().unwrap().to_string_lossy().starts_with("nimber")
    };
    let file =
        folder.path().read_dir().unwrap().map(|it| it.unwrap().path()).find(is_nimber).unwrap();
    let bytes = std::fs::read(&file).unwrap();
    let later = [b"upstar search 2", &bytes[15..]].concat();
    for (contents, message) in
        [(&bytes[..bytes.len() / 2], "is damaged"), (&later[..], "needs a later upstar")]
    {
        std::fs::write(&file, contents).unwrap();
        let error = ask(folder.path(), QUESTIONS[1].0).unwrap_err();
        assert!(error.limit().is_none() && error.to_string().contains(message), "{error}");
        assert_eq!(std::fs::read(&file).unwrap(), contents);
    }
    assert!(ask(&file, QUESTIONS[1].0).unwrap_err().to_string().contains("not a folder"));
}

#[test]
fn a_limit_says_whether_anything_was_kept() {
    let folder = TempDir::new().unwrap();
    let solver =
        Solver::new().with_timeout(Duration::from_millis(300)).with_checkpoint(folder.path());
    for (question, remark) in
        [("value(cram(9,9))", "has what is proved"), ("value(clobber(6,6))", "nothing is saved")]
    {
        let error = Calculator::new(solver.clone()).evaluate(question).unwrap_err();
        assert!(error.so_far().unwrap().contains(remark), "{error:?}");
    }
}
