use proj4rs::Proj;
use proj4rs::adaptors::transform_vertex_2d;

use super::{Crs, Xy};

/// Takes points from one coordinate system to another.
///
/// ```
/// use gridfront_io::crs::{Crs, Transformer};
///
/// let to_utm = Transformer::between(&Crs::lonlat(), &"EPSG:32613".parse()?).expect("both known");
/// let (x, y) = to_utm.apply((-105.0, 0.0)).expect("on Earth");
/// assert_eq!((x.round(), y.round()), (500_000.0, 0.0));
/// # Ok::<(), String>(())
/// ```
#[derive(Debug)]
pub struct Transformer(Option<[Proj; 2]>);

impl Transformer {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self(None);

    /// `None` if the systems differ, and too little is known to get from one to the other.
    pub fn between(from: &Crs, to: &Crs) -> Option<Self> {
        if from.is_spelled_like(to) {
            return Some(Self::IDENTITY);
        }
        let (from, to) = (from.proj.as_ref()?, to.proj.as_ref()?);
        let both = [from.to_proj()?, to.to_proj()?];
        (from.lone_datum == to.lone_datum).then_some(Self(Some(both)))
    }

    /// `None` if the point is beyond what one of the systems covers.
    pub fn apply(&self, (x, y): Xy) -> Option<Xy> {
        let Some([from, to]) = &self.0 else {
            return Some((x, y));
        };
        let point = if from.is_latlong() { (x.to_radians(), y.to_radians()) } else { (x, y) };
        let (x, y) = transform_vertex_2d(from, to, point).ok()?;
        let point = if to.is_latlong() { (x.to_degrees(), y.to_degrees()) } else { (x, y) };
        (x.is_finite() && y.is_finite()).then_some(point)
    }
}
