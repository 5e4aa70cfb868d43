//! What is left of a value once the registers that are known are put in.

use super::plan::Value;
use crate::model::Quantifier;

/// A longer range is not written out.
const MOST_MEMBERS: i64 = 128;

impl Value {
    /// The same value wherever the known registers hold what they are said to.
    pub fn given(&self, known: &mut [Option<i64>]) -> Self {
        if let Some(constant) = self.probe(known) {
            return Self::Const(constant);
        }
        match self {
            Self::All(parts) => Self::all(parts.iter().map(|part| part.given(known))),
            Self::Any(parts) => Self::any(parts.iter().map(|part| part.given(known))),
            Self::Not(inner) => inner.given(known).negated(),
            Self::Binary(operator, a, b) => Self::binary(*operator, a.given(known), b.given(known)),
            Self::If(condition, yes, no) => Self::choice(condition.given(known), yes.given(known), no.given(known)),
            _ => self.written_out(known).unwrap_or_else(|| self.clone()),
        }
    }

    /// As [`Value::given`], if that leaves only the position to look at.
    pub fn settled_by(&self, known: &mut [Option<i64>]) -> Option<Self> {
        Some(self.given(known)).filter(|value| !value.contains(&|part| matches!(part, Self::Register(_))))
    }

    fn written_out(&self, known: &mut [Option<i64>]) -> Option<Self> {
        let mut range = |low: &Self, high: &Self| {
            let (low, high) = (low.probe(known)?, high.probe(known)?);
            (high.checked_sub(low)? < MOST_MEMBERS).then_some(low..=high)
        };
        match self {
            Self::PiecesAt(cells, step) => Some(cells.pieces_on(range(step, step)?)),
            Self::PiecesBetween(cells, low, high) => Some(cells.pieces_on(range(low, high)?)),
            Self::Let(register, value, body) => body.with(*register, value.probe(known)?, known),
            // One search within another could grow too large.
            Self::Search(search)
                if search.quantifier == Quantifier::Any
                    && !search.filter.contains(&|part| matches!(part, Self::Search(_))) =>
            {
                let members = range(&search.low, &search.high)?;
                let fits = members.map(|member| search.filter.with(search.register, member, known));
                Some(Self::any(fits.collect::<Option<Vec<_>>>()?))
            }
            _ => None,
        }
    }

    /// `None` if the register would still be needed.
    fn with(&self, register: usize, value: i64, known: &mut [Option<i64>]) -> Option<Self> {
        known[register] = Some(value);
        Some(self.given(known)).filter(|value| !value.contains(&|part| *part == Self::Register(register)))
    }
}
