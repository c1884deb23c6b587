//! Steps taken one at a time.

use super::rounding::TimeRounding;
use super::{Heading, Rule};
use crate::model::neighbours::DIRECTIONS;
use crate::model::{Link, Node, Point};
use crate::{Cell, Layer, Moves, Terrain};

/// All that the time of a step depends on.
#[derive(Clone, Copy)]
pub(crate) struct Timing<'s> {
    pub terrain: &'s Terrain<'s>,
    pub rounding: TimeRounding,
    pub heading: Heading<'s>,
    pub moves: Moves,
}

impl Timing<'_> {
    /// If not, each step back takes as long as the step onward.
    pub fn is_directed(&self) -> bool {
        matches!(self.heading, Heading::Keeping(..)) || self.terrain.relief.is_some()
    }

    /// The times of the search's steps by `link`, there and back. Infinity bars one.
    #[inline(always)]
    pub fn of_link(&self, link: Link, from: Point, to: Point) -> [f64; 2] {
        let Self { terrain, rounding, heading, .. } = self;
        let [there, back] = terrain.link_times(from, to, link);
        let (there, back) = heading.as_travelled(there, back);
        [
            heading.allowed(rounding.up(there), from.node, to.node, None),
            heading.allowed(rounding.up(back), to.node, from.node, None),
        ]
    }
}

/// The steps on a terrain, under a rule.
pub(crate) struct Steps<'s, R> {
    pub timing: Timing<'s>,
    pub rule: &'s R,
}

impl<'s, R: Rule> Steps<'s, R> {
    pub fn new(terrain: &'s Terrain<'s>, rule: &'s R) -> Self {
        // Where steps take no time, a diagonal that needs both its sides joins nothing new.
        let moves = match terrain.moves {
            Moves::Eight if !R::TAKES_TIME => Moves::Four,
            moves => moves,
        };
        let (rounding, heading) = (TimeRounding::new(terrain), rule.heading());
        Self { timing: Timing { terrain, rounding, heading, moves }, rule }
    }

    /// The inputs that steps read.
    pub fn layers(&self) -> impl Iterator<Item = &Layer<'_>> {
        let Terrain { pace, relief, .. } = self.timing.terrain;
        let times = [pace.layer(), relief.as_ref().map(|relief| &relief.heights)];
        times.into_iter().flatten().filter(|_| R::TAKES_TIME).chain(self.rule.limits().layer())
    }

    #[inline(always)]
    pub fn directions(&self) -> &'static [(isize, isize)] {
        &DIRECTIONS[..if self.timing.moves == Moves::Four { 4 } else { 8 }]
    }

    /// The label that a step between two cells of ground gives, to the bit as a sweep has it.
    #[inline(always)]
    pub fn offer(&self, from: Cell, label: f64, to: Cell) -> f64 {
        let Timing { terrain, rounding, heading, moves } = self.timing;
        let beside = moves.sides(from, to);
        if beside.is_some_and(|[a, b]| !terrain.is_ground(a) || !terrain.is_ground(b)) {
            return f64::INFINITY;
        }
        let (start, end) = heading.as_travelled(from, to);
        let time = rounding.up(terrain.step_time(start, end));
        let time = heading.allowed(time, Node::Cell(from), Node::Cell(to), beside);
        self.take(label, time, to, beside)
    }

    /// The label that a step of this `time` gives to a node in the cell `to`.
    #[inline(always)]
    pub fn take(&self, label: f64, time: f64, to: Cell, beside: Option<[Cell; 2]>) -> f64 {
        let limits = self.rule.limits();
        R::enter(
            R::pass(label, limits.least_of(beside), |own| self.timing.rounding.add(own, time)),
            limits.at(to),
        )
    }

    /// The nodes that one step leads to from `node`, and back, each with its link if it has one.
    #[inline(always)]
    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = (Node, Option<Link>)> {
        let (terrain, cell) = (self.timing.terrain, self.timing.terrain.cell_of(node));
        let directions = if let Node::Cell(_) = node { self.directions() } else { &[] };
        let cells = directions.iter().map(move |&step| cell.moved(step));
        let cells =
            cells.filter(|&next| terrain.is_ground(next)).map(|next| (Node::Cell(next), None));
        cells.chain(terrain.links(node).map(|(next, link)| (next, Some(link))))
    }

    /// Whether the step from `source` gives `node` the very label that it has.
    #[inline(always)]
    pub fn gives_label(
        &self,
        label: impl Fn(Node) -> f64,
        (source, link): (Node, Option<Link>),
        node: Node,
    ) -> bool {
        let (terrain, known) = (self.timing.terrain, label(source));
        let (from, to) = (terrain.point(source), terrain.point(node));
        let offer = || match link {
            Some(link) => self.take(known, self.timing.of_link(link, from, to)[0], to.cell, None),
            None => self.offer(from.cell, known, to.cell),
        };
        known <= label(node) && offer() == label(node)
    }
}
