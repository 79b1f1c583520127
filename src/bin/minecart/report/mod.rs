//! The findings of `check`, in words for the terminal and as JSON.

pub mod compare;
pub mod diagnose;
pub mod judge;
pub mod scene;
pub mod set_up;
pub mod spoilers;
