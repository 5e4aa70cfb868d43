//! Compiles values.

use std::sync::Arc;

use super::{Calculation, Compiler, bits, once};
use crate::engine::fast::Machine;
use crate::engine::fast::plan::{Cells, Search, Value};
use crate::limits;
use crate::model::{Quantifier, calculate};

/// A value that is read in place where that is cheaper than a call.
pub enum Operand {
    Const(i64),
    State(usize),
    Register(usize),
    Other(Calculation),
}

impl Operand {
    #[inline(always)]
    pub fn get(&self, machine: &mut Machine) -> i64 {
        match self {
            Self::Const(value) => *value,
            Self::State(index) => machine.state.values[*index],
            Self::Register(index) => machine.registers[*index],
            Self::Other(calculation) => calculation(machine),
        }
    }
}

/// Some slots that share a word of occupied steps.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub word: usize,
    pub mask: u64,
}

impl Stretch {
    #[inline(always)]
    pub fn pieces(&self, machine: &Machine) -> i64 {
        let held = bits(machine.occupied[self.word].any & self.mask);
        held.map(|bit| i64::from(machine.counts[64 * self.word + bit])).sum()
    }
}

impl Compiler<'_> {
    pub fn operand(&self, value: &Value) -> Operand {
        match value {
            Value::Const(value) => Operand::Const(*value),
            Value::State(index) => Operand::State(*index),
            Value::Register(index) => Operand::Register(*index),
            _ => Operand::Other(once(&self.compiled.calculations, value, || self.calculation(value))),
        }
    }

    fn calculation(&self, value: &Value) -> Calculation {
        match value {
            Value::Const(_) | Value::State(_) | Value::Register(_) => {
                let value = self.operand(value);
                Arc::new(move |machine| value.get(machine))
            }
            Value::Moved => Arc::new(|machine| (machine.shifts > 0).into()),
            Value::Fault => Arc::new(Machine::fail),
            Value::Pieces(slots) => self.pieces(slots),
            Value::PiecesAt(cells, step) => {
                let (cells, step) = (Arc::clone(&cells.0), self.operand(step));
                Arc::new(move |machine| pieces_at(&cells, step.get(machine), machine))
            }
            Value::PiecesBetween(cells, low, high) => {
                self.pieces_between(&cells.0, self.operand(low), self.operand(high))
            }
            Value::Column(values, index) => {
                let (values, index) = (Arc::clone(&values.0), self.operand(index));
                Arc::new(move |machine| {
                    values.get(index.get(machine) as usize).copied().unwrap_or_else(|| machine.fail())
                })
            }
            Value::Lookup(table, key) => {
                let (table, key) = (Arc::clone(&table.0), self.operand(key));
                Arc::new(move |machine| table.get(&key.get(machine)).copied().unwrap_or_else(|| machine.fail()))
            }
            &Value::Binary(operator, ref a, ref b) => {
                let (a, b) = (self.operand(a), self.operand(b));
                Arc::new(move |machine| {
                    calculate(operator, a.get(machine), b.get(machine)).unwrap_or_else(|| machine.fail())
                })
            }
            Value::Not(_) | Value::All(_) | Value::Any(_) | Value::In(..) => {
                let check = self.check(value);
                Arc::new(move |machine| check.holds(machine).into())
            }
            Value::If(condition, yes, no) => {
                let (condition, yes, no) = (self.check(condition), self.operand(yes), self.operand(no));
                Arc::new(move |machine| if condition.holds(machine) { &yes } else { &no }.get(machine))
            }
            Value::Search(search) => self.search(search),
            &Value::Let(register, ref value, ref body) => {
                let (value, body) = (self.operand(value), self.operand(body));
                Arc::new(move |machine| {
                    machine.registers[register] = value.get(machine);
                    body.get(machine)
                })
            }
            Value::Call(function, arguments) => {
                let (function, arguments): (_, Vec<_>) =
                    (Arc::clone(&function.0), arguments.iter().map(|each| self.operand(each)).collect());
                Arc::new(move |machine| {
                    let arguments: Vec<_> = arguments.iter().map(|each| each.get(machine)).collect();
                    if machine.spend() && !machine.failed {
                        function.call(&arguments).unwrap_or_else(|_| machine.fail())
                    } else {
                        0
                    }
                })
            }
        }
    }

    pub(super) fn stretches(&self, slots: &[u32]) -> Vec<Stretch> {
        let mut stretches: Vec<Stretch> = Vec::new();
        for slot in slots.iter().map(|&slot| slot as usize) {
            let (word, bit) = (slot / 64, slot % 64);
            match stretches.last_mut().filter(|last| last.word == word) {
                Some(last) => last.mask |= 1 << bit,
                None => stretches.push(Stretch { word, mask: 1 << bit }),
            }
        }
        stretches
    }

    fn pieces(&self, slots: &[u32]) -> Calculation {
        if let [slot] = *slots {
            return Arc::new(move |machine| machine.counts[slot as usize].into());
        }
        let stretches = self.stretches(slots);
        Arc::new(move |machine| stretches.iter().map(|each| each.pieces(machine)).sum())
    }

    fn pieces_between(&self, cells: &Arc<Cells>, low: Operand, high: Operand) -> Calculation {
        let Machine { steps, stride, .. } = *self.machine;
        let is_straight = cells
            .slots
            .iter()
            .enumerate()
            .all(|(step, slots)| slots.iter().all(|&slot| slot as usize % stride == step));
        if !is_straight {
            let cells = Arc::clone(cells);
            return Arc::new(move |machine| {
                let between = low.get(machine).max(0)..=high.get(machine).min(steps as i64);
                between.map(|step| pieces_at(&cells, step, machine)).sum()
            });
        }
        // Every piece counted stands on the same step of its own route, so a range is a mask.
        let mut slots = cells.slots.concat();
        slots.sort_unstable();
        let stretches: Vec<_> =
            self.stretches(&slots).into_iter().map(|each| (each, (64 * each.word % stride) as i64)).collect();
        Arc::new(move |machine| {
            let (low, high) = (low.get(machine), high.get(machine));
            let below = |bit: i64| ((1u128 << bit.clamp(0, 64)) - 1) as u64;
            let pieces = |&(each, first): &(Stretch, i64)| {
                let range = below(high.saturating_sub(first - 1)) & !below(low.saturating_sub(first));
                Stretch { mask: each.mask & range, ..each }.pieces(machine)
            };
            stretches.iter().map(pieces).sum()
        })
    }

    fn search(&self, search: &Search) -> Calculation {
        let Search { quantifier, register, none, .. } = *search;
        let (low, high, filter) = (self.operand(&search.low), self.operand(&search.high), self.check(&search.filter));
        Arc::new(move |machine| {
            let (low, high) = (low.get(machine), high.get(machine));
            let length = high.saturating_sub(low).max(0);
            machine.work = machine.work.saturating_add(length as u64);
            if length >= limits::LIST_LENGTH as i64 || !machine.spend() {
                return machine.fail();
            }
            let mut fits = |member: i64| {
                machine.registers[register] = member;
                filter.holds(machine)
            };
            match quantifier {
                Quantifier::Any => (low..=high).any(fits).into(),
                Quantifier::Every => (low..=high).all(fits).into(),
                Quantifier::Count => (low..=high).filter(|&member| fits(member)).count() as i64,
                Quantifier::First => (low..=high).find(|&member| fits(member)).unwrap_or(none),
                Quantifier::Last => (low..=high).rfind(|&member| fits(member)).unwrap_or(none),
            }
        })
    }
}

#[inline(always)]
pub fn pieces_at(cells: &Cells, step: i64, machine: &Machine) -> i64 {
    let step = usize::try_from(step).unwrap_or(usize::MAX);
    match cells.only_slots.get(step) {
        Some(&slot) => machine.counts[slot.into()].into(),
        None => pieces_in_several(cells, step, machine),
    }
}

#[inline(never)]
fn pieces_in_several(cells: &Cells, step: usize, machine: &Machine) -> i64 {
    cells.slots.get(step).map_or(0, |slots| slots.iter().map(|&slot| i64::from(machine.counts[slot as usize])).sum())
}
