//! Steps priced one at a time, and routes found afterwards from the labels alone.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use super::clock::{Clock, add};
use super::{Rule, sides};
use crate::model::neighbours::DIRECTIONS;
use crate::{Cell, Moves, Terrain};

/// The steps on a terrain, under a rule.
pub(crate) struct Steps<'s, R> {
    pub terrain: &'s Terrain<'s>,
    pub rule: &'s R,
    pub clock: Clock,
    pub moves: Moves,
}

impl<'s, R: Rule> Steps<'s, R> {
    pub fn new(terrain: &'s Terrain<'s>, rule: &'s R) -> Self {
        // Where steps take no time, a diagonal that needs both its sides joins nothing new.
        let moves = match terrain.moves {
            Moves::Eight if !R::TAKES_TIME => Moves::Four,
            moves => moves,
        };
        Self { terrain, rule, clock: Clock::new(terrain), moves }
    }

    #[inline(always)]
    pub fn directions(&self) -> &'static [(isize, isize)] {
        &DIRECTIONS[..if self.moves == Moves::Four { 4 } else { 8 }]
    }

    /// The label that a step between two free cells gives, to the bit as a sweep has it.
    #[inline(always)]
    pub fn offer(&self, from: Cell, label: f64, to: Cell) -> f64 {
        let limits = self.rule.limits();
        let beside = match sides(self.moves, from, to) {
            Some([a, b]) if self.terrain.is_wall(a) || self.terrain.is_wall(b) => {
                return f64::INFINITY;
            }
            Some([a, b]) => limits.at(a).min(limits.at(b)),
            None => f64::INFINITY,
        };
        let time = self.clock.up(self.terrain.step_time(from, to));
        R::enter(R::pass(label, beside, |own| add(own, time)), limits.at(to))
    }

    /// The cells from `from` back to the first for which `is_end` holds, as it must for the seeds.
    /// The label of each is the one that the step from the next gives it.
    pub fn trace(
        &self,
        label: impl Fn(Cell) -> f64,
        from: Cell,
        is_end: impl Fn(Cell) -> bool,
    ) -> Vec<Cell> {
        let gives_label = |source: Cell, cell: Cell| {
            !self.terrain.is_wall(source)
                && label(source) <= label(cell)
                && self.offer(source, label(source), cell) == label(cell)
        };
        let sources = |cell: Cell| {
            self.directions()
                .iter()
                .map(move |&step| cell.moved(step))
                .filter(move |&source| gives_label(source, cell))
        };
        let mut route = vec![from];
        while let Some(&last) = route.last().filter(|&&last| !is_end(last)) {
            let is_lower = |cell| label(cell) < label(last) || is_end(cell);
            match sources(last).find(|&source| is_lower(source)) {
                Some(source) => route.push(source),
                None => route.extend(fewest_steps(last, sources, is_lower).into_iter().rev()),
            }
        }
        route
    }
}

/// Free steps make plateaus, on which a walk could go in circles. This is the way off one, from
/// its end back to just after `from`.
fn fewest_steps<I: Iterator<Item = Cell>>(
    from: Cell,
    next: impl Fn(Cell) -> I,
    is_end: impl Fn(Cell) -> bool,
) -> Vec<Cell> {
    let (mut came_from, mut line) = (HashMap::from([(from, from)]), VecDeque::from([from]));
    loop {
        let cell = line.pop_front().expect("every label comes from a seed");
        if is_end(cell) {
            let back = std::iter::successors(Some(cell), |cell| came_from.get(cell).copied());
            return back.take_while(|&cell| cell != from).collect();
        }
        for next in next(cell) {
            if let Entry::Vacant(entry) = came_from.entry(next) {
                entry.insert(cell);
                line.push_back(next);
            }
        }
    }
}
