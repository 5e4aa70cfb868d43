//! The fast evaluator.
//!
//! For each throw and seat, `lower` folds the dice, settings, tables and players to constants, and
//! `compile` turns what is left into tests and closures. These name the plays, or search for them by
//! making and unmaking moves on one [`Machine`], without allocating.
//!
//! It need not be complete. Whatever it cannot lower, and any throw on which it meets a fault or a
//! limit, is handed to the plain evaluator.

mod change;
mod compile;
mod decision;
mod ending;
mod key_set;
mod lower;
mod machine;
mod pick;
mod plan;
mod prelude;
mod programs;
mod residue;
mod results;
mod table;
mod weights;
mod workshop;

pub use machine::Machine;
pub use programs::Programs;
