//! Times the library's entry points. With `MINECART_MAPS=folder` it uses a folder's maps.
//!
//! Maps are taken in rotation: on one map over and over, the branch predictor learns the run.

use std::hint::black_box;
use std::time::Duration;
use std::{env, fs};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use minecart::{Generator, Map};

#[path = "../tests/naive/mod.rs"]
mod naive;

fn puzzle_maps() -> Vec<String> {
    let Some(folder) = env::var_os("MINECART_MAPS") else {
        return (100..132).map(|seed| Generator::new(seed).generate().unwrap()).collect();
    };
    let files = fs::read_dir(folder).expect("MINECART_MAPS must be a folder of maps");
    files.map(|file| padded(&fs::read_to_string(file.unwrap().path()).unwrap())).collect()
}

/// The other solvers read only clean, rectangular text.
fn padded(text: &str) -> String {
    let map: Map = text.parse().unwrap();
    let width = map.width() as usize;
    map.to_string().lines().map(|line| format!("{line:width$}\n")).collect()
}

fn in_rotation<T>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    maps: &[String],
    work: impl Fn(&str) -> T,
) {
    let mut maps = maps.iter().cycle();
    group.bench_function(name, |bencher| bencher.iter(|| work(black_box(maps.next().unwrap()))));
}

fn entry_points(group: &mut BenchmarkGroup<'_, WallTime>, maps: &[String]) {
    let parse = |text: &str| text.parse::<Map>().unwrap();
    in_rotation(group, "solve", maps, minecart::solve);
    in_rotation(group, "parse", maps, parse);
    in_rotation(group, "first crash", maps, |text| parse(text).crashes().next());
    in_rotation(group, "seek 10^18", maps, |text| parse(text).timeline().seek(10u64.pow(18)));
    in_rotation(group, "1000 snapshots", maps, |text| parse(text).timeline().take(1_000).count());
}

fn puzzle(criterion: &mut Criterion) {
    let (mut group, maps) = (criterion.benchmark_group("puzzle"), puzzle_maps());
    entry_points(&mut group, &maps);
    in_rotation(&mut group, "naive simulator", &maps, |text| {
        let mut naive = naive::Naive::new(text);
        naive.run(u64::MAX);
        naive
    });
    in_rotation(&mut group, "advent-of-code crate", &maps, |text| {
        [1, 2].map(|part| advent_of_code::solve(2018, 13, part, text).unwrap())
    });
}

fn other_sizes(criterion: &mut Criterion) {
    for (name, side, carts) in [("tiny", 8, 3), ("large", 1_500, 17), ("crowd", 1_500, 100_001)] {
        let request =
            |seed: u64| Generator::new(seed).size(side, side).carts(carts).any_ending(true);
        let maps: Vec<String> = (100..104).map(|seed| request(seed).generate().unwrap()).collect();
        let mut group = criterion.benchmark_group(name);
        entry_points(group.sample_size(10), &maps);
        group.bench_function("generate", |bencher| bencher.iter(|| request(100).generate()));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = puzzle, other_sizes
}
criterion_main!(benches);
