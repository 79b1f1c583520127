//! The known mistakes. Each comes in one or more forms, and each form is a [`Quirk`] of the replay.

/// A small departure from the rules. [`MISTAKES`] says what each one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    FirstLineTrimmed,
    AllLinesTrimmed,
    NeverSorted,
    SortedByRowOnly,
    SortedByColumn,
    CheckedAfterTick,
    IndexKept,
    IndexBackOne,
    IndexBackTwo,
    TickAbandoned,
    OnlyMovedSeen,
    StartsUnmarked,
    VacatedCellWrecksBoth,
    VacatedCellWrecksMover,
    WreckMoves,
    WreckRevives,
    WreckStaysForTick,
    WreckStaysForGood,
    ComparedByValue,
    FourTurnCycle,
    RightTurnFirst,
    SharedTurnCounter,
    NorthIsZero,
    EastIsZero,
    SouthIsZero,
    WestIsZero,
    CurveBesideStranger,
    CurveBesidePartner,
    CurveBesideCart,
    LastTickCutShort,
    OneTickTooMany,
    PartTwoAlwaysTicks,
    CrashesUnordered,
    LastCrashReported,
    Swapped,
    OneBased,
}

impl Quirk {
    pub fn bit(self) -> u64 {
        1 << self as u8
    }
}

/// A way to get the puzzle wrong.
#[derive(Debug)]
pub struct Mistake {
    /// Stable, as JSON output has it.
    pub name: &'static str,
    /// The rule that it breaks.
    pub rule: &'static str,
    /// What to do instead.
    pub fix: &'static str,
    /// With what the solver does.
    forms: &'static [(Quirk, &'static str)],
}

/// One way to make a mistake.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The mistake.
    pub mistake: &'static Mistake,
    pub(crate) quirk: Quirk,
    /// What the solver does.
    pub symptom: &'static str,
}

/// One form of a mistake, or two of different mistakes, made in one solver.
pub type Theory = Vec<Form>;

/// The names of the mistakes that some forms belong to, each once.
pub fn names<'a>(forms: impl IntoIterator<Item = &'a Form>) -> Vec<&'static str> {
    let mut names = Vec::new();
    for form in forms {
        if !names.contains(&form.mistake.name) {
            names.push(form.mistake.name);
        }
    }
    names
}

pub fn forms() -> impl Iterator<Item = Form> {
    MISTAKES.iter().flat_map(|mistake| {
        mistake.forms.iter().map(move |&(quirk, symptom)| Form { mistake, quirk, symptom })
    })
}

use Quirk::*;

/// Every known mistake.
pub static MISTAKES: [Mistake; 18] = [
    Mistake {
        name: "trimmed-input",
        rule: "Spaces at the start of a line are part of the map.",
        fix: "Do not trim or strip the input, and check that your saved file still has its indent.",
        forms: &[
            (FirstLineTrimmed, "the input is trimmed, so line 1 shifts left"),
            (AllLinesTrimmed, "each line is trimmed, so indented lines shift left"),
        ],
    },
    Mistake {
        name: "wrong-move-order",
        rule: "Carts move top row first, then left to right, by where each tick finds them.",
        fix: "Sort the carts by (y, x) at the start of every tick.",
        forms: &[
            (NeverSorted, "the carts are not sorted again each tick"),
            (SortedByRowOnly, "the carts are sorted by row only"),
            (SortedByColumn, "the carts are sorted by X, then Y"),
        ],
    },
    Mistake {
        name: "crashes-checked-after-tick",
        rule: "A cart crashes the moment it enters an occupied cell.",
        fix: "Look for a crash after each cart's move, not after the whole tick.",
        forms: &[(
            CheckedAfterTick,
            "crashes are looked for only after the tick, so carts pass through each other",
        )],
    },
    Mistake {
        name: "removal-while-iterating",
        rule: "Every cart that has not crashed moves exactly once in a tick.",
        fix: "Mark crashed carts, and remove them from the list after the tick.",
        forms: &[
            (IndexKept, "removing wrecks from the list while walking it skips carts"),
            (IndexBackOne, "removing two wrecks but stepping back by one skips a cart"),
            (IndexBackTwo, "removing wrecks and always stepping back by two repeats a cart"),
            (TickAbandoned, "after a crash the rest of the tick is skipped"),
        ],
    },
    Mistake {
        name: "unmoved-carts-ignored",
        rule: "A cart can hit one that has not yet moved in this tick.",
        fix: "Check the new cell against all other carts, from their starting cells on.",
        forms: &[
            (OnlyMovedSeen, "only carts that have already moved are checked"),
            (StartsUnmarked, "the starting cells are never marked as occupied"),
        ],
    },
    Mistake {
        name: "vacated-cell-crashes",
        rule: "A cell is free as soon as its cart has moved on.",
        fix: "Check against where carts are now, not where they were when the tick began.",
        forms: &[
            (VacatedCellWrecksBoth, "a cell just vacated still causes a crash"),
            (VacatedCellWrecksMover, "a cell just vacated still wrecks the cart that enters it"),
        ],
    },
    Mistake {
        name: "wreck-still-moves",
        rule: "A cart that is hit before its turn does not move.",
        fix: "Skip carts that have crashed earlier in the tick.",
        forms: &[
            (WreckMoves, "a wrecked cart still takes its turn, and can hit another"),
            (WreckRevives, "a wrecked cart still takes its turn, and so comes back"),
        ],
    },
    Mistake {
        name: "third-cart-joins-crash",
        rule: "Two crashed carts vanish at once, so a third can enter the cell safely.",
        fix: "Leave crashed carts out when you look for a cart in the new cell.",
        forms: &[
            (WreckStaysForTick, "a third cart joins a crash in the same tick"),
            (WreckStaysForGood, "wrecks stay on the track for good"),
        ],
    },
    Mistake {
        name: "carts-compared-by-value",
        rule: "Two carts in one cell crash, even if they face the same way with the same next turn.",
        fix: "Tell carts apart by identity or index, not by comparing their fields.",
        forms: &[(ComparedByValue, "a cart takes another in the same state for itself")],
    },
    Mistake {
        name: "wrong-turn-cycle",
        rule: "Each cart goes left, straight, right at its own junctions, and then left again.",
        fix: "Give each cart a counter modulo 3, and remember that Y grows downwards.",
        forms: &[
            (FourTurnCycle, "junctions cycle left, straight, right, straight"),
            (RightTurnFirst, "left and right are mixed up at junctions"),
            (SharedTurnCounter, "all carts share one junction counter"),
        ],
    },
    Mistake {
        name: "negative-remainder",
        rule: "A left turn from the first of the four headings gives the last.",
        fix: "Turn left with (heading + 3) % 4, as (heading - 1) % 4 is -1 in most languages.",
        forms: &[
            (NorthIsZero, "a left turn from north takes a negative remainder"),
            (EastIsZero, "a left turn from east takes a negative remainder"),
            (SouthIsZero, "a left turn from south takes a negative remainder"),
            (WestIsZero, "a left turn from west takes a negative remainder"),
        ],
    },
    Mistake {
        name: "curve-shape-guessed",
        rule: "A curve is a mirror from every side, whatever its neighbours are.",
        fix: "Turn by the curve's character and the cart's heading alone.",
        forms: &[
            (
                CurveBesideStranger,
                "a curve's shape is guessed, and a curve beside it is taken to join it",
            ),
            (
                CurveBesidePartner,
                "a curve's shape is guessed, and a curve that joins it is overlooked",
            ),
            (CurveBesideCart, "a curve's shape is guessed, and a cart beside it hides the rail"),
        ],
    },
    Mistake {
        name: "last-tick-cut-short",
        rule: "The last cart still makes its move in the tick that leaves it alone.",
        fix: "Count the carts after the whole tick, not after each crash.",
        forms: &[(
            LastTickCutShort,
            "the run stops at the last crash, before the last cart has moved",
        )],
    },
    Mistake {
        name: "one-tick-too-many",
        rule: "Part 2 is read at the end of the very tick that leaves one cart.",
        fix: "Remove the wrecks and count the carts before you start another tick.",
        forms: &[
            (OneTickTooMany, "one more tick is played after the last crash"),
            (PartTwoAlwaysTicks, "part 2 plays a tick even if the first crash has left one cart"),
        ],
    },
    Mistake {
        name: "crashes-out-of-order",
        rule: "Of several crashes in one tick, the first is the one whose cart moved first.",
        fix: "Keep a tick's crashes in a list in the order they happen, not in a set.",
        forms: &[(CrashesUnordered, "the crashes of one tick are reported in some other order")],
    },
    Mistake {
        name: "last-crash-for-last-cart",
        rule: "Part 2 asks where the surviving cart is.",
        fix: "Print the position of the cart that is left, not that of the last crash.",
        forms: &[(LastCrashReported, "the last crash is given in place of the last cart")],
    },
    Mistake {
        name: "x-and-y-swapped",
        rule: "An answer is X,Y: the column, then the row.",
        fix: "Print the column first.",
        forms: &[(Swapped, "X and Y are mixed up")],
    },
    Mistake {
        name: "one-based-coordinates",
        rule: "The top left cell is 0,0.",
        fix: "Count rows and columns from 0.",
        forms: &[(OneBased, "rows and columns are counted from 1")],
    },
];
