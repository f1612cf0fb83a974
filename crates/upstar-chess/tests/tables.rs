//! Tables against the definition, their counts against a plain count, and their files.

use std::io::Cursor;

use upstar_base::budget::Memory;
use upstar_check::Unreadable;
use upstar_chess::file::{Generated, Reader};
use upstar_chess::{Layout, Man, Material, Position, Role, Side, Table, Tables, score, verify};
use upstar_solve::dense::Resources;
use upstar_values::{Budget, Verdict};

fn budget() -> Budget {
    Budget::new(Memory::new(1 << 31), None, Default::default())
}

fn generated(material: Material, successors: &Tables, threads: usize) -> Vec<u8> {
    let (budget, mut bytes) = (&budget(), Vec::new());
    let resources = Resources { threads, budget, network: None, store: None };
    Generated::new(material, successors, resources).unwrap().write(&mut bytes).unwrap();
    bytes
}

/// Generates tables, and keeps each as a file.
#[derive(Default)]
struct Files(Vec<(Material, Vec<u8>)>);

impl Files {
    fn successors(&mut self, material: Material) -> Tables {
        Tables(material.successors().into_iter().map(|next| self.table(next)).collect())
    }

    fn bytes(&mut self, material: Material) -> Vec<u8> {
        if let Some((_, bytes)) = self.0.iter().find(|file| file.0 == material) {
            return bytes.clone();
        }
        let bytes = generated(material, &self.successors(material), 2);
        self.0.push((material, bytes));
        self.bytes(material)
    }

    fn table(&mut self, material: Material) -> Table {
        Reader::open(Cursor::new(self.bytes(material))).unwrap().load(&budget()).unwrap()
    }
}

fn named(text: &str) -> Material {
    text.parse().unwrap()
}

/// Between them they have captures by and of each man, like men, equal sides, and en passant.
#[test]
fn tables_follow_the_definition_and_have_the_published_longest_mates() {
    let files = &mut Files::default();
    let known =
        [("KQvK", 19), ("KRvK", 31), ("KPvK", 55), ("KBBvK", 37), ("KRvKN", 79), ("KPvKP", 65)];
    for (material, plies) in known.map(|(name, plies)| (named(name), plies)) {
        let table = files.table(material);
        let legal = verify(&table, &files.successors(material), 2, &budget()).unwrap();
        assert!(legal.as_ref().is_ok_and(|&count| count > 40_000), "{legal:?}");
        let longest = table.counts(&budget()).unwrap()[0].longest(Verdict::Win).unwrap();
        assert_eq!(longest.0, plies, "{material}");
    }
}

#[test]
fn a_search_finds_just_the_near_mates_of_the_tables() {
    let files = &mut Files::default();
    let mut random = fastrand::Rng::with_seed(2);
    let mut found = [0; 6];
    for material in ["KQvK", "KPvK", "KQvKR", "KRvKN"].map(named) {
        let mut table = files.table(material);
        let layout = Layout::new(material);
        let bytes = table.bytes_mut();
        let mut tried = 0;
        while tried < 1500 {
            let entry = random.usize(..bytes.len());
            let position = layout.position(entry);
            // Near mates are rare, so most of the others are passed over.
            let is_wanted = (1..10).contains(&bytes[entry]) || random.u8(..50) == 0;
            if !(is_wanted && position.is_legal()) {
                continue;
            }
            let stored = &mut |it: &Position| Ok::<_, ()>(bytes[layout.entry(it)]);
            let label = score(&position, stored).unwrap();
            let is_near = label.plies().map_or(!position.has_move(), |plies| plies <= 5);
            let searched = position.searched(5, &budget()).unwrap();
            assert!(searched == is_near.then_some(label), "{}", position.fen(1));
            searched.and_then(|it| it.plies()).into_iter().for_each(|it| found[it as usize] += 1);
            tried += 1;
        }
    }
    assert!(found.iter().all(|&count| count > 30), "too easy: {found:?}");
}

#[test]
fn no_byte_depends_on_the_threads() {
    let (files, material) = (&mut Files::default(), named("KRvKB"));
    assert!(generated(material, &files.successors(material), 1) == files.bytes(material));
}

#[test]
fn any_changed_label_is_found() {
    let (files, mut random) = (&mut Files::default(), fastrand::Rng::with_seed(1));
    for material in ["KRvK", "KPvK"].map(named) {
        let (mut table, successors) = (files.table(material), files.successors(material));
        for change in [1, 2, 254, 255].repeat(8) {
            let at = random.usize(..table.bytes_mut().len());
            let old = table.bytes_mut()[at];
            table.bytes_mut()[at] = old.wrapping_add(change);
            assert!(verify(&table, &successors, 1, &budget()).unwrap().is_err(), "{material} {at}");
            table.bytes_mut()[at] = old;
        }
    }
}

#[test]
fn counts_are_those_of_every_placement() {
    use {Role::*, Side::*};
    for (name, others) in [("KRvK", &[Rook][..]), ("KPvK", &[Pawn]), ("KNNvK", &[Knight; 2])] {
        let mut table = Files::default().table(named(name));
        let (layout, counts) = (upstar_chess::Layout::new(named(name)), table.counts(&budget()));
        let bytes = table.bytes_mut();
        for (mover, counts) in Side::BOTH.into_iter().zip(counts.unwrap()) {
            let kinds = [(White, King), (Black, King)]
                .into_iter()
                .chain(others.iter().map(|&role| (White, role)));
            let mut men =
                Vec::from_iter(kinds.map(|(colour, role)| Man { colour, role, square: 0 }));
            let mut plain = [0; 4];
            for code in 0..1u32 << (6 * men.len()) {
                (0..)
                    .zip(&mut men)
                    .for_each(|(at, man)| man.square = (code >> (6 * at) & 63) as u8);
                let position = Position::new(&men, mover);
                let is_off = men[2].role == Pawn && !(8..56).contains(&men[2].square);
                if !is_off && men[2..].is_sorted_by_key(|man| man.square) && position.is_legal() {
                    let found = score(&position, &mut |it| Ok::<_, ()>(bytes[layout.entry(it)]));
                    plain[found.unwrap().verdict() as usize] += 1;
                }
            }
            assert_eq!(Verdict::ALL.map(|verdict| counts.of(verdict)), plain, "{name} {mover}");
        }
    }
}

#[test]
fn a_file_with_any_damage_is_refused() {
    let whole = Files::default().bytes(named("KBvK"));
    let read = |bytes: &[u8]| Reader::open(Cursor::new(bytes))?.load(&budget()).map(drop);
    assert!(read(&whole).is_ok() && read(&[&whole[..], b"\n"].concat()).is_err());
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 2 + at as u8 % 5;
        for found in [read(&changed), read(&whole[..at])] {
            assert!(matches!(found, Err(Unreadable::Damaged | Unreadable::Foreign)), "{at}");
        }
    }
    assert!(matches!(read(b"upstar endgame 2\nKBvK\n"), Err(Unreadable::Version(_))));
}
