//! Chooses how the plays of a throw are listed.
//!
//! Where it can be seen beforehand which plays are alike, they are only named, and a play is not
//! made until it is asked for. Any others are found by a search, which makes each of them.

use std::sync::Arc;

use super::march::March;
use super::singles::Singles;
use super::tabulation::Tabulation;
use super::{Compiler, Effect, Flow, Jumps, Rest, end_play, once};
use crate::engine::fast::Machine;
use crate::engine::fast::pick::lowest_ticket;
use crate::engine::fast::plan::{Step, Value};

/// The plays of one throw, for one actor.
pub struct Menu {
    pub actor: usize,
    /// It answers with the listing to use.
    fork: Flow,
    listings: Vec<Listing>,
    before: Option<Effect>,
    after: Option<Effect>,
}

#[derive(Clone)]
pub enum Listing {
    Singles(Arc<Singles>),
    Tabulated(Arc<Tabulation>),
    March(Arc<March>),
    Search(Arc<Rest>),
}

/// What the steps round a play allow.
#[derive(Clone, Copy, Hash)]
struct Setting {
    /// The actor's lanes, or none if the plays must be searched for.
    lanes: u128,
    has_after: bool,
    after_counts_pieces: bool,
    takes_another: bool,
}

impl Compiler<'_> {
    /// `is_fresh` says that no note has been set on the way here, as a play that waits would lose it.
    pub fn menu(&self, [before, choices, after]: &[Vec<Step>; 3], actor: usize, is_fresh: bool) -> Menu {
        let lanes = self.machine.lanes_of(actor);
        let can_wait = is_fresh && !Step::any(before, &|step| step.sways(choices));
        let setting = Setting {
            lanes: if can_wait && !Step::sweeps(after, lanes) { lanes } else { 0 },
            has_after: !after.is_empty(),
            after_counts_pieces: Step::any(after, &|step| {
                matches!(step, Step::Sweep { .. }) || step.reads(&Value::counts_pieces)
            }),
            takes_another: self.takes_another,
        };
        let (before, after) = (self.effect(before), self.effect(after));
        let mut menu = Menu { actor, fork: Flow::default(), listings: Vec::new(), before, after };
        self.add_to(&mut menu, None, choices, setting);
        Menu { fork: menu.fork.trimmed(), ..menu }
    }

    /// Adds what is listed after `jumps`, or after the last line of the fork.
    fn add_to(&self, menu: &mut Menu, jumps: Option<Jumps>, steps: &[Step], setting: Setting) {
        match steps {
            [Step::If(branches)] if setting.lanes != 0 => {
                jumps.into_iter().for_each(|jumps| menu.fork.land(jumps));
                let (otherwise, branches) = match branches.split_last() {
                    Some(((Value::Const(1), otherwise), branches)) => (&otherwise[..], branches),
                    _ => (&[][..], &branches[..]),
                };
                let met: Vec<_> =
                    branches.iter().map(|(condition, _)| menu.fork.jump_if(self, condition, true)).collect();
                self.add_to(menu, None, otherwise, setting);
                met.into_iter().zip(branches).for_each(|(met, (_, body))| self.add_to(menu, Some(met), body, setting));
            }
            _ => {
                menu.fork.answer(jumps, menu.listings.len());
                menu.listings.push(once(&self.compiled.listings, (steps, setting), || self.listing(steps, setting)));
            }
        }
    }

    fn listing(&self, steps: &[Step], setting: Setting) -> Listing {
        self.naming(steps, setting).unwrap_or_else(|| {
            Listing::Search(Arc::new(
                self.steps(steps, Rest { is_end: !setting.has_after, ..self.compiled.end.clone() }),
            ))
        })
    }

    fn naming(&self, steps: &[Step], setting: Setting) -> Option<Listing> {
        (setting.lanes != 0).then_some(())?;
        if let Some(singles) = self.singles(steps, setting.lanes) {
            return Some(Listing::Singles(Arc::new(singles)));
        }
        // These two tell plays apart by their pieces, so what follows must be the same for all.
        (!setting.after_counts_pieces).then_some(())?;
        let is_foreign = |step: &Step| matches!(step, Step::Move(plan) if setting.lanes >> plan.lane & 1 == 0);
        (!Step::any(steps, &is_foreign)).then_some(())?;
        let table = self.tabulation(steps).map(|table| Listing::Tabulated(Arc::new(table)));
        table.or_else(|| self.march(steps).map(|march| Listing::March(Arc::new(march))))
    }
}

impl Menu {
    /// Lists the results in the machine, and says which of the listings did it.
    #[inline(always)]
    pub fn list(&self, machine: &mut Machine) -> usize {
        let listing = self.fork.run(machine);
        machine.results.begin();
        match &self.listings[listing] {
            Listing::Singles(singles) => singles.name(machine),
            Listing::Tabulated(table) => table.name(machine),
            Listing::March(march) => march.name(machine),
            Listing::Search(search) => {
                self.search(search, machine);
                return listing;
            }
        }
        machine.results.close_names(&machine.journal, self.before.is_none() && self.after.is_none());
        listing
    }

    #[inline(never)]
    fn search(&self, search: &Rest, machine: &mut Machine) {
        self.before.iter().for_each(|before| before(machine));
        if machine.visited.len() > 0 {
            machine.visited.clear();
        }
        search.run(machine, &self.after);
        if machine.results.arrivals == 0 {
            end_play(machine, &self.after);
        }
        machine.results.close_search();
    }

    #[inline(always)]
    pub fn pick(&self, machine: &mut Machine, listing: usize, lot: u64) -> usize {
        match &self.listings[listing] {
            Listing::March(march) => machine.pick_whole(lot, self.actor, |machine, result, shifts| {
                machine.results.name_of(result).into_iter().for_each(|name| shifts.extend(march.shifts(name)));
            }),
            // Only the actor's pieces are in these keys.
            _ => lowest_ticket(machine.results.keys(), lot),
        }
    }

    /// Makes a play that was only named.
    #[inline(always)]
    pub fn make(&self, machine: &mut Machine, listing: usize, result: usize) {
        self.before.iter().for_each(|before| before(machine));
        self.carry_out(machine, listing, result, true);
        self.after.iter().for_each(|after| after(machine));
    }

    /// Makes the moves of a named play, with or without their consequences.
    #[inline(always)]
    pub fn carry_out(&self, machine: &mut Machine, listing: usize, result: usize, in_full: bool) {
        match (&self.listings[listing], machine.results.name_of(result)) {
            (Listing::Singles(singles), Some(name)) => singles.make(machine, name as usize, in_full),
            (Listing::Tabulated(table), Some(name)) => table.make(machine, name as usize),
            (Listing::March(march), Some(name)) => march.make(machine, name),
            _ => {}
        }
    }
}
