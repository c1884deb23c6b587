//! Features and their weight, summed by state, by exit, by band of deadline and by bottleneck.

use std::collections::BTreeMap;

use gridfront::{Cell, Flow, Status};
use gridfront_io::Decimal;
use gridfront_io::raster::coordinates;

use crate::{Bands, Exit, LeastSpeeds, Lookup, Row, Trial};

/// Some features, and their weight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// How many they are.
    pub features: usize,
    /// Without a column of weights, as many again.
    pub weight: f64,
}

/// A cell whose closing sets the deadlines of features.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bottleneck {
    /// Where.
    pub cell: Cell,
    /// The earliest of those deadlines.
    pub first_deadline: f64,
    /// Those features.
    pub tally: Tally,
}

impl Tally {
    fn add(&mut self, weight: f64) {
        (self.features, self.weight) = (self.features + 1, self.weight + weight);
    }
}

impl Lookup {
    /// How many features are in each state, by its name, and last how many are `outside`.
    pub fn counts(&self) -> Vec<(String, usize)> {
        let count =
            |state| self.rows().iter().filter(|row| row.map(|row| row.status()) == state).count();
        let states = Status::ALL.map(Some).into_iter().chain([None]);
        states.map(|state| (status_name(state), count(state))).collect()
    }

    /// The index and the row of the first feature with the least deadline that is still ahead.
    pub fn most_urgent(&self) -> Option<(usize, Row)> {
        let ahead = self.found().filter(|(_, row)| row.status() == Status::LeaveBefore);
        ahead.min_by(|a, b| a.1.deadline.total_cmp(&b.1.deadline)).map(|(at, row)| (at, *row))
    }

    /// What to call the feature at `index`: its name, an id that no other has, or else its place and row.
    pub fn name_of(&self, index: usize) -> String {
        let table = &self.vectors.features.table;
        let own = |column| Some(table.texts(column).ok()?[index]?.to_owned());
        let by_id = || {
            let column = self.vectors.id_column()?;
            let (ids, id) = (table.texts(column).ok()?, own(column)?);
            let is_unique = ids.iter().filter(|&&other| other == Some(&id)).count() == 1;
            is_unique.then(|| format!("{column} {id}"))
        };
        let place = self.rows()[index]
            .map(|row| format!(" at {}", coordinates(self.site().georef.point(row.position))));
        own("name")
            .or_else(by_id)
            .unwrap_or_else(|| format!("the one{} (row {})", place.unwrap_or_default(), index + 1))
    }

    /// The features that `is_counted`.
    pub fn tally(&self, is_counted: impl Fn(&Row) -> bool) -> Tally {
        self.tallies(1, |_, row| is_counted(row).then_some(0))[0]
    }

    /// Every exit, in order, with the features whose routes end there.
    pub fn by_exit(&self) -> Vec<(&Exit, Tally)> {
        let exits = self.basins.exits();
        exits.iter().zip(self.tallies(exits.len(), |_, row| row.exit())).collect()
    }

    /// One for each of [`Bands::names`].
    pub fn by_band(&self, bands: &Bands) -> Vec<Tally> {
        self.tallies(bands.count(), |_, row| Some(bands.of(row.deadline)))
    }

    /// Each speed as it was written, the slowest first, and last `none` for those that need more.
    pub fn by_least_speed<'s>(&self, speeds: &'s LeastSpeeds) -> Vec<(&'s str, Tally)> {
        let tallies =
            self.tallies(speeds.trials.len() + 1, |at, _| Some(speeds.features[at].into()));
        speeds.trials.iter().map(Trial::text).chain(["none"]).zip(tallies).collect()
    }

    /// The `most` cells that set the deadlines of the most weight.
    pub fn bottlenecks(&self, most: usize) -> Vec<Bottleneck> {
        let mut by_cell = BTreeMap::new();
        for (at, row) in self.found() {
            let Some(cell) = row.limit else { continue };
            let none_yet =
                Bottleneck { cell, first_deadline: row.deadline, tally: Tally::default() };
            let own = by_cell.entry(cell).or_insert(none_yet);
            own.first_deadline = own.first_deadline.min(row.deadline);
            own.tally.add(self.weight(at));
        }
        let mut all = Vec::from_iter(by_cell.into_values());
        all.sort_by(|a, b| {
            b.tally
                .weight
                .total_cmp(&a.tally.weight)
                .then(a.first_deadline.total_cmp(&b.first_deadline))
        });
        all.truncate(most);
        all
    }

    /// The weight of the features whose routes pass each cell and each piece of road.
    pub fn flow(&self) -> Flow<'_> {
        self.basins.routes().flow(self.found().map(|(at, row)| (row.cell, self.weight(at))))
    }

    /// `12 features`, or with weights, `12 features (people: 31)`.
    pub fn describe(&self, tally: Tally) -> String {
        let weight =
            self.weight_name().map(|name| format!(" ({name}: {:.2})", Decimal(tally.weight)));
        gridfront_io::count(tally.features, "feature") + &weight.unwrap_or_default()
    }

    fn tallies(&self, count: usize, class_of: impl Fn(usize, &Row) -> Option<usize>) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); count];
        let classes = self.found().filter_map(|(at, row)| Some((at, class_of(at, row)?)));
        classes.for_each(|(at, class)| tallies[class].add(self.weight(at)));
        tallies
    }
}

pub(crate) fn status_name(state: Option<Status>) -> String {
    state.map_or("outside".to_owned(), |status| status.to_string())
}
