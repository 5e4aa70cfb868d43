//! Tests and small effects laid out in a row, with jumps, so that `and`, `or` and `if` cost no calls.

use super::{Check, Compiler};
use crate::engine::fast::Machine;
use crate::engine::fast::plan::Value;

/// A jump to here or beyond ends the flow, with what is over as its answer.
const EXIT: u32 = 1 << 30;

#[derive(Default)]
pub struct Flow {
    lines: Vec<Line>,
}

/// Goes to another line if the check holds.
struct Line {
    check: Check,
    to: u32,
}

/// Lines that have yet to be told where to jump.
#[must_use]
pub struct Jumps(Vec<usize>);

impl FromIterator<Self> for Jumps {
    fn from_iter<I: IntoIterator<Item = Self>>(each: I) -> Self {
        Self(each.into_iter().flat_map(|jumps| jumps.0).collect())
    }
}

impl Flow {
    /// Adds one of the checks that act, and never hold.
    pub fn act(&mut self, action: Check) {
        self.lines.push(Line { check: action, to: 0 });
    }

    /// Adds lines that jump if the condition has this answer, and otherwise go on.
    pub fn jump_if(&mut self, compiler: &Compiler, condition: &Value, answer: bool) -> Jumps {
        match (condition, answer) {
            (&Value::Const(value), _) if (value != 0) != answer => Jumps(Vec::new()),
            (Value::Const(_), _) => self.jump(Check::Always),
            (Value::Not(inner), _) => self.jump_if(compiler, inner, !answer),
            (Value::All(parts), false) | (Value::Any(parts), true) => {
                parts.iter().map(|part| self.jump_if(compiler, part, answer)).collect()
            }
            (Value::All(parts) | Value::Any(parts), _) => {
                let (last, earlier) = parts.split_last().expect("a connective has parts");
                let settled = earlier.iter().map(|part| self.jump_if(compiler, part, !answer)).collect();
                let jumps = self.jump_if(compiler, last, answer);
                self.land(settled);
                jumps
            }
            (_, true) => self.jump(compiler.check(condition)),
            (_, false) => self.jump(compiler.check(&condition.clone().negated())),
        }
    }

    pub fn jump(&mut self, check: Check) -> Jumps {
        self.lines.push(Line { check, to: 0 });
        Jumps(vec![self.lines.len() - 1])
    }

    /// The jumps go to the line that is added next.
    pub fn land(&mut self, jumps: Jumps) {
        self.aim(jumps, self.lines.len() as u32);
    }

    /// The jumps end the flow with this answer. Running off its end answers 0.
    pub fn exit(&mut self, jumps: Jumps, answer: usize) {
        self.aim(jumps, EXIT + answer as u32);
    }

    fn aim(&mut self, jumps: Jumps, target: u32) {
        jumps.0.into_iter().for_each(|at| self.lines[at].to = target);
    }

    /// Ends the flow with this answer, after `jumps` or after the line before.
    pub fn answer(&mut self, jumps: Option<Jumps>, answer: usize) {
        let jumps = jumps.unwrap_or_else(|| self.jump(Check::Always));
        self.exit(jumps, answer);
    }

    /// Drops a last line that only answers 0.
    pub fn trimmed(mut self) -> Self {
        self.lines.pop_if(|line| matches!(line, Line { check: Check::Always, to: EXIT }));
        self.lines.shrink_to_fit();
        self
    }

    #[inline(always)]
    pub fn run(&self, machine: &mut Machine) -> usize {
        let mut at = 0;
        while let Some(line) = self.lines.get(at) {
            at += 1;
            if line.check.holds(machine) {
                // This keeps it a branch, which the processor can run ahead of.
                std::hint::cold_path();
                at = line.to as usize;
            }
        }
        at.saturating_sub(EXIT as usize)
    }
}
