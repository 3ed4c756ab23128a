//! From a terminal's bytes to keys, as a pure function of the bytes and when they came.
//!
//! crossterm's reader is not used because a serial line delivers a sequence in pieces, which it
//! takes for separate keys. This one knows the sequences of xterm, the Linux console and a VT, and
//! holds a bounded number of bytes.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use crate::tui::{Input, Key, Pointer};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
/// An Esc with nothing after it for this long is the Esc key.
const LONE_ESC: Duration = Duration::from_millis(50);
/// `ESC O` with nothing after it for this long is Alt with a capital O.
const LONE_ESC_O: Duration = Duration::from_millis(100);
/// Anything else that is unfinished is surely a sequence, and is given longer.
const UNFINISHED: Duration = Duration::from_secs(1);
const LONGEST_SEQUENCE: usize = 64;
/// A longer paste is delivered in pieces.
const PASTE_BYTES: usize = 1 << 20;
const PASTE_END: &[u8] = b"\x1b[201~";

/// What some bytes meant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    Input(Input),
    /// CR and LF together: a scanner's ending, or Enter on a few terminals.
    LineEnd,
    Report(Report),
}

/// The terminal's answer to a question about its graphics.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Report {
    HasSixel,
    CellSize { width: u16, height: u16 },
    SixelColours(u16),
    LargestSixel { width: u16, height: u16 },
}

impl Token {
    pub fn char(&self) -> Option<char> {
        match self {
            Self::Input(Input::Key(Key::Char(c))) => Some(*c),
            _ => None,
        }
    }
}

impl From<Key> for Token {
    fn from(key: Key) -> Self {
        Self::Input(Input::Key(key))
    }
}

/// Keeps the bytes that do not yet mean anything.
#[derive(Debug, Default)]
pub struct Decoder {
    held: Vec<u8>,
    pasting: bool,
    /// The last byte was a CR, so an LF next is part of the same line ending.
    after_cr: bool,
    last_byte_at: Option<Instant>,
}

/// What the start of some bytes is.
enum Parsed {
    Unfinished,
    /// This many bytes, which may mean nothing to us.
    Whole(usize, Option<Token>),
    PasteStart(usize),
}

impl Decoder {
    /// When what is held will be given up on, if no more comes.
    pub fn deadline(&self) -> Option<Instant> {
        if self.pasting {
            return Some(self.last_byte_at? + UNFINISHED);
        }
        let timeout = match self.held[..] {
            [] => return None,
            [ESC] | [ESC, ESC] => LONE_ESC,
            [ESC, b'O'] => LONE_ESC_O,
            _ => UNFINISHED,
        };
        Some(self.last_byte_at? + timeout)
    }

    /// Takes the bytes that came at `now`. Call it with none to let a timeout expire.
    pub fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Token> {
        let mut tokens = Vec::new();
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            let held = std::mem::take(&mut self.held);
            if std::mem::take(&mut self.pasting) {
                tokens.push(paste(&held));
            } else if matches!(held[..], [ESC] | [ESC, ESC]) {
                tokens.extend(held.iter().map(|_| Token::from(Key::Esc)));
            }
        }
        if bytes.is_empty() {
            return tokens;
        }
        let mut rest = bytes;
        if self.after_cr && !self.pasting {
            rest = rest.strip_prefix(b"\n").unwrap_or(rest);
        }
        self.last_byte_at = Some(now);
        self.after_cr = bytes.ends_with(b"\r");
        while let [byte, after @ ..] = rest {
            if !self.pasting && self.held.is_empty() && rest.starts_with(b"\r\n") {
                tokens.push(Token::LineEnd);
                rest = &rest[2..];
                continue;
            }
            self.held.push(*byte);
            self.take_complete_tokens(&mut tokens);
            rest = after;
        }
        tokens
    }

    /// Takes whatever the byte just added has completed.
    fn take_complete_tokens(&mut self, tokens: &mut Vec<Token>) {
        if self.pasting {
            if let Some(text) = self.held.strip_suffix(PASTE_END) {
                tokens.push(paste(text));
                self.held = Vec::new();
                self.pasting = false;
            } else if self.held.len() >= PASTE_BYTES + PASTE_END.len() {
                // Cut between two UTF-8 characters.
                let is_start = |&at: &usize| self.held[at] & 0xc0 != 0x80;
                let cut =
                    (PASTE_BYTES - 3..=PASTE_BYTES).rev().find(is_start).unwrap_or(PASTE_BYTES);
                tokens.push(paste(self.held.drain(..cut).as_slice()));
            }
            return;
        }
        while !self.held.is_empty() {
            let used = match parse(&self.held) {
                Parsed::Unfinished => return,
                Parsed::Whole(used, token) => {
                    tokens.extend(token);
                    used
                }
                Parsed::PasteStart(used) => {
                    self.pasting = true;
                    used
                }
            };
            self.held.drain(..used);
        }
    }
}

fn paste(bytes: &[u8]) -> Token {
    Token::Input(Input::Paste(
        String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n"),
    ))
}

fn key(used: usize, key: Key) -> Parsed {
    Parsed::Whole(used, Some(key.into()))
}

fn parse(bytes: &[u8]) -> Parsed {
    match *bytes {
        [] | [ESC] | [ESC, ESC] | [ESC, b'[', b'['] => Parsed::Unfinished,
        [ESC, b'[', b'[', letter @ b'A'..=b'E'] => key(4, Key::Function(letter - b'A' + 1)),
        // A mouse report from a terminal that does not know the newer form.
        [ESC, b'[', b'M', button, x, y] => {
            let [button, x, y] = [button, x, y].map(|it| it.saturating_sub(32).into());
            Parsed::Whole(6, pointer(button, x, y))
        }
        [ESC, b'[', b'M', ..] => Parsed::Unfinished,
        [ESC, b'[', ref body @ ..] => control_sequence(body),
        [ESC, b'O', ref body @ ..] => application_key(body),
        [ESC, b'\t'] => key(2, Key::BackTab),
        [ESC, ESC, next, ..] if next != b'[' && next != b'O' => key(1, Key::Esc),
        // Ctrl-C must work from anywhere, also straight after Esc.
        [ESC, CTRL_C] => key(1, Key::Esc),
        // Terminals send Alt as an Esc in front of the key. No key with Alt does anything.
        [ESC, ref with_alt @ ..] => match parse(with_alt) {
            // A report has come close behind the Esc key.
            Parsed::Whole(..) if is_report(with_alt) => key(1, Key::Esc),
            Parsed::Whole(used, _) => Parsed::Whole(used + 1, None),
            Parsed::PasteStart(used) => Parsed::PasteStart(used + 1),
            Parsed::Unfinished => Parsed::Unfinished,
        },
        [b'\r' | b'\n', ..] => key(1, Key::Enter),
        [b'\t', ..] => key(1, Key::Tab),
        [0x08 | 0x7f, ..] => key(1, Key::Backspace),
        [0, ..] => Parsed::Whole(1, None),
        [control @ 1..=26, ..] => key(1, Key::Ctrl((b'a' + control - 1).into())),
        _ => match str::from_utf8(bytes).map_err(|error| error.error_len()) {
            Ok(text) => Parsed::Whole(text.len(), text.chars().next().map(|c| Key::Char(c).into())),
            Err(None) => Parsed::Unfinished,
            Err(Some(bad)) => key(bad, Key::Char(char::REPLACEMENT_CHARACTER)),
        },
    }
}

/// What follows `ESC O`: an arrow, a function key or the keypad, in application mode.
fn application_key(body: &[u8]) -> Parsed {
    let used = body.len() + 2;
    let pressed = match body.last() {
        // Some terminals put Shift, Ctrl or Num Lock in front of the letter, as numbers.
        None | Some(b'0'..=b'9' | b';') if used < LONGEST_SEQUENCE => return Parsed::Unfinished,
        Some(&ESC) => return Parsed::Whole(used - 1, None),
        Some(b'M') => Some(Key::Enter),
        Some(b'I') => Some(Key::Tab),
        Some(b' ') => Some(Key::Char(' ')),
        Some(b'X') => Some(Key::Char('=')),
        // The keypad's `*+,-./` and digits, each sent as the character 64 places on.
        Some(letter @ b'j'..=b'y') => Some(Key::Char((letter - 64).into())),
        Some(&letter) => key_for_letter(letter),
        None => None,
    };
    Parsed::Whole(used, pressed.map(Token::from))
}

/// What follows `ESC [`.
fn control_sequence(body: &[u8]) -> Parsed {
    let used = body.len() + 2;
    let (last, parameters) = match body.split_last() {
        Some((&last @ 0x40..=0x7e, parameters)) => (last, parameters),
        Some((0x20..=0x3f, _)) if used >= LONGEST_SEQUENCE => return Parsed::Whole(used, None),
        None | Some((0x20..=0x3f, _)) => return Parsed::Unfinished,
        // It was cut short by something else, which is then read for itself.
        Some(_) => return Parsed::Whole(used - 1, None),
    };
    let text = str::from_utf8(parameters).unwrap_or_default();
    let numbers: Vec<u16> =
        text.trim_start_matches(['<', '?']).split(';').map(|it| it.parse().unwrap_or(0)).collect();
    let token = match (last, &numbers[..]) {
        (b'c' | b'S', _) if text.starts_with('?') => report(last, &numbers).map(Token::Report),
        (b't', &[6, height, width]) => Some(Token::Report(Report::CellSize { width, height })),
        _ if text.starts_with('?') => None,
        (b'~', [200]) => return Parsed::PasteStart(used),
        (b'M', &[button, x, y]) if text.starts_with('<') => pointer(button, x, y),
        (b'~', [number, ..]) => key_for_number(*number).map(Token::from),
        (letter, [_]) => key_for_letter(letter).map(Token::from),
        (letter @ (b'A'..=b'D' | b'F' | b'H'), [1, modifiers]) => {
            // 1 is no modifier and 2 is Shift. Ctrl or Alt makes the arrows move by words.
            match key_for_letter(letter) {
                Some(Key::Left) if *modifiers > 2 => Some(Key::WordLeft.into()),
                Some(Key::Right) if *modifiers > 2 => Some(Key::WordRight.into()),
                key => key.map(Token::from),
            }
        }
        _ => None,
    };
    Parsed::Whole(used, token)
}

fn is_report(sequence: &[u8]) -> bool {
    matches!(sequence, [ESC, b'[', b'?', ..] | [ESC, b'[', .., b't'])
}

/// Device attributes, of which 4 is sixel graphics, or one of the limits of those graphics.
fn report(last: u8, numbers: &[u16]) -> Option<Report> {
    match (last, numbers) {
        (b'c', [_, attributes @ ..]) if attributes.contains(&4) => Some(Report::HasSixel),
        (b'S', &[1, 0, colours @ (2..)]) => Some(Report::SixelColours(colours)),
        (b'S', &[2, 0, width @ (1..), height @ (1..)]) => {
            Some(Report::LargestSixel { width, height })
        }
        _ => None,
    }
}

fn key_for_letter(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'F' => Key::End,
        b'H' => Key::Home,
        b'P'..=b'S' => Key::Function(letter - b'P' + 1),
        b'Z' => Key::BackTab,
        _ => return None,
    })
}

fn key_for_number(number: u16) -> Option<Key> {
    Some(match u8::try_from(number).ok()? {
        1 | 7 => Key::Home,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        number @ 11..=15 => Key::Function(number - 10),
        number @ 17..=21 => Key::Function(number - 11),
        _ => return None,
    })
}

fn pointer(button: u16, x: u16, y: u16) -> Option<Token> {
    let pointer = match button {
        0 => Pointer::Press,
        32 => Pointer::Drag,
        64 => Pointer::WheelUp,
        65 => Pointer::WheelDown,
        _ => return None,
    };
    Some(Token::Input(Input::Pointer(pointer, Position::new(x.checked_sub(1)?, y.checked_sub(1)?))))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Decodes pieces that come `gap` milliseconds apart, then lets a long time pass.
    fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>, gap: u64) -> Vec<Token> {
        let mut decoder = Decoder::default();
        let mut now = Instant::now();
        let mut tokens = Vec::new();
        for piece in pieces {
            now += Duration::from_millis(gap);
            tokens.extend(decoder.feed(piece, now));
        }
        tokens.extend(decoder.feed(&[], now + UNFINISHED));
        assert_eq!(decoder.deadline(), None);
        tokens
    }

    fn keys(keys: &[Key]) -> Vec<Token> {
        keys.iter().map(|&key| key.into()).collect()
    }

    #[test]
    fn bytes_that_trickle_in_mean_what_they_mean_together() {
        let bytes = "\x1b[A\x1bOB\x1b[1;5Cس\x1b[<0;3;2M\x1b[200~a\r\nb\x1b[201~\x1b[3~".as_bytes();
        let mut expected = keys(&[Key::Up, Key::Down, Key::WordRight, Key::Char('س')]);
        expected.push(Token::Input(Input::Pointer(Pointer::Press, Position::new(2, 1))));
        expected.extend([Token::Input(Input::Paste("a\nb".into())), Key::Delete.into()]);
        assert_eq!(decode([bytes], 0), expected);
        assert_eq!(decode(bytes.chunks(1), 2), expected);
        assert_eq!(decode(bytes.chunks(1), 40), expected);
    }

    #[test]
    fn esc_alone_is_esc() {
        assert_eq!(
            decode([&b"\x1b"[..], b"[", b"A"], 60),
            keys(&[Key::Esc, Key::Char('['), Key::Char('A')])
        );
        assert_eq!(decode([&b"\x1b\x1b\x1b"[..]], 0), keys(&[Key::Esc; 3]));
        assert_eq!(decode([&b"\x1b\x03"[..]], 0), keys(&[Key::Esc, Key::Ctrl('c')]));
    }

    #[test]
    fn a_key_with_alt_is_nothing() {
        for key in ["t", "T", "O", "7", " ", "é", "س", "\r", "\x7f", "\x14", "\x1b[D", "\x1bOA"] {
            let with_alt = format!("\x1b{key}");
            let tokens = decode([with_alt.as_bytes(), b"x"], 150);
            assert_eq!(tokens, keys(&[Key::Char('x')]), "{key:?}");
            assert_eq!(decode(with_alt.as_bytes().chunks(1), 2), [], "{key:?}");
        }
    }

    #[test]
    fn the_keypad_in_application_mode_types_what_is_printed_on_it() {
        let bytes = "pqrstuvwxyjklmnoX".chars().map(|letter| format!("\x1bO{letter}"));
        let bytes = bytes.collect::<String>() + "\x1bO2u\x1bOM";
        let mut expected: Vec<_> = "0123456789*+,-./=5".chars().map(Key::Char).collect();
        expected.push(Key::Enter);
        assert_eq!(decode([bytes.as_bytes()], 0), keys(&expected));
        assert_eq!(decode(bytes.as_bytes().chunks(1), 40), keys(&expected));
    }

    #[test]
    fn the_linux_console_is_understood() {
        let expected = [Key::BackTab, Key::Backspace, Key::Backspace, Key::Function(1), Key::Home];
        assert_eq!(decode([&b"\x1b\t\x08\x7f\x1b[[A\x1b[1~"[..]], 0), keys(&expected));
    }

    #[test]
    fn a_line_ending_is_one_key_however_it_is_cut() {
        assert_eq!(decode([&b"\r\n"[..]], 0), [Token::LineEnd]);
        assert_eq!(decode([&b"\r"[..], b"\n", b"\r\0"], 5), keys(&[Key::Enter, Key::Enter]));
    }

    #[test]
    fn a_paste_is_delivered_whole_even_if_it_is_huge_or_never_ends() {
        let text = "é".repeat(PASTE_BYTES);
        let tokens = decode([b"\x1b[200~x", text.as_bytes()], 0);
        let pasted = tokens.iter().map(|token| match token {
            Token::Input(Input::Paste(piece)) => piece.as_str(),
            other => panic!("{other:?}"),
        });
        assert!(pasted.collect::<String>() == format!("x{text}"));
    }

    #[test]
    fn a_report_among_keys_costs_none_of_them() {
        let bytes = b"a\x1b\x1b[6;20;10tb\x1b\x1b[?62;4c\x1b\x1b[?1;2c";
        let cell = Token::Report(Report::CellSize { width: 10, height: 20 });
        let [a, b, esc] = [Key::Char('a'), Key::Char('b'), Key::Esc].map(Token::from);
        let expected = [a, esc.clone(), cell, b, esc.clone(), Token::Report(Report::HasSixel), esc];
        assert_eq!(decode(bytes.chunks(1), 2), expected);
    }

    #[test]
    fn reports_and_broken_sequences_are_not_keys() {
        assert_eq!(
            decode([&b"\x1b[?62;6c\x1b[12;40R\x1b[1;\x1b[B\x1b[9"[..]], 0),
            keys(&[Key::Down])
        );
    }
}
