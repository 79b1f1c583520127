//! `minecart render`: a picture or an animation.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use minecart::Ending;
use minecart::view::{Format, Picture, PictureError, Subject, Theme};
use same_file::Handle;

use crate::args::{Framing, Spoilers, Ticks, When, number};
use crate::io::{Input, MapArg, note, printable, progress, write_whole};
use crate::status::Status;
use crate::workers;

#[derive(Debug, clap::Args)]
#[command(after_help = "Without --tick or --crash, an SVG or PNG shows every crash, \
the path of each cart before its crash, and the carts that are left. \
A GIF with --crash shows the last 10 ticks before that crash, and the cells around it.

Examples:
  minecart render input.txt -o run.png
  minecart render input.txt -o first.svg --crash 1 --radius 20
  minecart render input.txt -o run.gif --from 100 --to 200
  minecart render input.txt -o crash.gif --crash 3 --theme light --no-spoilers")]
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
    /// The colours: dark for a screen, or light for slides and print
    #[arg(long, default_value = "dark", value_parser = theme())]
    theme: Theme,
    #[command(flatten)]
    spoilers: Spoilers,
}

fn theme() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(["dark", "light"])
        .map(|name| if name == "dark" { Theme::Dark } else { Theme::Light })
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
        !(args.when.tick.is_some() && format == Format::Gif),
        "a GIF shows many ticks, but --tick is only one; use --from and --to, or --crash"
    );
    ensure!(
        !is_range || format == Format::Gif,
        "--from and --to work only for a GIF; for an SVG or PNG, use --tick or --crash"
    );
    ensure!(
        !(is_range && is_moment),
        "--crash chooses the ticks of the GIF; use either --crash, or --from and --to"
    );
    ensure!(
        !is_the_map(&args.output, args.map.map.as_deref()),
        "{name} is the map, and the picture would replace it; choose another name"
    );

    let input = args.map.open()?;
    let picture = Picture::new(&input.map, format)
        .scale(args.scale)
        .trail(args.trail)
        .theme(args.theme)
        .no_spoilers(args.spoilers.no_spoilers)
        .workers(workers::all_cores());
    let (mut picture, crash) = if is_moment {
        let Some((board, crash)) = args.when.find(&input)? else { return Ok(Status::No) };
        match args.when.crash {
            Some(number) => (picture.crash(number as usize - 1), crash),
            None => (picture.subject(Subject::Tick(board.tick())), None),
        }
    } else {
        let (from, to) = args.ticks.bounds()?;
        (picture.subject(Subject::Run { from, to }), None)
    };
    if args.framing.is_given() {
        picture = picture.window(args.framing.window(&input.map, crash)?);
    }
    progress::describe("drawing");
    let drawing = picture.draw().finish().map_err(|error| match error {
        PictureError::Derailed(derailment) => input.derailed(derailment),
        PictureError::TooManyCells { .. } => {
            anyhow!("{error}; choose a smaller area with --around X,Y and --radius")
        }
        _ => error.into(),
    })?;
    if let Some(derailment) = drawing.ends_at {
        let reason = if args.spoilers.no_spoilers {
            Ending::Derailed(derailment).to_string()
        } else {
            derailment.to_string()
        };
        note(format_args!("the picture ends early, because {reason}"));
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
