//! A stack of frames, read one at a time.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridfront::Layer;
use gridfront_io::count;
use gridfront_io::frames::{Moment, Pattern, Stack};

use super::{Landscape, check_nodata};
use crate::{print, progress};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = super::HEADING)]
pub struct FrameArgs {
    /// A folder with a raster for each moment, whose name has its time or its date
    #[arg(long, value_name = "DIR")]
    frames: Option<PathBuf>,

    /// Which files are frames, and where the time is in their names, as in 'depth_{}_v*'
    #[arg(long, value_name = "PATTERN", requires = "frames")]
    frame_names: Option<Pattern>,
}

pub struct Frames<'a> {
    folder: &'a Path,
    stack: Stack,
}

impl FrameArgs {
    pub fn list(&self) -> Result<Option<Frames<'_>>> {
        let list = |folder| {
            let stack = Stack::list(folder, self.frame_names.as_ref())
                .with_context(|| format!("cannot read the frames in {}", folder.display()))?;
            Ok(Frames { folder, stack })
        };
        self.frames.as_deref().map(list).transpose()
    }
}

impl Frames<'_> {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.stack.frames.iter().map(|(_, path)| path.as_path())
    }

    pub fn start(&self) -> Moment {
        self.stack.frames[0].0
    }

    /// The first frame, which gives the grid.
    pub fn first(&self, land: &mut Landscape) -> Result<(&Path, Layer<'static>)> {
        let (_, path) = &self.stack.frames[0];
        Ok((path, land.read_in(path, self.stack.crs.as_ref())?.values))
    }

    /// Hands over each frame in order. Says how many values were missing and what that `means`,
    /// and returns that number.
    pub fn each(
        &self,
        land: &mut Landscape,
        means: &str,
        mut take: impl FnMut(Moment, &Layer) -> Result<()>,
    ) -> Result<usize> {
        let (frames, bar) = (&self.stack.frames, progress::bar("Reading frames"));
        let (mut missing, mut has_warned) = (0, false);
        for (done, (moment, path)) in (1..).zip(frames) {
            let raster = land.read_in(path, self.stack.crs.as_ref()).map_err(|error| {
                anyhow::anyhow!(
                    "{error:#}\nhint: --frame-names leaves out the files that are no frames"
                )
            })?;
            let summary = raster.summary();
            has_warned = has_warned || check_nodata(path, &raster, &summary);
            missing += summary.missing;
            take(*moment, &raster.values)?;
            progress::advance(&bar, done, frames.len());
        }
        bar.finish_and_clear();
        let (name, last) = (self.folder.display(), frames[frames.len() - 1].0);
        print::note(format_args!(
            "{name}: {}, from {} to {last}.",
            count(frames.len(), "frame"),
            self.start()
        ));
        match missing {
            0 => print::note(format_args!("{name}: no cells are missing.")),
            _ => print::note(format_args!(
                "{name}: {} missing in all, read as {means}.",
                count(missing, "cell")
            )),
        }
        Ok(missing)
    }
}
