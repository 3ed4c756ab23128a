//! Telling when two spellings name one customer, one address or one asset.
//!
//! These only overlook what cannot matter. Two names that might be different stay different, since
//! joining them would show one customer's reports at another's job.
//!
//! Servers store keys made from these, so a change here needs a migration that makes them anew.

use std::sync::LazyLock;

use regex::Regex;

use crate::common::text::{fold, pattern};

/// Words of an address, each with its usual abbreviation.
const ADDRESS_WORDS: [(&str, &str); 31] = [
    ("street", "st"),
    ("saint", "st"),
    ("road", "rd"),
    ("lane", "ln"),
    ("avenue", "ave"),
    ("av", "ave"),
    ("drive", "dr"),
    ("close", "cl"),
    ("court", "ct"),
    ("crescent", "cres"),
    ("place", "pl"),
    ("square", "sq"),
    ("terrace", "ter"),
    ("gardens", "gdns"),
    ("boulevard", "blvd"),
    ("bd", "blvd"),
    ("highway", "hwy"),
    ("parkway", "pkwy"),
    ("industrial", "ind"),
    ("estate", "est"),
    ("building", "bldg"),
    ("apartment", "apt"),
    ("suite", "ste"),
    ("floor", "fl"),
    ("north", "n"),
    ("south", "s"),
    ("east", "e"),
    ("west", "w"),
    ("avenida", "ave"),
    ("avda", "ave"),
    ("شارع", "ش"),
];

const COMPANY_WORDS: [(&str, &str); 5] = [
    ("limited", "ltd"),
    ("incorporated", "inc"),
    ("company", "co"),
    ("corporation", "corp"),
    ("brothers", "bros"),
];

/// What people write where they have no address, as its key.
const PLACEHOLDERS: [&str; 16] = [
    "0",
    "x",
    "na",
    "tba",
    "tbc",
    "tbd",
    "none",
    "null",
    "unknown",
    "various",
    "same",
    "asabove",
    "seenotes",
    "onsite",
    "remote",
    "noaddress",
];

/// Empty if the text names no place.
pub fn address_key(address: &str) -> String {
    // "LS1 4AB" and "LS14AB" are one British postcode.
    static POSTCODE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b([a-z]{1,2}[0-9]{1,2}) ([0-9][a-z]{2})\b"));

    let folded = fold(address).replace("strasse", "str");
    let key = key(&POSTCODE.replace_all(&folded, "$1$2"), &ADDRESS_WORDS);
    if PLACEHOLDERS.contains(&key.as_str()) { String::new() } else { key }
}

pub fn customer_key(name: &str) -> String {
    key(&fold(name), &COMPANY_WORDS)
}

/// "CH-1" is "ch 1", but "Pump 1.2" is not "Pump 12".
pub fn asset_key(asset: &str) -> String {
    key(&fold(asset), &[])
}

/// The words of folded text, run together. Numbers stay apart: flat 1 at 12 is not flat 11 at 2.
fn key(folded: &str, abbreviations: &[(&str, &str)]) -> String {
    let folded = folded.replace('\'', "").replace('&', " and ");
    let mut key = String::with_capacity(folded.len());
    for word in folded.split(|c: char| !c.is_alphanumeric()) {
        let abbreviation = abbreviations.iter().find(|(long, _)| *long == word);
        if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            key.push(' ');
        }
        key.push_str(abbreviation.map_or(word, |(_, short)| short));
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_has_one_key_however_it_is_written() {
        for (one, other) in [
            ("4 Mill Lane, Leeds LS1 4AB", " 4, MILL LN.\nLeeds  ls14ab"),
            ("12a St. John’s Road", "12 A Saint Johns Rd"),
            ("Hauptstraße 5, Köln", "Hauptstr. 5 Koln"),
            ("١٢ شارع النيل", "12 ش. النيل"),
            ("100 North Main Street, Suite 4", "100 N. Main St Ste #4"),
        ] {
            assert_eq!(address_key(one), address_key(other));
        }
    }

    #[test]
    fn addresses_that_may_differ_have_different_keys() {
        for (one, other) in [
            ("Flat 1, 12 High St", "Flat 11, 2 High St"),
            ("4 Mill Lane", "4 Mill Road"),
            ("4 Mill Lane", "4a Mill Lane"),
            ("1 High Street, Leeds", "1 High Street, York"),
            ("北京路1号", "南京路1号"),
        ] {
            assert_ne!(address_key(one), address_key(other));
        }
    }

    #[test]
    fn a_placeholder_is_no_address() {
        for text in ["", " - ", "?", "N/A", "T.B.C.", "See notes"] {
            assert_eq!(address_key(text), "", "{text}");
        }
    }

    #[test]
    fn customers_and_assets_are_compared_without_their_punctuation() {
        assert_eq!(customer_key("Smith & Sons Ltd."), customer_key("SMITH AND SONS LIMITED"));
        assert_ne!(customer_key("Smith Ltd"), customer_key("Smith plc"));
        assert_eq!(asset_key("CH-1"), asset_key("ch 1"));
        assert_ne!(asset_key("Pump 1.2"), asset_key("Pump 12"));
    }
}
