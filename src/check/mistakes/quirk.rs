//! The small departures from the rules that a replay can make. The catalogue says what each one is.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    // In reading the map.
    FirstLineTrimmed,
    AllLinesTrimmed,
    NorthUnseen,
    EastUnseen,
    SouthUnseen,
    WestUnseen,
    GuessEastFooledByCurve,
    GuessWestFooledByCurve,
    GuessEastFooledByAnything,
    GuessWestFooledByAnything,
    GuessEastFooledByCart,
    GuessWestFooledByCart,
    // In steering.
    /// No mistake of its own, but how some solvers carry on after one.
    DropsCartOffTheMap,
    FourTurnCycle,
    RightTurnFirst,
    SharedTurnCounter,
    ByteCounter,
    WestStraightEast,
    EastStraightWest,
    TurnsAsCurves,
    LeftTurnAsCurve,
    NorthIsZero,
    EastIsZero,
    SouthIsZero,
    WestIsZero,
    // In the order of moves.
    NeverSorted,
    SortedByRowOnly,
    SortedByColumn,
    SortedInReverse,
    SortedAsText,
    IndexKept,
    IndexBackOne,
    IndexBackTwo,
    TickAbandoned,
    // In finding crashes.
    CheckedAfterTick,
    CheckedAfterTickInPairs,
    MovedAtOnce,
    Foreseen,
    ForeseenBeforeTurning,
    OnlyMovedSeen,
    ComparedByValue,
    OnlyFirstIsHit,
    OnlyFirstCrashes,
    VacatedCellWrecksBoth,
    // In keeping a set of occupied cells.
    StartsUnmarked,
    FreedAfterTick,
    OldCellKept,
    CrashCellKept,
    AliveIfCellOccupied,
    // In dealing with wrecks.
    WreckMoves,
    WreckRevives,
    WreckStaysForTick,
    MoverStaysForTick,
    NewcomerMoves,
    TwinMoves,
    WreckReplacesNewcomer,
    WrecksParkedInCorner,
    WrecksHideCrashes,
    // In reporting. These leave the run as it is, and must stay last.
    LastTickCutShort,
    OneTickTooFew,
    OneTickTooMany,
    PartTwoAlwaysTicks,
    CrashesUnordered,
    CrashAtOldCell,
    CrashAtHitCartsNextCell,
    LastCrashReported,
    LastMoverReported,
    LastSafeMoverReported,
    FirstListedReported,
    LastListedReported,
    Swapped,
    OneBased,
}

/// A set of quirks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quirks(u128);

const _: () = assert!((Quirk::OneBased as u32) < u128::BITS);

impl Quirks {
    #[inline]
    pub fn has(self, quirk: Quirk) -> bool {
        self.0 & 1 << quirk as u8 != 0
    }

    /// The index of the first of `quirks` that is in the set.
    #[inline]
    pub fn which<const N: usize>(self, quirks: [Quirk; N]) -> Option<usize> {
        quirks.into_iter().position(|quirk| self.has(quirk))
    }

    pub fn with(self, quirk: Quirk) -> Self {
        Self(self.0 | 1 << quirk as u8)
    }

    /// Only those that change the run, and not just what is reported of it.
    pub fn of_the_run(self) -> Self {
        Self(self.0 & ((1 << Quirk::LastTickCutShort as u8) - 1))
    }
}

impl FromIterator<Quirk> for Quirks {
    fn from_iter<I: IntoIterator<Item = Quirk>>(quirks: I) -> Self {
        Self(quirks.into_iter().fold(0, |bits, quirk| bits | 1 << quirk as u8))
    }
}
