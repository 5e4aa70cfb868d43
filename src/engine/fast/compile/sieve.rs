//! Tests a condition for the moves from many steps at once, as a bit set.

use super::aiming::Fan;
use super::checks::Within;
use super::{Check, Compiler, bits};
use crate::engine::fast::machine::{Machine, NO_SLOT, Occupied, REGISTERS};
use crate::engine::fast::plan::{Registers, Value};

/// A condition, split into what is known before play and what is left to test.
pub struct Split {
    /// The steps for which it may hold.
    pub possible: u64,
    /// Those of them for which it always does.
    pub certain: u64,
    /// What must all hold as well.
    pub rest: Vec<Value>,
}

impl Split {
    /// Whether the condition has one answer for all of these steps.
    pub fn is_alike_for(&self, steps: u64, fan: &Fan) -> bool {
        self.possible == steps && !self.rest.iter().any(|part| varies(part, fan.registers))
    }
}

/// Keeps the steps for which a condition holds: those that pass every mesh.
pub struct Sieve {
    pub possible: u64,
    first: Mesh,
    others: Box<[Mesh]>,
}

enum Mesh {
    Open,
    /// The same for every step, and so tested once.
    Once(Check),
    /// A test of one count, for so few steps that all are tested, which needs no branch.
    Pair {
        slots: [u16; 2],
        masks: [u64; 2],
        within: Within,
    },
    /// A test of whether slots that lie in a row are occupied. `if_empty` has the steps that pass if not.
    Occupied {
        row: Row,
        if_empty: u64,
    },
    /// A test of counts that lie in a row, which needs only the bits of [`Occupied`].
    /// `answers` has the steps that pass with no piece, one, and several.
    Counts {
        row: Row,
        is_reversed: bool,
        answers: [u64; 3],
    },
    /// A test of one count, which for each step is in a known slot or is 0.
    Count(Box<[u16; 64]>, Within),
    Each(Check),
    /// The same, where much of the test is settled by the step.
    EachItsOwn(Box<[Check; 64]>),
}

/// 64 slots in a row, of which `covered` marks those that matter, by the step that they matter to.
#[derive(Clone, Copy)]
struct Row {
    first: u16,
    covered: u64,
}

impl Row {
    #[inline(always)]
    fn of(self, machine: &Machine, part: impl Fn(Occupied) -> u64) -> u64 {
        let [low, high] =
            [self.first, self.first.wrapping_add(64)].map(|slot| part(machine.occupied[usize::from(slot / 64)]));
        ((u128::from(high) << 64 | u128::from(low)) >> (self.first % 64)) as u64
    }
}

impl Sieve {
    #[inline(always)]
    pub fn sift(&self, machine: &mut Machine, fan: &Fan, steps: u64) -> u64 {
        let mut kept = self.first.sift(machine, fan, steps & self.possible);
        if !self.others.is_empty() && kept != 0 {
            kept = self.sift_further(machine, fan, kept);
        }
        kept
    }

    #[inline(never)]
    fn sift_further(&self, machine: &mut Machine, fan: &Fan, kept: u64) -> u64 {
        self.others.iter().fold(kept, |kept, mesh| mesh.sift(machine, fan, kept))
    }
}

impl Mesh {
    #[inline(always)]
    fn sift(&self, machine: &mut Machine, fan: &Fan, steps: u64) -> u64 {
        let count = |machine: &Machine, slot: u16| i64::from(machine.counts[slot.into()]);
        match *self {
            Self::Open => steps,
            Self::Once(Check::Other(_)) if steps == 0 => 0,
            Self::Once(ref check) => steps * u64::from(check.holds(machine)),
            Self::Pair { slots, masks, within } => {
                let passes = |at: usize| masks[at] * u64::from(within.holds(count(machine, slots[at])));
                steps & (passes(0) | passes(1))
            }
            Self::Occupied { row, if_empty } => steps & (row.of(machine, |word| word.any) & row.covered ^ if_empty),
            Self::Counts { row, is_reversed, answers } => {
                let line_up = |slots: u64| row.covered & if is_reversed { slots.reverse_bits() } else { slots };
                let (any, several) =
                    (line_up(row.of(machine, |word| word.any)), line_up(row.of(machine, |word| word.several)));
                steps & (answers[0] & !any | answers[1] & any & !several | answers[2] & several)
            }
            Self::Count(ref slots, within) => {
                bits(steps).fold(0, |kept, bit| kept | u64::from(within.holds(count(machine, slots[bit]))) << bit)
            }
            Self::Each(ref check) => bits(steps).fold(0, |kept, bit| {
                fan.load(machine, bit);
                kept | u64::from(check.holds(machine)) << bit
            }),
            Self::EachItsOwn(ref checks) => bits(steps).fold(0, |kept, bit| {
                fan.load(machine, bit);
                kept | u64::from(checks[bit].holds(machine)) << bit
            }),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn split(&self, condition: &Value, fan: &Fan, among: u64) -> Split {
        let parts = if let Value::All(parts) = condition { &parts[..] } else { std::slice::from_ref(condition) };
        let known = &mut [None; REGISTERS];
        let (mut possible, mut unsure) = (among, Vec::new());
        for part in parts {
            let mut open = 0;
            if part.constant().is_none() && !varies(part, fan.registers) {
                open = possible;
            }
            for bit in bits(possible & !open) {
                match fan.probe(part, bit, known) {
                    Some(0) => possible &= !(1 << bit),
                    Some(_) => {}
                    None => open |= 1 << bit,
                }
            }
            unsure.push((part, open));
        }
        unsure.retain(|(_, open)| open & possible != 0);
        let certain = unsure.iter().fold(possible, |certain, (_, open)| certain & !open);
        Split { possible, certain, rest: unsure.into_iter().map(|(part, _)| part.clone()).collect() }
    }

    /// Sieves that between them keep the steps for which the condition holds.
    pub(super) fn sieves(&self, split: &Split, fan: &Fan) -> Vec<Sieve> {
        let mut sieves = Vec::new();
        for part in &split.rest {
            // `a and not (b and c)`, where `b` is known before play, is simpler for each case of `b`.
            let Value::Not(inner) = part else { continue };
            let inner = self.split(inner, fan, split.possible);
            let unsettled = inner.possible & !inner.certain;
            if unsettled != split.possible || inner.rest.len() == 1 && Value::all(inner.rest.clone()).negated() != *part
            {
                let others = || split.rest.iter().filter(|other| *other != part).cloned();
                let rest = others().chain([Value::all(inner.rest).negated()]).collect();
                sieves.extend(self.sieve(split.possible & !inner.possible, others().collect(), fan));
                sieves.extend(self.sieve(unsettled, rest, fan));
                return sieves;
            }
        }
        self.sieve(split.possible, split.rest.clone(), fan).into_iter().collect()
    }

    fn sieve(&self, possible: u64, parts: Vec<Value>, fan: &Fan) -> Option<Sieve> {
        let mesh = |part: &Value| match varies(part, fan.registers) {
            true => self.count_mesh(part, possible, fan).unwrap_or_else(|| self.each_mesh(part, possible, fan)),
            false => Mesh::Once(self.check(part)),
        };
        let mut meshes: Vec<_> = parts.iter().filter(|_| possible != 0).map(mesh).collect();
        // The cheap ones go first. A test that is now reached too soon may fault, which does no harm.
        meshes.sort_by_key(|mesh| match mesh {
            Mesh::Each(_) | Mesh::EachItsOwn(_) => 3,
            Mesh::Once(Check::Other(_)) => 2,
            Mesh::Count(..) => 1,
            _ => 0,
        });
        let mut meshes = meshes.into_iter();
        (possible != 0).then(|| Sieve {
            possible,
            first: meshes.next().unwrap_or(Mesh::Open),
            others: meshes.collect(),
        })
    }

    fn each_mesh(&self, condition: &Value, possible: u64, fan: &Fan) -> Mesh {
        let has = |test: &dyn Fn(&Value) -> bool| condition.contains(test);
        if !has(&|part| matches!(part, Value::PiecesBetween(..))) || has(&|part| matches!(part, Value::Search(_))) {
            return Mesh::Each(self.check(condition));
        }
        let known = &mut [None; REGISTERS];
        Mesh::EachItsOwn(Box::new(std::array::from_fn(|bit| {
            fan.tell(bit, known);
            if possible >> bit & 1 == 1 { self.check(&condition.given(known)) } else { Check::Always }
        })))
    }

    fn count_mesh(&self, condition: &Value, possible: u64, fan: &Fan) -> Option<Mesh> {
        let (Value::PiecesAt(cells, step), within) = Within::of(condition)? else { return None };
        let known = &mut [None; REGISTERS];
        let mut slots = Box::new([NO_SLOT; 64]);
        for bit in bits(possible) {
            let step = usize::try_from(fan.probe(step, bit, known)?).ok();
            match step.and_then(|step| cells.slots.get(step)).map_or(&[][..], Vec::as_slice) {
                [] => {}
                &[slot] => slots[bit] = slot as u16,
                _ => return None,
            }
        }
        if possible.count_ones() <= 2 {
            let bits = [possible.trailing_zeros(), possible.ilog2()].map(|bit| bit as u8);
            return Some(Mesh::Pair {
                slots: bits.map(|bit| slots[usize::from(bit)]),
                masks: bits.map(|bit| 1 << bit),
                within,
            });
        }
        Some(
            [false, true]
                .into_iter()
                .find_map(|is_reversed| self.row(&slots, within, is_reversed))
                .unwrap_or(Mesh::Count(slots, within)),
        )
    }

    fn row(&self, slots: &[u16; 64], within: Within, is_reversed: bool) -> Option<Mesh> {
        let covered = (0..64).filter(|&bit| slots[bit] != NO_SLOT).fold(0, |covered, bit| covered | 1 << bit);
        let first_slot = |bit: usize| slots[bit].wrapping_sub(if is_reversed { 63 - bit } else { bit } as u16);
        let mut firsts = bits(covered).map(first_slot);
        let first = firsts.next()?;
        let answers =
            [within.holds(0), within.holds(1), within.beyond(2)?].map(|passes| if passes { u64::MAX } else { 0 });
        let row = Row { first, covered };
        firsts.all(|other| other == first).then_some(match answers {
            [if_empty, one, several] if !is_reversed && one == several && one != if_empty => {
                Mesh::Occupied { row, if_empty }
            }
            _ => Mesh::Counts { row, is_reversed, answers },
        })
    }
}

/// Whether a value differs from move to move.
fn varies(value: &Value, registers: Registers) -> bool {
    let of_move = registers.0..registers.0 + Registers::COUNT;
    value.contains(&|value| matches!(value, Value::Register(index) if of_move.contains(index)))
}
