//! The findings of `check`, in words for the terminal and as JSON.

pub mod compare;
pub mod scene;
pub mod spoilers;
