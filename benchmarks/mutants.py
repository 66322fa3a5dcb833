"""The mutation score: how many mutants of gnark-crypto and CIRCL a default run catches.

A mutant is caught if a run with the unmutated library's baseline would fail. It is asked the cases
in their usual order until one differs, but only those in which it acts: a first run, with no mutant
on, records which those are. See docs/mutation-score.md.
"""

import argparse
import mmap
import os
import tempfile
import tomllib
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from mutants_build import LIBRARIES, MUTATOR, Scratch

import miracl_core as mc
from miracl_core.crosscheck._port import PortFault
from miracl_core.crosscheck._session import DEFAULT_TIMEOUT, ProcessSession, Question
from miracl_core.crosscheck._suite import Plan

CURVE = mc.curve("BLS12381")
TRACE_SIZE = 1 << 16  # As in mutants/mutant/mutant.go.
COLUMNS = ("mutants", "equivalent", "out of scope", "caught", "right layer", "missed")


class Asked(NamedTuple):
    name: str
    question: Question
    outcome: object
    """That of the unmutated library."""
    suite: int


def outcome(question, reply):
    """Return what a baseline holds a reply to: that it is right, or else how it differs."""
    is_right = not reply.verdict and question.is_right(reply.got)
    return is_right or (reply.verdict, reply.got)


def session(port, setting, timeout):
    return closing(ProcessSession(CURVE, ["env", setting, str(port)], timeout, {}))


def questions(offer, **options):
    """Yield the cases of a run against a port, each with a name that it is asked under."""
    plan = Plan(CURVE, conventions=offer.conventions, **options)
    for section, operation in plan.operations():
        if names := offer.names(operation):
            for case in plan.cases(section, operation):
                question = Question(case)
                fair = [name for name in names if offer.limits.allow(operation, case.values, name)]
                yield from ((name, question) for name in fair)


def traced(port, sites, **options):
    """Run the unmutated library, and return for each site the cases in which its mutant acts."""
    cases = [[] for _ in sites]
    with tempfile.NamedTemporaryFile() as file:
        file.truncate(TRACE_SIZE)
        trace, clear = mmap.mmap(file.fileno(), TRACE_SIZE), bytes(len(sites))
        with session(port, f"MUTANT_TRACE={file.name}", DEFAULT_TIMEOUT) as unmutated:
            offer = unmutated.hello()
            # What acts in making a table, at the start or on first use, may show in any case.
            always = {
                n for n, site in enumerate(sites) if trace[n] or site.function.startswith("init")
            }
            first = {(name, q.case.id) for name, q in questions(offer, **options, suite=1)}
            for name, question in questions(offer, **options):
                trace[: len(sites)] = clear
                result = outcome(question, unmutated.ask(name, question))
                asked = Asked(name, question, result, 1 if (name, question.case.id) in first else 2)
                for n in always.union(n for n, acts in enumerate(trace[: len(sites)]) if acts):
                    cases[n].append(asked)
    return cases


def first_difference(port, number, cases, timeout):
    """Return the case that catches a mutant, "start" if it cannot start, or None."""
    with session(port, f"MUTANT={number}", timeout) as mutant:
        try:
            mutant.hello()
        except PortFault:
            return "start"
        differing = (
            c for c in cases if outcome(c.question, mutant.ask(c.name, c.question)) != c.outcome
        )
        return next(differing, None)


def judge(site, found, labels):
    """Return the columns that a mutant counts in, and a note. A failed start names no layer."""
    if found is None:
        return [labels.get(site.key, "missed")], ""
    if site.key in labels:
        raise SystemExit(f"{site.key} is labelled as {labels[site.key]}, but was caught")
    if found == "start":
        return ["caught"], "as it starts"
    case = found.question.case
    note = f"in {case.section}, by {found.name}/{case.label}"
    return ["caught", "right layer"] if case.section == site.layer else ["caught"], note


def score(library, options):
    """Print a line for each mutant, and return the counts under suite 2 and suite 1."""
    groups = tomllib.loads((MUTATOR / "survivors.toml").read_text())[library]
    labels = {key: group["label"] for group in groups for key in group["sites"]}
    counts = {2: Counter(), 1: Counter()}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Scratch(library, Path(folder))
        sites = scratch.draw(options.seed, options.count)
        print(
            f"{library}: {len(sites)} of the sites {dict(Counter(s.kind for s in scratch.sites))}"
        )
        port = scratch.build(sites)
        for number, (site, cases) in enumerate(zip(sites, traced(port, sites), strict=True)):
            found = first_difference(port, number, cases, options.timeout)
            columns, note = judge(site, found, labels)
            counts[2].update(["mutants", *columns])
            # Suite 1 is a part of suite 2, so only what a newer case caught is run again.
            if isinstance(found, Asked) and found.suite == 2:
                rest = [case for case in cases[cases.index(found) :] if case.suite == 1]
                found = first_difference(port, number, rest, options.timeout)
            older = judge(site, found, labels)[0]
            counts[1].update(["mutants", *older])
            note = note or f"acts in {len(cases)} cases"
            note += f"; suite 1: {older[-1]}" * (older != columns)
            print(
                f"{columns[-1]:<13}{site.layer:<10}{site.key} ({site.function}) {note}", flush=True
            )
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", required=True, help="chooses the mutants, not the cases")
    parser.add_argument("--count", type=int, default=300, help="mutants of each library")
    parser.add_argument("--library", action="append", choices=LIBRARIES)
    parser.add_argument("--timeout", type=float, default=DEFAULT_TIMEOUT)
    options = parser.parse_args()
    # gnark-crypto takes other paths where it has more cores than tasks.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    results = {library: score(library, options) for library in options.library or LIBRARIES}
    print(f"\n| library | suite | {' | '.join(COLUMNS)} |")
    for library, suites in results.items():
        for suite, counts in suites.items():
            print(f"| {library} | {suite} | {' | '.join(str(counts[c]) for c in COLUMNS)} |")


if __name__ == "__main__":
    main()
