//! Turns steps that only set registers into a tree of tests, each leaf of which knows them all.
//!
//! A throw's notes and actor are settled so, and the target of a move.

use super::machine::REGISTERS;
use super::plan::{Step, Value};

const MOST_NODES: usize = 200;

/// What is known of each register.
pub type Known = [Option<i64>; REGISTERS];

pub enum Tree {
    Leaf(Box<Known>),
    /// A `require` has failed.
    Refused,
    /// A condition, and the trees for when it holds and when it does not.
    Test(Value, Box<[Tree; 2]>),
}

/// `None` if the steps change the state, set a register to something that is not a constant, or
/// make too large a tree.
pub fn tree(steps: &[Step], known: Known) -> Option<Tree> {
    Grower { nodes: 0 }.grow(steps.iter().rev().cloned().collect(), known)
}

struct Grower {
    nodes: usize,
}

impl Grower {
    /// `pending` has the next step last.
    fn grow(&mut self, mut pending: Vec<Step>, mut known: Known) -> Option<Tree> {
        while let Some(step) = pending.pop() {
            let (condition, yes, no) = match step {
                Step::Bind(register, value) | Step::StoreRegister(register, value) => {
                    match value.settled_by(&mut known)? {
                        Value::Const(value) => {
                            known[register] = Some(value);
                            continue;
                        }
                        Value::If(condition, yes, no) => {
                            (*condition, vec![Step::Bind(register, *yes)], vec![Step::Bind(register, *no)])
                        }
                        _ => return None,
                    }
                }
                Step::If(mut branches) if !branches.is_empty() => {
                    let (condition, body) = branches.remove(0);
                    (condition.settled_by(&mut known)?, body, vec![Step::If(branches)])
                }
                Step::If(_) => continue,
                Step::Require(Value::Const(0)) => return Some(Tree::Refused),
                Step::Require(condition) => {
                    (condition.settled_by(&mut known)?, Vec::new(), vec![Step::Require(Value::Const(0))])
                }
                _ => return None,
            };
            if let Some(holds) = condition.constant() {
                pending.extend(if holds != 0 { yes } else { no }.into_iter().rev());
                continue;
            }
            self.nodes += 1;
            let mut branch = |steps: Vec<Step>| {
                let pending = pending.iter().cloned().chain(steps.into_iter().rev());
                if self.nodes > MOST_NODES { None } else { self.grow(pending.collect(), known) }
            };
            return Some(Tree::Test(condition, Box::new([branch(yes)?, branch(no)?])));
        }
        Some(Tree::Leaf(Box::new(known)))
    }
}
