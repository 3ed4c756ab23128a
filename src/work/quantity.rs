//! Amounts of stock, which are added and subtracted exactly.

use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::forms::{Number, NumberError};
use crate::language::{Phrase, ToPhrase, phrase};

const DECIMALS: u32 = 4;
/// With the decimals, this makes the fifteen digits that any JSON reader keeps.
const LARGEST: i64 = 99_999_999_999;

/// An amount of a part, in the part's own unit. It may be negative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(from = "Number", into = "Number")]
#[schemars(with = "Number")]
pub struct Quantity(Decimal);

/// Why text was not taken as a quantity.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum QuantityError {
    #[error(transparent)]
    Number(#[from] NumberError),
    OutOfRange,
}

impl ToPhrase for QuantityError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Number(error) => error.to_phrase(),
            Self::OutOfRange => {
                phrase!("stock-quantity-limits", decimals = DECIMALS, largest = LARGEST)
            }
        }
    }
}

impl Quantity {
    pub const ZERO: Self = Self(Decimal::ZERO);

    fn nearest(exact: Decimal) -> Self {
        let largest = Decimal::from(LARGEST);
        Self(exact.round_dp(DECIMALS).clamp(-largest, largest).normalize())
    }

    /// Such as "2.5 m", or "2" with no unit.
    pub fn in_unit(self, unit: &str) -> String {
        with_unit(self, unit)
    }
}

pub(super) fn with_unit(amount: impl fmt::Display, unit: &str) -> String {
    if unit.is_empty() { amount.to_string() } else { format!("{amount} {unit}") }
}

/// A report may claim any number, and stock takes the nearest that it can hold.
impl From<Number> for Quantity {
    fn from(number: Number) -> Self {
        Self::nearest(number.0)
    }
}

impl From<Quantity> for Number {
    fn from(quantity: Quantity) -> Self {
        Self(quantity.0)
    }
}

impl From<i64> for Quantity {
    fn from(whole: i64) -> Self {
        Self::nearest(whole.into())
    }
}

impl FromStr for Quantity {
    type Err = QuantityError;

    fn from_str(typed: &str) -> Result<Self, QuantityError> {
        let number: Number = typed.parse()?;
        let quantity = Self::from(number);
        if quantity.0 == number.0 { Ok(quantity) } else { Err(QuantityError::OutOfRange) }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl ToPhrase for Quantity {
    fn to_phrase(&self) -> Phrase {
        self.to_string().into()
    }
}

impl Add for Quantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::nearest(self.0 + other.0)
    }
}

impl Sub for Quantity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::nearest(self.0 - other.0)
    }
}

impl Neg for Quantity {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Quantity {
        text.parse().unwrap()
    }

    #[test]
    fn sums_are_exact_and_never_minus_zero() {
        assert_eq!((typed("0.1") + typed("0.2")).to_string(), "0.3");
        assert_eq!((typed("-1.5") + typed("1.50")).to_string(), "0");
        assert_eq!((-Quantity::ZERO).to_string(), "0");
    }

    #[test]
    fn any_claim_leaves_a_quantity_that_json_can_carry() {
        let left = typed("0.0001") - Number(Decimal::MAX).into();
        assert_eq!(serde_json::to_string(&left).unwrap(), "-99999999998.9999");
    }

    #[test]
    fn what_is_typed_is_never_rounded() {
        for text in ["0.00001", "5012345678900"] {
            assert_eq!(text.parse::<Quantity>(), Err(QuantityError::OutOfRange));
        }
    }
}
