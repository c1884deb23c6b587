//! The flags that settle what the library warns of or refuses.

use gridfront_study::{Error, Warning};

/// Its message, and then any remedy.
pub fn with_warning(warning: &Warning) -> String {
    join(warning.to_string(), for_warning(warning))
}

/// Its message with all its causes, and then any remedy.
pub fn with_error(error: &anyhow::Error) -> String {
    join(format!("{error:#}"), error.downcast_ref().and_then(for_error))
}

fn join(message: String, remedy: Option<&str>) -> String {
    match remedy {
        Some(remedy) if remedy.starts_with('\n') => message + remedy,
        Some(remedy) => format!("{message}; {remedy}"),
        None => message,
    }
}

fn for_warning(warning: &Warning) -> Option<&'static str> {
    Some(match warning {
        Warning::FirstBand { .. } => "--band picks another",
        Warning::SystemAssumed { .. } | Warning::MetresAssumed { .. } => "--crs gives one",
        Warning::HeightsInMetres { .. } => "--dem-unit gives theirs",
        Warning::SpeedWithoutUnit { on_roads: true } => "--road-speed-unit gives one",
        Warning::ClosedWithinCell { .. } => {
            "smaller cells keep them apart, and so does --junctions vertices with --speed 0"
        }
        Warning::DetailLost { .. } => "--walls keeps one",
        Warning::NotOnEarth => "if it names no system, --crs gives one",
        Warning::AllOutside { .. } => {
            "--points-crs gives another system, and --columns X,Y other columns"
        }
        Warning::LeftOutOnWalls { snapped, .. } | Warning::StandingOnWalls { snapped, .. } => {
            off_walls(*snapped)
        }
        Warning::Moved { over_a_wall: true, .. } | Warning::SomeMovedOverWalls { .. } => {
            "a shorter --snap prevents that"
        }
        Warning::PlaceNeverOpens { .. } => "--snap moves it",
        Warning::MissingCellsAreExits { .. } => {
            "if so, give --to a mask or polygon of the safe ground"
        }
        Warning::PocketsAreExits { .. } => "--safe-area AREA leaves out smaller patches",
        _ => return None,
    })
}

fn for_error(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::Frame(_) => "\nhint: --frame-names leaves out the files that are no frames",
        Error::NoGrid => "name one with --like",
        Error::NoCellSize(_) => "give one with --cell-size, or a raster with --like",
        Error::GridsDiffer { .. } => {
            "\nhint: --resample brings the second onto the grid of the first"
        }
        Error::TimesDiffer { .. } => "--times takes one for each",
        Error::NoRoadSpeed { .. } => {
            "--road-speed gives one to the roads that have none of their own"
        }
        Error::NoGround { has_roads: true } => {
            "give it with --speed or --pace; --speed 0 keeps to the roads"
        }
        Error::NoGround { .. } => "give it with --speed or --pace",
        Error::NoSpeedToTry => {
            "give a number to --speed, or --speed 0 and one to --road-speed, for roads with none of their own"
        }
        Error::TooManyRoutes { .. } => "--flow writes that",
        Error::NoNamedExits => "leave out --exit-name",
        Error::TwoUnits => "leave out --speed-unit",
        Error::PaceWithUnit => "a speed with a unit goes to --speed",
        Error::NoColumns(_) => "leave out --cover-field",
        Error::UnusedColumns(_) => "each takes the first pair of --columns that it has",
        Error::NotInGivenSystem { .. } => "--crs is only for rasters that name no system",
        Error::RasterHasNoSystem { .. } => {
            "give it with --crs EPSG:N, or say --points-crs raster if both are in the same"
        }
        Error::NoTransformation { raster_is_at_fault: true, .. } => {
            "gdalwarp puts the raster in a system of today"
        }
        Error::NoTransformation { .. } => {
            "ogr2ogr reprojects it, or say --points-crs raster if both are in the same"
        }
        Error::NotOnEarth { .. } => {
            "give X,Y, or --crs if it names no system; gdalwarp converts an old datum"
        }
        Error::NoTimeUnit(_) => {
            "that needs --time-unit s, min, h or d\nhint: FARSITE and FlamMap write minutes, and ELMFIRE seconds"
        }
        Error::AllWalls => "--roads gives them",
        Error::Outside(reasons) => for_warning(reasons.last()?)?,
        Error::OnAWall { snapped, .. } | Error::OnWalls { snapped, .. } => off_walls(*snapped),
        Error::SeveralStarts(_) => "`deadline --at` takes many",
        Error::NoPatchIsLargeEnough { .. } => "lower --safe-area",
        _ => return None,
    })
}

fn off_walls(snapped: bool) -> &'static str {
    if snapped {
        "no usable cell is within --snap"
    } else {
        "--snap DISTANCE moves a feature to the nearest free cell"
    }
}
