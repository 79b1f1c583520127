//! Lends the library our threads.

use minecart::Workers;
use rayon::prelude::*;

pub fn all_cores() -> Workers {
    Workers::new(|count, job| (0..count).into_par_iter().for_each(job))
}
