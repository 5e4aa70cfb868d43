//! Rules as they are for one throw and seat: only what depends on the position is left.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::machine::NO_SLOT;
use crate::model::{Operator, Quantifier, calculate};
use crate::script::Function;

/// Something large, which is compared by its address.
pub struct Shared<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: ?Sized> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Eq for Shared<T> {}

impl<T: ?Sized> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).cast::<()>().hash(state);
    }
}

impl<T: ?Sized> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// For each step of one seat's route, the slots that some count of pieces covers.
pub struct Cells {
    pub slots: Vec<Vec<u32>>,
    /// The same in one array, if no step has more than one slot; otherwise empty.
    pub only_slots: Vec<u16>,
    /// A bit for each lane in which those slots lie.
    pub lanes: u128,
    /// Whether some slot is under two steps.
    pub has_repeats: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Const(i64),
    /// An index into the state's values.
    State(usize),
    Register(usize),
    Moved,
    /// The pieces in these slots, which are sorted.
    Pieces(Arc<[u32]>),
    PiecesAt(Shared<Cells>, Box<Value>),
    PiecesBetween(Shared<Cells>, Box<Value>, Box<Value>),
    Column(Shared<[i64]>, Box<Value>),
    Lookup(Shared<BTreeMap<i64, i64>>, Box<Value>),
    Not(Box<Value>),
    All(Vec<Value>),
    Any(Vec<Value>),
    Binary(Operator, Box<Value>, Box<Value>),
    If(Box<Value>, Box<Value>, Box<Value>),
    In(Box<Value>, Arc<[i64]>),
    Search(Box<Search>),
    Let(usize, Box<Value>, Box<Value>),
    Call(Shared<Function>, Vec<Value>),
    Fault,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Search {
    pub quantifier: Quantifier,
    pub register: usize,
    pub low: Value,
    pub high: Value,
    pub filter: Value,
    pub none: i64,
}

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

impl Cells {
    pub fn new(slots: Vec<Vec<u32>>, stride: usize) -> Self {
        let mut all = slots.concat();
        all.sort_unstable();
        let only = |slots: &Vec<u32>| (slots.len() <= 1).then(|| slots.first().map_or(NO_SLOT, |&slot| slot as u16));
        Self {
            only_slots: slots.iter().map(only).collect::<Option<_>>().unwrap_or_default(),
            lanes: all.iter().fold(0, |lanes, &slot| lanes | 1 << (slot as usize / stride)),
            has_repeats: all.windows(2).any(|pair| pair[0] == pair[1]),
            slots,
        }
    }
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

    /// Whether an earlier step could change which moves this one offers.
    pub fn is_swayed_by(&self, earlier: &Self) -> bool {
        match *earlier {
            Self::Store(index, _) => self.asks(&|value| *value == Value::State(index)),
            Self::Pay { from, to, .. } => {
                self.asks(&|value| matches!(*value, Value::State(at) if at == from || at == to))
            }
            Self::StoreRegister(index, _) => self.asks(&|value| *value == Value::Register(index)),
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

impl Value {
    pub fn constant(&self) -> Option<i64> {
        if let Self::Const(value) = self { Some(*value) } else { None }
    }

    pub fn counts_pieces(&self) -> bool {
        matches!(self, Self::Pieces(_) | Self::PiecesAt(..) | Self::PiecesBetween(..))
    }

    pub fn binary(operator: Operator, a: Self, b: Self) -> Self {
        match (operator, a.constant(), b.constant()) {
            (_, Some(a), Some(b)) => calculate(operator, a, b).map_or(Self::Fault, Self::Const),
            (Operator::Add | Operator::Subtract, _, Some(0)) => a,
            (Operator::Add, Some(0), _) => b,
            _ => Self::Binary(operator, Box::new(a), Box::new(b)),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Const(value) => Self::Const(1 - value),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(parts, 0, Self::All, |part| if let Self::All(parts) = part { parts } else { vec![part] })
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(parts, 1, Self::Any, |part| if let Self::Any(parts) = part { parts } else { vec![part] })
    }

    fn connect(
        parts: impl IntoIterator<Item = Self>,
        decisive: i64,
        join: fn(Vec<Self>) -> Self,
        split: fn(Self) -> Vec<Self>,
    ) -> Self {
        let mut parts: Vec<_> =
            parts.into_iter().flat_map(split).filter(|part| part.constant() != Some(1 - decisive)).collect();
        match parts.len() {
            _ if parts.iter().any(|part| part.constant().is_some()) => Self::Const(decisive),
            0 => Self::Const(1 - decisive),
            1 => parts.remove(0),
            _ => join(parts),
        }
    }

    pub fn choice(condition: Self, yes: Self, no: Self) -> Self {
        match condition.constant() {
            Some(0) => no,
            Some(_) => yes,
            None => Self::If(Box::new(condition), Box::new(yes), Box::new(no)),
        }
    }

    /// Whether `test` holds for this value or for any part of it.
    pub fn contains(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        let within = |parts: &[&Self]| parts.iter().any(|part| part.contains(test));
        test(self)
            || match self {
                Self::Const(_) | Self::State(_) | Self::Register(_) | Self::Moved | Self::Pieces(_) | Self::Fault => {
                    false
                }
                Self::PiecesAt(_, a) | Self::Column(_, a) | Self::Lookup(_, a) | Self::Not(a) | Self::In(a, _) => {
                    within(&[a])
                }
                Self::PiecesBetween(_, a, b) | Self::Binary(_, a, b) | Self::Let(_, a, b) => within(&[a, b]),
                Self::If(a, b, c) => within(&[a, b, c]),
                Self::Search(search) => within(&[&search.low, &search.high, &search.filter]),
                Self::All(parts) | Self::Any(parts) | Self::Call(_, parts) => {
                    parts.iter().any(|part| part.contains(test))
                }
            }
    }

    /// The value, if the registers that are known settle it.
    pub fn probe(&self, known: &mut [Option<i64>]) -> Option<i64> {
        match self {
            Self::Const(value) => Some(*value),
            Self::Register(register) => known[*register],
            Self::PiecesAt(cells, step) => {
                let slots = usize::try_from(step.probe(known)?).ok().and_then(|step| cells.slots.get(step));
                slots.is_none_or(Vec::is_empty).then_some(0)
            }
            Self::Column(values, index) => values.get(index.probe(known)? as usize).copied(),
            Self::Lookup(table, key) => table.get(&key.probe(known)?).copied(),
            Self::Not(inner) => Some(1 - inner.probe(known)?),
            Self::All(parts) | Self::Any(parts) => {
                let decisive = i64::from(matches!(self, Self::Any(_)));
                let mut outcome = Some(1 - decisive);
                for part in parts {
                    match part.probe(known) {
                        Some(value) if value == decisive => return Some(decisive),
                        Some(_) => {}
                        None => outcome = None,
                    }
                }
                outcome
            }
            Self::Binary(operator, a, b) => calculate(*operator, a.probe(known)?, b.probe(known)?),
            Self::If(condition, yes, no) => (if condition.probe(known)? != 0 { yes } else { no }).probe(known),
            Self::In(value, members) => Some(members.binary_search(&value.probe(known)?).is_ok().into()),
            Self::Let(register, value, body) => {
                known[*register] = value.probe(known);
                body.probe(known)
            }
            Self::Search(search) if search.quantifier == Quantifier::Any => {
                let (low, high) = (search.low.probe(known)?, search.high.probe(known)?);
                let never = |member| {
                    known[search.register] = Some(member);
                    search.filter.probe(known) == Some(0)
                };
                (high.checked_sub(low)? < 64 && (low..=high).all(never)).then_some(0)
            }
            _ => None,
        }
    }
}
