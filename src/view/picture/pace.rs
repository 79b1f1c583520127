//! Which ticks of an animation get a frame, and for how long.

use std::ops::RangeInclusive;

use crate::rules::Crash;

const LEAST_FRAMES_A_LEG: u64 = 12;
/// In hundredths of a second.
const PAUSE: u16 = 70;
const FINAL_PAUSE: u16 = 250;

/// The tick and the delay of each frame.
///
/// The run is cut into legs that end at crashes. A leg rushes at first, slows to a frame a tick and
/// pauses. With too many crashes for that, legs hold several, which stay marked from then on.
pub fn pace(crashes: &[Crash], ticks: &RangeInclusive<u64>, most_frames: u64) -> Vec<(u64, u16)> {
    let (first, last) = (*ticks.start(), *ticks.end());
    let mut stops: Vec<u64> = crashes
        .iter()
        .map(|crash| crash.tick)
        .filter(|&tick| first < tick && tick < last)
        .collect();
    stops.dedup();
    let stride = (stops.len() as u64 * LEAST_FRAMES_A_LEG).div_ceil(most_frames).max(1);
    stops =
        stops.into_iter().step_by(stride as usize).chain((first < last).then_some(last)).collect();

    let every_tick = last - first <= most_frames;
    let delay = if every_tick { (600 / (last - first).max(1)).clamp(7, 40) as u16 } else { 7 };
    let mut plan = vec![(first, PAUSE)];
    for (&start, &stop) in [first].iter().chain(&stops).zip(&stops) {
        let length = stop - start;
        let frames = if every_tick { length } else { length.min(most_frames / stops.len() as u64) };
        // Cubic up to the middle of the leg's frames, and one tick a frame after that.
        let ticks_left = |frames_left: u64| {
            let rush = (2.0 * frames_left as f64 / frames as f64 - 1.0).max(0.0).powi(3);
            frames_left + ((length - frames) as f64 * rush) as u64
        };
        plan.extend((1..frames).rev().map(|frames_left| (stop - ticks_left(frames_left), delay)));
        plan.push((stop, if stop == last { FINAL_PAUSE } else { PAUSE }));
    }
    plan
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOST_FRAMES: u64 = 280;

    fn crashes_at(ticks: impl IntoIterator<Item = u64>) -> Vec<Crash> {
        ticks.into_iter().map(|tick| Crash::new(tick, Default::default(), 0, 1)).collect()
    }

    #[test]
    fn each_crash_is_approached_a_tick_a_frame_and_held() {
        let ticks = [100, 101, 5_000, u64::MAX];
        let plan = pace(&crashes_at(ticks), &(0..=u64::MAX), MOST_FRAMES);
        assert!(plan.is_sorted_by(|a, b| a.0 < b.0));
        for tick in ticks {
            let at = plan.iter().position(|frame| frame.0 == tick).unwrap();
            assert!(plan[at].1 >= PAUSE && plan[at - 8].0 == tick - 8);
        }
    }

    #[test]
    fn a_short_range_has_every_tick_and_a_crowd_a_bounded_number() {
        assert!(
            pace(&crashes_at([7]), &(5..=200), MOST_FRAMES).iter().map(|frame| frame.0).eq(5..=200)
        );
        assert!(
            pace(&crashes_at(1..50_000), &(0..=60_000), MOST_FRAMES).len() as u64
                <= MOST_FRAMES + 1
        );
    }
}
