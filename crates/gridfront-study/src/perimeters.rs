//! Perimeters and isochrones, as the times at which cells close.

use gridfront::{Cell, Grid, Size, check_memory};
use gridfront_io::frames::Moment;
use gridfront_io::listed;
use gridfront_io::units::TimeUnit;
use gridfront_io::vector::Shape;

use crate::{Error, Site, Time, Times, Vectors, Warning};

/// The frame of a cell that none hits.
const NEVER: usize = usize::MAX;

/// When each perimeter is.
#[derive(Clone, Copy, Debug)]
pub enum When<'w> {
    /// A column has numbers, or dates. Those count from the start of the first date, in the site's
    /// unit of time or else in days.
    Column(&'w str),
    /// One time for all, or one for each.
    Given(&'w [Time]),
}

/// When each cell closes, and the frames that say so.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Closings {
    /// NaN for never.
    pub times: Times,
    /// In the order of time.
    pub moments: Vec<Moment>,
    /// How many values the frames lacked.
    pub missing: usize,
    /// What was odd about them.
    pub warnings: Vec<Warning>,
}

impl Closings {
    /// `site`, in the unit that these times are in: its own, or else days if the frames have units.
    pub fn timed(&self, site: &Site) -> Site {
        let days = self.moments.iter().any(|own| own.has_unit()).then_some(TimeUnit::DAY);
        Site { time_unit: site.time_unit.or(days), ..site.clone() }
    }
}

/// The perimeters of one time are a frame, which hits each cell that they hold any of. A cell closes
/// at the time of the frame before the first that hits it, as for [`Onset`](gridfront::Onset).
pub fn perimeters(site: &Site, file: &Vectors, when: When) -> Result<Closings, Error> {
    let (own, size, mut warnings) = (moments(site, file, when)?, site.georef.size, Vec::new());
    let mut frames = Vec::from_iter(own.iter().flatten().copied());
    frames.sort_by(|a, b| a.time().total_cmp(&b.time()));
    frames.dedup_by_key(|moment| moment.time());

    // In milliseconds this is 1973. In any unit of time that there is here, it is millennia.
    if frames.first().is_some_and(|first| first.time() > 1e11) {
        warnings.push(Warning::TimesLikeMilliseconds { file: file.name.clone() });
    }

    check_memory::<f64>(size.count())?;
    let frame_of = |own: Moment| frames.partition_point(|frame| frame.time() < own.time());
    let placed = site.place(file, &mut warnings)?.zip(own);
    let placed = placed.filter_map(|(shape, own)| Some((frame_of(own?), shape))).collect();
    let (firsts, apart) = first_frames(size, placed);
    if let Some(frame) = apart.filter(|frame| frame + 1 < frames.len()) {
        let (file, time) = (file.name.clone(), frames[frame].to_string());
        warnings.push(Warning::PerimetersApart { file, time });
    }
    let times = Times::new(firsts.map(|first| match first {
        NEVER => f64::INFINITY,
        _ => frames[first.saturating_sub(1)].time_in(site.time_unit),
    }));
    if times.reached() == 0 {
        return Err(Error::Outside(vec![site.all_outside(file)]));
    }
    let is_open = |part: &&Shape| matches!(part, Shape::Line(line) if line.first() != line.last());
    let lines = file.features.shapes.iter().flat_map(Shape::parts).filter(is_open).count();
    warnings
        .extend((lines > 0).then(|| Warning::OpenPerimeters { file: file.name.clone(), lines }));
    Ok(Closings { times, moments: frames, missing: 0, warnings })
}

/// The first frame that hits each cell, given each shape under its frame. Then the first frame that
/// touches nothing of what has burned before it, if there is one.
fn first_frames(size: Size, mut shapes: Vec<(usize, Shape)>) -> (Grid<usize>, Option<usize>) {
    let (mut firsts, mut has_burned, mut apart) = (Grid::filled(size, NEVER), false, None);
    shapes.sort_by_key(|&(frame, _)| frame);
    for own in shapes.chunk_by(|a, b| a.0 == b.0) {
        let (frame, mut earliest) = (own[0].0, NEVER);
        for (_, shape) in own {
            shape.burn_filled(size, &mut |cell| {
                firsts[cell] = firsts[cell].min(frame);
                let Cell { row, col } = cell;
                let (above, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
                let near = [(row, col), (above, col), (row + 1, col), (row, left), (row, col + 1)];
                let near = near.map(|(row, col)| Cell::new(row, col)).into_iter();
                let near = near.filter(|&near| size.contains(near)).map(|near| firsts[near]);
                earliest = near.fold(earliest, usize::min);
            });
        }
        apart = apart.or((has_burned && earliest >= frame).then_some(frame));
        has_burned |= earliest != NEVER;
    }
    (firsts, apart)
}

/// A row has both a time and a shape, or neither. Leaving out a perimeter would close its cells too late.
fn moments(site: &Site, file: &Vectors, when: When) -> Result<Vec<Option<Moment>>, Error> {
    let shapes = &file.features.shapes;
    let moment = |time: Option<Time>| time.map(|time| site.moment(time)).transpose();
    let moments: Vec<_> = match when {
        When::Given(&[time]) => vec![moment(Some(time))?; shapes.len()],
        When::Given(times) if times.len() == shapes.len() => {
            times.iter().map(|&time| moment(Some(time))).collect::<Result<_, _>>()?
        }
        When::Given(times) => {
            return Err(Error::TimesDiffer {
                file: file.name.clone(),
                frames: shapes.len(),
                times: times.len(),
            });
        }
        When::Column(name) => {
            let texts = file.column(|table| table.texts(name))?;
            match Moment::of_dates(&Vec::from_iter(texts.iter().flatten().copied())) {
                // Ten digits of Unix seconds could pass for a date and an hour.
                Some(dates)
                    if texts.iter().flatten().all(|text| {
                        matches!(text.len(), 8 | 12 | 14) || text.parse::<f64>().is_err()
                    }) =>
                {
                    let mut dates = dates.into_iter();
                    texts.iter().map(|text| text.and_then(|_| dates.next())).collect()
                }
                _ if let Some(date) = texts.iter().flatten().find(|text| is_like_a_date(text)) => {
                    return Err(Error::UnreadDates {
                        file: file.name.clone(),
                        date: listed([*date]),
                    });
                }
                _ => file
                    .column(|table| table.quantities(name))?
                    .into_iter()
                    .map(moment)
                    .collect::<Result<_, _>>()?,
            }
        }
    };
    let mut rows = (1..).zip(moments.iter().zip(shapes));
    match rows.find(|(_, (moment, shape))| moment.is_some() == shape.is_empty()) {
        Some((row, (None, _))) => Err(Error::NoTime { file: file.name.clone(), row }),
        Some((row, _)) => Err(Error::NoShape { file: file.name.clone(), row }),
        None => Ok(moments),
    }
}

/// Three numbers, parted by slashes or by hyphens.
fn is_like_a_date(text: &str) -> bool {
    let starts_with_digit = |part: &str| part.starts_with(|first: char| first.is_ascii_digit());
    ['/', '-']
        .iter()
        .any(|&mark| text.split(mark).take_while(|part| starts_with_digit(part)).count() >= 3)
}
