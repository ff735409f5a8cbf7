//! Reading the numbers that the fast path knows.
//!
//! It works on 16 bytes at once, as one integer whose lowest byte is the first.

use super::chain::{ChainWriter, Tail};
use super::length::{PERFECT, length_of_groups};

const EACH_BYTE: u128 = u128::from_le_bytes([1; 16]);
const ZEROS: u128 = u128::from_le_bytes([b'0'; 16]);

/// An optional `-` and 1 to 15 digits, of which the first is not 0. Commas may set off all its
/// groups of three. It is always within the limit.
pub struct PlainNumber {
    /// The count of its bytes, with the sign and any commas.
    pub width: usize,
    pub is_negative: bool,
    pub digit_count: u8,
    /// The value of a digit in each byte. The last byte has the units, and zeros fill the start.
    digits: u128,
}

impl PlainNumber {
    pub const WIDEST: usize = "-999,999,999,999,999".len();

    /// Reads the number at the start of `line`, as far as any comma.
    #[inline(always)]
    pub fn read(line: &[u8]) -> Option<Self> {
        let text = u128::from_le_bytes(*line.first_chunk()?);
        let is_negative = text as u8 == b'-';
        // Each digit becomes its value, the sign becomes 0, and any other byte becomes 10 or more.
        let values = text ^ ZEROS ^ (u128::from(is_negative) * u128::from(b'-' ^ b'0'));
        let width = count_within(values, [9; 16]);
        let digit_count = width as u8 - u8::from(is_negative);
        if !(1..=15).contains(&digit_count) || line[usize::from(is_negative)] == b'0' {
            return None;
        }
        // Shifting the last digit to the end drops what follows it, and brings in leading zeros.
        Some(Self { width, is_negative, digit_count, digits: values << (8 * (16 - width)) })
    }

    /// Reads on in `line`, through up to four groups such as `,123`.
    #[inline(always)]
    pub fn with_further_groups(self, line: &[u8]) -> Option<Self> {
        if self.digit_count > 3 {
            return None;
        }
        let text = u128::from_le_bytes(*line[self.width..].first_chunk()?);
        // Each comma in its place becomes 0, and each digit in its place becomes its value.
        let values = text ^ u128::from_le_bytes(*b",000,000,000,000");
        let count = count_within(values, [0, 9, 9, 9, 0, 9, 9, 9, 0, 9, 9, 9, 0, 9, 9, 9]) / 4;
        // Put all four groups at the end of the digits, and then drop those that are not there.
        let groups = [1, 5, 9, 13].map(|byte| values >> (8 * byte));
        let digits = groups.iter().fold(self.digits, |digits, group| digits >> 24 | group << 104);
        Some(Self {
            width: self.width + 4 * count,
            is_negative: self.is_negative,
            digit_count: self.digit_count + 3 * count as u8,
            digits: digits << (24 * (4 - count)),
        })
    }

    /// Its digits as text, with padding after them.
    #[inline(always)]
    pub fn padded_digits(&self) -> [u8; 16] {
        ((self.digits ^ ZEROS) >> (8 * (16 - self.digit_count))).to_le_bytes()
    }

    /// The text that follows this number in its chain.
    #[inline(always)]
    pub fn tail<'a>(&self, chains: &'a mut ChainWriter) -> &'a Tail {
        const EACH_THIRD_BYTE: u128 = 0xff_0000ff_0000ff_0000ff_0000ff;
        // The last 15 bytes are five groups of three digits. This finds all five values at once.
        let [hundreds, tens, units] =
            [1, 2, 3].map(|byte| self.digits >> (8 * byte) & EACH_THIRD_BYTE);
        let groups = hundreds * 100 + tens * 10 + units;
        let groups = [4, 3, 2, 1, 0].map(|group| (groups >> (24 * group)) as usize % 1024);
        let is_perfect = (self.width, groups[0]) == (1, PERFECT as usize);
        chains.tail(length_of_groups(self.is_negative, groups), is_perfect)
    }
}

/// The count of bytes in `values` before the first that is over its limit.
#[inline(always)]
fn count_within(values: u128, limits: [u8; 16]) -> usize {
    // Such a byte has its top bit set, either already or after adding what takes its limit to 127.
    let raised = values.wrapping_add(EACH_BYTE * 127 - u128::from_le_bytes(limits));
    ((values | raised) & (EACH_BYTE << 7)).trailing_zeros() as usize / 8
}
