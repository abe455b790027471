//! Checks each strategy against plain loops and sets, or against every subset of a small suite.

mod classic;
mod naive;
mod noise;
mod optimal;
mod orders;
mod refill;
mod spelling;
mod stand_ins;
mod suites;
mod verdicts;
