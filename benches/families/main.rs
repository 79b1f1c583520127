//! Prints the time and the peak memory that each family of hard maps takes to solve, at two sizes.
//! `MINECART_SAVE=folder` also saves the maps there, for other solvers to try.

mod maps;

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use minecart::Map;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn median_time(text: &str) -> Duration {
    let (mut times, start) = (Vec::new(), Instant::now());
    while times.len() < 3 || start.elapsed() < Duration::from_millis(500) {
        let before = Instant::now();
        black_box(minecart::solve(black_box(text))).unwrap();
        times.push(before.elapsed());
    }
    times.sort_unstable();
    times[times.len() / 2]
}

fn main() {
    // Cargo passes on a filter, and flags of its own.
    let filter = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("| Family | Size | Carts | Ending | Time | Peak heap | Of the bound |");
    println!("|---|---|---|---|---|---|---|");
    for (name, family, small) in
        maps::FAMILIES.into_iter().filter(|family| family.0.contains(&filter))
    {
        for size in [small, 10 * small] {
            let text = family(size);
            if let Some(folder) = env::var_os("MINECART_SAVE") {
                fs::write(Path::new(&folder).join(format!("{name}-{size}.txt")), &text).unwrap();
            }
            HEAP.reset_peak_usage();
            let before = HEAP.current_usage();
            let map: Map = text.parse().unwrap();
            let ending = map.solve().ending.name();
            let peak = HEAP.peak_usage() - before;
            let (cells, carts) = (map.width() as usize * map.height() as usize, map.cart_count());
            println!(
                "| `{name}` | {size} | {carts} | {ending} | {:.2?} | {:.2} MB | {}% |",
                median_time(&text),
                peak as f64 / 1e6,
                100 * peak / (32 * cells + 200 * carts)
            );
        }
    }
}
