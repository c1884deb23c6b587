//! Flow accumulation: how much weight passes along the routes.

use super::{NONE, Routes};
use crate::model::Node;
use crate::{Cell, Grid, Position};

/// Weight that is sent along routes.
#[derive(Debug)]
pub struct Flow<'r> {
    routes: &'r Routes,
    /// What passes each node.
    weights: Vec<f64>,
}

impl Routes {
    /// Sends each of `loads`, a cell and a weight of 0 or more, along that cell's route.
    pub fn flow(&self, loads: impl IntoIterator<Item = (Cell, f64)>) -> Flow<'_> {
        let mut weights = vec![0.0; self.forest.len()];
        for (cell, weight) in loads.into_iter().filter(|&(cell, _)| self.end(cell).is_some()) {
            weights[self.first_node(cell)] += weight;
        }
        self.forest.accumulate(&mut weights);
        Flow { routes: self, weights }
    }
}

impl Flow<'_> {
    /// The weight of the routes that pass each cell, on its ground or its roads. One that passes
    /// twice, as round a hairpin, counts once.
    pub fn cells(&self) -> Grid<f64> {
        let (map, size) = (&self.routes.map, self.routes.map.size());
        let mut cells =
            Grid::new(size, self.weights[..size.count()].to_vec()).expect("cells come first");
        if map.stop_count() == 0 {
            return cells;
        }
        // In preorder, the nodes that lead to a node come straight after it.
        let (preorder, counts) = self.preorder();
        let loaded = (size.count()..map.nodes()).filter(|&stop| self.weights[stop] > 0.0);
        let (mut loaded, cell_of) = (Vec::from_iter(loaded), |node| map.cell_of(map.node(node)));
        loaded.sort_by_cached_key(|&stop| size.index(cell_of(stop)));
        for stops in loaded.chunk_by(|&a, &b| cell_of(a) == cell_of(b)) {
            let cell = cell_of(stops[0]);
            let ground = Some(map.number(Node::Cell(cell))).filter(|&own| self.weights[own] > 0.0);
            let mut nodes = Vec::from_iter(stops.iter().copied().chain(ground));
            nodes.sort_unstable_by_key(|&node| preorder[node]);
            nodes.dedup_by(|later, kept| preorder[*later] < preorder[*kept] + counts[*kept]);
            cells[cell] = nodes.iter().map(|&node| self.weights[node]).sum();
        }
        cells
    }

    /// The routes that carry weight, as lines that each carry one weight from end to end.
    pub fn lines(&self) -> impl Iterator<Item = (Vec<Position>, f64)> {
        let (Routes { forest, map, .. }, weights) = (self.routes, &self.weights);
        let loaded = || forest.steps().filter(|&(node, next)| node != next && weights[node] > 0.0);
        // A line goes on through a node that adds nothing. Only one line can, whatever is rounded.
        let mut carried_from = vec![NONE; forest.len()];
        for (node, next) in loaded().filter(|&(node, next)| weights[node] == weights[next]) {
            carried_from[next] = node as u32;
        }
        let firsts = Vec::from_iter(loaded().filter(|&(node, _)| carried_from[node] == NONE));
        firsts.into_iter().map(move |step @ (first, _)| {
            let steps = std::iter::successors(Some(step), |&(node, next)| {
                Some((next, forest.next(next)?)).filter(|_| carried_from[next] == node as u32)
            });
            let nodes = [first].into_iter().chain(steps.map(|(_, next)| next));
            (nodes.map(|node| map.position_of(map.node(node))).collect(), weights[first])
        })
    }

    /// Each node's place in a preorder walk from the ends, and how many nodes lead to it or are it.
    fn preorder(&self) -> (Vec<u32>, Vec<u32>) {
        let forest = &self.routes.forest;
        let [mut counts, mut preorder, mut last_given] =
            [1, 0, 0].map(|first| vec![first; forest.len()]);
        forest.accumulate(&mut counts);
        let mut last_of_all = 0;
        for (node, next) in forest.steps().rev() {
            let last = if node == next { &mut last_of_all } else { &mut last_given[next] };
            preorder[node] = *last + 1;
            *last += counts[node];
            last_given[node] = preorder[node];
        }
        (preorder, counts)
    }
}
