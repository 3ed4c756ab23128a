//! Tapes in the notation of VHS 0.10, played on a [`Terminal`]. A key sends the bytes that it sends
//! under VHS. What only shapes a recording (`Sleep`, `Set`, speeds, time limits...) is skipped.
//!
//! Keys are sent as fast as the program takes them, so a tape needs a `Wait` wherever a person
//! would look at the screen before going on.

use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use regex::Regex;

use super::pty::{Launch, Terminal, text};

/// Only a pause tells Esc from the start of a longer key, so here time is the condition.
const AFTER_ESCAPE: Duration = Duration::from_millis(120);

#[derive(Debug, PartialEq)]
pub enum Step {
    Send(String),
    /// The last letter of its sequence, whose start depends on the terminal's mode.
    Arrow(char),
    Escape,
    WaitScreen(String),
    WaitLine(String),
    Env(String, String),
}

/// Plays a whole tape as VHS does: at a shell, with the tape's `Env`.
#[track_caller]
pub fn play_at_shell(shell: Launch, tape: &str) -> Terminal {
    let with_env = |shell: Launch, (_, step): (usize, Step)| match step {
        Step::Env(name, value) => shell.env(&name, value),
        _ => shell,
    };
    let steps = parse(tape).unwrap_or_else(|error| panic!("{error}"));
    let mut terminal = steps.into_iter().fold(shell, with_env).start();
    terminal.play("Wait").play(tape);
    terminal
}

impl Terminal {
    /// Plays a tape, or a part of one. A failure shows the tape's line and the screen.
    #[track_caller]
    pub fn play(&mut self, tape: &str) -> &mut Self {
        for (line, step) in parse(tape).unwrap_or_else(|error| panic!("{error}")) {
            let place = place(tape, line);
            match step {
                Step::Send(keys) => self.send(keys),
                Step::Arrow(letter) => {
                    let start = if self.screen().application_cursor() { 'O' } else { '[' };
                    self.send(format!("\x1b{start}{letter}"));
                }
                Step::Escape => {
                    self.send("\x1b");
                    self.wait_until_read();
                    thread::sleep(AFTER_ESCAPE);
                }
                Step::WaitScreen(pattern) => self.wait_in(|it| self.read(it), &pattern, &place),
                Step::WaitLine(pattern) => self.wait_in(cursor_line, &pattern, &place),
                Step::Env(..) => {}
            }
        }
        self
    }

    #[track_caller]
    fn wait_in(&self, scope: impl Fn(&vt100::Screen) -> String, pattern: &str, place: &str) {
        let regex = Regex::new(pattern).unwrap_or_else(|error| panic!("{place}: {error}"));
        self.wait_until(place, |screen| regex.is_match(&scope(screen)).then_some(()));
    }
}

fn cursor_line(screen: &vt100::Screen) -> String {
    text(screen).lines().nth(screen.cursor_position().0.into()).unwrap_or_default().to_owned()
}

pub fn place(tape: &str, line: usize) -> String {
    format!("tape line {}: {}", line + 1, tape.lines().nth(line).unwrap_or_default().trim())
}

/// The steps of a tape, each with the index of its line. A line may hold several commands.
pub fn parse(tape: &str) -> Result<Vec<(usize, Step)>, String> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"#.*|"[^"]*"|'[^']*'|`[^`]*`|/[^/]*/|\S+"#).unwrap());
    let mut steps = Vec::new();
    for (index, line) in tape.lines().enumerate() {
        let words = WORD.find_iter(line).map(|word| word.as_str());
        let words: Vec<_> = words.filter(|word| !word.starts_with('#')).collect();
        let mut rest = &words[..];
        while !rest.is_empty() {
            let more = command(&mut rest).ok_or(format!("cannot read {}", place(tape, index)))?;
            steps.extend(more.into_iter().map(|step| (index, step)));
        }
    }
    Ok(steps)
}

/// Takes one command from the front of `words`.
fn command(words: &mut &[&str]) -> Option<Vec<Step>> {
    let name = take(words, Some)?.split('@').next()?;
    let quoted = |word| between(word, &['"', '\'', '`']);
    let pattern = |word| between(word, &['/']);
    let step = match name {
        "Hide" | "Show" => return Some(Vec::new()),
        "Sleep" => return take(words, Some).map(|_| Vec::new()),
        "Set" | "Output" | "Screenshot" | "Require" => {
            return (!std::mem::take(words).is_empty()).then(Vec::new);
        }
        "Env" => Step::Env(take(words, Some)?.into(), take(words, quoted)?.into()),
        "Type" => {
            let parts: Vec<_> = std::iter::from_fn(|| take(words, quoted)).collect();
            (!parts.is_empty()).then(|| Step::Send(parts.join(" ")))?
        }
        "Wait" | "Wait+Line" => Step::WaitLine(take(words, pattern).unwrap_or(">$").into()),
        "Wait+Screen" => Step::WaitScreen(take(words, pattern)?.into()),
        _ => {
            let times = take(words, |word| word.parse().ok()).unwrap_or(1);
            return (0..times).map(|_| key(name)).collect();
        }
    };
    Some(vec![step])
}

/// Takes the next word if `read` makes something of it.
fn take<'a, T>(words: &mut &[&'a str], read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
    let (first, rest) = words.split_first()?;
    read(first).inspect(|_| *words = rest)
}

fn between<'a>(word: &'a str, marks: &[char]) -> Option<&'a str> {
    marks.iter().find_map(|&mark| word.strip_prefix(mark)?.strip_suffix(mark))
}

fn key(name: &str) -> Option<Step> {
    Some(match name {
        "Up" => Step::Arrow('A'),
        "Down" => Step::Arrow('B'),
        "Right" => Step::Arrow('C'),
        "Left" => Step::Arrow('D'),
        "Escape" | "Ctrl+[" => Step::Escape,
        _ => Step::Send(key_bytes(name)?),
    })
}

fn key_bytes(name: &str) -> Option<String> {
    let bytes = match name {
        "Enter" | "Shift+Enter" => "\r",
        "Tab" => "\t",
        "Shift+Tab" => "\x1b[Z",
        "Space" => " ",
        "Backspace" => "\x7f",
        "Insert" => "\x1b[2~",
        "Delete" => "\x1b[3~",
        "PageUp" => "\x1b[5~",
        "PageDown" => "\x1b[6~",
        "Ctrl+Space" => "\0",
        "Alt+Enter" => "\x1b\r",
        _ => {
            let (modifiers, letter) = name.rsplit_once('+')?;
            let letter: char = letter.parse().ok().filter(char::is_ascii_alphabetic)?;
            let control = char::from(letter as u8 & 0x1f);
            return match modifiers {
                "Ctrl" => Some(control.into()),
                "Ctrl+Alt" => Some(format!("\x1b{control}")),
                "Alt" => Some(format!("\x1b{letter}")),
                _ => None,
            };
        }
    };
    Some(bytes.into())
}

#[cfg(test)]
mod tests {
    use rustix::process::Signal;

    use super::*;

    /// The expected bytes are those that VHS 0.10 sent for the same keys.
    #[test]
    fn keys_send_what_they_send_under_vhs() {
        let sent = "\x1b[A\x1b[B\x1b[B\x1b[D\x1b[C\x1b[5~\x1b[6~\x7f\x1b[3~\x1b[2~\t\x1b[Z\x1b \r\
                    \x03\x13\x1bx\x1b\r\x1b\x04\0é\\n\"x y";
        let tape = format!(
            r#"Output keys.gif
            Set Theme {{ "name": "any" }}
            Env READY "go on"
            Type "stty raw -echo; echo $READY; head -c {} | od -An -v -tx1 -w99; exit" Enter
            Wait+Screen@5s /go on/  # Raw from here.
            Sleep 1m Hide Show
            Up Down@5ms 2 Left Right PageUp PageDown Backspace Delete Insert Tab Shift+Tab
            Escape Space Enter Ctrl+C Ctrl+S Alt+x Alt+Enter Ctrl+Alt+D Ctrl+Space
            Type `é\n"` Type@1ms 'x' "y""#,
            sent.len()
        );
        let mut terminal = play_at_shell(Launch::shell().size(200, 10), &tape);
        assert!(terminal.wait_for_exit().success());
        let expected: String = sent.bytes().map(|byte| format!(" {byte:02x}")).collect();
        assert!(terminal.text().contains(&expected), "{}", terminal.text());
    }

    #[test]
    fn a_test_can_see_colours_resize_and_kill() {
        let mut terminal = play_at_shell(Launch::shell().env("TERM", "vt100").cwd("/"), "");
        terminal.resize(50, 9);
        terminal
            .play(r#"Type "printf '界 \e[32m%s\e[m %s %s %s\n' $TERM $(stty size) $PWD" Enter"#);
        terminal.wait_for("vt100 9 50 /");
        assert_eq!(terminal.cell_of("vt100").fgcolor(), vt100::Color::Idx(2));
        assert!(terminal.output().windows(5).any(|bytes| bytes == b"\x1b[32m"));
        terminal.signal(Signal::KILL);
        assert_eq!(terminal.wait_for_exit().signal(), Some("Killed"));
    }

    #[test]
    fn the_real_binary_runs_directly_and_from_the_shell() {
        assert!(Launch::jobsheet().args(["--version"]).start().wait_for_exit().success());
        play_at_shell(Launch::shell(), r#"Type "jobsheet --version; echo =$?" Enter"#)
            .wait_for("=0");
    }

    #[test]
    #[should_panic = "waiting for: tape line 2: Wait+Screen /saved/\n  | lost"]
    fn a_failure_shows_the_line_and_the_screen() {
        Launch::program("echo").args(["lost"]).start().play("# A comment\nWait+Screen /saved/");
    }

    #[test]
    fn what_vhs_would_refuse_is_refused() {
        for line in ["Home", "Ctrl+Left", "Type", "Type \"open", r"Wait /a\/b/"] {
            assert_eq!(parse(line), Err(format!("cannot read tape line 1: {line}")));
        }
    }
}
