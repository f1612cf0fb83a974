//! Grundy sequences and their periods, against the mex rule.

use fastrand::Rng;
use upstar_heaps::{Period, Sequence};
use upstar_rules::Code;
use upstar_values::Limit;

use crate::definition::{budget, options, partitions, random_code};

fn by_mex(code: &Code, mut values: Vec<u32>, last: usize) -> Vec<u32> {
    while values.len() <= last {
        let sum = |option: &Vec<usize>| option.iter().fold(0, |sum, &heap| sum ^ values[heap]);
        let mut seen = Vec::from_iter(options(code, values.len()).iter().map(sum));
        seen.sort_unstable();
        values.push(seen.into_iter().fold(0, |least, value| least + u32::from(value == least)));
    }
    values
}

fn computed(code: &Code, start: &[u32], last: usize, threads: usize) -> Sequence {
    let start = start.iter().map(|&value| Ok::<_, Limit>(value));
    let mut sequence = Sequence::resume(code.clone(), &budget(), start).unwrap();
    assert!(sequence.extend(last, threads, &budget(), None).unwrap());
    sequence
}

fn values(sequence: &Sequence, last: usize) -> Vec<u32> {
    (0..=last).map(|heap| sequence.value(heap) as u32).collect()
}

#[test]
fn every_kind_of_code_follows_the_mex_rule() {
    let (mut random, mut proved) = (Rng::with_seed(6), [0; 6]);
    let kinds = [
        (4, false, 200),
        (8, false, 300),
        (16, false, 70),
        (4, true, 250),
        (8, true, 50),
        (16, true, 24),
    ];
    for (kind, (radix, is_endless, last)) in kinds.into_iter().enumerate() {
        for _ in 0..60 {
            let text = random_code(&mut random, radix, is_endless);
            let code = Code::read(&text).unwrap();
            let (expected, sequence) =
                (by_mex(&code, vec![0], last), computed(&code, &[0], last, 1));
            assert_eq!(values(&sequence, last), expected, "{text}");
            let resumed = computed(&code, &expected[..random.usize(1..last)], last, 1);
            assert_eq!(values(&resumed, last), expected, "{text}");
            // Whatever a part of the sequence proves must be the least period of the whole.
            for end in 0..last / 2 {
                let Some(Period { preperiod, period, saltus }) =
                    sequence.proved_by(end, &budget()).unwrap()
                else {
                    continue;
                };
                let holds = |from: usize, period: usize, saltus| {
                    (from..=last - period).all(|n| expected[n + period] == expected[n] + saltus)
                };
                let rise = |period: usize| {
                    expected[preperiod + period].saturating_sub(expected[preperiod])
                };
                assert!(holds(preperiod, period, saltus), "{text} to {end}");
                assert!(preperiod == 0 || !holds(preperiod - 1, period, saltus), "{text} to {end}");
                assert!(
                    (1..period).all(|less| !holds(preperiod, less, rise(less))),
                    "{text} to {end}"
                );
                proved[kind] += 1;
            }
        }
    }
    assert!(proved[..4].iter().all(|&count| count > 100), "{proved:?}");
}

/// The mex rule for an octal code, with no list of options.
fn plainly(code: &Code, last: usize) -> Vec<u32> {
    let mut values = vec![0];
    for heap in 1..=last {
        let mut seen = [false; 2048];
        let mark = |left: &[usize]| {
            seen[left.iter().fold(0, |sum, &part| sum ^ values[part]) as usize] = true;
            Ok::<_, ()>(())
        };
        code.options(heap, mark).unwrap();
        values.push(seen.iter().position(|seen| !seen).unwrap() as u32);
    }
    values
}

#[test]
fn sparse_spaces_and_threads_change_nothing() {
    for (text, last) in [
        ("0.007", 9000),
        ("0.56", 9000),
        ("0.106", 6000),
        ("0.127", 30000),
        ("grundys-game", 30000),
    ] {
        let code = Code::read(text).unwrap();
        let expected = plainly(&code, last);
        for threads in [1, 3] {
            assert!(
                values(&computed(&code, &[0], last, threads), last) == expected,
                "{text} on {threads}"
            );
        }
    }
}

/// No small code reaches these states soon, so they start from values that are made up.
#[test]
fn rare_and_large_values_are_handled_alike() {
    let mut random = Rng::with_seed(6);
    for round in 0..60 {
        let text =
            if round % 6 == 0 { "grundys-game".into() } else { random_code(&mut random, 8, false) };
        let (code, flip, class) = (Code::read(&text).unwrap(), random.u32(..2), random.u32(..2));
        let mut start =
            Vec::from_iter((0..600).map(|heap| random.u32(..16) << 1 | (class ^ flip & heap)));
        for _ in 0..6 {
            start[random.usize(..600)] = random.u32(..[32, 32, 1 << 14, 1 << 17][round % 4]);
        }
        start[0] = 0;
        // Without splits, values that are made up could seem to prove a period.
        if code.most_parts() < 2 {
            continue;
        }
        assert_eq!(
            values(&computed(&code, &start, 680, 1), 680),
            by_mex(&code, start, 680),
            "{text}"
        );
    }
}

#[test]
fn a_period_needs_all_the_heaps_that_the_theorem_asks_for() {
    for (text, needed, found) in
        [("0.77", 167, (71, 12, 0)), ("sub:1,2,3", 6, (0, 4, 0)), ("0.4", 176, (54, 34, 0))]
    {
        let sequence = computed(&Code::read(text).unwrap(), &[0], 1000, 1);
        let proved = |last| {
            sequence.proved_by(last, &budget()).unwrap().map(|p| (p.preperiod, p.period, p.saltus))
        };
        assert!((0..needed).all(|last| proved(last).is_none()), "{text}");
        assert_eq!(proved(needed), Some(found), "{text}");
    }
}

/// A digit of the longer codes: how it is written, and whether it allows some heaps to be left.
type Digit = (&'static str, fn(&[usize]) -> bool);

fn all_equal(heaps: &[usize]) -> bool {
    heaps.iter().all(|heap| *heap == heaps[0])
}

fn all_different(heaps: &[usize]) -> bool {
    heaps.windows(2).all(|pair| pair[0] != pair[1])
}

/// The first five can stand before the point.
const DIGITS: [Digit; 13] = [
    ("0", |_| false),
    ("{2+}=", |it| it.len() > 1 && all_equal(it)),
    ("{2,4!+}", |it| it.len() == 2 || it.len() > 3 && all_different(it)),
    ("8?", |it| it.len() == 3 && !all_equal(it)),
    ("k", |it| [2, 4].contains(&it.len())),
    ("3", |it| it.len() < 2),
    ("7!", |it| it.len() < 3 && all_different(it)),
    ("Z", |it| [0, 1, 5].contains(&it.len())),
    ("*", |_| true),
    ("*!", all_different),
    ("*?", |it| it.len() < 2 || !all_equal(it)),
    ("{1,3+}", |it| it.len() == 1 || it.len() > 2),
    ("{3=,3!,6}", |it| it.len() == 6 || it.len() == 3 && (all_equal(it) || all_different(it))),
];

#[test]
fn longer_codes_have_their_options_and_follow_the_mex_rule() {
    let (mut random, mut proved) = (Rng::with_seed(7), 0);
    for round in 0..150 {
        let first = DIGITS[random.usize(..5)];
        let [second, third] = [(); 2].map(|()| DIGITS[random.usize(..DIGITS.len())]);
        let repeats = round % 5 == 0;
        let [open, close] = if repeats { ["[", "]"] } else { [""; 2] };
        let text = format!("{}.{}{open}{}{close}", first.0, second.0, third.0);
        let code = Code::read(&text).unwrap();
        for heap in 0..14 {
            let digits = [first, second]
                .into_iter()
                .chain(std::iter::repeat_n(third, if repeats { 99 } else { 1 }));
            let mut expected = Vec::new();
            for (left, digit) in (0..=heap).rev().zip(digits) {
                let all = (0..=left).flat_map(|parts| partitions(left, parts, 1));
                expected.extend(all.filter(|heaps| digit.1(heaps)));
            }
            let mut found = listed(&code, heap);
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{text} {heap}");
        }
        let last = if code.most_parts() < 5 { 70 } else { 26 };
        let mut expected = vec![0];
        for heap in 1..=last {
            let sum = |option: &Vec<usize>| option.iter().fold(0, |sum, &it| sum ^ expected[it]);
            let seen =
                std::collections::HashSet::<u32>::from_iter(listed(&code, heap).iter().map(sum));
            expected.push((0..).find(|value| !seen.contains(value)).unwrap());
        }
        let sequence = computed(&code, &expected[..random.usize(1..9)], last, 1);
        assert_eq!(values(&sequence, last), expected, "{text}");
        if sequence.proved_by(last / 2, &budget()).unwrap().is_some() && code.long().is_some() {
            assert!(!repeats && !text.contains(['!', '=', '?', '*', '+']), "{text}");
            proved += 1;
        }
    }
    assert!(proved > 0);
}

fn listed(code: &Code, heap: usize) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    let keep = |option: &[usize]| {
        all.push(option.to_vec());
        Ok::<_, Limit>(())
    };
    code.options(heap, keep).unwrap();
    all
}

#[test]
fn long_stretches_with_no_rare_heap_follow_the_mex_rule() {
    let mut random = Rng::with_seed(7);
    // They have one split and several, few rare heaps and many, heaps of both parities, and unequal parts.
    for (text, last) in [
        ("0.104", 90_000),
        ("0.6", 70_000),
        ("0.16", 60_000),
        ("0.56", 50_000),
        ("0.376", 60_000),
        ("0.127", 70_000),
        ("0.644", 30_000),
        ("0.454", 60_000),
        ("0.106", 70_000),
        ("grundys-game", 110_000),
    ] {
        let code = Code::read(text).unwrap();
        let known = values(&computed(&code, &[0], last, 2), last);
        let start = &known[..last - random.usize(1..9000)];
        assert!(values(&computed(&code, start, last, 1), last) == known, "{text}");
        for heap in (0..250).map(|_| random.usize(last / 4..=last)) {
            let mut is_option = [false; 1 << 12];
            code.options(heap, |left| {
                is_option[left.iter().fold(0, |sum, &part| sum ^ known[part]) as usize] = true;
                Ok::<_, Limit>(())
            })
            .unwrap();
            assert_eq!(
                is_option.iter().position(|&it| !it),
                Some(known[heap] as usize),
                "{text} at {heap}"
            );
        }
    }
}
