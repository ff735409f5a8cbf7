//! The one hash whose values users can see. Seeded games and the names of files depend on it.

/// The 32-bit FNV-1a hash.
pub fn fnv_1a(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
