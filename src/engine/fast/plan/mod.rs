//! Rules as they are for one throw and seat: only what depends on the position is left.

mod value;

pub use value::{Cells, Search, Shared, Value};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Step {
    Store(usize, Value),
    /// Sets a register in a way that is undone on going back.
    StoreRegister(usize, Value),
    /// Sets a register that nothing else sets, so that there is nothing to undo.
    Bind(usize, Value),
    Pay {
        from: usize,
        to: usize,
        amount: Value,
    },
    /// Empties the slots that `cells` has for the step `at`.
    Sweep {
        cells: Shared<Cells>,
        at: Value,
        most: Value,
        to: Value,
    },
    While(Value, Vec<Step>),
    If(Vec<(Value, Vec<Step>)>),
    Require(Value),
    Either(Vec<Vec<Step>>),
    /// The options, and a register that is free for its use.
    FirstPossible(Vec<Vec<Step>>, usize),
    /// The rounds of a `repeat`. `register` and the next two are free for its use.
    Rounds {
        rounds: Vec<Vec<Step>>,
        as_many_as_possible: bool,
        skips_repeats: bool,
        register: usize,
    },
    Move(Box<Move>),
    /// Makes the move that is in the registers, if it can be made.
    Arrive {
        lane: u8,
        registers: Registers,
        fresh: bool,
    },
}

/// The first of four registers that describe a move in progress.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Registers(pub usize);

impl Registers {
    pub const COUNT: usize = 4;

    pub fn origin(self) -> usize {
        self.0
    }

    pub fn target(self) -> usize {
        self.0 + 1
    }

    pub fn distance(self) -> usize {
        self.0 + 2
    }

    pub fn size(self) -> usize {
        self.0 + 3
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    pub lane: u8,
    pub origins: Vec<usize>,
    pub size: Size,
    pub registers: Registers,
    /// Works out the target and the distance from the origin.
    pub aim: Vec<Step>,
    pub refusals: Vec<Value>,
    pub after: Vec<Step>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Size {
    Another,
    /// All that are there, up to this many.
    UpTo(Value),
    Exactly(Value),
    AnyPart,
}

impl Move {
    /// The most pieces that go, where all that are there go up to a fixed number.
    pub fn most(&self) -> Option<u8> {
        match self.size {
            Size::Another => Some(1),
            Size::UpTo(Value::Const(most @ 1..)) => Some(most.min(u8::MAX.into()) as u8),
            _ => None,
        }
    }
}

impl Step {
    /// Whether `test` holds for any of the steps, or for any within them.
    pub fn any(steps: &[Self], test: &dyn Fn(&Self) -> bool) -> bool {
        steps.iter().any(|step| {
            test(step)
                || match step {
                    Self::While(_, body) => Self::any(body, test),
                    Self::If(branches) => branches.iter().any(|(_, body)| Self::any(body, test)),
                    Self::Either(blocks) | Self::FirstPossible(blocks, _) | Self::Rounds { rounds: blocks, .. } => {
                        blocks.iter().any(|block| Self::any(block, test))
                    }
                    Self::Move(plan) => Self::any(&plan.aim, test) || Self::any(&plan.after, test),
                    _ => false,
                }
        })
    }

    /// Whether `test` holds for any part of a value of this step, not counting the steps within it.
    pub fn reads(&self, test: &dyn Fn(&Value) -> bool) -> bool {
        match self {
            Self::Store(_, value)
            | Self::StoreRegister(_, value)
            | Self::Bind(_, value)
            | Self::Pay { amount: value, .. }
            | Self::While(value, _)
            | Self::Require(value) => value.contains(test),
            Self::Sweep { at, most, to, .. } => [at, most, to].into_iter().any(|value| value.contains(test)),
            Self::If(branches) => branches.iter().any(|(condition, _)| condition.contains(test)),
            Self::Move(plan) => {
                matches!(&plan.size, Size::UpTo(size) | Size::Exactly(size) if size.contains(test))
                    || plan.refusals.iter().any(|refusal| refusal.contains(test))
            }
            Self::Either(_) | Self::FirstPossible(..) | Self::Rounds { .. } | Self::Arrive { .. } => false,
        }
    }

    /// Whether the steps may sweep pieces of these lanes.
    pub fn sweeps(steps: &[Self], lanes: u128) -> bool {
        Self::any(steps, &|step| matches!(step, Self::Sweep { cells, .. } if cells.lanes & lanes != 0))
    }

    /// Whether this step could change which moves the later ones offer.
    pub fn sways(&self, later: &[Self]) -> bool {
        let is_asked = |test: &dyn Fn(&Value) -> bool| later.iter().any(|step| step.asks(test));
        match *self {
            Self::Store(index, _) => is_asked(&|value| *value == Value::State(index)),
            Self::Pay { from, to, .. } => {
                is_asked(&|value| matches!(*value, Value::State(at) if at == from || at == to))
            }
            Self::StoreRegister(index, _) => is_asked(&|value| *value == Value::Register(index)),
            Self::Sweep { .. } => true,
            _ => false,
        }
    }

    /// As [`Step::reads`], with the steps within it, but for those that follow from a move.
    fn asks(&self, test: &dyn Fn(&Value) -> bool) -> bool {
        let block = |steps: &Vec<Self>| steps.iter().any(|step| step.asks(test));
        self.reads(test)
            || match self {
                Self::If(branches) => branches.iter().any(|(_, body)| block(body)),
                Self::While(_, body) => block(body),
                Self::Either(blocks) | Self::FirstPossible(blocks, _) | Self::Rounds { rounds: blocks, .. } => {
                    blocks.iter().any(block)
                }
                Self::Move(plan) => Self::any(&plan.aim, &|step| step.reads(test)),
                _ => false,
            }
    }

    /// The step as a condition, if it has just one, and what is done when that holds.
    pub fn guarded(&self) -> (Option<&Value>, &[Self]) {
        match self {
            Self::If(branches) if branches.len() == 1 => (Some(&branches[0].0), &branches[0].1),
            _ => (None, std::slice::from_ref(self)),
        }
    }

    /// Whether it leaves the position as it is.
    pub fn only_aims(&self) -> bool {
        match self {
            Self::StoreRegister(..) | Self::Bind(..) | Self::Require(_) => true,
            Self::While(_, body) => body.iter().all(Self::only_aims),
            Self::If(branches) => branches.iter().flat_map(|(_, steps)| steps).all(Self::only_aims),
            _ => false,
        }
    }

    /// Whether it always has exactly one way through.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Store(..)
            | Self::StoreRegister(..)
            | Self::Bind(..)
            | Self::Pay { .. }
            | Self::Sweep { .. }
            | Self::While(..) => true,
            Self::If(branches) => branches.iter().flat_map(|(_, steps)| steps).all(Self::is_plain),
            _ => false,
        }
    }
}
