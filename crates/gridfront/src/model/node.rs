//! Cells and the stops of roads, as one graph.

use std::ops::Index;

use super::Link;
use super::stops::{Stop, cell_of, centre_of};
use crate::{Cell, Grid, Position, Terrain};

/// Where a traveller can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Cell(Cell),
    Stop(usize),
}

/// A node, and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub node: Node,
    pub cell: Cell,
    pub position: Position,
}

impl Point {
    #[inline(always)]
    pub fn of_cell(cell: Cell) -> Self {
        Self { node: Node::Cell(cell), cell, position: cell.centre() }
    }

    #[inline(always)]
    pub fn of_stop(number: usize, position: Position) -> Self {
        Self { node: Node::Stop(number), cell: cell_of(position), position }
    }

    /// That of the cell of the stop at this `position`.
    #[inline(always)]
    pub fn under_stop(position: Position) -> Self {
        Self { position: centre_of(position), ..Self::of_cell(cell_of(position)) }
    }
}

/// A time for each cell, and for each stop of the roads.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) cells: Grid<f64>,
    pub(crate) stops: Vec<f64>,
}

impl Field {
    /// A cell that only roads cross has the best time of its gates.
    pub fn cells(&self) -> &Grid<f64> {
        &self.cells
    }

    /// As [`Field::cells`], without a copy.
    pub fn into_cells(self) -> Grid<f64> {
        self.cells
    }
}

impl Index<Node> for Field {
    type Output = f64;

    #[inline(always)]
    fn index(&self, node: Node) -> &f64 {
        match node {
            Node::Cell(cell) => &self.cells[cell],
            Node::Stop(stop) => &self.stops[stop],
        }
    }
}

impl Terrain<'_> {
    #[inline(always)]
    pub(crate) fn stop(&self, number: usize) -> Stop {
        self.roads.as_ref().expect("only roads have stops").stops().get(number)
    }

    #[inline(always)]
    pub(crate) fn stop_count(&self) -> usize {
        self.roads.as_ref().map_or(0, |roads| roads.stops().len())
    }

    #[inline(always)]
    pub(crate) fn gates_at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.roads.iter().flat_map(move |roads| roads.gates_at(cell))
    }

    /// The cells that only roads cross.
    pub(crate) fn off_ground(&self) -> impl Iterator<Item = Cell> {
        let on_roads = self.roads.iter().flat_map(|roads| roads.cells().cells());
        on_roads.filter(|&cell| !self.is_ground(cell))
    }

    /// Where one who is in `cell` sets out from or arrives: on its ground, or else at its gates.
    pub(crate) fn entries(&self, cell: Cell) -> impl Iterator<Item = Node> {
        let ground = self.is_ground(cell).then_some(Node::Cell(cell));
        let gates = ground.is_none().then(|| self.gates_at(cell).map(Node::Stop));
        ground.into_iter().chain(gates.into_iter().flatten())
    }

    pub(crate) fn is_entry(&self, node: Node) -> bool {
        match node {
            Node::Cell(cell) => self.is_ground(cell),
            Node::Stop(stop) => self.stop(stop).is_gate && !self.is_ground(self.cell_of(node)),
        }
    }

    /// The entry of `cell` that gave the cell its time in `field`.
    pub(crate) fn best_entry(&self, field: &Field, cell: Cell) -> Option<Node> {
        self.entries(cell).find(|&entry| field[entry] == field.cells[cell])
    }

    #[inline(always)]
    pub(crate) fn point(&self, node: Node) -> Point {
        match node {
            Node::Cell(cell) => Point::of_cell(cell),
            Node::Stop(stop) => Point::of_stop(stop, self.stop(stop).at),
        }
    }

    #[inline(always)]
    pub(crate) fn cell_of(&self, node: Node) -> Cell {
        self.point(node).cell
    }

    #[inline(always)]
    pub(crate) fn position_of(&self, node: Node) -> Position {
        self.point(node).position
    }

    /// The change between a gate and the ground of its cell.
    #[inline(always)]
    pub(crate) fn change_at(&self, gate: &Stop) -> Link {
        Link::change(gate.pace, self.pace.at(self.size().index(gate.cell())))
    }

    /// The nodes that a link leads to from `node`, and back.
    #[inline(always)]
    pub(crate) fn links(&self, node: Node) -> impl Iterator<Item = (Node, Link)> {
        let (mut cell, mut beside, mut branches, mut off) = (None, [None; 2], &[][..], None);
        match (node, &self.roads) {
            (_, None) => {}
            (Node::Cell(own), Some(_)) => cell = Some(own),
            (Node::Stop(stop), Some(roads)) => {
                let own = &roads.stops().get(stop);
                beside =
                    roads.beside(stop).map(|next| Some((Node::Stop(next?), Link::along(own.pace))));
                branches = &roads.branches()[roads.branches_from(stop..stop + 1)];
                off = (own.is_gate && self.is_ground(own.cell()))
                    .then(|| (Node::Cell(own.cell()), self.change_at(own)));
            }
        }
        let gates = cell.into_iter().flat_map(|cell| self.gates_at(cell));
        let branches = branches.iter().map(|own| (Node::Stop(own.stops()[1]), own.link));
        let on = gates.map(|gate| (Node::Stop(gate), self.change_at(&self.stop(gate))));
        on.chain(beside.into_iter().flatten()).chain(branches).chain(off)
    }

    /// The same both ways.
    #[inline(always)]
    pub(crate) fn distance(&self, from: Point, to: Point) -> f64 {
        let (a, b) = (from.position, to.position);
        self.spacing.length([from.cell, to.cell], b.0 - a.0, b.1 - a.1)
    }

    /// The times of going by `link`, there and back. `RoadPrices` repeats the case with no slope.
    #[inline(always)]
    pub(crate) fn link_times(&self, from: Point, to: Point, link: Link) -> [f64; 2] {
        let length = self.distance(from, to);
        let Some(relief) = &self.relief else { return [length * link.pace; 2] };
        let factors = relief.factors(from.position, to.position, length);
        factors.map(|factor| {
            length * link.pace * if link.is_change { factor.max(1.0) } else { factor }
        })
    }

    /// Cells are numbered row by row, and the stops after them.
    pub(crate) fn nodes(&self) -> usize {
        self.size().count() + self.stop_count()
    }

    #[inline(always)]
    pub(crate) fn number(&self, node: Node) -> usize {
        match node {
            Node::Cell(cell) => self.size().index(cell),
            Node::Stop(stop) => self.size().count() + stop,
        }
    }

    #[inline(always)]
    pub(crate) fn node(&self, number: usize) -> Node {
        match number.checked_sub(self.size().count()) {
            None => Node::Cell(self.size().cell(number)),
            Some(stop) => Node::Stop(stop),
        }
    }
}
