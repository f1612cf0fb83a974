//! The operators, against their definitions on game trees.

use std::collections::HashMap;

use fastrand::Rng;
use upstar_games::built_in;
use upstar_rules::catalogue::{Argument, random_word};
use upstar_solve::{Engine, Operator, Position};
use upstar_values::{Algebra, Dyadic, Form, Game, Player};

use crate::plain;

fn by_definition(
    algebra: &mut Algebra,
    operator: Operator,
    tree: Form,
    known: &mut HashMap<Form, Form>,
) -> Form {
    if let Some(&found) = known.get(&tree) {
        return found;
    }
    let [mut left, mut right] = Player::BOTH.map(|player| {
        let options = algebra.form_options(tree, player).unwrap();
        Vec::from_iter(options.into_iter().map(|it| by_definition(algebra, operator, it, known)))
    });
    match operator {
        Operator::Impartial => {
            left.append(&mut right);
            right = left.clone();
        }
        Operator::Dicotic if left.is_empty() || right.is_empty() => {
            (left, right) = (vec![], vec![])
        }
        Operator::Twisted => left.iter_mut().chain(&mut right).for_each(|it| *it = -*it),
        Operator::WithPass if !left.is_empty() => {
            [&mut left, &mut right].into_iter().for_each(|it| it.push(tree))
        }
        _ => {}
    }
    let found = algebra.form(&left, &right).unwrap();
    known.insert(tree, found);
    found
}

/// A small board, form or value. The built-in games among them have hooks that keep only the value.
fn random_term(random: &mut Rng, algebra: &mut Algebra) -> Position {
    let board = |random: &mut Rng, symbols, rows, columns| -> Argument {
        Vec::from_iter((0..rows).map(|_| random_word(random, symbols, columns))).join("|").into()
    };
    let (name, argument) = match random.u8(..10) {
        0 => ("domineering", board(random, "....#", 3, 3)),
        1 => ("clobber", board(random, "xxoo.", 2, 3)),
        2 => ("toads_and_frogs", board(random, "tf..", 1, 6)),
        3 => ("hackenbush", board(random, "lre", 1, 3)),
        4 => ("nogo", board(random, ".", 1, 4)),
        5 => ("push", board(random, "xo.", 1, 3)),
        6 => ("cram", board(random, "....#", 2, 3)),
        7 => ("amazons", "x..|#.o".to_owned().into()),
        8 => return algebra.number(Dyadic::new(random.i32(-5..=5), 1)).unwrap().into(),
        _ => {
            let zero = Form::canonical(Game::ZERO);
            let one = algebra.form(&[zero], &[]).unwrap();
            return algebra.form(&[one, zero], &[-one]).unwrap().into();
        }
    };
    let position = built_in(name).unwrap().set_up(&[argument], algebra.budget()).unwrap();
    if random.bool() { position } else { -&position }
}

#[test]
fn operators_give_the_trees_of_their_definitions() {
    use Operator::{Dicotic, Impartial, Twisted, WithPass};
    let chains: [&[Operator]; 8] = [
        &[Impartial],
        &[Dicotic],
        &[Twisted],
        &[Impartial, WithPass],
        &[Twisted, Dicotic],
        &[Dicotic, Impartial],
        &[Twisted, Twisted],
        &[Impartial, WithPass, WithPass],
    ];
    let mut large = 0;
    for seed in 0..160 {
        let (engine, mut random) = (Engine::new(1 << 30, 1), Rng::with_seed(seed));
        let algebra = &mut engine.store().untimed();
        let mut position = random_term(&mut random, algebra);
        if random.bool() {
            let other = random_term(&mut random, algebra);
            position.add(algebra, &other).unwrap();
        }
        let mut tree = position.tree(algebra).unwrap();
        for &operator in chains[seed as usize % chains.len()] {
            position = position.operate(operator, algebra).unwrap();
            tree = by_definition(algebra, operator, tree, &mut HashMap::new());
        }
        let call = plain::printed(algebra, &position);
        assert_eq!(position.value(&engine, algebra), Ok(tree.value()), "{call}");
        assert_eq!(position.tree(algebra), Ok(tree), "{call}");
        let plain = Position::from(tree).misere_results(&engine, algebra);
        assert_eq!(position.misere_results(&engine, algebra), plain, "{call}");
        large += usize::from(plain::check(&engine, algebra, &position) > 10);
    }
    assert!(large > 60, "{large}");
}
