//! Compiles a move.
//!
//! Where the target from a step is known before play, the rules that forbid moves become sieves
//! over bit sets, and a last move without consequences is listed without being made. Any other
//! move is worked out one step at a time.

use super::aiming::{Fan, Survey};
use super::choices::each;
use super::sieve::Sieve;
use super::values::Operand;
use super::{After, Check, Compiler, Effect, Rest, bits};
use crate::engine::fast::machine::Machine;
use crate::engine::fast::plan::{Move, Size, Step, Value};

impl Compiler<'_> {
    pub(super) fn moves(&self, plan: &Move, rest: Rest) -> Rest {
        each(Survey::by_word(plan, self.machine).filter_map(|survey| self.word(plan, survey, &rest)).collect())
    }

    /// Those of the `aimed` steps from which a move is not always forbidden.
    pub(super) fn ever_allowed(&self, plan: &Move, fan: &Fan, aimed: u64) -> u64 {
        plan.refusals.iter().fold(aimed, |aimed, refusal| aimed & !self.split(refusal, fan, aimed).certain)
    }

    fn word(&self, plan: &Move, survey: Survey, rest: &Rest) -> Option<Rest> {
        let Survey { fan, aimed, unaimed, diversions } = survey;
        let divertible = diversions.iter().fold(unaimed, |steps, (_, more)| steps | more);
        let stepwise = (divertible != 0).then(|| Stepwise {
            always: unaimed,
            diversions: diversions
                .iter()
                .flat_map(|&(condition, steps)| self.sieves(&self.split(condition, &fan, steps), &fan))
                .collect(),
            size: plan.size.clone(),
            asked: match &plan.size {
                Size::UpTo(asked) | Size::Exactly(asked) => self.operand(asked),
                _ => Operand::Const(1),
            },
            onward: self.steps(&in_full(plan), rest.clone()),
        });

        let aimed = self.ever_allowed(plan, &fan, aimed);
        let refusals =
            plan.refusals.iter().flat_map(|refusal| self.sieves(&self.split(refusal, &fan, aimed), &fan)).collect();
        let (mut consequences, mut omens) = (Vec::new(), Vec::new());
        for (condition, body) in plan.after.iter().map(Step::guarded).filter(|_| aimed != 0) {
            let mut split = self.split(condition.unwrap_or(&Value::Const(1)), &fan, aimed);
            let Some(effect) = self.effect(body).filter(|_| split.possible != 0) else { continue };
            let check = (!split.rest.is_empty()).then(|| self.check(&Value::all(split.rest.clone())));
            consequences.push((split.possible, Guarded { check, effect }));
            // What the move itself cannot change can be tested before it is made.
            split.rest.retain(|part| !part.contains(&|value| self.feels(value, plan.lane)));
            omens.extend(rest.is_end.then(|| self.sieves(&split, &fan)).into_iter().flatten());
        }

        let moves = Moves {
            word: fan.word,
            is_another: matches!(plan.size, Size::Another),
            origins: aimed | divertible,
            aimed,
            stepwise: stepwise.map(Box::new),
            refusals,
            eventful: consequences.iter().fold(0, |eventful, (possible, _)| eventful | possible),
            consequences,
            omens,
            rest: rest.clone(),
            fan,
        };
        let (word, origins) = (moves.word, moves.origins);
        let search = (origins != 0).then(|| match (rest.is_end, moves.fan.most) {
            (true, 1) => Rest::new(move |machine, after| moves.run::<true, true>(machine, after)),
            (true, _) => Rest::new(move |machine, after| moves.run::<true, false>(machine, after)),
            (false, 1) => Rest::new(move |machine, after| moves.run::<false, true>(machine, after)),
            (false, _) => Rest::new(move |machine, after| moves.run::<false, false>(machine, after)),
        });
        search.map(|search| search.needing(word, origins))
    }

    /// Whether moving a piece of this lane could change the value.
    fn feels(&self, value: &Value, lane: u8) -> bool {
        match value {
            Value::Moved => true,
            Value::Pieces(slots) => slots.iter().any(|&slot| self.machine.lane_of(slot as usize) == usize::from(lane)),
            Value::PiecesAt(cells, _) | Value::PiecesBetween(cells, ..) => cells.lanes >> lane & 1 == 1,
            _ => false,
        }
    }
}

/// The whole of a move, as steps that start from its origin and size.
fn in_full(plan: &Move) -> Vec<Step> {
    let allowed = Step::Require(Value::any(plan.refusals.iter().cloned()).negated());
    let arrive = Step::Arrive { lane: plan.lane, registers: plan.registers, fresh: matches!(plan.size, Size::Another) };
    [&plan.aim[..], &[allowed, arrive], &plan.after].concat()
}

/// An effect and its condition, which is tested without a call where it is simple.
struct Guarded {
    check: Option<Check>,
    effect: Effect,
}

impl Guarded {
    #[inline(always)]
    fn run(&self, machine: &mut Machine) {
        if self.check.as_ref().is_none_or(|check| check.holds(machine)) {
            (self.effect)(machine);
        }
    }
}

/// The moves of one lane from the steps of one word. What is read first comes first.
#[repr(C)]
struct Moves {
    origins: u64,
    word: usize,
    is_another: bool,
    aimed: u64,
    stepwise: Option<Box<Stepwise>>,
    refusals: Vec<Sieve>,
    /// The steps from which a move may have consequences.
    eventful: u64,
    consequences: Vec<(u64, Guarded)>,
    /// If a move passes none of these beforehand, it has no consequences.
    omens: Vec<Sieve>,
    rest: Rest,
    fan: Fan,
}

struct Stepwise {
    always: u64,
    diversions: Vec<Sieve>,
    size: Size,
    asked: Operand,
    onward: Rest,
}

impl Moves {
    #[inline(always)]
    fn run<const IS_LAST: bool, const IS_SINGLE: bool>(&self, machine: &mut Machine, after: After) {
        let mut origins = self.origins
            & match self.is_another {
                true => machine.fresh(self.word),
                false => machine.occupied[self.word].any,
            };
        // A last move has at most 64 ways, so the work is counted before it.
        if origins == 0 || !(IS_LAST || machine.spend()) {
            return;
        }
        if let Some(stepwise) = &self.stepwise {
            origins &= self.aimed & !stepwise.run(machine, after, self, origins);
        }
        for refusal in &self.refusals {
            origins &= !refusal.sift(machine, &self.fan, origins);
            if !IS_SINGLE && origins == 0 {
                return;
            }
        }
        if IS_LAST {
            let eventful =
                self.omens.iter().fold(0, |eventful, omen| eventful | omen.sift(machine, &self.fan, origins));
            self.list::<IS_SINGLE>(machine, origins & !eventful);
            origins = eventful;
        }
        for bit in bits(origins) {
            let (shift, weight) = self.fan.shift::<IS_SINGLE>(&machine.counts.0, bit);
            let is_eventful = self.eventful >> bit & 1 == 1;
            if is_eventful {
                self.fan.load(machine, bit);
            }
            machine.with_shift(shift, weight, |machine| {
                if is_eventful {
                    let possible = self.consequences.iter().filter(|(possible, _)| possible >> bit & 1 == 1);
                    possible.for_each(|(_, consequence)| consequence.run(machine));
                }
                self.rest.run(machine, after);
            });
        }
    }

    /// Lists the moves from these steps as results, without making them.
    #[inline(always)]
    fn list<const IS_SINGLE: bool>(&self, machine: &mut Machine, origins: u64) {
        if origins != 0 {
            let (counts, key) = (&machine.counts.0, machine.key);
            let shifts = bits(origins).map(|bit| self.fan.shift::<IS_SINGLE>(counts, bit));
            let has_room =
                machine.results.list(&machine.journal, shifts.map(|(last, weight)| (last, key.wrapping_add(weight))));
            machine.results.moves_a_piece = true;
            machine.failed |= !has_room || machine.shifts >= crate::limits::STEPS_A_PLAY;
        }
    }
}

impl Stepwise {
    /// Works out the moves that are not aimed, and says which steps they were from.
    #[inline(never)]
    fn run(&self, machine: &mut Machine, after: After, moves: &Moves, origins: u64) -> u64 {
        let Fan { registers, word, .. } = moves.fan;
        let diverted = |taken, sieve: &Sieve| taken | sieve.sift(machine, &moves.fan, origins);
        let taken = self.diversions.iter().fold(origins & self.always, diverted);
        let asked = self.asked.get(machine);
        for bit in bits(taken) {
            let there = i64::from(machine.counts[64 * word + bit]);
            let (fewest, most) = match self.size {
                Size::AnyPart => (1, there),
                Size::Exactly(_) => (asked, asked.min(there)),
                _ => (asked.min(there), asked.min(there)),
            };
            for size in fewest.max(1)..most + 1 {
                machine.registers[registers.origin()] = ((64 * word + bit) % machine.stride) as i64;
                machine.registers[registers.size()] = size;
                machine.work += 1;
                self.onward.run(machine, after);
            }
        }
        taken
    }
}
