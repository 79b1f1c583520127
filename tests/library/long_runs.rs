//! Runs too long to play, on maps simple enough to work out by hand.

use minecart::{Ending, solve};

use crate::{crashes, map};

/// A loop two rows high with `top` between its upper corners.
fn ring(top: &str) -> String {
    format!("/{top}\\\n\\{}/\n", "-".repeat(top.len()))
}

/// Two loops, `left` and `right` cells long on top, that share the one curve between them: each
/// uses it from its own side. A cart starts beside the top left corner of each.
fn kissing_rings(left: usize, right: usize) -> String {
    let rail = |length: usize| "-".repeat(length);
    let indent = " ".repeat(left + 1);
    format!(
        "/>{}\\\n\\{}/>{}\\\n{indent}\\{}/\n",
        rail(left - 1),
        rail(left),
        rail(right - 1),
        rail(right)
    )
}

/// The cart on the left reaches the shared curve at tick `left + 1` and the other left it at tick -1.
/// They crash if they arrive together, or if the left one, going south, finds the other there.
fn first_kiss(left: u64, right: u64) -> Option<u64> {
    let (p, q) = (2 * left + 4, 2 * right + 4);
    (0..q).map(|lap| left + 1 + lap * p).find(|tick| (tick + 1) % q < 2)
}

#[test]
fn a_crash_billions_of_ticks_away() {
    let tick = first_kiss(100_001, 120_009).unwrap();
    assert!(tick > 1 << 32);
    assert_eq!(crashes(&kissing_rings(100_001, 120_009)), [(tick, "100002,1".into(), [0, 1])]);
}

#[test]
fn hundreds_of_late_crashes_come_in_order() {
    let sizes = (0..300).map(|index| (700 + index, 1_900 - 3 * index));
    let text: String = sizes.clone().map(|(left, right)| kissing_rings(left, right)).collect();
    let mut ticks: Vec<u64> = sizes.filter_map(|(l, r)| first_kiss(l as u64, r as u64)).collect();
    ticks.sort_unstable();
    assert!(ticks.len() > 100);
    assert_eq!(map(&text).crashes().map(|crash| crash.tick).collect::<Vec<_>>(), ticks);
}

#[test]
fn thousands_of_carts_on_one_cycle_or_on_many_are_endless() {
    assert_eq!(
        solve(&ring(&">--".repeat(20_000))).unwrap().ending,
        Ending::Endless { carts: 20_000 }
    );
    let islands: String =
        (1..2_000).map(|size| ring(&format!(">{}", "-".repeat(size % 97)))).collect();
    assert_eq!(solve(&islands).unwrap().ending, Ending::Endless { carts: 1_999 });
}

#[test]
fn a_late_derailment_among_thousands_of_carts() {
    let text = ring(&">--".repeat(20_000)) + ">" + &"-".repeat(500_000);
    let Ending::Derailed(derailment) = solve(&text).unwrap().ending else { panic!() };
    assert_eq!((derailment.tick, derailment.cart.id), (500_001, 20_000));
}

#[test]
fn a_tailgater_in_a_long_convoy_crashes_at_the_first_turn_south() {
    let text = ring(&format!("{}{}<<", "-".repeat(300_000), "<--".repeat(5_000)));
    assert_eq!(crashes(&text), [(315_003, "0,1".into(), [5_000, 5_001])]);
}
