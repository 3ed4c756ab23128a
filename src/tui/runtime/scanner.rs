//! Tells a barcode scanner, or a paste that the terminal does not mark, from a person's keys.
//!
//! Both arrive as keys, only faster than fingers. Text goes into a field at once. A character that
//! would be a command is held for a moment, and if a burst follows, the whole burst becomes a paste,
//! its Enter included. Like the decoder, this is a pure function of its input and its times.

use std::time::{Duration, Instant};

use super::Token;
use crate::tui::{CharMeaning, Input, Key};

/// A shorter burst counts as typing, unless something else marks it as a scan.
const MIN_SCAN_CHARS: usize = 4;
/// How many gaps a burst may pause for, once it holds a character that would do nothing anyway.
const STRAY_GAPS: u32 = 5;
const MAX_BURST_BYTES: usize = 1 << 20;

/// Gathers the characters that come in a burst.
#[derive(Debug)]
pub struct Scanner {
    gap: Duration,
    burst: Burst,
}

#[derive(Debug, Default)]
struct Burst {
    text: String,
    /// How many of its first bytes have already been typed into a field.
    typed: usize,
    /// How many have already moved a selection, which does no harm.
    moved: usize,
    /// It holds something that no person would press here.
    is_stray: bool,
    is_ended: bool,
    last: Option<Instant>,
}

impl Burst {
    /// Whether it ended as a scan does, or is long enough and is not one key being held down.
    fn is_scan(&self) -> bool {
        let first = self.text.chars().next();
        let is_long = self.text.chars().nth(MIN_SCAN_CHARS - 1).is_some();
        self.is_ended || (is_long && self.text.chars().any(|c| Some(c) != first))
    }
}

impl Scanner {
    /// With a `gap` of zero, every key is a person's.
    pub fn new(gap: Duration) -> Self {
        Self { gap, burst: Burst::default() }
    }

    fn end(&self) -> Option<Instant> {
        Some(self.burst.last? + self.gap * if self.burst.is_stray { STRAY_GAPS } else { 1 })
    }

    /// When what is held will be let go, if no more comes.
    pub fn deadline(&self) -> Option<Instant> {
        self.end().filter(|_| self.burst.text.len() > self.burst.typed.max(self.burst.moved))
    }

    /// Releases the held characters if their time is up. Call it before each [`Scanner::push`].
    pub fn expire(&mut self, now: Instant) -> Vec<Input> {
        let over =
            self.end().is_some_and(|end| end <= now) || self.burst.text.len() > MAX_BURST_BYTES;
        if over { self.release() } else { Vec::new() }
    }

    /// `meaning` is what the screen would make of the token, if it is a character.
    pub fn push(&mut self, token: Token, meaning: CharMeaning, now: Instant) -> Vec<Input> {
        let burst = &mut self.burst;
        let is_scan = burst.is_scan() || burst.is_stray;
        let ending = match token {
            Token::Input(Input::Key(key @ Key::Char(c))) => {
                let before = burst.text.len();
                burst.text.push(c);
                burst.last = Some(now);
                let passed = match meaning {
                    CharMeaning::Text if burst.typed == before => &mut burst.typed,
                    CharMeaning::Motion if burst.moved == before => &mut burst.moved,
                    _ => {
                        burst.is_stray |= meaning == CharMeaning::Nothing;
                        return Vec::new();
                    }
                };
                *passed = burst.text.len();
                return vec![Input::Key(key)];
            }
            Token::LineEnd if !burst.text.is_empty() => '\n',
            Token::Input(Input::Key(Key::Enter)) if is_scan => '\n',
            Token::Input(Input::Key(Key::Tab)) if is_scan => '\t',
            // Two-dimensional codes end their data with EOT.
            Token::Input(Input::Key(Key::Ctrl('d'))) if is_scan => '\u{4}',
            Token::Report(_) => return Vec::new(),
            Token::LineEnd => return vec![Input::Key(Key::Enter)],
            Token::Input(input) => return self.release().into_iter().chain([input]).collect(),
        };
        burst.text.push(ending);
        burst.is_ended = true;
        burst.last = Some(now);
        Vec::new()
    }

    /// Each line is a paste of its own, so that two scans fill two fields.
    fn release(&mut self) -> Vec<Input> {
        let burst = std::mem::take(&mut self.burst);
        if !burst.is_scan() {
            let unsent = &burst.text[burst.typed.max(burst.moved)..];
            return unsent.chars().map(|c| Input::Key(Key::Char(c))).collect();
        }
        let input = |line: &str| match line {
            "\t" => Input::Key(Key::Tab),
            line => Input::Paste(line.into()),
        };
        burst.text[burst.typed..].split_inclusive(['\n', '\t']).map(input).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::runtime::Decoder;

    /// Types `text` a character every `pace` milliseconds, and writes pastes in brackets.
    fn recognised(text: &str, pace: u64, meaning: CharMeaning) -> String {
        let mut decoder = Decoder::default();
        let mut now = Instant::now();
        let mut scanner = Scanner::new(Duration::from_millis(20));
        let mut inputs = Vec::new();
        let chunk = if pace == 0 { text.len() } else { 1 };
        for bytes in text.as_bytes().chunks(chunk) {
            now += Duration::from_millis(pace);
            for token in decoder.feed(bytes, now) {
                inputs.extend(scanner.expire(now));
                inputs.extend(scanner.push(token, meaning, now));
            }
        }
        inputs.extend(scanner.expire(now + Duration::from_secs(1)));
        let written = inputs.into_iter().map(|input| match input {
            Input::Key(Key::Char(c)) => c.to_string(),
            Input::Key(key) => format!("<{key}>"),
            Input::Paste(text) => format!("[{text}]"),
            Input::Pointer(..) => unreachable!(),
        });
        written.collect()
    }

    #[test]
    fn a_scan_is_never_read_as_commands() {
        for pace in [0, 2, 16] {
            assert_eq!(recognised("q01\x1d21d\r\n", pace, CharMeaning::Command), "[q01\x1d21d\n]");
        }
        assert_eq!(recognised("7\r\n", 0, CharMeaning::Command), "[7\n]");
        assert_eq!(recognised("OK\r", 80, CharMeaning::Nothing), "[OK\n]");
    }

    #[test]
    fn in_a_field_text_is_not_held_and_the_ending_is_not_a_key() {
        assert_eq!(recognised("SN-44\r\nSN-45\r\n", 1, CharMeaning::Text), "SN-44[\n][SN-45\n]");
    }

    #[test]
    fn a_person_is_taken_at_their_word() {
        assert_eq!(recognised("r1121\r", 60, CharMeaning::Command), "r1121<Enter>");
        assert_eq!(recognised("111111\r", 0, CharMeaning::Command), "111111<Enter>");
        assert_eq!(recognised("jjk\x1b[A", 0, CharMeaning::Motion), "jjk<Up>");
    }
}
