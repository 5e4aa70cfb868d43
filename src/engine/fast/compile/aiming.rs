//! Works out, before play, where the move from each step ends.

use crate::engine::fast::change::Shift;
use crate::engine::fast::machine::{Machine, REGISTERS, SLOTS};
use crate::engine::fast::plan::{Move, Registers, Size, Step, Value};

/// Rounds of a `while` that are followed to find a target.
const MOST_ROUNDS: usize = 100;

#[derive(Clone, Copy, Default)]
pub struct Aim {
    /// What moving one piece adds to the fingerprint.
    pub weight: u64,
    pub shift: Shift,
    pub distance: i32,
    pub origin: u16,
    pub target: i16,
}

/// The moves of one lane from the 64 steps of one word.
pub struct Fan {
    pub aims: [Aim; 64],
    pub registers: Registers,
    pub word: usize,
    pub most: u8,
}

/// A fan, and what is known of each of its steps.
pub struct Survey<'p> {
    pub fan: Fan,
    /// The steps whose aim is on the route.
    pub aimed: u64,
    /// Those whose target depends on the position in ways that are not understood.
    pub unaimed: u64,
    /// Conditions under which the aim does not hold, each with the steps that it concerns.
    pub diversions: Vec<(&'p Value, u64)>,
}

impl Fan {
    /// Puts the move from a step into the registers.
    #[inline(always)]
    pub fn load(&self, machine: &mut Machine, bit: usize) {
        let (aim, size) = (&self.aims[bit], machine.counts[64 * self.word + bit].min(self.most));
        let values = [aim.origin.into(), aim.target.into(), aim.distance.into(), size.into()];
        machine.registers.0[self.registers.0..][..Registers::COUNT].copy_from_slice(&values);
    }

    /// The move from a step, and what it adds to the fingerprint.
    #[inline(always)]
    pub fn shift<const IS_SINGLE: bool>(&self, counts: &[u8; SLOTS], bit: usize) -> (Shift, u64) {
        let Aim { weight, shift, .. } = self.aims[bit];
        let size = if IS_SINGLE { 1 } else { counts[shift.from()].min(self.most) };
        (shift.times(size), weight.wrapping_mul(size.into()))
    }

    /// Puts into `known` all that is settled before play of the move from a step.
    pub fn tell(&self, bit: usize, known: &mut [Option<i64>]) {
        let aim = &self.aims[bit];
        let values = [Some(aim.origin.into()), Some(aim.target.into()), Some(aim.distance.into()), None];
        known[self.registers.0..][..Registers::COUNT].copy_from_slice(&values);
    }

    /// What a value comes to for the move from a step, if the position does not matter.
    pub fn probe(&self, value: &Value, bit: usize, known: &mut [Option<i64>]) -> Option<i64> {
        self.tell(bit, known);
        value.probe(known)
    }
}

impl<'p> Survey<'p> {
    pub fn by_word(plan: &'p Move, machine: &Machine) -> impl Iterator<Item = Self> {
        plan.origins.chunk_by(|a, b| a / 64 == b / 64).map(|origins| Self::of(plan, origins, machine))
    }

    /// The fan and its aimed steps, if no target depends on the position.
    pub fn settled(self) -> Option<(Fan, u64)> {
        (self.unaimed == 0 && self.diversions.is_empty()).then_some((self.fan, self.aimed))
    }

    fn of(plan: &'p Move, origins: &[usize], machine: &Machine) -> Self {
        let most = plan.most().filter(|_| plan.after.iter().all(Step::is_plain));
        let lane = usize::from(plan.lane) * machine.stride;
        let weights = &machine.count_weights[lane..][..machine.steps];
        let word = (lane + origins[0]) / 64;
        let fan = Fan { aims: [Aim::default(); 64], registers: plan.registers, word, most: most.unwrap_or(0) };
        let mut survey = Self { fan, aimed: 0, unaimed: 0, diversions: Vec::new() };
        let mut path =
            Path { registers: plan.registers, known: [None; REGISTERS], assumed: Vec::new(), has_locals: false };
        for &origin in origins {
            let bit = 1 << (origin % 64);
            match most.and_then(|_| path.aim(plan, origin)) {
                None => survey.unaimed |= bit,
                Some(None) => {}
                Some(Some(mut aim)) => {
                    if let Some(weight) = usize::try_from(aim.target).ok().and_then(|target| weights.get(target)) {
                        aim.weight = weight.wrapping_sub(weights[origin]);
                        aim.shift = Shift::new(
                            lane + origin,
                            lane + aim.target as usize,
                            1,
                            matches!(plan.size, Size::Another),
                        );
                        survey.aimed |= bit;
                    }
                    survey.fan.aims[origin % 64] = aim;
                    path.assumed.iter().for_each(|condition| survey.divert(condition, bit));
                }
            }
        }
        survey
    }

    fn divert(&mut self, condition: &'p Value, bit: u64) {
        match self.diversions.iter_mut().find(|(known, _)| std::ptr::eq(*known, condition)) {
            Some((_, steps)) => *steps |= bit,
            None => self.diversions.push((condition, bit)),
        }
    }
}

/// The way through the steps that aim a move, for one origin.
struct Path<'p> {
    registers: Registers,
    known: [Option<i64>; REGISTERS],
    /// Conditions that depend on the position, and were taken not to hold.
    assumed: Vec<&'p Value>,
    has_locals: bool,
}

impl<'p> Path<'p> {
    /// `None` if the target cannot be told; `Some(None)` if there never is a move.
    fn aim(&mut self, plan: &'p Move, origin: usize) -> Option<Option<Aim>> {
        self.known[self.registers.0..][..Registers::COUNT].fill(None);
        self.known[self.registers.origin()] = Some(origin as i64);
        self.assumed.clear();
        self.has_locals = false;
        if !self.follow(&plan.aim)? {
            return self.assumed.is_empty().then_some(None);
        }
        let (target, distance) = (self.known[self.registers.target()]?, self.known[self.registers.distance()]?);
        Some(Some(Aim {
            weight: 0,
            shift: Shift::default(),
            distance: distance.try_into().ok()?,
            origin: origin as u16,
            target: target.try_into().ok()?,
        }))
    }

    /// Whether the steps get through. An assumed condition is tested later with only the move's
    /// own registers, so no local may come before it, and no change of target after it.
    fn follow(&mut self, steps: &'p [Step]) -> Option<bool> {
        for step in steps {
            let goes_on = match step {
                Step::StoreRegister(register, _) if *register != self.registers.target() => return None,
                Step::Bind(..) | Step::StoreRegister(..) if !self.assumed.is_empty() => return None,
                Step::Bind(register, value) | Step::StoreRegister(register, value) => {
                    self.known[*register] = Some(value.probe(&mut self.known)?);
                    self.has_locals |= *register >= self.registers.0 + Registers::COUNT;
                    true
                }
                Step::Require(condition) => condition.probe(&mut self.known)? != 0,
                Step::If(branches) => {
                    let mut taken = &[][..];
                    for (condition, body) in branches {
                        match condition.probe(&mut self.known) {
                            Some(0) => {}
                            None if !self.has_locals => self.assumed.push(condition),
                            None => return None,
                            Some(_) => {
                                taken = body;
                                break;
                            }
                        }
                    }
                    self.follow(taken)?
                }
                Step::While(condition, body) => {
                    let mut rounds = 0..MOST_ROUNDS;
                    while condition.probe(&mut self.known)? != 0 {
                        rounds.next()?;
                        self.follow(body)?;
                    }
                    true
                }
                _ => return None,
            };
            if !goes_on {
                return Some(false);
            }
        }
        Some(true)
    }
}
