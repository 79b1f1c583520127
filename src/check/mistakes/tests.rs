use super::prediction::predict;
use super::replay::Replay;
use super::{MISTAKES, Stage, Theory};
use crate::{Generator, Map, Part};

fn maps(count: u64, width: u32, height: u32) -> impl Iterator<Item = (Map, Stage)> {
    (0..count).map(move |seed| {
        let request = Generator::new(seed).size(width, height).carts(3 + 2 * (seed as usize % 10));
        let map = request.any_ending(true).grid().unwrap().to_map();
        (map.clone(), Stage::new(&map, &map.solve(), u64::MAX))
    })
}

#[test]
fn without_a_mistake_the_replay_is_the_engine() {
    for (map, stage) in maps(300, 14, 12) {
        let mut replay = Replay::new(&stage.rails, Theory::default().quirks());
        for snapshot in map.timeline().take(200) {
            let board = replay.board();
            assert_eq!((board.carts(), board.crashes()), (snapshot.carts(), snapshot.crashes()));
            replay.play_tick();
        }
    }
}

#[test]
fn coasting_changes_no_prediction() {
    for (map, stage) in maps(12, 30, 24) {
        for theory in Theory::all(1) {
            let quick = stage.predict(&theory, Part::Two);
            let mut slow = Replay::new(&stage.rails, theory.quirks());
            while !slow.is_over() && slow.tick < quick.tick {
                slow.play_tick();
            }
            assert_eq!(
                predict(&slow, theory.quirks(), Part::Two).cells,
                quick.cells,
                "{theory:?}\n{map}"
            );
        }
    }
}

#[test]
fn the_guide_has_every_sentence_of_the_catalogue() {
    let guide = include_str!("../../../docs/mistakes.md").replace('`', "");
    let guide = guide.split_whitespace().collect::<Vec<_>>().join(" ");
    for mistake in &MISTAKES {
        let section = guide.split("## ").find(|section| section.starts_with(mistake.name));
        let symptoms = mistake.forms.iter().map(|&(_, _, symptom)| symptom);
        for sentence in symptoms.chain([mistake.rule, mistake.fix]) {
            assert!(section.is_some_and(|section| section.contains(sentence)), "{sentence}");
        }
    }
}

/// A report must fit on one screen, together with a map and a picture.
#[test]
fn every_sentence_is_short_enough_for_a_report() {
    for mistake in &MISTAKES {
        assert!(mistake.rule.len() <= 110 && mistake.fix.len() <= 230, "{}", mistake.name);
        for &(_, _, symptom) in mistake.forms {
            let is_clause = symptom.starts_with(char::is_lowercase) && !symptom.ends_with('.');
            assert!(symptom.len() <= 100 && is_clause, "{symptom}");
        }
    }
}
