//! The findings of `check`, in words for the terminal and as JSON.

pub mod judge;
pub mod scene;
