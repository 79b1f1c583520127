use crate::{Generator, Map};

use super::Replay;
use super::catalogue::MISTAKES;

#[test]
fn without_a_mistake_the_replay_is_the_engine() {
    for seed in 0..300 {
        let request =
            Generator::new(seed).size(14, 12).carts(3 + seed as usize % 20).any_ending(true);
        let map: Map = request.generate().unwrap().parse().unwrap();
        let mut replay = Replay::new(&map, &[]);
        for snapshot in map.timeline().take(200) {
            let mut carts: Vec<_> = replay.running().copied().collect();
            carts.sort_by_key(|cart| cart.id);
            assert_eq!(carts, snapshot.carts());
            assert!(snapshot.crashes().iter().map(|crash| &crash.position).eq(&replay.crashes));
            replay.play_tick();
        }
    }
}

#[test]
fn the_guide_lists_every_mistake_with_its_fix() {
    let guide = include_str!("../../../docs/wrong-answer.md");
    for mistake in &MISTAKES {
        let row = guide.lines().find(|line| line.starts_with(&format!("| `{}` |", mistake.name)));
        assert!(row.is_some_and(|row| row.contains(mistake.fix)), "{}", mistake.name);
    }
}
