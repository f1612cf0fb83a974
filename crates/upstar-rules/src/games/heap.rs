//! Take-and-break games: a move takes counters from one heap and may split the rest, as a code says.

use std::sync::Arc;

use upstar_values::notation::Text;
use upstar_values::{Budget, Limit, Player, Result, UBig};

use super::nim::{Nim, write_heaps};
use crate::catalogue::{About, Entry, Made, Many, SetUp, Trials, blame, random_numbers, signature};
use crate::{Code, Diagram, NormalPlay, Partizan, Receiver, Ruleset, Sign, Structure, Visit};

/// The rules. A position is the sizes of the heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heaps(pub Code);

impl Heaps {
    /// `heaps` with one of them replaced by what a move leaves. Nothing at all is an empty heap.
    fn after(heaps: &[UBig], index: usize, left: impl Iterator<Item = UBig>) -> Vec<UBig> {
        let option = [&heaps[..index], &Vec::from_iter(left), &heaps[index + 1..]].concat();
        if option.is_empty() { vec![UBig::ZERO] } else { option }
    }
}

impl Partizan for Heaps {
    type Position = Vec<UBig>;

    const IMPARTIAL: bool = true;

    fn moves(
        &self,
        heaps: &Vec<UBig>,
        _: Player,
        budget: &Budget,
        mut visit: impl Visit<Vec<UBig>>,
    ) -> Result<()> {
        for (index, heap) in heaps.iter().enumerate() {
            match usize::try_from(heap) {
                Ok(heap) => {
                    let _room = self.0.room_for_option(heap, budget)?;
                    self.0.options(heap, |left| {
                        visit(Heaps::after(heaps, index, left.iter().map(|&part| part.into())))
                    })?
                }
                // With splits or endless digits, it has more options than memory has bytes.
                Err(_) if self.0.most_parts() > 1 || !self.0.is_finite() => {
                    return Err(Limit::Memory);
                }
                Err(_) => {
                    for (taken, _) in self.0.takes(usize::MAX).filter(|take| take.1 & 2 != 0) {
                        visit(Heaps::after(heaps, index, [heap - taken].into_iter()))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn bytes(&self, heaps: &Vec<UBig>) -> usize {
        Nim.bytes(heaps)
    }
}

impl Structure for Heaps {
    fn parts(&self, heaps: Vec<UBig>, budget: &Budget, visit: impl Visit<Vec<UBig>>) -> Result<()> {
        Nim.parts(heaps, budget, visit)
    }

    fn standardise(&self, heaps: &mut Vec<UBig>, budget: &Budget) -> Result<Sign> {
        heaps.retain(|heap| !heap.is_zero());
        Nim.standardise(heaps, budget)
    }

    fn heaps(&self, heaps: &Vec<UBig>) -> Option<(Code, Vec<UBig>)> {
        Some((self.0.clone(), heaps.clone()))
    }

    fn leaving(&self, heaps: &Vec<UBig>, place: Option<usize>, left: &[UBig]) -> Option<Vec<UBig>> {
        match place {
            Some(index) => Some(Heaps::after(heaps, index, left.iter().cloned())),
            None => Nim.leaving(heaps, None, left),
        }
    }
}

impl NormalPlay for Heaps {
    fn moves_to_nimber<'p>(
        &self,
        heaps: &'p Vec<UBig>,
        nimber: &UBig,
    ) -> Option<Box<dyn Iterator<Item = Vec<UBig>> + 'p>> {
        let options = Nim.moves_to_nimber(heaps, nimber).filter(|_| self.0 == Code::nim())?;
        Some(Box::new(options.map(move |option| {
            let index = heaps.iter().zip(&option).take_while(|(old, new)| old == new).count();
            Heaps::after(heaps, index, [option[index].clone()].into_iter().filter(|h| !h.is_zero()))
        })))
    }
}

impl Ruleset for Heaps {
    /// The code as it was typed.
    type Frame = Arc<str>;

    crate::pack::packed!();

    fn diagram(&self, _: &Arc<str>, heaps: &Vec<UBig>) -> Option<Diagram> {
        Some(Diagram::Heaps(heaps.clone()))
    }

    fn write_call(&self, code: &Arc<str>, heaps: &Vec<UBig>, out: &mut Text) -> Result<()> {
        write_heaps(out, &format!("heap(\"{code}\","), heaps)
    }
}

pub(super) fn heap<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "heap",
        help: "A move takes counters from one heap and may split the rest, as [the \
               code](heaps.md) says. It is impartial. Once a period is proved, heaps of any size \
               have their value at once. The names `nim`, `kayles`, `dawsons-chess`, \
               `dawsons-kayles`, `treblecross` and `grundys-game` are codes too.",
        examples: &[
            ("grundy(heap(\"0.77\",1000000000000))", "1"),
            (
                "left_options(heap(\"grundys-game\",5))",
                "[heap(\"grundys-game\",1,4),heap(\"grundys-game\",2,3)]",
            ),
        ],
        sample: "heap(\"0.137\",7,0,3)",
        trials: Trials::Calls(|random| {
            let codes = [
                "0.77",
                "0.137",
                "4.[3]",
                "nim",
                "0.3F",
                "grundys-game",
                "sub:2,3",
                "0.*!3",
                "{2+}=.G",
                "0.3f?",
            ];
            vec![
                random.choice(codes).unwrap_or_default().to_owned().into(),
                random_numbers(random, 2, 7).into(),
            ]
        }),
    };
    let signatures = vec![
        signature!(|to, code: &str, heap: Many<UBig>| set_up(to, code, heap.0)),
        signature!(|to, code: &str, list: Vec<UBig>| set_up(to, code, list)),
    ];
    Entry::new(about, signatures)
}

pub(super) fn kayles<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "kayles",
        help: "A move knocks down one pin of a row, or two that stand side by side. It is \
               `heap` with the code `0.77`, which also has the name `kayles`.",
        examples: &[("[grundy(kayles(n)) for n in 0..9]", "[0,1,2,3,1,4,3,2,1,4]")],
        sample: "kayles(5,2)",
        trials: Trials::Calls(|random| vec![random_numbers(random, 2, 7).into()]),
    };
    Entry::new(about, vec![signature!(|to, pins: Many<UBig>| set_up(to, "kayles", pins.0))])
}

pub(super) fn set_up<T: Receiver>(to: SetUp<T>, code: &str, heaps: Vec<UBig>) -> Made<T> {
    let rules = Heaps(Code::read(code).map_err(blame(0))?);
    let spelling = Vec::from_iter(code.split_whitespace()).join(" ");
    Ok(to.receiver.receive(rules, spelling.into(), heaps))
}
