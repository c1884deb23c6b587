//! The arguments that say where a text comes from, and how to read it.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridfront::{Cell, Grid, Hazard, Thaw};
use gridfront_io::text::{self, DEFAULT_MAX_CELLS, Legend, Reader};
use gridfront_judge::{Case, PROBLEMS, Problem, Question};

use crate::print;

pub const MAX_CELLS_VARIABLE: &str = "GRIDFRONT_MAX_CELLS";

/// A file, or standard input.
#[derive(clap::Args)]
pub struct Text {
    /// The file to read; standard input if it is missing or `-`
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub limit: Limit,
}

/// How large an input may be.
#[derive(clap::Args)]
pub struct Limit {
    /// Refuse any grid with more cells than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CELLS, env = MAX_CELLS_VARIABLE)]
    pub max_cells: usize,
}

impl Text {
    /// Hands the text to `read`, and puts its name on any error.
    pub fn read<T>(&self, read: impl FnOnce(Reader) -> Result<T>) -> Result<T> {
        let reader = match self.path() {
            Some(path) => Reader::new(
                File::open(path).with_context(|| format!("cannot open {}", self.name()))?,
            ),
            None => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    print::note(format_args!("Type or paste the input, then press {end}."));
                }
                Reader::new(io::stdin())
            }
        };
        read(reader.with_max_cells(self.limit.max_cells)).with_context(|| self.name())
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub fn name(&self) -> String {
        self.path().map_or("standard input".to_owned(), |path| path.display().to_string())
    }
}

/// One map: a bare one, or a case of a judge's input.
#[derive(clap::Args)]
pub struct TextMap {
    #[command(flatten)]
    pub text: Text,

    /// Read the map from an input for this judge's problem
    #[arg(long, value_name = "NAME", value_parser = problem(), ignore_case = true)]
    pub problem: Option<&'static Problem>,

    /// Which case of that input, counted from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "problem")]
    pub case: Option<NonZeroUsize>,
}

/// A map as it was written, and what it asks.
pub struct Puzzle<Q> {
    pub symbols: Grid<u8>,
    pub question: Q,
}

impl TextMap {
    /// Whether any of the options for `rasters` is given, in which case no text map may be.
    pub fn gives_way_to<A: Default + PartialEq>(&self, rasters: &A) -> Result<bool> {
        let (has_rasters, has_map) =
            (*rasters != A::default(), self.text.file.is_some() || self.problem.is_some());
        ensure!(
            !(has_rasters && has_map),
            "a text map does not go with the options for rasters; `gridfront show` draws one"
        );
        Ok(has_rasters)
    }

    pub fn building(&self) -> Result<Puzzle<(Hazard<'static>, Cell)>> {
        let Puzzle { symbols, question } = self.read(Some(Legend::BUILDING))?;
        match question {
            Question::Building(hazard, start) => Ok(Puzzle { symbols, question: (hazard, start) }),
            Question::Lake(..) => bail!("this problem's maps are lakes: ask `meet` or `spread`"),
        }
    }

    pub fn lake(&self) -> Result<Puzzle<(Thaw<'static>, Vec<Cell>)>> {
        let Puzzle { symbols, question } = self.read(Some(Legend::LAKE))?;
        match question {
            Question::Lake(thaw, swans) => Ok(Puzzle { symbols, question: (thaw, swans) }),
            Question::Building(..) => {
                bail!("this problem's maps are buildings: ask `escape`, `deadline` or `spread`")
            }
        }
    }

    /// A bare map is read by `legend`, or if there is none, by the one that its symbols fit.
    pub fn read(&self, legend: Option<Legend>) -> Result<Puzzle<Question>> {
        self.text.read(|mut reader| {
            if let Some(problem) = self.problem {
                let case = self.chosen_case(problem, reader)?;
                return Ok(Puzzle {
                    symbols: case.map.symbols(&problem.legend),
                    question: problem.question(case)?,
                });
            }
            let fitting = reader.fitting_legend()?;
            let legend = legend.unwrap_or(fitting);
            let map = reader.bare_map(&legend).map_err(|error| match error {
                text::Error::Fault(fault)
                    if fitting == Legend::LAKE && legend != fitting && fault.hint.is_none() =>
                {
                    fault.with_hint("this looks like a lake, which is for `gridfront meet`").into()
                }
                other => other,
            })?;
            let (symbols, travellers, exits) =
                (map.symbols(&legend), map.travellers.clone(), map.ways_out()?);
            let question = if legend == Legend::LAKE {
                Question::Lake(map.into_thaw()?, travellers)
            } else {
                Question::Building(map.into_hazard(exits, 1.0)?, travellers[0])
            };
            Ok(Puzzle { symbols, question })
        })
    }

    /// The whole input is read, since a mistake after the case can change what the case is.
    fn chosen_case(&self, problem: &Problem, reader: Reader) -> Result<Case> {
        let wanted = self.case.map_or(1, NonZeroUsize::get);
        let (mut chosen, mut count) = (None, 0);
        for case in problem.cases(reader)? {
            count += 1;
            chosen = chosen.or(Some(case?).filter(|_| count == wanted));
        }
        let case =
            chosen.with_context(|| format!("there is no case {wanted}: the input has {count}"))?;
        if self.case.is_none() && count > 1 {
            print::note(format_args!("This is case 1 of {count}; --case picks another."));
        }
        if case.speed > 1 {
            print::note(format_args!(
                "Times count the traveller's steps, {} to a minute.",
                case.speed
            ));
        }
        Ok(case)
    }
}

/// Parses the name or an alias of a problem.
pub fn problem() -> impl TypedValueParser<Value = &'static Problem> {
    let names =
        PROBLEMS.iter().map(|problem| PossibleValue::new(problem.name).aliases(problem.aliases));
    PossibleValuesParser::new(names).try_map(|name| Problem::named(&name).ok_or("no such problem"))
}
