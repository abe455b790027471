//! An endpoint, a query or a service's method that changes may keep a context from starting. One
//! test of each context that holds it proves that it doesn't, so the others need not run for that.

use std::collections::{BTreeMap, BTreeSet};

use crate::decide::Reason;
use crate::input::{Input, Kind};
use crate::ledger::{Checked, Ledger, Ran};
use crate::together::{Company, Verdict};

/// By the time of a run, and the name that the context had in it.
type Context<'a> = (u64, &'a str);

/// Brings back the cheapest test of each context whose start nothing has proved on today's code.
pub fn bring_back_provers<'a>(
    company: &mut Company<'a>,
    ledger: &Ledger<'a>,
    runs_here: impl Fn(&Verdict) -> bool,
    matters: impl Fn(&str, &Input) -> bool,
) {
    let mut proved: BTreeSet<Context> = BTreeSet::new();
    let mut open: BTreeMap<Context, Vec<(usize, Reason)>> = BTreeMap::new();
    for (test, verdict) in company.verdicts.iter().enumerate().filter(|(_, it)| runs_here(it)) {
        let passes_with = |is_allowed: fn(Kind) -> bool| {
            let (runs, matters) = (ledger.tests.get(&verdict.id).iter(), &matters);
            runs.filter(move |run| {
                let mut changes = run.firm_changes().filter(|it| !is_allowed(it.kind));
                run.record.fact.passed() && !changes.any(|it| matters(&verdict.id, it))
            })
        };
        let standing = || passes_with(|_| false);
        let is_proof =
            verdict.reason.is_some() || standing().any(|run| unproved(run).next().is_none());
        if is_proof {
            // Only while all else is as it was does a test surely use the same context.
            let in_same = passes_with(|kind| matches!(kind, Kind::Served | Kind::Request));
            proved.extend(in_same.flat_map(unproved).map(|(context, _)| context));
        } else {
            for (context, input) in standing().take(1).flat_map(unproved) {
                open.entry(context).or_default().push((test, Reason::ProvesStart(input)));
            }
        }
    }
    for (_, tests) in open.iter().filter(|(context, _)| !proved.contains(*context)) {
        company.bring_back_one(tests);
    }
}

fn unproved<'a>(
    run: &Checked<'a, Ran>,
) -> impl Iterator<Item = (Context<'a>, &'a Input)> + use<'a> {
    let (changes, written) =
        (run.changes().filter(|it| it.kind == Kind::Starts), run.record.written);
    changes.map(move |input| ((written, input.member.as_str()), input))
}
