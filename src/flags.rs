//! Finds the bytes that a vector loop has flagged.

use std::iter;

/// The indices of the odd bytes, among a multiple of eight. A few dozen are done before `memchr`
/// has set out.
#[inline(always)]
pub(crate) fn odd_bytes(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.as_chunks().0.iter().enumerate().flat_map(|(index, word)| {
        let mut odd = u64::from_le_bytes(*word) & u64::from_le_bytes([1; 8]);
        iter::from_fn(move || {
            let found = (odd != 0).then(|| 8 * index + odd.trailing_zeros() as usize / 8);
            odd &= odd.wrapping_sub(1);
            found
        })
    })
}
