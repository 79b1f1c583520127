//! What a program that embeds the engine needs, beyond the answers.

use std::task::Poll;

use minecart::{Cause, Generator, Grid, Heading, Piece, Position, Tile, Turn};

use crate::map;

const MINE: &str = include_str!("../../examples/mine.txt");

#[test]
fn a_crash_says_which_cart_ran_into_which() {
    let first = |text: &str| map(text).crashes().next().map(|crash| (crash.mover, crash.hit()));
    assert_eq!([first(">>-"), first(">-<")], [Some((0, 1)), Some((1, 0))]);
}

#[test]
fn the_plain_nouns_print_and_a_position_parses() {
    let cart = map("->").start().carts()[0];
    assert_eq!(cart.to_string(), "cart 0 at 1,0, facing east, next turn left");
    assert_eq!(format!("{} {} {}", Heading::North, Turn::Right, Piece::Junction), "north right +");
    assert_eq!("(1, 0)".parse(), Ok(cart.position));
    assert!("1;0".parse::<Position>().is_err());
}

#[test]
fn a_map_goes_to_a_grid_and_back() {
    let grid = Grid::from(&map(MINE));
    assert_eq!((grid.to_map(), grid.to_string()), (map(MINE), MINE.into()));
    assert_eq!(Generator::new(0).grid(), Ok(grid));
}

#[test]
fn a_grid_is_run_exactly_as_drawn() {
    let mut grid = Grid::new(4, 3).unwrap();
    let at = |x, y| Position { x, y };
    assert!(grid.draw_loop(at(2, 2), at(0, 0)) && !grid.draw_loop(at(2, 0), at(3, 1)));
    assert!(grid.set(at(1, 0), Tile::Cart(Heading::West)) && !grid.set(at(4, 0), Tile::Blank));
    let wider = grid.select(&[9, 0, 1, 1, 2], &[0, 2]).unwrap();
    assert_eq!(wider.to_string(), " /<<\\\n \\--/\n");
    assert_eq!((wider.to_map().cart_count(), wider.to_map().notes()), (2, &[][..]));
    assert_eq!(Grid::new(u32::MAX, 2), Err(Cause::TooManyCells));
    assert_eq!(grid.select(&[], &[0]), Err(Cause::NoTrack));
}

#[test]
fn rails_bend_and_cross_and_carts_cycle() {
    let mut grid: Grid = "  \n |\n    ".parse().unwrap();
    let at = |x, y| Position { x, y };
    grid.draw_rail(at(0, 1), at(3, 2));
    assert!(grid.cycle_cart(at(2, 1)) && grid.cycle_cart(at(2, 1)) && !grid.cycle_cart(at(1, 1)));
    assert_eq!(grid.to_string(), "    \n-+<\\\n   |\n");
    assert_eq!("-x".parse::<Grid>(), Err(Cause::Stray('x')));
}

#[test]
fn rails_join_what_they_meet() {
    let drawn = |text: &str, rails: &[[u32; 4]]| {
        let mut grid: Grid = text.parse().unwrap();
        for &[x, y, to_x, to_y] in rails {
            grid.draw_rail(Position { x, y }, Position { x: to_x, y: to_y });
        }
        grid.to_string()
    };
    let (blank, ring) = ("     \n".repeat(4), "/---\\\n|   |\n|   |\n\\---/\n");
    let sharing_corners = [[0, 0, 4, 0], [4, 0, 4, 3], [4, 3, 0, 3], [0, 3, 0, 0]];
    let sides_stop_short = [[0, 0, 4, 0], [0, 3, 4, 3], [0, 1, 0, 2], [4, 1, 4, 2]];
    assert_eq!(drawn(&blank, &sharing_corners), ring);
    assert_eq!(drawn(&blank, &sides_stop_short), ring);
    // A tap in any gap of a closed track puts back what was there.
    let track = "/--\\  \n| /+-\\\n\\-+/ |\n  \\--/\n";
    for (index, _) in track.match_indices(|c: char| !c.is_whitespace()) {
        let (x, y) = (index as u32 % 7, index as u32 / 7);
        let with_gap = format!("{} {}", &track[..index], &track[index + 1..]);
        assert_eq!(drawn(&with_gap, &[[x, y, x, y]]), track, "{x},{y}");
    }
}

#[test]
fn a_run_goes_on_from_a_snapshot() {
    let mine = map(MINE);
    let snapshot = mine.timeline().seek(160).unwrap();
    assert!(snapshot.later_crashes().eq(mine.crashes().skip(3)));
    assert_eq!(snapshot.later_crashes().outcome().ending, mine.solve().ending);
    assert!(snapshot.timeline().take(300).eq(mine.timeline().skip(160).take(300)));
    for tick in [7, u64::MAX] {
        assert_eq!(snapshot.timeline().seek(tick), mine.timeline().seek(tick));
    }
}

#[test]
fn work_in_slices_can_be_left_and_gives_the_same_result() {
    let mine = map(MINE);
    let (mut run, mut found, mut slices) = (mine.crashes(), Vec::new(), 0);
    while let Some(new) = run.step() {
        found.extend_from_slice(new);
        slices += 1;
    }
    assert!(slices > found.len() && mine.crashes().eq(found));
    assert_eq!(run.outcome(), mine.solve());

    let mut timeline = mine.timeline();
    assert_eq!(timeline.step_towards(2_000), Poll::Pending);
    assert_eq!(timeline.seek(5), mine.timeline().seek(5));
}

#[cfg(feature = "serde")]
#[test]
fn values_come_back_from_json() {
    fn round_trip<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    }
    let mine = map(MINE);
    let (crash, ending) = (mine.crashes().next().unwrap(), mine.solve().ending);
    assert_eq!((round_trip(&mine), round_trip(&crash), round_trip(&ending)), (mine, crash, ending));
    let start = serde_json::to_string(&map("->").start()).unwrap();
    let cart = r#"{"id":0,"x":1,"y":0,"heading":"east","next_turn":"left"}"#;
    assert_eq!(start, format!(r#"{{"tick":0,"carts":[{cart}],"crashes":[]}}"#));
}
