use std::fs;

use tempfile::TempDir;

use crate::{Run, minecart};

const RING: &str = "/>---<\\\n\\-->--/\n";

fn render(folder: &TempDir, name: &str, options: &[&str], map: &str) -> (Run, Vec<u8>) {
    let path = folder.path().join(name);
    let run = minecart(&[&["render", "-o", path.to_str().unwrap()], options].concat(), map);
    (run, fs::read(path).unwrap_or_default())
}

#[test]
fn svg_and_png_have_the_same_size_and_differ_by_moment() {
    let folder = TempDir::new().unwrap();
    let svg = |options| String::from_utf8(render(&folder, "a.svg", options, RING).1).unwrap();
    let crash_colour = "fill=\"#f0323c\"";
    assert!(svg(&[]).contains(crash_colour) && svg(&["--crash", "1"]).contains(crash_colour));
    assert!(!svg(&["--tick", "1"]).contains(crash_colour));

    let png = render(&folder, "a.PNG", &[], RING).1;
    let side = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
    assert!(svg(&[]).contains(&format!("width=\"{}\" height=\"{}\"", side(16), side(20))));
}

#[test]
fn a_short_gif_has_a_frame_for_each_tick() {
    let bytes = render(&TempDir::new().unwrap(), "a.gif", &["--from", "1", "--to", "5"], RING).1;
    let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
    let delays: Vec<u16> = frames.map(|frame| frame.unwrap().delay).collect();
    assert_eq!(delays, [70, 70, 40, 40, 250]);
}

#[test]
fn a_gif_of_a_crash_is_framed_round_it_unless_told_otherwise() {
    let (folder, map) = (TempDir::new().unwrap(), format!(">{}<", "-".repeat(99)));
    let gif =
        |options: &[&str]| render(&folder, "a.gif", &[&["--crash", "1"], options].concat(), &map).1;
    assert_eq!(gif::Decoder::new(&gif(&[])[..]).unwrap().into_iter().count(), 11);
    assert!(gif(&[]) == gif(&["--radius", "10"]) && gif(&[]) == gif(&["--around", "50,0"]));
    assert!(gif(&[]) != gif(&["--radius", "99"]) && gif(&[]) != gif(&["--around", "45,0"]));
    render(&folder, "b.gif", &["--crash", "2"], &map).0.fails(1, "there is no crash 2");
    render(&folder, "b.gif", &["--crash", "1", "--to", "5"], &map).0.fails(2, "use either");
}

#[test]
fn the_theme_and_no_spoilers_reach_the_picture_and_its_note() {
    let folder = TempDir::new().unwrap();
    let svg = |options| String::from_utf8(render(&folder, "a.svg", options, RING).1).unwrap();
    assert!(svg(&["--theme", "light"]).lines().nth(1).unwrap().ends_with("fill=\"#ffffff\"/>"));
    assert!(svg(&["--no-spoilers"]).len() < svg(&[]).len());
    let (run, _) = render(&folder, "a.svg", &["--no-spoilers"], ">- >--");
    run.fails(0, "cart 0 leaves the track in tick 2\n");
}

#[test]
fn a_run_is_drawn_up_to_a_derailment() {
    let folder = TempDir::new().unwrap();
    let (run, bytes) = render(&folder, "a.png", &[], ">- >--");
    run.fails(0, "the picture ends early, because cart 0 leaves the track");
    assert!(bytes.starts_with(b"\x89PNG"));
    render(&folder, "b.png", &["--tick", "2"], ">- >--").0.fails(2, "leaves the track");
}

#[test]
fn a_refusal_leaves_no_file() {
    let folder = TempDir::new().unwrap();
    render(&folder, "a.jpg", &[], RING).0.fails(2, ".svg, .png or .gif");
    render(&folder, "a.gif", &["--tick", "1"], RING).0.fails(2, "--from and --to");
    render(&folder, "a.png", &[], &"-".repeat(20_000)).0.fails(2, "--around");
    render(&folder, "a.png", &["--scale", "256"], &"-".repeat(99)).0.fails(2, "use 161 or less");
    render(&folder, "no/a.png", &[], RING).0.fails(2, "folder does not exist");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn the_map_is_never_written_over() {
    let folder = TempDir::new().unwrap();
    let map = folder.path().join("map.svg");
    fs::write(&map, RING).unwrap();
    let (run, bytes) = render(&folder, "./map.svg", &[map.to_str().unwrap()], "");
    run.fails(2, "is the map");
    assert_eq!(bytes, RING.as_bytes());
}

#[test]
fn watch_without_a_terminal_points_to_show() {
    minecart(&["watch"], RING).fails(2, "minecart show");
}

#[cfg(unix)]
#[test]
fn an_existing_file_keeps_its_mode_and_a_link_is_written_through() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = TempDir::new().unwrap();
    let (file, link) = (folder.path().join("a.svg"), folder.path().join("link.svg"));
    symlink("a.svg", &link).unwrap();
    assert!(render(&folder, "link.svg", &[], RING).1.starts_with(b"<svg") && link.is_symlink());

    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    let before = render(&folder, "a.svg", &["--crash", "1", "--radius", "1"], RING).1;
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);

    fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
    let (run, after) = render(&folder, "a.svg", &[], RING);
    run.fails(2, "read-only");
    assert_eq!(after, before);
}
