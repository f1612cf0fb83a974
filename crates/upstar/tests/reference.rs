//! The function table: its examples hold, and two pages of the manual are made from it.

use std::fmt::Write;

use upstar::Calculator;

#[test]
fn every_example_holds() {
    for function in upstar_calculator::Calculator::functions() {
        let help = Calculator::default().evaluate(&format!("help({})", function.name())).unwrap();
        assert!(
            ["help", "load", "use"].contains(&function.name()) || function.examples().count() > 0
        );
        for (input, output) in function.examples() {
            assert_eq!(Calculator::default().evaluate(input).unwrap().text(), output, "{input}");
            assert!(input.contains(function.name()) && help.text().contains(input));
        }
    }
}

/// Each page with its opening, and whether it is the one for games and graphs.
const PAGES: [(&str, &str, bool); 2] = [
    (
        "functions.md",
        "# Functions\n\n\
         A function that takes a game `g` also takes a position, and uses its value.\n\
         At the prompt, `help(name)` gives the same text. [Games](games.md) lists the rulesets.\n",
        false,
    ),
    (
        "games.md",
        "# The catalogue\n\n\
         Each game is a function that gives a position. Unless its rules say how it ends, the player who cannot move loses.\n\
         `upstar games` prints the same list, and [Adding a game](adding-a-game.md) shows how to extend it.\n\
         `upstar games NAME --source` prints any that is [a rule file](rule-files.md).\n\n\
         A board is a string of rows joined by `|`, `/` or line breaks, with `.` empty, `#` blocked,\n\
         `x` Left's and `o` Right's, in either case. `G` is one of the [graphs](#graphs).\n",
        true,
    ),
];

fn page(opening: &str, of_games: bool) -> Result<String, std::fmt::Error> {
    let mut page = format!(
        "<!-- Made from the function table: UPDATE_DOCS=1 cargo test --test reference -->\n\n{opening}"
    );
    let mut subject = "";
    for function in upstar_calculator::Calculator::functions().filter(|function| {
        (function.is_in_catalogue() || function.subject() == "Graphs") == of_games
    }) {
        if std::mem::replace(&mut subject, function.subject()) != subject {
            writeln!(page, "\n## {subject}")?;
        }
        let signatures: Vec<_> = function.signatures().collect();
        writeln!(page, "\n### `{}`\n\n{}", signatures.join("`, `"), function.help())?;
        let examples = String::from_iter(
            function.examples().map(|(input, output)| format!("> {input}\n{output}\n")),
        );
        if !examples.is_empty() {
            writeln!(page, "\n```text\n{examples}```")?;
        }
    }
    Ok(page)
}

#[test]
fn the_manual_has_the_current_table() {
    for (name, opening, of_games) in PAGES {
        let path = format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR"));
        let page = page(opening, of_games).unwrap();
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, &page).unwrap();
        }
        let saved = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(saved == page, "run: UPDATE_DOCS=1 cargo test --test reference");
    }
}
