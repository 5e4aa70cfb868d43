//! The values of a plan, and how they fold.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::engine::fast::machine::NO_SLOT;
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

    /// The count on steps that are known. Those off the route have none, and no piece counts twice.
    pub fn pieces_on(&self, steps: impl Iterator<Item = i64>) -> Value {
        let on_route = steps.filter_map(|step| self.slots.get(usize::try_from(step).ok()?));
        let mut slots: Vec<_> = on_route.flatten().copied().collect();
        slots.sort_unstable();
        slots.dedup();
        if slots.is_empty() { Value::Const(0) } else { Value::Pieces(slots.into()) }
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
