//! The known mistakes. Each comes in one or more forms, and each form is a [`Quirk`] of the replay.

use super::quirk::Quirk::{self, *};

/// A way to get the puzzle wrong.
#[derive(Debug)]
pub struct Mistake {
    /// Stable, as JSON output has it.
    pub name: &'static str,
    /// The rule that it breaks.
    pub rule: &'static str,
    /// What to do instead.
    pub fix: &'static str,
    /// Each with how many in a thousand wrong answers it is behind, and what the solver does. The
    /// numbers are estimates from some seventy public bug reports, fixes and solvers.
    pub(super) forms: &'static [(Quirk, u8, &'static str)],
}

/// Every known mistake.
pub static MISTAKES: [Mistake; 28] = [
    Mistake {
        name: "crashes-checked-after-tick",
        rule: "A cart crashes the moment it enters an occupied cell.",
        fix: "Look for a crash after each cart's move, not after the whole tick.",
        forms: &[
            (
                CheckedAfterTick,
                200,
                "crashes are looked for only after the tick, so carts pass through each other",
            ),
            (
                CheckedAfterTickInPairs,
                10,
                "crashes are looked for only after the tick, a pair of carts at a time",
            ),
        ],
    },
    Mistake {
        name: "wrong-move-order",
        rule: "Carts move top row first, then left to right, by where each tick finds them.",
        fix: "Sort the carts by (y, x) at the start of every tick.",
        forms: &[
            (NeverSorted, 80, "the carts are not sorted again each tick"),
            (SortedByColumn, 20, "the carts are sorted by X, then Y"),
            (SortedByRowOnly, 6, "the carts are sorted by row only"),
        ],
    },
    Mistake {
        name: "trimmed-input",
        rule: "Spaces at the start of a line are part of the map.",
        fix: "Do not trim or strip the input, and check that your saved file still has its indent.",
        forms: &[
            (FirstLineTrimmed, 40, "the input is trimmed, so line 1 shifts left"),
            (AllLinesTrimmed, 8, "each line is trimmed, so indented lines shift left"),
        ],
    },
    Mistake {
        name: "removal-while-iterating",
        rule: "Every cart that has not crashed moves exactly once in a tick.",
        fix: "Mark crashed carts, and remove them from the list after the tick.",
        forms: &[
            (IndexKept, 35, "removing wrecks from the list while walking it skips carts"),
            (IndexBackOne, 10, "removing two wrecks but stepping back by one skips a cart"),
            (IndexBackTwo, 4, "removing wrecks and always stepping back by two repeats a cart"),
            (TickAbandoned, 4, "after a crash the rest of the tick is skipped"),
        ],
    },
    Mistake {
        name: "x-and-y-swapped",
        rule: "An answer is X,Y: the column, then the row.",
        fix: "Print the column first.",
        forms: &[(Swapped, 45, "X and Y are mixed up")],
    },
    Mistake {
        name: "last-tick-cut-short",
        rule: "The last cart still makes its move in the tick that leaves it alone.",
        fix: "Count the carts after the whole tick, not after each crash.",
        forms: &[
            (
                LastTickCutShort,
                35,
                "the run stops at the last crash, before the last cart has moved",
            ),
            (OneTickTooFew, 25, "the last cart is given as it stood before the last tick"),
        ],
    },
    Mistake {
        name: "one-tick-too-many",
        rule: "Part 2 is read at the end of the very tick that leaves one cart.",
        fix: "Remove the wrecks and count the carts before you start another tick.",
        forms: &[
            (OneTickTooMany, 35, "one more tick is played after the last crash"),
            (
                PartTwoAlwaysTicks,
                2,
                "part 2 plays a tick even if the first crash has left one cart",
            ),
        ],
    },
    Mistake {
        name: "unmoved-carts-ignored",
        rule: "A cart can hit one that has not yet moved in this tick.",
        fix: "Check the new cell against all other carts, from their starting cells on.",
        forms: &[
            (OnlyMovedSeen, 30, "only carts that have already moved are checked"),
            (StartsUnmarked, 4, "the starting cells are never marked as occupied"),
        ],
    },
    Mistake {
        name: "wreck-still-moves",
        rule: "A cart that is hit before its turn does not move.",
        fix: "Skip carts that have crashed earlier in the tick.",
        forms: &[
            (WreckMoves, 20, "a wrecked cart still takes its turn, and can hit another"),
            (WreckRevives, 10, "a wrecked cart still takes its turn, and so comes back"),
        ],
    },
    Mistake {
        name: "vacated-cell-crashes",
        rule: "A cell is free as soon as its cart has moved on.",
        fix: "Check against where carts are now, not where they were when the tick began.",
        forms: &[
            (VacatedCellWrecksBoth, 15, "a cell just vacated still causes a crash"),
            (FreedAfterTick, 8, "a cell just vacated still wrecks the cart that enters it"),
            (
                MoverStaysForTick,
                3,
                "a cart that crashes is left in its old cell, where another can hit it",
            ),
        ],
    },
    Mistake {
        name: "last-crash-for-last-cart",
        rule: "Part 2 asks where the surviving cart is.",
        fix: "Print the position of the cart that is left, not that of the last crash.",
        forms: &[(LastCrashReported, 25, "the last crash is given in place of the last cart")],
    },
    Mistake {
        name: "wrong-turn-cycle",
        rule: "Each cart goes left, straight, right at its own junctions, and then left again.",
        fix: "Give each cart a counter modulo 3, and remember that Y grows downwards.",
        forms: &[
            (FourTurnCycle, 12, "junctions cycle left, straight, right, straight"),
            (RightTurnFirst, 8, "left and right are mixed up at junctions"),
            (SharedTurnCounter, 4, "all carts share one junction counter"),
        ],
    },
    Mistake {
        name: "carts-move-at-once",
        rule: "Carts move one at a time, so a cart going east or south hits the one ahead of it.",
        fix: "Move the carts in reading order, and look for a crash after each move.",
        forms: &[(
            MovedAtOnce,
            20,
            "all carts move at once, and a crash is a shared cell or a swap",
        )],
    },
    Mistake {
        name: "third-cart-joins-crash",
        rule: "Two crashed carts vanish at once, so a third can enter the cell safely.",
        fix: "Leave crashed carts out when you look for a cart in the new cell.",
        forms: &[
            (WreckStaysForTick, 12, "a third cart joins a crash in the same tick"),
            (CrashCellKept, 6, "wrecks stay on the track for good"),
        ],
    },
    Mistake {
        name: "curve-shape-guessed",
        rule: "A curve is a mirror from every side, whatever its neighbours are.",
        fix: "Turn by the curve's character and the cart's heading alone.",
        forms: &[
            (GuessEastFooledByCurve, 3, "a curve on the right of a curve is taken to join it"),
            (GuessWestFooledByCurve, 3, "a curve on the left of a curve is taken to join it"),
            (GuessEastFooledByAnything, 3, "any rail on the right of a curve is taken to join it"),
            (GuessWestFooledByAnything, 3, "any rail on the left of a curve is taken to join it"),
            (
                GuessEastFooledByCart,
                2,
                "a cart on the right of a curve hides the rail that joins it",
            ),
            (
                GuessWestFooledByCart,
                2,
                "a cart on the left of a curve hides the rail that joins it",
            ),
        ],
    },
    Mistake {
        name: "wrong-cart-reported",
        rule: "Part 2 asks for the one cart that has not crashed.",
        fix: "Remove the wrecks after the last tick too, and print the cart that is left.",
        forms: &[
            (LastMoverReported, 4, "the cart given is the last that moved, even a wreck"),
            (
                LastSafeMoverReported,
                3,
                "the cart given is the last that moved safely, even if it was then hit",
            ),
            (FirstListedReported, 4, "the cart given is the first in the list, even a wreck"),
            (LastListedReported, 3, "the cart given is the last in the list, even a wreck"),
        ],
    },
    Mistake {
        name: "carts-looked-up-by-cell",
        rule: "A cart that enters the scene of a crash has had its move, and the wrecks stay gone.",
        fix: "Tell whose turn it is by the cart's identity, not by its cell or its fields.",
        forms: &[
            (NewcomerMoves, 6, "a cart that enters a wreck's cell takes the wreck's turn"),
            (
                TwinMoves,
                2,
                "a cart that enters a wreck's cell in the same state takes the wreck's turn",
            ),
            (
                WreckReplacesNewcomer,
                3,
                "a wreck comes back in place of a cart that enters its cell",
            ),
            (AliveIfCellOccupied, 2, "wrecks come back when a third cart enters their cell"),
        ],
    },
    Mistake {
        name: "negative-remainder",
        rule: "A left turn from the first of the four headings gives the last.",
        fix: "Turn left with (heading + 3) % 4, as (heading - 1) % 4 is -1 in most languages.",
        forms: &[
            (NorthIsZero, 6, "a left turn from north takes a negative remainder"),
            (EastIsZero, 3, "a left turn from east takes a negative remainder"),
            (SouthIsZero, 1, "a left turn from south takes a negative remainder"),
            (WestIsZero, 2, "a left turn from west takes a negative remainder"),
        ],
    },
    Mistake {
        name: "crashes-foreseen",
        rule: "A crash happens only when a cart enters a cell that another is in just then.",
        fix: "Do not predict crashes: move one cart, and look at the cell that it has entered.",
        forms: &[
            (
                Foreseen,
                6,
                "a cart is taken to crash with any that stands ahead of it when the tick begins",
            ),
            (
                ForeseenBeforeTurning,
                4,
                "crashes are foreseen from the cell straight ahead, before turning",
            ),
        ],
    },
    Mistake {
        name: "heading-never-found",
        rule: "There are four kinds of cart: ^ v < >.",
        fix: "Look for all four characters when you read the map, with a small v.",
        forms: &[
            (NorthUnseen, 2, "carts that face north are never found"),
            (EastUnseen, 2, "carts that face east are never found"),
            (SouthUnseen, 4, "carts that face south are never found"),
            (WestUnseen, 2, "carts that face west are never found"),
        ],
    },
    Mistake {
        name: "one-based-coordinates",
        rule: "The top left cell is 0,0.",
        fix: "Count rows and columns from 0.",
        forms: &[(OneBased, 10, "rows and columns are counted from 1")],
    },
    Mistake {
        name: "carts-compared-by-value",
        rule: "Two carts in one cell crash, even if they face the same way with the same next turn.",
        fix: "Tell carts apart by identity or index, not by comparing their fields.",
        forms: &[(ComparedByValue, 8, "a cart takes another in the same state for itself")],
    },
    Mistake {
        name: "ghost-left-behind",
        rule: "A crash frees both cells: the one that the cart left and the one that it entered.",
        fix: "Clear a cart's old cell before you look at its new one.",
        forms: &[(OldCellKept, 8, "a crashing cart's old cell stays occupied")],
    },
    Mistake {
        name: "compass-turns",
        rule: "Left and right at a junction are the cart's own, and depend on its heading.",
        fix: "Turn the heading by a quarter, instead of setting it to west or east.",
        forms: &[
            (WestStraightEast, 3, "junction turns are west, straight on, east"),
            (EastStraightWest, 2, "junction turns are east, straight on, west"),
        ],
    },
    Mistake {
        name: "crash-at-old-cell",
        rule: "A crash is in the cell that the moving cart enters.",
        fix: "Report the cart's new position, not the one that it came from.",
        forms: &[(CrashAtOldCell, 4, "the crash is given as the cell that the cart came from")],
    },
    Mistake {
        name: "crashes-out-of-order",
        rule: "Of several crashes in one tick, the first is the one whose cart moved first.",
        fix: "Keep a tick's crashes in a list in the order they happen, not in a set.",
        forms: &[(CrashesUnordered, 4, "the crashes of one tick are reported in some other order")],
    },
    Mistake {
        name: "positions-sorted-as-text",
        rule: "Row 9 moves before row 10.",
        fix: "Sort by the numbers: as text, 10 comes before 9.",
        forms: &[(SortedAsText, 3, "positions are sorted as text")],
    },
    Mistake {
        name: "junction-counter-overflows",
        rule: "The cycle of left, straight, right never breaks.",
        fix: "Keep the counter below 3: 256 is no multiple of 3.",
        forms: &[(ByteCounter, 2, "the junction counter wraps at 256")],
    },
];
