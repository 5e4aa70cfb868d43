//! Compiles steps that may have several ways through, or none.

use std::sync::Arc;

use super::{Branch, Compiler, Rest, once};
use crate::engine::chance::scramble;
use crate::engine::fast::change::Shift;
use crate::engine::fast::machine::Machine;
use crate::engine::fast::plan::{Registers, Shared, Step, Value};

impl Compiler<'_> {
    /// The steps, and then the rest.
    pub fn steps(&self, steps: &[Step], rest: Rest) -> Rest {
        let runs = steps.chunk_by(|a, b| a.is_plain() && b.is_plain());
        runs.rev().fold(rest, |rest, run| match run[0].is_plain() {
            true => self.after_effect(run, rest),
            false => {
                let plan = (&run[0], &rest, self.takes_another);
                once(&self.compiled.choices, plan, || (self.choice(&run[0], rest.clone()), rest.clone())).0
            }
        })
    }

    fn after_effect(&self, steps: &[Step], rest: Rest) -> Rest {
        let Some(effect) = self.effect(steps) else { return rest };
        let is_sure = rest.is_sure;
        let run = Rest::new(move |machine, after| {
            let mark = machine.mark();
            effect(machine);
            rest.run(machine, after);
            machine.undo_to(mark);
        });
        Rest { is_sure, ..run }
    }

    fn choice(&self, step: &Step, rest: Rest) -> Rest {
        match step {
            Step::Move(plan) => self.moves(plan, rest),
            &Step::Arrive { lane, registers, fresh } => arrive(lane, registers, fresh, rest),
            Step::Require(condition) => {
                let condition = self.check(condition);
                Rest::new(move |machine, after| {
                    if condition.holds(machine) {
                        rest.run(machine, after);
                    }
                })
            }
            Step::If(branches) => {
                // Each alternative of a condition is a branch of its own, which spares a call.
                let split = |(condition, body): &(Value, Vec<Step>)| {
                    let body = self.steps(body, rest.clone());
                    let parts =
                        if let Value::Any(parts) = condition { &parts[..] } else { std::slice::from_ref(condition) };
                    parts.iter().map(|part| (self.check(part), body.clone())).collect::<Vec<_>>()
                };
                let branches: Vec<_> = branches.iter().flat_map(split).collect();
                Rest::new(move |machine, after| {
                    let taken = branches.iter().find(|(condition, _)| condition.holds(machine));
                    taken.map_or(&rest, |(_, body)| body).run(machine, after);
                })
            }
            Step::Either(options) => each(options.iter().map(|option| self.steps(option, rest.clone())).collect()),
            &Step::FirstPossible(ref options, register) => self.first_possible(options, register, rest),
            &Step::Rounds { ref rounds, as_many_as_possible, skips_repeats, register } => {
                self.rounds(rounds, as_many_as_possible, skips_repeats && !self.takes_another, register, rest)
            }
            _ => unreachable!("plain steps are effects"),
        }
    }

    fn first_possible(&self, options: &[Vec<Step>], got_through: usize, rest: Rest) -> Rest {
        // Where the rest cannot fail, a listed result shows that an option got through.
        let is_sure = rest.is_sure;
        let rest = if is_sure { rest } else { noting(got_through, 1, rest) };
        let options: Vec<_> = options.iter().map(|option| self.steps(option, rest.clone())).collect();
        Rest::new(move |machine, after| {
            let arrivals = machine.results.arrivals;
            machine.registers[got_through] = 0;
            for option in &options {
                option.run(machine, after);
                if machine.results.arrivals != arrivals || machine.registers[got_through] != 0 || !machine.spend() {
                    break;
                }
            }
        })
    }

    /// Tries for every round. If that fails and fewer will do, it goes again, as far as it got.
    fn rounds(
        &self,
        rounds: &[Vec<Step>],
        as_many_as_possible: bool,
        skips_repeats: bool,
        register: usize,
        rest: Rest,
    ) -> Rest {
        let (goal, deepest, salt) = (register, register + 1, register + 2);
        let all = rounds.len() as i64;
        let is_sure = rest.is_sure;
        let mut onward = if is_sure { rest.clone() } else { noting(deepest, all, rest.clone()) };
        for (done, round) in rounds.iter().enumerate().rev() {
            let (done, round, rest) = (done as i64, self.steps(round, onward), rest.clone());
            onward = Rest::new(move |machine, after| {
                if done == machine.registers[goal] {
                    return rest.run(machine, after);
                }
                machine.registers[deepest] = machine.registers[deepest].max(done);
                if skips_repeats && done > 1 {
                    let context = machine.registers[salt] + 2 * done + i64::from(machine.shifts > 0);
                    if !machine.visited.insert(machine.key ^ scramble(context as u64)) {
                        return;
                    }
                }
                round.run(machine, after);
            });
        }
        Rest::new(move |machine, after| {
            let arrivals = machine.results.arrivals;
            let pass = |machine: &mut Machine, rounds| {
                machine.spend();
                // Work only grows during a throw, so it tells this pass from every other.
                let context = (machine.work << 16) as i64;
                machine.registers.0[goal..=salt].copy_from_slice(&[rounds, 0, context]);
                onward.run(machine, after);
                machine.registers[deepest]
            };
            let reached = pass(machine, all);
            let is_whole = if is_sure { machine.results.arrivals != arrivals } else { reached == all };
            if as_many_as_possible && !is_whole {
                pass(machine, reached);
            }
        })
    }
}

pub fn each(mut options: Vec<Rest>) -> Rest {
    if options.len() == 1 {
        return options.remove(0);
    }
    let branches: Option<Vec<_>> = options.iter().map(|option| option.branches.as_deref()).collect();
    let Some(branches) = branches.map(|branches| Arc::<[Branch]>::from(branches.concat())) else {
        return Rest::new(move |machine, after| {
            if machine.spend() {
                options.iter().for_each(|option| option.run(machine, after));
            }
        });
    };
    let parts = Some(Shared(Arc::clone(&branches)));
    let search = Rest::new(move |machine, after| {
        machine.work += branches.len() as u64;
        for branch in branches.iter() {
            if machine.occupied[branch.word].any & branch.mask != 0 {
                (branch.search)(machine, after);
            }
        }
    });
    Rest { branches: parts, ..search }
}

fn noting(register: usize, value: i64, rest: Rest) -> Rest {
    Rest::new(move |machine, after| {
        machine.registers[register] = value;
        rest.run(machine, after);
    })
}

fn arrive(lane: u8, registers: Registers, fresh: bool, rest: Rest) -> Rest {
    Rest::new(move |machine, after| {
        let [from, to, size] =
            [registers.origin(), registers.target(), registers.size()].map(|index| machine.registers[index]);
        let first = usize::from(lane) * machine.stride;
        let there = machine.counts[first + from as usize];
        if (0..machine.steps as i64).contains(&to) && size <= there.into() {
            let mark = machine.mark();
            machine.shift(Shift::new(first + from as usize, first + to as usize, size as u8, fresh));
            rest.run(machine, after);
            machine.undo_to(mark);
        }
    })
}
