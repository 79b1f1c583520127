//! What a path foresees.

/// Two carts that will collide, or the same cart twice if it will run off the rails.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub tick: u64,
    pub carts: [u32; 2],
}
