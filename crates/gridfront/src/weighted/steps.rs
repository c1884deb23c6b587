//! Steps taken one at a time.

use super::rounding::{TimeRounding, add};
use super::{Heading, Rule};
use crate::model::neighbours::DIRECTIONS;
use crate::model::{Link, Node, Point};
use crate::{Cell, Moves, Terrain};

/// All that the time of a step depends on.
#[derive(Clone, Copy)]
pub(crate) struct Timing<'s> {
    pub terrain: &'s Terrain<'s>,
    pub rounding: TimeRounding,
    pub heading: Heading<'s>,
    pub moves: Moves,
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

    #[inline(always)]
    pub fn directions(&self) -> &'static [(isize, isize)] {
        &DIRECTIONS[..if self.timing.moves == Moves::Four { 4 } else { 8 }]
    }

    /// The label that a step between two cells of ground gives, to the bit as a sweep has it.
    #[inline(always)]
    pub fn offer(&self, from: Cell, label: f64, to: Cell) -> f64 {
        let Timing { terrain, heading, moves, .. } = self.timing;
        let beside = moves.sides(from, to);
        if beside.is_some_and(|[a, b]| !terrain.is_ground(a) || !terrain.is_ground(b)) {
            return f64::INFINITY;
        }
        let (start, end) = heading.as_travelled(from, to);
        self.take(
            terrain.step_time(start, end),
            Node::Cell(from),
            label,
            Point::of_cell(to),
            beside,
        )
    }

    /// As [`Steps::offer`], for a step that a road is part of.
    #[inline(always)]
    pub fn offer_by(&self, link: Link, from: Point, label: f64, to: Point) -> f64 {
        let (start, end) = self.timing.heading.as_travelled(from, to);
        self.take(self.timing.terrain.link_time(start, end, link), from.node, label, to, None)
    }

    #[inline(always)]
    fn take(&self, time: f64, from: Node, label: f64, to: Point, beside: Option<[Cell; 2]>) -> f64 {
        let (Timing { rounding, heading, .. }, limits) = (self.timing, self.rule.limits());
        let time = heading.allowed(rounding.up(time), from, to.node, beside);
        let beside = limits.least_of(beside);
        R::enter(R::pass(label, beside, |own| add(own, time)), limits.at(to.cell))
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
        let offer = || match link {
            Some(link) => self.offer_by(link, terrain.point(source), known, terrain.point(node)),
            None => self.offer(terrain.cell_of(source), known, terrain.cell_of(node)),
        };
        known <= label(node) && offer() == label(node)
    }
}
