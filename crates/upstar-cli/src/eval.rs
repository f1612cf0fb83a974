//! `upstar eval` and `upstar show`.

use std::path::Path;

use upstar_formats::Lines;

use crate::cluster::ClusterArgs;
use crate::json::{Evaluated, Line};
use crate::session::{Session, Stop};

pub fn run(
    session: &mut Session,
    (expressions, file): (&[String], Option<&Path>),
    keep_going: bool,
    cluster: &ClusterArgs,
) -> Result<(), Stop> {
    if cluster.is_used() && file == Some(Path::new("-")) {
        return Err(Stop::Unusable("every process of a cluster reads the lines, so they must be in a file and not on standard input".into()));
    }
    let job = serde_json::json!({ "eval": expressions, "file": file.is_some() }).to_string();
    cluster.search(session, &job, |session| lines(session, expressions, file, keep_going))
}

pub fn lines(
    session: &mut Session,
    expressions: &[String],
    file: Option<&Path>,
    keep_going: bool,
) -> Result<(), Stop> {
    let each = |session: &mut Session, input: &str, place: &str| {
        let done = line(session, input, place, None)?;
        if session.was_interrupted() || !(done || keep_going) { Err(Stop::Quietly) } else { Ok(()) }
    };
    if let Some(path) = file {
        let mut lines = Lines::open(path, &session.calculator.solver().between_calls())?;
        while let Some((_, input)) = lines.read()? {
            each(session, &input, &lines.place())?;
        }
    }
    expressions.iter().try_for_each(|input| each(session, input, ""))
}

/// Evaluates and prints one line, cut to `length` if there is one. Gives whether it succeeded.
pub fn line(
    session: &mut Session,
    input: &str,
    place: &str,
    length: Option<usize>,
) -> Result<bool, Stop> {
    let answer = session.calculate(|calculator| match length {
        Some(length) => calculator.preview(input, length),
        None => calculator.evaluate(input),
    });
    let answer = match answer {
        Ok(answer) => answer,
        // The cluster has ended the work, and says why itself.
        Err(_) if session.mailbox.as_ref().is_some_and(|it| it.is_closed()) => {
            return Err(Stop::Quietly);
        }
        // A line's object is its result, whatever that holds.
        Err(error) if session.json => {
            return session.report_as_json(Some(input), &error).map(|()| false);
        }
        Err(error) => return session.report(input, place, &error).map(|()| false),
    };
    match session.json {
        true => session.print(Line::Evaluated(Evaluated { input, result: answer.text() }))?,
        false => session.print(&answer)?,
    }
    if length.is_some() && answer.text().ends_with('…') {
        session.note("this is shortened; `full` prints it whole");
    }
    Ok(true)
}

/// `whole` is what to type to see a value that had to be shortened.
pub fn show(session: &mut Session, input: &str, whole: &str) -> Result<(), Stop> {
    match session.calculate(|calculator| calculator.show(input)) {
        Ok(report) if session.json => session.print(report.to_json()),
        Ok(report) => {
            session.print(&report)?;
            if upstar_analysis::report::is_shortened(&report) {
                session.note(&format!("the value is shortened; `{whole}` prints it whole"));
            }
            Ok(())
        }
        Err(error) => session.report(input, "", &error),
    }
}
