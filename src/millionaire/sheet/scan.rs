//! Looking at a text sixteen bytes at a time.

pub type Block = [u8; 16];

/// The whole blocks of `bytes`, and then a block with its end, unless it is empty. Some bytes come
/// twice, so that this last block is full too, and no byte is left to be looked at by itself.
#[inline(always)]
pub fn blocks(bytes: &[u8]) -> (&[Block], Option<Block>) {
    (bytes.as_chunks().0, bytes.last_chunk().copied().or_else(|| filled_up(bytes)))
}

#[inline(always)]
fn filled_up(short: &[u8]) -> Option<Block> {
    let [low, high] = if let Some((&start, &end)) = short.first_chunk().zip(short.last_chunk()) {
        [start, end].map(u64::from_le_bytes)
    } else if let Some((&start, &end)) = short.first_chunk().zip(short.last_chunk()) {
        [u64::from(u32::from_le_bytes(start)) | u64::from(u32::from_le_bytes(end)) << 32; 2]
    } else {
        let (&first, middle, &last) = (short.first()?, short[short.len() / 2], short.last()?);
        [u64::from_le_bytes([first, middle, last, last, last, last, last, last]); 2]
    };
    Some((u128::from(low) | u128::from(high) << 64).to_le_bytes())
}

/// Whether any byte is `wanted`. The test must have no branch, so that the compiler can apply it to
/// a whole block in one step.
#[inline(always)]
pub fn any_byte(bytes: &[u8], wanted: impl Fn(u8) -> bool + Copy) -> bool {
    #[inline(always)]
    fn any(block: &Block, wanted: impl Fn(u8) -> bool) -> bool {
        block.iter().fold(0, |found, &byte| found | u8::from(wanted(byte))) != 0
    }
    let (whole, last) = blocks(bytes);
    whole.iter().any(|block| any(block, wanted)) || last.is_some_and(|block| any(&block, wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_is_seen_at_any_length_and_no_other() {
        for length in 0..50 {
            let bytes: Vec<u8> = (1..=length).collect();
            for wanted in 0..=50 {
                assert_eq!(any_byte(&bytes, |byte| byte == wanted), bytes.contains(&wanted));
            }
        }
    }
}
