//! Plans to closures.
//!
//! The plans of different throws are mostly alike, so equal parts are compiled once and shared.
//! That keeps the closures of a game with many throws within the processor's cache.

mod aiming;
mod checks;
mod choices;
mod effects;
mod flow;
mod hops;
mod march;
mod menu;
mod moves;
mod sieve;
mod singles;
mod tabulation;
mod values;
mod ways;

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use checks::Check;
pub use flow::{Flow, Jumps};
pub use menu::Menu;

use super::Machine;
use super::plan::Shared;
use crate::engine::chance::scramble;

pub type Test = Arc<dyn Fn(&mut Machine) -> bool + Send + Sync>;
pub type Calculation = Arc<dyn Fn(&mut Machine) -> i64 + Send + Sync>;
/// Steps with one way through. Their changes stay in the journal.
pub type Effect = Arc<dyn Fn(&mut Machine) + Send + Sync>;
/// What `after play` does. It is handed down the search, so that throws can share the rest.
pub type After<'a> = &'a Option<Effect>;
type Search = dyn Fn(&mut Machine, After) + Send + Sync;

/// The rest of a play. It lists every result that can be reached, and leaves the machine as it was.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rest {
    search: Shared<Search>,
    /// Whether all that it does is list the state.
    is_end: bool,
    /// Whether it always lists something.
    is_sure: bool,
    /// The same search in parts, where it is a choice among moves.
    branches: Option<Shared<[Branch]>>,
}

/// A search that finds nothing unless a piece stands on one of the masked steps of a word.
#[derive(Clone)]
struct Branch {
    word: usize,
    mask: u64,
    search: Arc<Search>,
}

impl Rest {
    fn new(search: impl Fn(&mut Machine, After) + Send + Sync + 'static) -> Self {
        Self { search: Shared(Arc::new(search)), is_end: false, is_sure: false, branches: None }
    }

    /// Notes that the search needs a piece on one of these steps, which spares its callers a call.
    fn needing(self, word: usize, mask: u64) -> Self {
        Self { branches: Some(Shared([Branch { word, mask, search: Arc::clone(&self.search.0) }].into())), ..self }
    }

    #[inline(always)]
    pub fn run(&self, machine: &mut Machine, after: After) {
        (self.search.0)(machine, after);
    }
}

/// Ends a play: carries out `after play`, and lists the state.
#[inline(always)]
pub fn end_play(machine: &mut Machine, after: After) {
    machine.results.moves_a_piece |= machine.shifts > 0;
    let Some(after) = after else { return machine.arrive() };
    let mark = machine.mark();
    after(machine);
    machine.arrive();
    machine.undo_to(mark);
}

/// What has been compiled so far.
pub struct Compiled {
    checks: Memo<Check>,
    calculations: Memo<Calculation>,
    effects: Memo<Option<Effect>>,
    /// Each with the rest that follows it, whose address is in its fingerprint and must stay taken.
    choices: Memo<(Rest, Rest)>,
    listings: Memo<menu::Listing>,
    allowed: Memo<Option<Arc<[Arc<singles::Allowed>]>>>,
    hops: Memo<Option<Arc<[hops::Hop]>>>,
    end: Rest,
}

/// By a fingerprint of the plan, as the plans themselves would take far more memory.
type Memo<V> = RefCell<FxHashMap<u64, V>>;

impl Compiled {
    pub fn new() -> Self {
        let end = Rest { is_sure: true, ..Rest::new(end_play) };
        Self {
            checks: Memo::default(),
            calculations: Memo::default(),
            effects: Memo::default(),
            choices: Memo::default(),
            listings: Memo::default(),
            allowed: Memo::default(),
            hops: Memo::default(),
            end,
        }
    }

    /// A rough measure of the memory that it takes.
    pub fn size(&self) -> usize {
        self.checks.borrow().len()
            + self.calculations.borrow().len()
            + self.effects.borrow().len()
            + 20 * (self.choices.borrow().len() + self.allowed.borrow().len() + self.hops.borrow().len())
            + 200 * self.listings.borrow().len()
    }
}

struct Fingerprint(u64);

impl Hasher for Fingerprint {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = scramble(self.0 ^ u64::from_le_bytes(word));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn once<V: Clone>(memo: &Memo<V>, plan: impl Hash, compile: impl FnOnce() -> V) -> V {
    let mut hasher = Fingerprint(0);
    plan.hash(&mut hasher);
    let key = hasher.finish();
    if let Some(compiled) = memo.borrow().get(&key) {
        return compiled.clone();
    }
    let compiled = compile();
    memo.borrow_mut().insert(key, compiled.clone());
    compiled
}

pub struct Compiler<'m> {
    /// For the layout and the weights.
    pub machine: &'m Machine,
    pub compiled: &'m Compiled,
    /// Whether ways that reach the same state must still be told apart.
    pub takes_another: bool,
}

/// The positions of a word's set bits.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize % 64);
        word &= word.wrapping_sub(1);
        bit
    })
}
