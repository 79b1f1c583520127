//! `minecart render`: a picture or an animation.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use minecart::view::{Format, Picture, PictureError, Subject};
use same_file::Handle;

use crate::args::{Framing, Ticks, When, number};
use crate::io::{Input, MapArg, note, printable, progress, write_whole};
use crate::status::Status;
use crate::workers;

#[derive(Debug, clap::Args)]
#[command(after_help = "Without --tick or --crash, an SVG or PNG shows every crash, \
the path of each cart before its crash, and the carts that are left.

Examples:
  minecart render input.txt -o run.png
  minecart render input.txt -o first.svg --crash 1 --radius 20
  minecart render input.txt -o run.gif --from 100 --to 200")]
pub struct Args {
    #[command(flatten)]
    map: MapArg,
    /// The file to write: .svg, .png or, for an animation, .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    when: When,
    #[command(flatten)]
    ticks: Ticks,
    #[command(flatten)]
    framing: Framing,
    /// The width of one cell, in pixels [default: depends on the size of the map]
    #[arg(long, value_name = "PIXELS", value_parser = number(1..=256))]
    scale: Option<u32>,
    /// How many cells of each cart's path to draw [default: 150 in a picture of all crashes, else 30]
    #[arg(long, value_name = "CELLS", value_parser = number(0..=100_000))]
    trail: Option<u32>,
}

pub fn run(args: &Args) -> Result<Status> {
    let name = printable(&args.output.to_string_lossy()).into_owned();
    let extension = args.output.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase);
    let format = match extension.as_deref() {
        Some("svg") => Format::Svg,
        Some("png") => Format::Png,
        Some("gif") => Format::Gif,
        _ => bail!("expected a file name that ends in .svg, .png or .gif, but found {name}"),
    };
    let is_moment = args.when.tick.is_some() || args.when.crash.is_some();
    let is_range = args.ticks.from.is_some() || args.ticks.to.is_some();
    ensure!(
        !(is_moment && format == Format::Gif),
        "a GIF shows many ticks; use --from and --to, not --tick or --crash"
    );
    ensure!(
        !is_range || format == Format::Gif,
        "--from and --to work only for a GIF; for an SVG or PNG, use --tick or --crash"
    );
    ensure!(
        !is_the_map(&args.output, args.map.map.as_deref()),
        "{name} is the map, and the picture would replace it; choose another name"
    );

    let input = args.map.open()?;
    let (subject, crash) = if is_moment {
        let Some((board, crash)) = args.when.find(&input)? else { return Ok(Status::No) };
        (Subject::Tick(board.tick()), crash)
    } else {
        let (from, to) = args.ticks.bounds()?;
        (Subject::Run { from, to }, None)
    };
    progress::describe("drawing");
    let picture = Picture::new(&input.map, format)
        .subject(subject)
        .window(args.framing.window(&input.map, crash)?)
        .scale(args.scale)
        .trail(args.trail)
        .workers(workers::all_cores());
    let drawing = picture.draw().finish().map_err(|error| match error {
        PictureError::Derailed(derailment) => input.derailed(derailment),
        PictureError::TooManyCells { .. } => {
            anyhow!("{error}; choose a smaller area with --around X,Y and --radius")
        }
        _ => error.into(),
    })?;
    if let Some(derailment) = drawing.ends_at {
        note(format_args!("the picture ends early, because {derailment}"));
    }
    write_whole(&args.output, &drawing.bytes).with_context(|| format!("cannot write {name}"))?;
    Ok(Status::Success)
}

/// By identity, so that links and redirected standard input count too.
fn is_the_map(output: &Path, map: Option<&Path>) -> bool {
    // Opening anything but a plain file, such as a named pipe, could block or use it up.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let map = map.filter(|path| !Input::is_stdin(path)).map_or_else(|| Handle::stdin().ok(), open);
    map.is_some() && open(output) == map
}
