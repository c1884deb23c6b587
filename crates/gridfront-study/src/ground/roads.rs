//! Roads, as they are given and as they lie on the grid.

use gridfront::{Cell, Junctions, Mask, Position, Segment, Size, Terrain};
use gridfront_io::units::SpeedUnit;
use gridfront_io::vector::Shape;

use super::{Ground, pace_at, positive};
use crate::{Error, Site, Speed, Vectors, Warning};

/// Lines, which are a network beside the grid, and polygons, which are paved ground.
#[derive(Clone, Debug)]
pub struct RoadMap {
    file: Vectors,
    /// One for each feature, or none at all.
    own_speeds: Vec<Option<Speed>>,
    pub(super) speed: Option<Speed>,
    junctions: Junctions,
}

/// The cells that roads cover, and the lines to draw them by.
#[derive(Clone, Debug)]
pub struct Roads {
    cells: Mask,
    lines: Vec<Segment>,
    outlines: Vec<[Position; 2]>,
}

pub(super) struct LaidRoads {
    pub roads: Roads,
    pub network: gridfront::Roads,
    /// The cells of polygons with their paces, the slowest first.
    pub paved: Vec<(Cell, f64)>,
}

impl RoadMap {
    /// Points, such as an export's junctions, are passed over.
    pub fn new(file: Vectors) -> Self {
        Self { file, own_speeds: Vec::new(), speed: None, junctions: Junctions::default() }
    }

    /// For the roads with no speed of their own. By default it is the ground's, if that is a number.
    pub fn with_speed(self, speed: Speed) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Each road's own speed, in `unit` unless it names one. A road with 0 is closed.
    pub fn with_speeds_in(self, column: &str, unit: Option<SpeedUnit>) -> Result<Self, Error> {
        let speeds = self.file.column(|table| table.quantities(column))?;
        let in_unit = |speed: Speed| Speed { unit: speed.unit.or(unit), ..speed };
        Ok(Self { own_speeds: speeds.into_iter().map(|own| own.map(in_unit)).collect(), ..self })
    }

    /// Where lines join.
    pub fn with_junctions(self, junctions: Junctions) -> Self {
        Self { junctions, ..self }
    }

    /// The speed of each feature, where the ground's is `usual`.
    pub(super) fn speeds(
        &self,
        usual: Option<Speed>,
    ) -> impl Iterator<Item = Option<Speed>> + Clone {
        let own = |at| self.own_speeds.get(at).copied().flatten();
        (0..self.file.features.shapes.len()).map(move |at| own(at).or(self.speed).or(usual))
    }

    /// Whether any road takes the speed of [`RoadMap::with_speed`].
    pub(super) fn uses_its_speed(&self) -> bool {
        self.own_speeds.is_empty() || self.own_speeds.contains(&None)
    }

    pub(super) fn has_own_speeds(&self) -> bool {
        !self.own_speeds.is_empty()
    }

    pub(super) fn lay(
        &self,
        site: &Site,
        ground: &Ground,
        terrain: &Terrain,
        barred: Option<&Mask>,
        warnings: &mut Vec<Warning>,
    ) -> Result<LaidRoads, Error> {
        let (file, size) = (&self.file, site.georef.size);
        let is_road = |part: &&Shape| !matches!(part, Shape::Point(_));
        if !file.features.shapes.iter().flat_map(Shape::parts).any(|part| is_road(&part)) {
            return Err(Error::NoLines(file.name.clone()));
        }
        self.speed.iter().try_for_each(|speed| positive("speed on roads", speed.value))?;

        let (mut lines, mut outlines, mut paved) = (Vec::new(), Vec::new(), Vec::new());
        let (speeds, mut closed, mut short) = (self.speeds(ground.speed_number()), 0, 0);
        for (row, (shape, speed)) in (1..).zip(site.place(file, warnings)?.zip(speeds)) {
            for road in shape.parts().iter().filter(is_road) {
                let speed =
                    speed.ok_or_else(|| Error::NoRoadSpeed { file: file.name.clone(), row })?;
                if speed.value == 0.0 {
                    closed += 1;
                    short += usize::from(ends_in_one_cell(road, size));
                    break;
                }
                positive("speed on roads", speed.value).map_err(|cause| Error::InRow {
                    file: file.name.clone(),
                    row,
                    cause: cause.into(),
                })?;
                let pace = pace_at(speed.value, site.unit_pace(speed.unit, warnings)?);
                if let Shape::Polygon(_) = road {
                    outlines.extend(road.segments(size));
                    road.burn_unbroken(size, &mut |cell| paved.push((cell, pace)));
                } else {
                    lines.extend(road.segments(size).map(|ends| Segment { ends, pace }));
                }
            }
        }
        warnings.extend(
            (closed > 0).then(|| Warning::RoadsClosed { file: file.name.clone(), roads: closed }),
        );
        if short > 0 && (self.junctions == Junctions::Cells || !ground.keeps_to_roads()) {
            warnings.push(Warning::ClosedWithinCell { file: file.name.clone(), roads: short });
        }
        let (some, all) =
            (self.own_speeds.iter().filter(|own| own.is_none()).count(), self.own_speeds.len());
        warnings.extend((some > 0).then(|| Warning::RoadsWithoutSpeed {
            file: file.name.clone(),
            some,
            all,
        }));
        if lines.is_empty() && outlines.is_empty() && paved.is_empty() && closed == 0 {
            return Err(Error::Outside(vec![site.all_outside(file)]));
        }

        let network = gridfront::Roads::new(terrain, &lines, self.junctions, barred)?;
        paved.sort_by(|a, b| b.1.total_cmp(&a.1));
        let cells =
            Mask::from_cells(size, paved.iter().map(|&(cell, _)| cell))?.union(network.cells());
        Ok(LaidRoads { roads: Roads { cells, lines, outlines }, network, paved })
    }
}

fn ends_in_one_cell(road: &Shape, size: Size) -> bool {
    let Shape::Line(line) = road else { return false };
    let [first, last] = [line.first(), line.last()].map(|end| size.cell_at(*end?));
    first.is_some() && first == last && line.first() != line.last()
}

impl Roads {
    /// All the cells that they cover.
    pub fn cells(&self) -> &Mask {
        &self.cells
    }

    /// Their straight pieces.
    pub fn segments(&self) -> impl Iterator<Item = [Position; 2]> {
        self.lines.iter().map(|line| line.ends).chain(self.outlines.iter().copied())
    }

    /// How many of their cells pass `test`.
    pub fn count(&self, test: impl Fn(Cell) -> bool) -> usize {
        self.cells.cells().filter(|&cell| test(cell)).count()
    }
}
