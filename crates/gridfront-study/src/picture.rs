//! A study as a scene to draw.

use std::collections::HashMap;

use gridfront::{Cell, Grid, Mask, Position, Status};
use gridfront_draw::Scene;
use gridfront_draw::plan::{Classes, Details, Home, Pin, Plan, RouteTree};
use gridfront_io::Decimal;
use gridfront_io::crs::Unit;
use gridfront_io::vector::Value;

use crate::{
    Bands, Bottleneck, DeadlineMap, Error, Exit, LeastSpeeds, Lookup, Roads, Row, Site, Study,
};

const MOST_BOTTLENECKS: usize = 3;

impl Site {
    /// Gives `scene` this grid's units, and any roads.
    pub fn dress<'s>(&self, scene: Scene<'s>, roads: Option<&Roads>) -> Scene<'s> {
        let unit = self.time_unit.map(|unit| unit.to_string()).unwrap_or_default();
        let roads = roads.iter().flat_map(|roads| roads.segments());
        scene.with_roads(roads).with_units(unit, self.georef.cell_size(self.georef.size.rows() / 2))
    }

    fn with_unit(&self, time: f64) -> String {
        let unit = self.time_unit.map_or(String::new(), |unit| format!(" {unit}"));
        format!("{}{unit}", Decimal::down(time, 1))
    }
}

impl DeadlineMap {
    /// The map of deadlines in `bands`, and the planner's page, with any `features` and their routes.
    pub fn scene<'s>(
        &'s self,
        bands: &Bands,
        features: Option<&'s Lookup>,
    ) -> Result<Scene<'s>, Error> {
        let (times, site) = (self.times(), self.study.site());
        let names = bands.names().into_iter().map(|name| name.replace('-', " "));
        let cells = Grid::from_fn(times.size(), |cell| bands.of(times[cell]) as u8);
        let classes = Classes { title: "Leave before".to_owned(), names: names.collect(), cells };
        let headline =
            features.map_or("When each place must be left".to_owned(), |own| headline(site, own));
        let deadline_of =
            |own: &Lookup, at: usize| own.rows()[at].map_or(f64::NAN, |row| row.deadline);
        self.plan(headline, classes, features, |own, at| bands.of(deadline_of(own, at)))
    }

    /// The map of least `speeds`, which must have been found for the same `features`.
    pub fn speed_scene<'s>(
        &'s self,
        speeds: &LeastSpeeds,
        features: Option<&'s Lookup>,
    ) -> Result<Scene<'s>, Error> {
        // The fastest is the most urgent, and comes first.
        let count = speeds.trials.len();
        let class = |least: u8, deadline: f64| match Status::of(deadline) {
            Status::NeverCutOff => count + 1,
            Status::NoWayOut => count + 2,
            _ => count - usize::from(least),
        };
        let tried = speeds.trials.iter().rev().map(|trial| trial.text());
        let names =
            ["none is enough"].into_iter().chain(tried).chain(["never cut off", "no way out"]);
        let cells = Grid::from_fn(speeds.cells.size(), |cell| {
            class(speeds.cells[cell], self.times()[cell]) as u8
        });
        let classes = Classes {
            title: "Least speed".to_owned(),
            names: names.map(String::from).collect(),
            cells,
        };
        let headline = format!(
            "The least speed that gets out, on leaving at {}",
            self.study.site().with_unit(speeds.depart)
        );
        self.plan(headline, classes, features, |own, at| {
            class(speeds.features[at], own.rows()[at].map_or(f64::NAN, |row| row.deadline))
        })
    }

    fn plan<'s>(
        &'s self,
        headline: String,
        classes: Classes,
        features: Option<&'s Lookup>,
        class_of: impl Fn(&Lookup, usize) -> usize,
    ) -> Result<Scene<'s>, Error> {
        let (study, site) = (&self.study, self.study.site());
        let mut plan = Plan::new(headline, classes);
        let georef = &site.georef;
        (plan.origin, plan.step) = (georef.origin, georef.step);
        let width = georef.cell_size(georef.size.rows() / 2).0;
        plan.metres_per_cell = georef.unit().map(|unit| match unit {
            Unit::Degrees => width,
            Unit::Metres(metres) => metres * site.ground_width().unwrap_or(width),
        });
        let on_roads = study.roads().into_iter().flat_map(|roads| roads.cells().cells());
        plan.roads_only = Some(Mask::from_cells(
            georef.size,
            on_roads.filter(|&cell| !study.terrain().is_ground(cell)),
        )?);
        plan.exits = exit_pins(study, features);
        if let Some(lookup) = features {
            add_features(&mut plan, lookup, |at| class_of(lookup, at));
        }
        let points = features.into_iter().flat_map(Lookup::found).map(|(_, row)| row.position);
        let scene =
            Scene::deadlines(study.hazard(), self.times())?.with_points(points).with_plan(plan);
        Ok(site.dress(scene, study.roads()))
    }
}

fn headline(site: &Site, lookup: &Lookup) -> String {
    let in_state = |status| lookup.tally(|row| row.status() == status);
    let amount = |status| match (lookup.weight_name(), in_state(status)) {
        (Some(name), tally) => format!("{:.1} {name}", Decimal(tally.weight)),
        (None, tally) => gridfront_io::count(tally.features, "place"),
    };
    let mut parts = vec![match lookup.most_urgent() {
        Some((_, first)) => format!(
            "{} must leave, the first before {}",
            amount(Status::LeaveBefore),
            site.with_unit(first.deadline)
        ),
        None => format!("No deadline lies ahead; {} never cut off", amount(Status::NeverCutOff)),
    }];
    for (status, words) in [(Status::TooLate, "too late for"), (Status::NoWayOut, "no way out for")]
    {
        parts.extend(
            (in_state(status).features > 0)
                .then(|| format!("{words} {:.1}", Decimal(in_state(status).weight))),
        );
    }
    parts.join("; ")
}

/// A large exit is pinned where the most weight reaches it.
fn exit_pins(study: &Study, features: Option<&Lookup>) -> Vec<Pin> {
    let mut arriving = HashMap::<Cell, f64>::new();
    if let Some(lookup) = features {
        let ends = lookup
            .found()
            .filter_map(|(at, row)| Some((lookup.basins.routes().end(row.cell)?, at)));
        ends.for_each(|(end, at)| *arriving.entry(end).or_default() += lookup.weight(at));
    }
    let pin = |exit: &Exit| {
        let used = exit.cells().filter_map(|cell| Some((cell, *arriving.get(&cell)?)));
        let (busiest, weight) = used.fold((None, 0.0), |(busiest, sum), own| {
            (busiest.filter(|&(_, most)| most >= own.1).or(Some(own)), sum + own.1)
        });
        let cell = busiest.map(|(cell, _)| cell).or(exit.cells().nth(exit.cells().count() / 2));
        Pin { name: exit.name().to_owned(), at: cell.map_or((0.0, 0.0), Cell::centre), weight }
    };
    study.exits().iter().map(pin).collect()
}

fn add_features<'l>(plan: &mut Plan<'l>, lookup: &'l Lookup, class_of: impl Fn(usize) -> usize) {
    let home = |(at, row): (usize, &Option<Row>)| Home {
        at: row.map(|row| row.position),
        class: class_of(at) as u8,
        deadline: row.map_or(f64::NAN, |row| row.deadline),
        weight: lookup.weight(at),
        exit: row.and_then(|row| row.exit()),
        route_time: row.map_or(f64::NAN, |row| row.route_time),
        limit: row.and_then(|row| row.limit),
    };
    plan.homes = lookup.rows().iter().enumerate().map(home).collect();
    plan.weight_name = lookup.weight_name().map(String::from);
    plan.flow = lookup.flow().lines().collect();
    let bottlenecks = lookup.bottlenecks(MOST_BOTTLENECKS).into_iter().zip('A'..);
    let pin = |(own, name): (Bottleneck, char)| Pin {
        name: name.into(),
        at: own.cell.centre(),
        weight: own.tally.weight,
    };
    plan.bottlenecks = bottlenecks.map(pin).collect();
    plan.details = Some(Box::new(move || details(lookup)));
}

/// What only the page shows.
fn details(lookup: &Lookup) -> Details {
    let table = &lookup.vectors.features.table;
    let text = |value| {
        if let Value::Text(text) | Value::Json(text) = value {
            text.to_owned()
        } else {
            String::new()
        }
    };
    let named_by = ["name"].into_iter().chain(lookup.vectors.id_column());
    let column = |name: &str| table.names().iter().position(|own| own.eq_ignore_ascii_case(name));

    // Routes that meet go on together, so each is followed only up to one that is known.
    let (mut tree, mut known) = (RouteTree::default(), HashMap::new());
    for row in lookup.rows() {
        let (first, mut joins) = (tree.points.len(), None);
        for turn in row.iter().flat_map(|row| lookup.basins.routes().route(row.cell)) {
            joins = known.get(&turn.number).copied();
            if joins.is_some() {
                break;
            }
            known.insert(turn.number, tree.points.len());
            tree.points.push((turn.position, Some(tree.points.len() + 1)));
        }
        let new: &mut [(Position, Option<usize>)] = &mut tree.points[first..];
        tree.firsts.push(new.last_mut().map(|last| last.1 = joins).map_or(joins, |()| Some(first)));
    }
    Details {
        columns: table.names().to_vec(),
        named_by: named_by.filter_map(column).collect(),
        values: table.rows().map(|row| row.into_iter().map(text).collect()).collect(),
        routes: tree,
    }
}
