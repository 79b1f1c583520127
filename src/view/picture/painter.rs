//! Scenes as images in the colours of a GIF.

use std::sync::{Mutex, PoisonError};

use super::canvas::Canvas;
use super::error::PictureError;
use super::palette::Palette;
use super::raster::Raster;
use super::scene::Scene;

/// So many pixels are compared with the bare rails at once.
const STRIP: usize = 32;

pub struct Painter<'a> {
    pub palette: Palette,
    canvas: &'a Canvas<'a>,
    rails: Raster,
    rail_indices: Vec<u8>,
    /// Copies of the rails to paint on. There come to be as many as threads that paint at once.
    rasters: Spares<Raster>,
    images: Spares<Vec<u8>>,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a Canvas<'a>) -> Result<Self, PictureError> {
        let (mut rails, palette) = (Raster::new(canvas.size())?, Palette::new());
        canvas.rails(&mut rails);
        let rail_indices = rails.pixels().iter().map(|&pixel| palette.index(pixel)).collect();
        Ok(Self {
            palette,
            canvas,
            rails,
            rail_indices,
            rasters: Spares::new(),
            images: Spares::new(),
        })
    }

    /// The palette index of each pixel.
    pub fn paint(&self, scene: &Scene<'_>) -> Vec<u8> {
        let mut raster = self.rasters.take().unwrap_or_else(|| self.rails.clone());
        self.canvas.overlay(&mut raster, scene);
        let indices = self.lift_overlay(&mut raster);
        self.rasters.put(raster);
        indices
    }

    /// Takes back an image that is done with, for its memory.
    pub fn recycle(&self, image: Vec<u8>) {
        self.images.put(image);
    }

    /// Reads `raster` as indices, and wipes from it what was painted over the rails.
    fn lift_overlay(&self, raster: &mut Raster) -> Vec<u8> {
        let mut indices = self.images.take().unwrap_or_default();
        indices.clone_from(&self.rail_indices);
        let strips = raster.pixels_mut().chunks_mut(STRIP).zip(self.rails.pixels().chunks(STRIP));
        for ((painted, clean), indices) in strips.zip(indices.chunks_mut(STRIP)) {
            if painted != clean {
                for (index, &pixel) in indices.iter_mut().zip(&*painted) {
                    *index = self.palette.index(pixel);
                }
                painted.copy_from_slice(clean);
            }
        }
        indices
    }
}

/// Buffers for any thread to use again, as fresh memory is slow to come from the system.
struct Spares<T>(Mutex<Vec<T>>);

impl<T> Spares<T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    fn put(&self, spare: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(spare);
    }
}
