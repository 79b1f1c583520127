use minecart::{GenerateError, Generator, solve};
use proptest::prelude::*;

use crate::{map, seeded};

#[test]
fn the_bundled_maps_are_what_their_seeds_give() {
    assert_eq!(Generator::new(0).generate().unwrap(), include_str!("../../examples/mine.txt"));
    let small = Generator::new(24).size(56, 22).carts(9);
    assert_eq!(small.generate().unwrap(), include_str!("../../examples/small.txt"));
}

#[test]
fn requests_that_cannot_be_met_are_refused() {
    let request = Generator::new(0);
    assert_eq!(request.size(4, 99).generate(), Err(GenerateError::TooSmall));
    assert_eq!(request.size(u32::MAX, u32::MAX).generate(), Err(GenerateError::TooLarge));
    assert!(matches!(request.size(5, 5).generate(), Err(GenerateError::TooManyCarts { .. })));
}

#[test]
fn wide_and_tall_maps_end_with_a_last_cart() {
    for (width, height) in [(70_000, 9), (9, 70_000), (5, 70_000), (70_000, 5)] {
        let text = Generator::new(1).size(width, height).carts(41).generate().unwrap();
        assert_eq!(map(&text).cart_count(), 41);
        assert!(solve(&text).unwrap().part2().is_some());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_map_is_as_requested(seed: u64, width in 5..40u32, height in 5..40u32, carts in 0..8usize) {
        let text = Generator::new(seed).size(width, height).carts(carts).generate().unwrap();
        let drawn = map(&text);
        prop_assert_eq!(text.len() as u32, (width + 1) * height);
        prop_assert_eq!((drawn.width(), drawn.cart_count(), drawn.notes()), (width, carts, &[][..]));
        prop_assert_eq!(drawn.solve().ending.name(), ["no_carts", "last_cart"][carts % 2]);
    }
}

/// The forms that are behind one wrong answer in a hundred or more, as our solvers have them.
#[cfg(feature = "check")]
#[test]
fn no_solver_with_a_common_mistake_gets_a_strict_input_right() {
    use crate::solvers::{Printed, SOLVERS};
    let common = "InputTrimmed NeverSorted SortedByX CheckedAfterTick NoStepBack OneStepBack \
        OnlyMovedChecked OldCellsChecked WreckMoves WreckPutBack WrecksChecked FourTurnCycle \
        StopsAtLastCrash CountedBeforeTick LastCrashPrinted RowPrintedFirst MovedAtOnce";
    let solver =
        |bug: &str| SOLVERS.iter().find(|it| it.name.ends_with(&format!("::{bug}"))).unwrap();
    for seed in 0..30 {
        let text = minecart::check::strict_input(Generator::new(seed)).unwrap().to_string();
        let outcome = minecart::solve(&text).unwrap();
        let answers = [outcome.part1(), outcome.part2()].map(|cell| cell.unwrap().to_string());
        let is_right = |bug: &str| match (solver(bug).solve)(&text) {
            Printed::Finished(printed) => {
                let words: Vec<&str> =
                    printed.split(|c: char| !c.is_ascii_digit() && c != ',').collect();
                answers.iter().all(|answer| words.contains(&answer.as_str()))
            }
            _ => false,
        };
        assert!(is_right("Right"), "seed {seed}");
        assert_eq!(common.split_whitespace().find(|bug| is_right(bug)), None, "seed {seed}");
    }
    let even = minecart::check::strict_input(Generator::new(0).carts(16));
    assert_eq!(even, Err(minecart::GenerateError::NotStrict));
}
