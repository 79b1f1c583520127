//! The state of a player, and its words.

use std::time::Duration;

use minecart::view::{Action, Moment, Notice, Playback};

use crate::map;

const MINE: &str = include_str!("../../examples/mine.txt");

fn after(text: &str, actions: &[Action]) -> Playback {
    let mut playback = Playback::new(&map(text));
    for &action in [Action::GoToTick(0)].iter().chain(actions) {
        playback.act(action);
        while playback.work() {}
    }
    playback
}

#[test]
fn the_story_tells_each_move_and_crash() {
    let mut playback = after(">+-\n>\\\n >-<\n ^", &[]);
    assert_eq!(playback.story(false), "Cart 0 moves next.");
    let stories = [
        "Cart 0 moved east to 1,0 and went left at the junction. Cart 1 moves next.",
        "Cart 1 moved east to 1,1 and turned south. Cart 2 moves next.",
        "Cart 2 moved east to 2,2. Cart 3 moves next.",
        "Cart 3 ran into cart 2 at 2,2. Cart 4 moves next.",
        "The run stops, because cart 4 leaves the track in tick 1: it hits the side of the track \
         north of 1,3.",
    ];
    for story in stories {
        playback.act(Action::NextMove);
        while playback.work() {}
        assert_eq!(playback.story(false), story);
    }
}

#[test]
fn after_a_jump_the_last_move_is_the_one_that_stepping_shows() {
    let jumped = after(MINE, &[Action::GoToTick(500)]);
    let one_move_short = after(MINE, &[Action::GoToTick(500), Action::PreviousMove]);
    assert_eq!(Ok(jumped.frame().last_mover()), one_move_short.frame().next);
}

#[test]
fn no_words_give_a_covered_answer_away() {
    let outcome = map(MINE).solve();
    for (action, answer) in
        [(Action::NextCrash, outcome.part1()), (Action::GoToEnd, outcome.part2())]
    {
        let (playback, answer) = (after(MINE, &[action]), answer.unwrap().to_string());
        let words = |no_spoilers| {
            playback.story(no_spoilers) + &playback.describe_selected(no_spoilers).unwrap()
        };
        assert!(words(false).contains(&answer) && !words(true).contains(&answer));
    }
}

#[test]
fn in_the_middle_of_a_tick_the_next_crash_is_the_coming_one() {
    let text = ">---- >< ><";
    for (moves, next) in [(1, 0), (2, 1)] {
        let mut actions = vec![Action::NextMove; moves];
        actions.push(Action::NextCrash);
        let playback = after(text, &actions);
        assert_eq!(playback.crash_cursor(), Ok(next));
        assert_eq!(playback.selected(), Some(playback.crashes()[next].mover));
    }
}

#[test]
fn a_run_without_an_end_says_so_and_stays_where_it_is() {
    let mut playback = after("/>\\/>\\\n\\-/\\-/", &[Action::GoToTick(6)]);
    assert_eq!(playback.act(Action::GoToEnd), Some(Notice::NoEnd));
    assert_eq!(playback.target(), Moment::end_of(6));
}

#[test]
fn a_jump_does_not_start_following() {
    assert!(!after(MINE, &[Action::GoToTick(9)]).is_following());
}

#[test]
fn play_starts_again_after_the_end_and_goes_on_where_there_is_none() {
    for (text, tick) in [(">---<", 1), (">---", 1), ("/>\\\n\\-/", 51)] {
        let mut playback = after(text, &[Action::GoToTick(50), Action::TogglePlay]);
        playback.pass_time(Duration::from_millis(250));
        assert_eq!(playback.target(), Moment::end_of(tick), "{text}");
    }
}
