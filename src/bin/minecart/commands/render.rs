//! `minecart render`: a picture or an animation.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use minecart::{Crash, Position};
use same_file::Handle;

use super::show;
use crate::Status;
use crate::args::{Framing, Moment, Ticks};
use crate::io::{Input, MapArg, note, printable, progress, write_whole};
use crate::picture::{self, Format, Scene, Sheet};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Without --tick or --crash, an SVG or PNG shows the whole run: every crash, \
each cart's way into it, and the carts that are left.

Examples:
  minecart render input.txt -o run.png
  minecart render input.txt -o first.svg --crash 1 --radius 20
  minecart render input.txt -o run.gif --from 100 --to 200"
)]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
    /// The file to write: .svg, .png or, for an animation, .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    moment: Moment,
    #[command(flatten)]
    ticks: Ticks,
    #[command(flatten)]
    framing: Framing,
    /// Pixels to a cell [default: what suits the map]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=256))]
    scale: Option<u32>,
    /// Cells of trail behind each cart [default: 150 for the whole run, else 30]
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u32).range(..=100_000))]
    trail: Option<u32>,
}

pub fn run(args: &Args) -> Result<Status> {
    let name = printable(&args.output.to_string_lossy()).into_owned();
    let extension = args.output.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase);
    let format = match extension.as_deref() {
        Some("svg") => Format::Svg,
        Some("png") => Format::Png,
        Some("gif") => Format::Gif,
        _ => bail!("cannot tell what to make of {name}: end its name with .svg, .png or .gif"),
    };
    let is_moment = args.moment.tick.is_some() || args.moment.crash.is_some();
    let is_range = args.ticks.from.is_some() || args.ticks.to.is_some();
    ensure!(
        !(is_moment && format == Format::Gif),
        "a GIF takes --from and --to, not --tick or --crash"
    );
    ensure!(
        !is_range || format == Format::Gif,
        "--from and --to are for a GIF; use --tick or --crash"
    );
    ensure!(
        !is_the_map(&args.output, args.map.map.as_deref()),
        "{name} is the map: choose another name"
    );

    let input = args.map.open()?;
    let sheet = |crash: Option<Position>| {
        Sheet::new(&input.map, args.framing.window(&input.map, crash)?, format, args.scale)
    };
    let trail =
        args.trail.unwrap_or(if is_moment || format == Format::Gif { 30 } else { 150 }) as usize;
    let bytes = if is_moment {
        let mut timeline = input.timeline();
        let Some((snapshot, crash)) = show::find(&input, &mut timeline, args.moment)? else {
            return Ok(Status::No);
        };
        let tick = snapshot.tick();
        let crashes: Vec<Crash> = input.crashes().take_while(|crash| crash.tick <= tick).collect();
        picture::still(
            &sheet(crash)?,
            format,
            &Scene::moment(&mut timeline, tick, &crashes, trail),
        )?
    } else {
        let sheet = sheet(None)?;
        let (crashes, ticks) = stretch_of_run(&input, args.ticks)?;
        progress::describe("drawing");
        match format {
            Format::Gif => picture::animation(&sheet, &crashes, ticks, trail)?,
            _ => picture::still(
                &sheet,
                format,
                &Scene::whole_run(&input.map, *ticks.end(), &crashes, trail),
            )?,
        }
    };
    write_whole(&args.output, &bytes).with_context(|| format!("cannot write {name}"))?;
    Ok(Status::Success)
}

/// All the crashes, and the ticks to draw. These end early at a derailment, which is worth seeing.
fn stretch_of_run(input: &Input, ticks: Ticks) -> Result<(Vec<Crash>, RangeInclusive<u64>)> {
    let mut run = input.crashes();
    let crashes = run.by_ref().collect();
    // A run without a crash would end before anything had moved.
    let end = Some(run.outcome().final_tick()).filter(|&end| end > 0).unwrap_or(100);
    let (from, mut to) = ticks.bounds(|| end)?;
    if let Err(derailment) = input.timeline().seek(to) {
        if from >= derailment.tick {
            return Err(input.derailed(derailment));
        }
        note(format_args!("the picture ends where {derailment}"));
        to = derailment.tick;
    }
    Ok((crashes, from..=to))
}

/// By identity, so that links and redirected standard input count too.
fn is_the_map(output: &Path, map: Option<&Path>) -> bool {
    // Opening anything but a plain file, such as a named pipe, could block or use it up.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let map = map.filter(|path| !Input::is_stdin(path)).map_or_else(|| Handle::stdin().ok(), open);
    map.is_some() && open(output) == map
}
