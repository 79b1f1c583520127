//! The colours of a GIF.

use std::sync::OnceLock;

use super::raster::mix;
use crate::view::look::{Colours, INK, Rgb, blend};

/// A theme's colours and their blends, the same in every frame so that nothing flickers.
pub struct Palette {
    /// The ground is first, and fills the spare places at the end.
    pub table: Vec<Rgb>,
    /// The nearest of them to each colour of five bits a channel. Few of those are ever asked for.
    nearest: Vec<OnceLock<u8>>,
}

impl Palette {
    pub fn new(&Colours { ground, rail, crash, ink, carts }: &Colours) -> Self {
        let mut ramps =
            vec![(ground, rail, 6), (ground, ink, 12), (ground, crash, 6), (crash, INK, 6)];
        ramps.extend(carts.iter().flat_map(|&cart| [(rail, cart, 6), (ground, cart, 6)]));
        let mut table = vec![ground];
        for (from, to, steps) in ramps {
            table.extend((1..=steps).map(|step| blend(from, to, step as f32 / steps as f32)));
        }
        table.resize(256, ground);
        Self { table, nearest: vec![OnceLock::new(); 1 << 15] }
    }

    /// Like [`mix`], for indices into the table.
    pub fn mix(&self, old: u8, new: Rgb, coverage: u8) -> u8 {
        let levels = mix(self.table[usize::from(old)], new, coverage).map(|level| level >> 3);
        let key = levels.iter().fold(0, |key, &level| key << 5 | usize::from(level));
        *self.nearest[key].get_or_init(|| {
            let distance = |&index: &u8| -> u32 {
                let pairs = self.table[usize::from(index)].into_iter().zip(levels);
                pairs.map(|(has, level)| u32::from(has.abs_diff(level * 8 + 4)).pow(2)).sum()
            };
            (0..=u8::MAX).min_by_key(distance).unwrap_or(0)
        })
    }
}
