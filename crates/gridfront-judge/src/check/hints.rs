//! Names the mistake behind a failure, where the evidence fits one.

use std::time::Duration;

use gridfront_text::language::words;
use web_time::Instant;

use super::plan::Plan;
use super::trial::{Checker, EVIDENCE_CELLS, Trial};
use super::{Error, Program, Run, Stage, Verdict};
use crate::Problem;
use crate::mistakes::{MISTAKES, Mistake, UNKNOWN, lines};
use crate::problem::Layout;
use crate::sketch::{Sketch, cells};

/// One failing input fits many rules by chance, so the program is asked about this many more, of which
/// a slow one gets the first few.
const MORE_EVIDENCE: (usize, usize) = (150, 16);

/// No program that ends at all needs seconds or megabytes for so few cells.
const TRIVIAL_CELLS: usize = 40;

const WINDOWS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32.cast_signed();

/// What was known of a failure when it was found.
pub(super) struct Circumstances {
    pub trap: Option<&'static str>,
    pub is_first_input: bool,
    /// Whether another input of full size took it under a quarter of the limit.
    pub was_quick_at_full_size: bool,
}

impl<P: Program> Checker<'_, P> {
    /// A clause about the program, such as "counts one step or day too many".
    pub(super) async fn hint(
        &mut self,
        failure: &Trial,
        found: &Circumstances,
    ) -> Result<Option<&'static str>, Error> {
        let kind = match self.symptom(failure, found) {
            Some(kind) => Some(kind),
            None if self.swaps_the_sides(failure).await? => Some("swapped-sides"),
            None if self.keeps_state(failure).await? => Some("left-over"),
            None if failure.verdict == Some(Verdict::WrongAnswer) => {
                self.wrong_rule(failure).await?
            }
            None => None,
        };
        Ok(kind.map(|kind| words(&format!("hint-{kind}"))))
    }

    /// What one run shows by itself.
    fn symptom(&self, failure: &Trial, found: &Circumstances) -> Option<&'static str> {
        let Trial { run, cases, .. } = failure;
        let says = |signs: &[&str]| signs.iter().any(|sign| run.errors.contains(sign));
        let overflowed = says(&[
            "RecursionError",
            "StackOverflowError",
            "call stack size",
            "overflowed its stack",
            "too much recursion",
        ]) || run.status.code() == Some(WINDOWS_STACK_OVERFLOW);
        Some(match failure.verdict? {
            _ if found.is_first_input && !run.read_input && self.reads_a_file(run) => {
                "reads-a-file"
            }
            _ if overflowed || run.stack > (run.memory / 2).max(32 << 20) => "recursion",
            Verdict::WrongAnswer => return misprint(self.check.problem, failure),
            Verdict::Crash if says(&["Main method not found"]) => "no-main",
            Verdict::OutputLimit => "extra-output",
            Verdict::Crash
                if says(&[
                    "IndexError",
                    "OutOfBounds",
                    "out of bounds",
                    "of undefined",
                    "out_of_range",
                ]) =>
            {
                "out-of-bounds"
            }
            Verdict::Crash if !says(&["OutOfMemoryError", "heap out of memory", "bad_alloc"]) => {
                return None;
            }
            Verdict::TimeLimit if cells(cases) <= TRIVIAL_CELLS => "endless",
            _ if cells(cases) <= TRIVIAL_CELLS => "oversized",
            _ if found.trap.is_some_and(|kind| kind.starts_with("mark-late")) => "mark-late",
            _ if cells(cases) <= EVIDENCE_CELLS && failure.verdict != Some(Verdict::TimeLimit) => {
                "mark-late"
            }
            Verdict::TimeLimit if found.was_quick_at_full_size => "restart",
            _ => return None,
        })
    }

    fn reads_a_file(&self, run: &Run) -> bool {
        let text = self.program.source();
        let is_code =
            |line: &&str| !["//", "#", "*"].iter().any(|mark| line.trim_start().starts_with(mark));
        // Programs for Node often choose between the two when they start.
        let names_a_file = !text.contains("dev/stdin")
            && text.lines().filter(is_code).any(|line| line.contains(".txt"));
        names_a_file
            || ["FileNotFound", "NoSuchFile", "ENOENT"].iter().any(|sign| run.errors.contains(sign))
    }

    /// Whether it passes the failing input, and others, once the two numbers of the size change places.
    async fn swaps_the_sides(&mut self, failure: &Trial) -> Result<bool, Error> {
        let problem = self.check.problem;
        let is_oblong = |case: &Sketch| case.tiles.size().rows() != case.tiles.size().cols();
        let is_quick = matches!(failure.verdict, Some(Verdict::WrongAnswer | Verdict::Crash));
        if !is_quick
            || !matches!(&failure.cases[..], [only] if is_oblong(only))
            || problem.layout == Layout::Matrix
        {
            return Ok(false);
        }
        let plan = Plan::new(problem, Stage::Small, self.check.seed);
        let others = (0..plan.count).map(|at| plan.input(at)).filter(|cases| is_oblong(&cases[0]));
        for cases in [failure.cases.clone()].into_iter().chain(others.take(6)) {
            let input = problem.write(&cases);
            let mut input: Vec<_> = input.lines().map(str::to_owned).collect();
            let size = &mut input[usize::from(problem.counted)];
            *size = Vec::from_iter(size.split(' ').rev()).join(" ");
            let input = input.join("\n") + "\n";
            if Trial::of(problem, self.program, input, cases).await?.verdict.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether each of several cases passes when it is run alone.
    async fn keeps_state(&mut self, failure: &Trial) -> Result<bool, Error> {
        let mut passes_alone = failure.cases.len() > 1 && cells(&failure.cases) <= EVIDENCE_CELLS;
        for case in &failure.cases {
            passes_alone =
                passes_alone && self.try_input(vec![case.clone()]).await?.verdict.is_none();
        }
        Ok(passes_alone)
    }

    /// A rule that accounts for every answer seen. Many programs have two mistakes, so failing that,
    /// one that accounts for this failure and that no right answer refutes.
    async fn wrong_rule(&mut self, failure: &Trial) -> Result<Option<&'static str>, Error> {
        let (problem, started) = (self.check.problem, Instant::now());
        if cells(&failure.cases) > EVIDENCE_CELLS {
            return Ok(None);
        }
        let explains = |mistake: &&Mistake| Fit::of(mistake, problem, failure) != Fit::Unexplained;
        let suspects: Vec<_> = MISTAKES.iter().filter(explains).collect();
        if !suspects.is_empty() {
            let plan = Plan::new(problem, Stage::Tiny, !self.check.seed);
            let is_in_time =
                |at| at < MORE_EVIDENCE.1 || started.elapsed() < Duration::from_secs(3);
            let input = |at| {
                (at < plan.count.min(MORE_EVIDENCE.0) && is_in_time(at)).then(|| plan.input(at))
            };
            self.search(0, input, |trial| trial.verdict == Some(Verdict::TimeLimit), |_| {})
                .await?;
        }
        let tallies = suspects.into_iter().map(|mistake| {
            let fits: Vec<_> =
                self.evidence.iter().map(|trial| Fit::of(mistake, problem, trial)).collect();
            let count = |fit| fits.iter().filter(|&&own| own == fit).count();
            (mistake, [Fit::Foretold, Fit::Refuted, Fit::Unexplained].map(count))
        });
        let tallies: Vec<_> = tallies.collect();
        let exact = tallies.iter().find(|(_, counts)| matches!(counts, [(1..), 0, 0]));
        let partial = tallies.iter().filter(|(mistake, [foretold, refuted, _])| {
            Fit::of(mistake, problem, failure) == Fit::Foretold && *foretold >= 5 && *refuted == 0
        });
        Ok(exact
            .or(partial.min_by_key(|(_, [.., unexplained])| unexplained))
            .map(|(mistake, _)| mistake.kind))
    }
}

/// What one answer of the program says of a wrong rule.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// The rule gives that wrong answer.
    Foretold,
    /// The rule gives a wrong answer, and the program the right one.
    Refuted,
    /// The program is wrong in another way.
    Unexplained,
    Neutral,
}

impl Fit {
    fn of(mistake: &Mistake, problem: &Problem, trial: &Trial) -> Self {
        let answers: Option<Vec<_>> = trial
            .cases
            .iter()
            .map(|case| (mistake.rule)(problem, case).map(|wrong| wrong.output))
            .collect();
        let Some(answers) = answers else { return Self::Unexplained };
        let like = |other: &str| problem.same_answers(&answers.concat(), other);
        match (trial.verdict.is_some(), like(&trial.expected.concat())) {
            _ if answers.iter().any(|answer| answer == UNKNOWN) => Self::Neutral,
            (false, true) => Self::Neutral,
            (false, false) => Self::Refuted,
            (true, false) if like(&trial.run.output) => Self::Foretold,
            (true, _) => Self::Unexplained,
        }
    }
}

/// How an output that holds the right answers still differs from them.
fn misprint(problem: &Problem, Trial { cases, expected, run, .. }: &Trial) -> Option<&'static str> {
    let (output, right) = (&run.output, expected.concat());
    if output.starts_with('\u{feff}') {
        return Some("byte-order-mark");
    }
    let mut printed = pieces(output).into_iter();
    let holds_the_answers =
        pieces(&right).into_iter().all(|answer| printed.any(|own| own == answer));
    let without_space = |text: &str| text.split_whitespace().collect::<String>();
    let is_word = |line: &str| line.parse::<u64>().is_err();
    let mut pairs = lines(output).zip(lines(&right)).filter(|(own, right)| own != right);
    if without_space(output) == without_space(&right) {
        Some("line-breaks")
    } else if holds_the_answers && pieces(output).len() > pieces(&right).len() {
        Some("extra-output")
    } else if output.trim().is_empty() {
        Some("no-output")
    } else {
        let is_misspelt =
            |(own, right): (&str, &str)| is_word(own) && is_word(right) && pieces(own).len() == 1;
        (!problem.prints_route() && lines(output).count() == cases.len() && pairs.all(is_misspelt))
            .then_some("wrong-word")
    }
}

/// The words and numbers, without the punctuation of a prompt.
fn pieces(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '-')
        .filter(|piece| !piece.is_empty())
        .collect()
}
