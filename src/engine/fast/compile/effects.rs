//! Compiles steps that have exactly one way through.

use std::sync::Arc;

use super::values::Operand;
use super::{Check, Compiler, Effect, Flow, once};
use crate::engine::fast::Machine;
use crate::engine::fast::change::Shift;
use crate::engine::fast::plan::{Cells, Step, Value};
use crate::limits;

impl Compiler<'_> {
    /// `None` if there is nothing to do.
    pub fn effect(&self, steps: &[Step]) -> Option<Effect> {
        once(&self.compiled.effects, steps, || match steps {
            [] => None,
            [step] if !matches!(step, Step::If(_) | Step::Store(_, Value::If(..))) => Some(self.one_effect(step)),
            _ => {
                let mut flow = Flow::default();
                steps.iter().for_each(|step| self.lay(&mut flow, step));
                let flow = flow.trimmed();
                Some(Arc::new(move |machine| {
                    flow.run(machine);
                }))
            }
        })
    }

    fn lay(&self, flow: &mut Flow, step: &Step) {
        match *step {
            Step::Store(index, Value::Const(value)) => flow.act(Check::Store(index as u32, value)),
            Step::Store(index, Value::If(ref condition, ref yes, ref no)) => {
                let store = |value: &Value| vec![Step::Store(index, value.clone())];
                self.lay(flow, &Step::If(vec![((**condition).clone(), store(yes)), (Value::Const(1), store(no))]));
            }
            Step::Pay { from, to, amount: Value::Const(amount) } => {
                flow.act(Check::Pay { from: from as u32, to: to as u32, amount });
            }
            Step::If(ref branches) => {
                let mut done = Vec::new();
                for (index, (condition, body)) in branches.iter().enumerate() {
                    let unmet = flow.jump_if(self, condition, false);
                    match &body[..] {
                        [step] => self.lay(flow, step),
                        _ => self.effect(body).into_iter().for_each(|body| flow.act(Check::Do(body))),
                    }
                    done.extend((index + 1 < branches.len()).then(|| flow.jump(Check::Always)));
                    flow.land(unmet);
                }
                flow.land(done.into_iter().collect());
            }
            _ => self.effect(std::slice::from_ref(step)).into_iter().for_each(|step| flow.act(Check::Do(step))),
        }
    }

    fn one_effect(&self, step: &Step) -> Effect {
        match *step {
            Step::Store(index, ref value) => self.setter(value, move |machine, value| machine.store(index, value)),
            Step::StoreRegister(index, ref value) => {
                self.setter(value, move |machine, value| machine.store_register(index, value))
            }
            Step::Bind(index, ref value) => self.setter(value, move |machine, value| machine.registers[index] = value),
            Step::Pay { from, to, ref amount } => {
                self.setter(amount, move |machine, amount| machine.pay(from, to, amount))
            }
            Step::Sweep { ref cells, ref at, ref most, ref to } => {
                let (cells, at, most, to) =
                    (Arc::clone(&cells.0), self.operand(at), self.operand(most), self.operand(to));
                Arc::new(move |machine| sweep(machine, &cells, &at, &most, &to))
            }
            Step::While(ref condition, ref body) => {
                let (condition, body) = (self.check(condition), self.effect(body));
                Arc::new(move |machine| {
                    for _ in 0..=limits::LIST_LENGTH {
                        if !machine.spend() || !condition.holds(machine) {
                            return;
                        }
                        body.iter().for_each(|body| body(machine));
                    }
                    machine.failed = true;
                })
            }
            _ => unreachable!("only plain steps are effects"),
        }
    }

    fn setter(&self, value: &Value, set: impl Fn(&mut Machine, i64) + Send + Sync + 'static) -> Effect {
        match self.operand(value) {
            Operand::Const(value) => Arc::new(move |machine| set(machine, value)),
            value => Arc::new(move |machine| {
                let value = value.get(machine);
                set(machine, value);
            }),
        }
    }
}

fn sweep(machine: &mut Machine, cells: &Cells, at: &Operand, most: &Operand, to: &Operand) {
    let (mut left, at) = (most.get(machine), at.get(machine));
    let Some(slots) = usize::try_from(at).ok().and_then(|step| cells.slots.get(step)) else { return };
    let mut target = None;
    for slot in slots.iter().map(|&slot| slot as usize) {
        let size = left.min(machine.counts[slot].into());
        if size <= 0 {
            continue;
        }
        let target = *target.get_or_insert_with(|| to.get(machine));
        let first = machine.lane_of(slot) * machine.stride;
        if !(0..machine.steps as i64).contains(&target) {
            machine.failed = true;
        } else if slot != first + target as usize {
            left -= size;
            machine.shift(Shift::new(slot, first + target as usize, size as u8, false));
        }
    }
}
