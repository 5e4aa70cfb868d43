//! A move of one piece, written out before play as every hop that it could be.

use std::sync::Arc;

use super::checks::Within;
use super::{Compiler, once};
use crate::engine::fast::change::Shift;
use crate::engine::fast::decision::{self, Known, Tree};
use crate::engine::fast::machine::REGISTERS;
use crate::engine::fast::plan::{Move, Size, Step, Value};

/// One piece going from one slot to another.
#[derive(PartialEq)]
pub struct Hop {
    pub shift: Shift,
    /// What must all hold of the position, beside there being a piece to move.
    pub needs: Vec<Value>,
    /// The sweeps that follow.
    pub captures: Vec<Capture>,
}

/// All the pieces in one slot going to another, if their number is in every one of some ranges.
#[derive(Clone, PartialEq)]
pub struct Capture {
    pub from: usize,
    pub to: usize,
    pub when: Vec<Within>,
}

impl Compiler<'_> {
    /// `None` if the move takes several pieces, or has consequences other than such captures.
    pub(super) fn hops(&self, plan: &Move) -> Option<Arc<[Hop]>> {
        let sets_note = |step: &Step| matches!(*step, Step::StoreRegister(set, _) if set != plan.registers.target());
        (plan.most() == Some(1) && !Step::any(&plan.aim, &sets_note)).then_some(())?;
        once(&self.compiled.hops, plan, || {
            let mut hops = Vec::new();
            for &origin in &plan.origins {
                let mut known = [None; REGISTERS];
                (known[plan.registers.origin()], known[plan.registers.size()]) = (Some(origin as i64), Some(1));
                self.add_hops(plan, decision::tree(&plan.aim, known)?, Vec::new(), &mut hops)?;
            }
            Some(hops.into())
        })
    }

    fn add_hops(&self, plan: &Move, aims: Tree, mut needs: Vec<Value>, hops: &mut Vec<Hop>) -> Option<()> {
        let mut known = match aims {
            Tree::Refused => return Some(()),
            Tree::Leaf(known) => known,
            Tree::Test(condition, branches) => {
                return [true, false].into_iter().zip(*branches).try_for_each(|(answer, aims)| {
                    let mut needs = needs.clone();
                    condition.add_parts(answer, &mut needs);
                    self.add_hops(plan, aims, needs, hops)
                });
            }
        };
        let (origin, target) = (known[plan.registers.origin()]?, known[plan.registers.target()]?);
        for refusal in &plan.refusals {
            refusal.settled_by(&mut *known)?.add_parts(false, &mut needs);
        }
        if (0..self.machine.steps as i64).contains(&target) && !needs.contains(&Value::Const(0)) {
            let (first, mut captures) = (usize::from(plan.lane) * self.machine.stride, Vec::new());
            self.add_captures(&plan.after, &[], &mut known, &mut captures)?;
            let shift = Shift::new(first + origin as usize, first + target as usize, 1, plan.size == Size::Another);
            hops.push(Hop { shift, needs, captures });
        }
        Some(())
    }

    fn add_captures(
        &self,
        steps: &[Step],
        when: &[Value],
        known: &mut Known,
        captures: &mut Vec<Capture>,
    ) -> Option<()> {
        steps.iter().try_for_each(|step| match step {
            Step::If(branches) if branches.len() == 1 => {
                let mut when = when.to_vec();
                branches[0].0.settled_by(known)?.add_parts(true, &mut when);
                if when.contains(&Value::Const(0)) {
                    Some(())
                } else {
                    self.add_captures(&branches[0].1, &when, known, captures)
                }
            }
            Step::Sweep { cells, at, most: Value::Const(i64::MAX), to } => {
                let &[from] = &cells.slots.get(usize::try_from(at.probe(known)?).ok()?)?[..] else { return None };
                let (from, to) =
                    (from as usize, usize::try_from(to.probe(known)?).ok().filter(|&to| to < self.machine.steps)?);
                let when = when.iter().map(|part| Some(Within::of_slot(part).filter(|&(slot, _)| slot == from)?.1));
                captures.push(Capture {
                    from,
                    to: from - from % self.machine.stride + to,
                    when: when.collect::<Option<_>>()?,
                });
                Some(())
            }
            _ => None,
        })
    }
}

impl Value {
    /// Adds conditions that all hold just when this one has that answer, each as small as can be.
    fn add_parts(&self, answer: bool, parts: &mut Vec<Self>) {
        match (self, answer) {
            (&Self::Const(value), _) => parts.extend(((value != 0) != answer).then_some(Self::Const(0))),
            (Self::Not(inner), _) => inner.add_parts(!answer, parts),
            (Self::All(each), true) | (Self::Any(each), false) => {
                each.iter().for_each(|part| part.add_parts(answer, parts));
            }
            (_, true) => parts.push(self.clone()),
            (_, false) => parts.push(self.clone().negated()),
        }
    }
}
