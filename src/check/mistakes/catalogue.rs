//! The known mistakes. Each comes in one or more forms, and each form is a [`Quirk`] of the replay.
//!
//! The sentences are for beginners, so they use short, common words. We see only what a solver
//! prints, so a symptom says what happens to the carts and never what the code looks like. People
//! follow a fix word for word, so it names every step, also those that seem obvious.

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
    /// Each with how many in a thousand wrong answers it is behind, and its symptom. The numbers are
    /// model-labelled estimates from some seventy public bug reports, fixes and solvers.
    pub(super) forms: &'static [(Quirk, u8, &'static str)],
}

/// The fix for a solver that misses crashes in the middle of a tick. The order of moves and carts that
/// are hit before their move have not mattered to such a solver yet, so the fix covers those too.
const CHECK_AFTER_EACH_MOVE: &str = "Look for a crash just after each move, and nowhere else. \
    Include carts that have not moved yet. Sort the carts by y, then x, before each tick. \
    Mark crashed carts. Skip marked carts when you move and when you check.";

/// Every known mistake.
pub static MISTAKES: [Mistake; 32] = [
    Mistake {
        name: "crashes-checked-after-tick",
        rule: "A cart crashes as soon as it moves into a cell that has another cart in it.",
        fix: CHECK_AFTER_EACH_MOVE,
        forms: &[
            (
                CheckedAfterTick,
                200,
                "crashes are found only after all carts have moved, so carts can pass \
                    through each other",
            ),
            (
                CheckedAfterTickInPairs,
                10,
                "crashes are found only after all carts have moved, and only two carts in a cell \
                    are removed",
            ),
        ],
    },
    Mistake {
        name: "wrong-move-order",
        rule: "In each tick, carts move row by row from the top, and from left to right in each \
            row.",
        fix: "At the start of every tick, sort the carts by their current y, then x, as numbers. \
            Move them in that order. If you already sort, print the list that you loop over, and \
            check that its order is right.",
        forms: &[
            (
                NeverSorted,
                80,
                "the carts move in the same order in every tick, even after their positions change",
            ),
            (SortedByColumn, 20, "the carts move column by column, not row by row"),
            (SortedInReverse, 3, "the carts move in reverse order, from the bottom row to the top"),
            (
                SortedByRowOnly,
                6,
                "carts in the same row do not always move in order from left to right",
            ),
        ],
    },
    Mistake {
        name: "trimmed-input",
        rule: "The spaces at the start of a line are part of the map.",
        fix: "Keep all spaces when you read the input: do not call strip or trim on it. If a \
            library reads the input for you, read the file yourself. If your saved file has lost \
            its first spaces, download it again.",
        forms: &[
            (
                FirstLineTrimmed,
                40,
                "the spaces at the start of the top line are lost, so that line moves to the left",
            ),
            (
                AllLinesTrimmed,
                8,
                "the spaces at the start of every line are lost, so the lines move to the left",
            ),
        ],
    },
    Mistake {
        name: "removal-while-iterating",
        rule: "Every cart that has not crashed moves exactly once in each tick.",
        fix: "While you loop over the list of carts, do not change the list, and let every cart \
            move. Mark \
            both carts as crashed instead. Skip marked carts when you move carts and when you \
            look for a crash. Remove them after the tick.",
        forms: &[
            (IndexKept, 35, "after a crash, one or two other carts do not move in that tick"),
            (
                IndexBackOne,
                10,
                "when a cart hits one that has already moved, the next cart does not move",
            ),
            (
                IndexBackTwo,
                4,
                "when a cart hits one that has not moved yet, another cart moves twice in \
                    that tick",
            ),
            (TickAbandoned, 4, "after a crash, no other cart moves in that tick"),
        ],
    },
    Mistake {
        name: "x-and-y-swapped",
        rule: "An answer is X,Y: first the column, then the row.",
        fix: "Swap the two numbers where you print the answer, so that the column comes first. \
            Change nothing else: the carts must still be sorted by row first.",
        forms: &[(Swapped, 45, "the answer has the row first and the column second")],
    },
    Mistake {
        name: "last-tick-cut-short",
        rule: "The last cart still makes its move in the tick of the last crash.",
        fix: "Do not stop in the middle of a tick. Let every cart that has not crashed make its \
            move. Then count the carts that have not crashed. If there is only one, print where \
            it is now, after its move.",
        forms: &[
            (
                LastTickCutShort,
                35,
                "the run stops at the last crash, so the last cart can lose its move in that tick",
            ),
            (OneTickTooFew, 25, "the answer is where the last cart was one tick before the end"),
        ],
    },
    Mistake {
        name: "one-tick-too-many",
        rule: "The last crash happens in some tick. Part 2 asks where the last cart is when that \
            tick ends.",
        fix: "Before every tick, count the carts that have not crashed. If there is only one, \
            stop and print its cell. Do not move that cart again: not in your loop, not after the \
            loop, and not when part 2 starts.",
        forms: &[
            (OneTickTooMany, 35, "the last cart moves one cell too far"),
            (
                PartTwoAlwaysTicks,
                2,
                "if the tick of the first crash leaves only one cart, that cart moves for \
                    one more tick",
            ),
        ],
    },
    Mistake {
        name: "unmoved-carts-ignored",
        rule: "A cart can hit a cart that has not moved yet in this tick.",
        fix: CHECK_AFTER_EACH_MOVE,
        forms: &[
            (
                OnlyMovedSeen,
                30,
                "a cart does not crash into a cart that has not moved yet in this tick",
            ),
            (
                StartsUnmarked,
                4,
                "in the first tick, a cart does not crash into a cart that has not moved yet",
            ),
        ],
    },
    Mistake {
        name: "wreck-still-moves",
        rule: "A cart that is hit before its move does not move any more.",
        fix: "In a crash, mark both carts as crashed. Just before you move a cart, check if it is \
            marked by now. If it is, skip it. Also skip marked carts when you look for a crash. \
            Remove marked carts after the tick.",
        forms: &[
            (
                WreckMoves,
                20,
                "a cart that was hit still makes its move in that tick, and can hit another cart",
            ),
            (
                WreckRevives,
                10,
                "a cart that is hit before its move drives on as if it had not crashed",
            ),
        ],
    },
    Mistake {
        name: "vacated-cell-crashes",
        rule: "A cell is free as soon as its cart has left it.",
        fix: "When a cart moves, its old cell must become free at once, even in a crash. Look for \
            a crash only at the current positions of \
            carts that have not \
            crashed. Do not use positions from before the tick.",
        forms: &[
            (
                VacatedCellWrecksBoth,
                15,
                "a cart that enters a cell crashes with the cart that left this cell in the \
                    same tick",
            ),
            (
                FreedAfterTick,
                8,
                "a cart crashes alone when it enters a cell that another cart left in the \
                    same tick",
            ),
            (
                MoverStaysForTick,
                3,
                "a cart that caused a crash can still be hit in its old cell until the tick ends",
            ),
        ],
    },
    Mistake {
        name: "last-crash-for-last-cart",
        rule: "Part 2 asks where the last cart is, not where the last crash is.",
        fix: "Finish the tick of the last crash, so that the last cart makes its move too. Then \
            find the one cart that has not crashed, and print its position.",
        forms: &[(LastCrashReported, 25, "the answer to part 2 is the cell of the last crash")],
    },
    Mistake {
        name: "wrong-turn-cycle",
        rule: "At junctions (+), each cart goes left, then straight, then right, and then starts \
            again with left.",
        fix: "Give each cart its own counter, starting at 0. At a +, go left on 0, straight on 1, \
            right on 2. Then set the counter to (counter + 1) % 3. If a cart moves by (dx, dy), \
            then \
            left is (dy, -dx) and right is (-dy, dx).",
        forms: &[
            (
                FourTurnCycle,
                12,
                "at junctions (+), a cart repeats four steps: left, straight, right, straight",
            ),
            (
                RightTurnFirst,
                8,
                "at junctions (+), a cart goes right when it should go left, and left when \
                    it should go right",
            ),
            (
                SharedTurnCounter,
                4,
                "all carts share one count of junctions (+), so one cart changes the next \
                    turn of the others",
            ),
        ],
    },
    Mistake {
        name: "carts-move-at-once",
        rule: "Carts move one at a time. So a cart that goes right or down hits a cart just in \
            front of it.",
        fix: CHECK_AFTER_EACH_MOVE,
        forms: &[(
            MovedAtOnce,
            20,
            "carts crash only if they end the tick in the same cell or swap cells, as if \
                    all moved together",
        )],
    },
    Mistake {
        name: "third-cart-joins-crash",
        rule: "Two crashed carts no longer block their cell, so a third cart can enter their cell \
            safely.",
        fix: "Mark both carts as soon as they crash, and skip marked carts when you look for a \
            crash. If you keep carts in a set of cells or draw them on the map, also make the \
            cell of the crash free again at that moment.",
        forms: &[
            (
                WreckStaysForTick,
                12,
                "a third cart crashes when it enters the cell of a crash in the same tick",
            ),
            (
                CrashCellKept,
                6,
                "the cell of a crash stays blocked, so every cart that enters it later crashes too",
            ),
        ],
    },
    Mistake {
        name: "curve-shape-guessed",
        rule: "The turn at a curve depends only on its character and on the direction of the cart.",
        fix: "Do not look at the cells next to a curve. On / swap these directions: up with \
            right, and down with left. On \\ swap these: up with left, and down with right. \
            Change the direction only once in each move.",
        forms: &[
            (
                GuessEastFooledByCurve,
                3,
                "a cart turns the wrong way at a curve that has another curve just to its right",
            ),
            (
                GuessWestFooledByCurve,
                3,
                "a cart turns the wrong way at a curve that has another curve just to its left",
            ),
            (
                GuessEastFooledByAnything,
                3,
                "a cart turns the wrong way at a curve that has a different track just to \
                    its right",
            ),
            (
                GuessWestFooledByAnything,
                3,
                "a cart turns the wrong way at a curve that has a different track just to its left",
            ),
            (
                GuessEastFooledByCart,
                2,
                "a cart turns the wrong way at a curve if some cart started just to the \
                    right of that curve",
            ),
            (
                GuessWestFooledByCart,
                2,
                "a cart turns the wrong way at a curve if some cart started just to the left \
                    of that curve",
            ),
        ],
    },
    Mistake {
        name: "wrong-cart-reported",
        rule: "Part 2 asks for the one cart that has not crashed.",
        fix: "After the last tick has ended, search all carts for the one that has not crashed, \
            and print its position. Do not use the variable of your loop, or a fixed index in a \
            list that still has crashed carts.",
        forms: &[
            (LastMoverReported, 4, "the answer is the cart that moved last, even if it crashed"),
            (
                LastSafeMoverReported,
                3,
                "the answer is the last cart that moved without a crash, even if it was hit \
                    after that",
            ),
            (
                FirstListedReported,
                4,
                "the answer is the first cart in the order of the last tick, even if it crashed",
            ),
            (
                LastListedReported,
                3,
                "the answer is the last cart in the order of the last tick, even if it crashed",
            ),
        ],
    },
    Mistake {
        name: "carts-looked-up-by-cell",
        rule: "A crashed cart never moves again, and a cart that enters its cell gets no extra \
            move.",
        fix: "Give each cart its own id. In each tick, loop over the ids, sorted by the y, then \
            x, of their carts. Save the ids of crashed carts, and skip those ids. Never use a \
            cell to decide which cart moves or has crashed.",
        forms: &[
            (
                NewcomerMoves,
                6,
                "a cart that enters the cell of a crash can move a second time in that tick",
            ),
            (
                TwinMoves,
                2,
                "a cart moves twice if it enters the cell of a crashed cart with the same \
                    direction and next turn",
            ),
            (
                WreckReplacesNewcomer,
                3,
                "when a cart enters the cell of a crash, it is lost and a crashed cart \
                    drives on instead",
            ),
            (
                AliveIfCellOccupied,
                2,
                "crashed carts come back when a third cart enters their cell in the same tick",
            ),
        ],
    },
    Mistake {
        name: "negative-remainder",
        rule: "A left turn always gives one of the four directions: up, left, down or right.",
        fix: "In many languages, (0 - 1) % 4 is -1, not 3. Wherever you turn with (direction - 1) \
            % 4, write (direction + 3) % 4. If you add a turn that can be -1, write (direction + \
            turn + 4) % 4.",
        forms: &[
            (
                NorthIsZero,
                6,
                "a cart that goes up gets no valid direction when it turns left at a junction (+)",
            ),
            (
                EastIsZero,
                3,
                "a cart that goes right gets no valid direction when it turns left at a \
                    junction (+)",
            ),
            (
                SouthIsZero,
                1,
                "a cart that goes down gets no valid direction when it turns left at a \
                    junction (+)",
            ),
            (
                WestIsZero,
                2,
                "a cart that goes left gets no valid direction when it turns left at a \
                    junction (+)",
            ),
        ],
    },
    Mistake {
        name: "crashes-foreseen",
        rule: "A crash happens only when a cart moves into a cell that has another cart in it at \
            that moment.",
        fix: "Do not look ahead for crashes. Each tick, sort the carts by y, then x. After each \
            move, if another cart is in that cell, mark both as crashed. A marked cart must not \
            move or be hit again. Remove marked carts after the tick.",
        forms: &[
            (
                Foreseen,
                6,
                "a cart crashes with any cart just in front of it when the tick starts, even \
                    one that moves away",
            ),
            (
                ForeseenBeforeTurning,
                4,
                "two carts crash if going straight would take them to the same cell, even if \
                    one of them turns",
            ),
        ],
    },
    Mistake {
        name: "heading-never-found",
        rule: "A cart is one of these four characters: ^ v < >",
        fix: "When you read the map, look for all of ^ v < > (the v is a small letter). Find \
            every cart in a line, not only the first. Print how many carts you found, and check \
            that number against your file.",
        forms: &[
            (NorthUnseen, 2, "the carts that start as ^ are missing"),
            (EastUnseen, 2, "the carts that start as > are missing"),
            (SouthUnseen, 4, "the carts that start as v are missing"),
            (WestUnseen, 2, "the carts that start as < are missing"),
        ],
    },
    Mistake {
        name: "one-based-coordinates",
        rule: "The top left cell is 0,0.",
        fix: "Subtract 1 from x and from y where you print the answer. Change nothing else.",
        forms: &[(OneBased, 10, "both numbers of the answer are too large by 1")],
    },
    Mistake {
        name: "junction-turns-as-curves",
        rule: "At a junction (+), a left turn is always to the cart's own left. No curve does that \
            in every direction.",
        fix: "Do not use the code for curves at a +. A left turn changes up to left, left to \
            down, down to right, and right to up. A right turn changes up to right, right to \
            down, down to left, and left to up.",
        forms: &[
            (
                TurnsAsCurves,
                6,
                "at junctions (+), carts that go left or right make both of their turns to \
                    the wrong side",
            ),
            (
                LeftTurnAsCurve,
                3,
                "at junctions (+), carts that go left or right make a right turn instead of \
                    a left turn",
            ),
        ],
    },
    Mistake {
        name: "carts-compared-by-value",
        rule: "Two carts in one cell crash, even if they have the same direction and the same next \
            turn.",
        fix: "Give each cart its own id. Two carts crash if their ids differ, their positions are \
            equal, and neither has crashed before. Do not compare whole carts with == or !=. Use \
            the ids when you remove carts, too.",
        forms: &[(
            ComparedByValue,
            8,
            "two carts in one cell do not crash if they have the same direction and the \
                    same next turn",
        )],
    },
    Mistake {
        name: "ghost-left-behind",
        rule: "A crash frees two cells: the cell that the moving cart left, and the cell that it \
            entered.",
        fix: "Each time a cart moves, first free its old cell. Only then check its new cell. If \
            there is a crash, free the new cell too. To free a cell, remove it from your set of \
            cells, or put its track back on your map.",
        forms: &[(
            OldCellKept,
            8,
            "the cell that a cart left just before its crash stays blocked, so other \
                    carts crash there",
        )],
    },
    Mistake {
        name: "compass-turns",
        rule: "At a junction (+), left and right mean the cart's own left and right, not those of \
            the map.",
        fix: "Turn from the cart's current direction. A left turn changes up to left, left to \
            down, down to right, and right to up. A right turn changes up to right, right to \
            down, down to left, and left to up.",
        forms: &[
            (
                WestStraightEast,
                3,
                "at junctions (+), a left turn always points to the left of the map, and a \
                    right turn to the right",
            ),
            (
                EastStraightWest,
                2,
                "at junctions (+), a left turn always points to the right of the map, and a \
                    right turn to the left",
            ),
        ],
    },
    Mistake {
        name: "crash-at-old-cell",
        rule: "A crash is in the cell that the moving cart enters.",
        fix: "When you find a crash, save the x and y of the cell that the moving cart enters. \
            Print those numbers, not the position that the cart had before its move.",
        forms: &[(
            CrashAtOldCell,
            4,
            "the answer to part 1 is the cell that the moving cart came from",
        )],
    },
    Mistake {
        name: "crash-cell-read-too-late",
        rule: "A crash is in the cell where the two carts meet. A cart that is hit does not move \
            any more.",
        fix: "When you find the first crash, copy its x and y into two new variables right away, \
            and print those. Do not read them from a cart later. Also mark both carts as \
            crashed, and do not move a marked cart.",
        forms: &[(
            CrashAtHitCartsNextCell,
            4,
            "the answer to part 1 is where the cart that was hit would be at the end of \
                    the tick",
        )],
    },
    Mistake {
        name: "crashes-out-of-order",
        rule: "If a tick has several crashes, the first crash is the one that happens first as the \
            carts move.",
        fix: "Look for a crash right after each cart's move. Save the first one that you find, \
            and never replace it. Do not take it from a set, a sorted list, or a search of the \
            map after the tick.",
        forms: &[(
            CrashesUnordered,
            4,
            "when one tick has several crashes, the answer to part 1 is not always the \
                    first of them",
        )],
    },
    Mistake {
        name: "only-first-cart-checked",
        rule: "A cart can crash with any other cart.",
        fix: "Check all carts before you decide that there is no crash. Inside a loop, return or \
            break only when you have found a crash. Put \"return false\" after the end of all \
            the loops, not inside one or in an else.",
        forms: &[
            (
                OnlyFirstIsHit,
                2,
                "a crash is found only if the cart that is hit is the first in the order of \
                    that tick",
            ),
            (
                OnlyFirstCrashes,
                2,
                "a crash is found only if one of its two carts is the first in the order of \
                    that tick",
            ),
        ],
    },
    Mistake {
        name: "crashed-carts-parked",
        rule: "Crashed carts are gone. They have no effect on later crashes.",
        fix: "Do not move crashed carts to a special position such as 0,0 or -1,-1. Mark both \
            carts as crashed, in every crash. Skip marked carts when you move carts, and also \
            when you look for a crash. Remove them after the tick.",
        forms: &[
            (
                WrecksParkedInCorner,
                2,
                "after the first crash, a cart that enters the cell 0,0 crashes there alone",
            ),
            (WrecksHideCrashes, 1, "the first crash is handled, but later crashes are not"),
        ],
    },
    Mistake {
        name: "positions-sorted-as-text",
        rule: "A cart in row 9 moves before a cart in row 10. The same is true for columns.",
        fix: "Keep x and y as numbers, not as text. Do not make text from them to sort. In \
            Python, sort with the key (y, x). In JavaScript, write carts.sort((a, b) => a.y - b.y \
            || a.x - \
            b.x).",
        forms: &[(
            SortedAsText,
            3,
            "the carts move in the order of their positions as text, where 10 comes before 9",
        )],
    },
    Mistake {
        name: "junction-counter-overflows",
        rule: "A cart repeats left, straight, right at junctions (+) for as long as it drives.",
        fix: "After each junction, set the counter to (counter + 1) % 3, so that it is always 0, \
            1 or 2. A counter of 8 bits goes from 255 back to 0, and that breaks the pattern.",
        forms: &[(
            ByteCounter,
            2,
            "after 256 junctions (+), a cart makes two left turns, one after the other",
        )],
    },
];
