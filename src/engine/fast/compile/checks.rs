//! Compiles conditions.

use std::sync::Arc;

use super::values::{Stretch, pieces_at};
use super::{Compiler, Effect, Flow, Test, once};
use crate::engine::fast::Machine;
use crate::engine::fast::plan::{Cells, Value};
use crate::limits;
use crate::model::{Operator, calculate};

/// A comparison with constants, as one subtraction and one test. The range may wrap round.
#[derive(Clone, Copy, PartialEq)]
pub struct Within {
    low: i64,
    width: u64,
}

impl Within {
    #[inline(always)]
    pub fn holds(self, value: i64) -> bool {
        value.wrapping_sub(self.low) as u64 <= self.width
    }

    pub fn from_to(low: i64, high: i64) -> Self {
        Self { low, width: high.wrapping_sub(low) as u64 }
    }

    /// The range for a count that has yet to gain this much.
    pub fn less(self, gain: i64) -> Self {
        Self { low: self.low.wrapping_sub(gain), ..self }
    }

    /// The count from which the answer no longer changes.
    pub fn steady_from(self) -> u8 {
        let edges = [self.low, self.low.wrapping_add(self.width as i64).wrapping_add(1)];
        edges.into_iter().filter_map(|edge| u8::try_from(edge).ok()).max().unwrap_or(0)
    }

    fn negated(self) -> Option<Self> {
        let width = (u64::MAX - 1).checked_sub(self.width)?;
        Some(Self { low: self.low.wrapping_add(self.width as i64).wrapping_add(1), width })
    }

    /// A condition as a value and the range that it must lie in, if it has that form.
    pub fn of(condition: &Value) -> Option<(&Value, Self)> {
        match condition {
            Value::Not(inner) => Self::of(inner).and_then(|(value, within)| Some((value, within.negated()?))),
            Value::Const(_) | Value::State(_) | Value::Register(_) => Some((condition, Self::from_to(1, 1))),
            Value::In(value, members) => {
                let (low, high) = (members[0], members[members.len() - 1]);
                (high.checked_sub(low)? == members.len() as i64 - 1).then_some((value, Self::from_to(low, high)))
            }
            Value::Binary(operator, a, b) => {
                let (value, bound, is_flipped) =
                    b.constant().map(|bound| (a, bound, false)).or(a.constant().map(|bound| (b, bound, true)))?;
                let (at_most, at_least) = (Self::from_to(i64::MIN, bound), Self::from_to(bound, i64::MAX));
                let within = match (operator, is_flipped) {
                    (Operator::Equal, _) => Self::from_to(bound, bound),
                    (Operator::Unequal, _) => Self::from_to(bound, bound).negated()?,
                    (Operator::AtMost, false) | (Operator::AtLeast, true) => at_most,
                    (Operator::AtLeast, false) | (Operator::AtMost, true) => at_least,
                    (Operator::More, false) | (Operator::Less, true) => at_most.negated()?,
                    (Operator::Less, false) | (Operator::More, true) => at_least.negated()?,
                    _ => return None,
                };
                Some((value, within))
            }
            _ => None,
        }
    }

    /// A condition as a slot and the range that its count must lie in, if it has that form.
    pub fn of_slot(condition: &Value) -> Option<(usize, Self)> {
        match Self::of(condition)? {
            (Value::Pieces(slots), within) if slots.len() == 1 => Some((slots[0] as usize, within)),
            _ => None,
        }
    }

    /// If it only asks whether a count is 0, its answer for 0.
    pub fn asks_if_empty(self) -> Option<bool> {
        Some(self.holds(0)).filter(|&answer| self.beyond(1) == Some(!answer))
    }

    /// The answer for every count of pieces from `least` up, if it is the same for all.
    pub fn beyond(self, least: i64) -> Option<bool> {
        let most = limits::PIECES * limits::PLAYERS as i64;
        let (first, last) = (least.wrapping_sub(self.low) as u64, most.wrapping_sub(self.low) as u64);
        (first <= last && (last <= self.width || first > self.width)).then(|| self.holds(least))
    }
}

/// What a comparison answers for less, equal and more, a bit each.
#[derive(Clone, Copy)]
pub struct Answers(u8);

impl Answers {
    fn of(operator: Operator, wanted: bool) -> Self {
        let answer = |order: i64| u8::from((calculate(operator, order, 0) == Some(1)) == wanted) << (order + 1);
        Self(answer(-1) | answer(0) | answer(1))
    }

    #[inline(always)]
    fn to(self, a: i64, b: i64) -> bool {
        self.0 >> (u8::from(a >= b) + u8::from(a > b)) & 1 == 1
    }
}

/// A condition that is tested in place where that is cheaper than a call.
#[derive(Clone)]
#[repr(u8)]
pub enum Check {
    Always,
    State(u32, Within),
    Register(u32, Within),
    Count(u32, Within),
    /// Whether the masked bits of a word of occupied steps are all clear, or not.
    Empty {
        word: u32,
        mask: u64,
        wanted: bool,
    },
    /// Whether a value is one of the numbers below 64 whose bits are set.
    Among(u32, u64),
    /// The pieces on some steps of one word, with the least and the most that they may be.
    Sum {
        word: u16,
        mask: u64,
        low: u16,
        width: u16,
    },
    /// Whether a register holds one of the numbers below 128 whose bits are set, or not.
    Member {
        register: u8,
        wanted: bool,
        members: [u64; 2],
    },
    /// The pieces on the step that a register holds.
    At(u8, Arc<Cells>, Within),
    /// The same, set against another register.
    AtAgainst {
        step: u8,
        other: u8,
        answers: Answers,
        cells: Arc<Cells>,
    },
    Other(Test),
    /// These three act and never hold, so that a [`Flow`] has one sort of line.
    Store(u32, i64),
    Pay {
        from: u32,
        to: u32,
        amount: i64,
    },
    Do(Effect),
}

impl Check {
    #[inline(always)]
    pub fn holds(&self, machine: &mut Machine) -> bool {
        match *self {
            Self::Always => true,
            Self::State(index, within) => within.holds(machine.state.values[index as usize]),
            Self::Register(index, within) => within.holds(machine.registers[index as usize]),
            Self::Count(slot, within) => within.holds(machine.counts[slot as usize].into()),
            Self::Empty { word, mask, wanted } => (machine.occupied[word as usize].any & mask == 0) == wanted,
            Self::Among(index, members) => members >> (machine.state.values[index as usize] & 63) & 1 == 1,
            Self::Sum { word, mask, low, width } => {
                (Stretch { word: word.into(), mask }.pieces(machine) as u16).wrapping_sub(low) <= width
            }
            Self::Member { register, wanted, ref members } => {
                let value = machine.registers[register.into()] as usize;
                members.get(value / 64).is_some_and(|members| members >> (value % 64) & 1 == 1) == wanted
            }
            Self::At(step, ref cells, within) => {
                within.holds(pieces_at(cells, machine.registers[step.into()], machine))
            }
            Self::AtAgainst { step, other, answers, ref cells } => {
                answers.to(pieces_at(cells, machine.registers[step.into()], machine), machine.registers[other.into()])
            }
            Self::Other(ref test) => test(machine),
            Self::Store(index, value) => {
                machine.store(index as usize, value);
                false
            }
            Self::Pay { from, to, amount } => {
                machine.pay(from as usize, to as usize, amount);
                false
            }
            Self::Do(ref effect) => {
                effect(machine);
                false
            }
        }
    }
}

impl Compiler<'_> {
    pub fn check(&self, condition: &Value) -> Check {
        once(&self.compiled.checks, condition, || match Within::of(condition) {
            Some((value, within)) => self.check_within(value, within),
            None => self.check_for(condition, true),
        })
    }

    fn check_within(&self, value: &Value, within: Within) -> Check {
        Check::Other(match value {
            &Value::Const(value) => return Check::Empty { word: 0, mask: 0, wanted: within.holds(value) },
            &Value::State(index) => return Check::State(index as u32, within),
            &Value::Register(index) => return Check::Register(index as u32, within),
            Value::Pieces(slots) if slots.len() == 1 => return Check::Count(slots[0], within),
            Value::Pieces(slots) => match (self.stretches(slots), within.asks_if_empty()) {
                (stretches, Some(wanted)) if stretches.len() == 1 => {
                    let Stretch { word, mask, .. } = stretches[0];
                    return Check::Empty { word: word as u32, mask, wanted };
                }
                (stretches, Some(wanted)) => Arc::new(move |machine| {
                    stretches.iter().all(|each| machine.occupied[each.word].any & each.mask == 0) == wanted
                }),
                (stretches, None)
                    if stretches.len() == 1 && (0..=limits::PIECES).contains(&within.low) && within.width < 1 << 15 =>
                {
                    let Stretch { word, mask } = stretches[0];
                    return Check::Sum { word: word as u16, mask, low: within.low as u16, width: within.width as u16 };
                }
                (stretches, None) => {
                    Arc::new(move |machine| within.holds(stretches.iter().map(|each| each.pieces(machine)).sum()))
                }
            },
            Value::PiecesAt(cells, step) => {
                if let Value::Register(step) = **step {
                    return Check::At(step as u8, Arc::clone(&cells.0), within);
                }
                let (cells, step) = (Arc::clone(&cells.0), self.operand(step));
                Arc::new(move |machine| within.holds(pieces_at(&cells, step.get(machine), machine)))
            }
            Value::Column(values, index) => {
                // A variable that holds a throw is always an index into a column.
                if let (&Value::State(index), ..=64) = (&**index, values.len()) {
                    let members =
                        values.iter().rev().fold(0, |members, &value| members << 1 | u64::from(within.holds(value)));
                    return Check::Among(index as u32, members);
                }
                let (values, index) = (Arc::clone(&values.0), self.operand(index));
                Arc::new(move |machine| {
                    values.get(index.get(machine) as usize).is_some_and(|&value| within.holds(value))
                })
            }
            _ => {
                let value = self.operand(value);
                Arc::new(move |machine| within.holds(value.get(machine)))
            }
        })
    }

    fn check_for(&self, condition: &Value, wanted: bool) -> Check {
        Check::Other(match condition {
            Value::Not(inner) => return self.check_for(inner, !wanted),
            Value::All(_) | Value::Any(_) => {
                let mut flow = Flow::default();
                // The answer that any one part can give.
                let decisive = matches!(condition, Value::Any(_));
                let jumps = flow.jump_if(self, condition, decisive);
                flow.exit(jumps, 1);
                Arc::new(move |machine| (flow.run(machine) == 1) == (decisive == wanted))
            }
            Value::In(value, members) => match **value {
                Value::Register(register) if members.iter().all(|member| (0..128).contains(member)) => {
                    let mask = members.iter().fold(0u128, |mask, member| mask | 1 << member);
                    return Check::Member {
                        register: register as u8,
                        wanted,
                        members: [mask as u64, (mask >> 64) as u64],
                    };
                }
                _ => {
                    let (value, members) = (self.operand(value), Arc::clone(members));
                    Arc::new(move |machine| members.binary_search(&value.get(machine)).is_ok() == wanted)
                }
            },
            &Value::Binary(operator, ref a, ref b) => {
                let answers = Answers::of(operator, wanted);
                if let (Value::PiecesAt(cells, step), &Value::Register(other)) = (&**a, &**b)
                    && let Value::Register(step) = **step
                {
                    return Check::AtAgainst {
                        step: step as u8,
                        other: other as u8,
                        answers,
                        cells: Arc::clone(&cells.0),
                    };
                }
                let (a, b) = (self.operand(a), self.operand(b));
                Arc::new(move |machine| answers.to(a.get(machine), b.get(machine)))
            }
            _ => {
                let value = self.operand(condition);
                Arc::new(move |machine| (value.get(machine) != 0) == wanted)
            }
        })
    }
}
