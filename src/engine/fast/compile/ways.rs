//! Follows, before play, every way through a choice of one or two moves without consequences.

use super::Compiler;
use super::checks::Within;
use crate::engine::fast::change::Shift;
use crate::engine::fast::plan::{Move, Step, Value};

const MOST_WAYS: usize = 2048;

/// Some moves of one piece each, and what they need of the position before the first is made.
#[derive(Clone, Default)]
pub struct Way {
    pub shifts: Vec<Shift>,
    /// Slots, each with the range that the rules ask of its count.
    pub counts: Vec<(usize, Within)>,
    pub conditions: Vec<Value>,
}

impl Compiler<'_> {
    /// Continues each of `ways` through the steps. `None` if that cannot be done before play.
    pub(super) fn ways(&self, steps: &[Step], ways: Vec<Way>) -> Option<Vec<Way>> {
        steps.iter().try_fold(ways, |ways, step| {
            let mut onward = Vec::new();
            match step {
                Step::Move(plan) => self.add_moves(plan, &ways, &mut onward)?,
                Step::Either(options) => {
                    for option in options {
                        onward.extend(self.ways(option, ways.clone())?);
                        (onward.len() <= MOST_WAYS).then_some(())?;
                    }
                }
                _ => return None,
            }
            Some(onward)
        })
    }

    fn add_moves(&self, plan: &Move, ways: &[Way], onward: &mut Vec<Way>) -> Option<()> {
        let hops = self.hops(plan)?;
        hops.iter().all(|hop| hop.captures.is_empty() && hop.shift.from() != hop.shift.to()).then_some(())?;
        (onward.len() + ways.len() * hops.len() <= MOST_WAYS && ways.iter().all(|way| way.shifts.len() < 2))
            .then_some(())?;
        for (way, hop) in ways.iter().flat_map(|way| hops.iter().map(move |hop| (way, hop))) {
            let mut way = way.clone();
            hop.needs.iter().try_for_each(|need| way.need(need))?;
            way.shifts.push(hop.shift);
            onward.push(way);
        }
        Some(())
    }
}

impl Way {
    fn gain(&self, slot: usize) -> i64 {
        self.shifts.iter().map(|shift| i64::from(shift.to() == slot) - i64::from(shift.from() == slot)).sum()
    }

    /// For each of two moves, a slot and the range of counts that gives the move a piece. Where
    /// there is no second move, or the first brings its piece, it is the first's again.
    pub fn pieces_needed(&self) -> [(usize, Within); 2] {
        let at_least = |shift: Shift, least| (shift.from(), Within::from_to(least, i64::MAX));
        let first = at_least(self.shifts[0], 1);
        match self.shifts[..] {
            [a, b] if b.from() == a.from() => [first, at_least(b, 2)],
            [a, b] if b.from() != a.to() || b.is_fresh() => [first, at_least(b, 1)],
            _ => [first; 2],
        }
    }

    /// Notes that a condition must hold after the moves so far.
    fn need(&mut self, condition: &Value) -> Option<()> {
        if let Some((slot, within)) = Within::of_slot(condition) {
            self.counts.push((slot, within.less(self.gain(slot))));
            return Some(());
        }
        let is_altered = |part: &Value| match part {
            Value::Pieces(slots) => slots.iter().map(|&slot| self.gain(slot as usize)).sum::<i64>() != 0,
            _ => !self.shifts.is_empty() && (part.counts_pieces() || *part == Value::Moved),
        };
        (!condition.contains(&is_altered)).then(|| self.conditions.push(condition.clone()))
    }

    /// The same change in the fewest shifts, which can be made in either order. `None` if it is no change.
    pub fn net(&self) -> Option<[Shift; 2]> {
        let only = |from, to| (from != to).then(|| [Shift::new(from, to, 1, false), Shift::default()]);
        match self.shifts[..] {
            [shift] => only(shift.from(), shift.to()),
            [a, b] | [b, a] if a.to() == b.from() => only(a.from(), b.to()),
            [a, b] => Some([a, b]),
            _ => None,
        }
    }
}
