//! Random keys, pastes, presses and resizes, with the disk's answers delayed at random.
//!
//! `JOBSHEET_STORMS=500 cargo test --release storm` runs more seeds.

use std::collections::HashMap;
use std::time::Duration;

use fastrand::Rng;
use jobsheet::common::JobRef;
use jobsheet::tui::{Effect, Input, Intent, Key, Message, Pointer, StoreState};
use jobsheet::work::{Draft, Request};

use super::app::{TestApp, settings};
use super::scenes::SCENES;

const STEPS: usize = 300;
const PASTES: [&str; 6] =
    ["SN-001\n", "a\x1b[2J\u{202e}b\x1d", "سَلَام 冷却 e\u{301}", "1,250", "\n\n\n", "\u{301}\0\t"];

fn input(rng: &mut Rng) -> Input {
    use Key::{
        BackTab, Backspace, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right,
        Tab, Up, WordLeft, WordRight,
    };
    let at = (rng.u16(..90), rng.u16(..26)).into();
    Input::Key(match rng.u8(..100) {
        0..3 => return Input::Paste(rng.choice(PASTES).unwrap().into()),
        3..8 => {
            return Input::Pointer(
                rng.choice([Pointer::Press, Pointer::Drag, Pointer::WheelDown]).unwrap(),
                at,
            );
        }
        8..12 => Key::Ctrl(rng.choice(b"rrrfuwkvgtlzc").map(|&c| c.into()).unwrap()),
        12..45 => Key::Char(
            rng.choice(
                "rrr1111223    stpnfeduvacwlyoqD!+-/?.é冷\u{301}".chars().collect::<Vec<_>>(),
            )
            .unwrap(),
        ),
        45..82 => rng.choice([Enter, Enter, Enter, Down, Down, Tab, Right]).unwrap(),
        82..87 => Esc,
        _ => rng
            .choice([
                Up, Left, Home, End, PageUp, PageDown, BackTab, Backspace, Delete, WordLeft,
                WordRight,
            ])
            .unwrap(),
    })
}

/// Carries an effect out, and holds the store to every draft that it was given.
fn perform(app: &mut TestApp, effect: Effect, saved: &mut HashMap<JobRef, Draft>) {
    let gone = match &effect {
        Effect::SaveDraft(draft) => {
            let earlier = saved.insert(draft.job, (**draft).clone());
            assert!(
                earlier.is_none_or(|it| it.report_id == draft.report_id),
                "a draft was begun anew"
            );
            None
        }
        Effect::Do(Intent::Change(Request::Submit(draft) | Request::Discard(draft))) => {
            Some(draft.job)
        }
        _ => None,
    };
    let is_write = matches!(effect, Effect::SaveDraft(_) | Effect::Do(_));
    app.perform(effect);
    saved.retain(|&job, _| Some(job) != gone || app.store.job(job).unwrap().has_draft);
    for (&job, draft) in saved.iter().filter(|_| is_write) {
        let now = app.now();
        assert_eq!(&app.store.open_draft(job, &now).unwrap().draft, draft);
    }
}

fn storm(seed: u64) -> usize {
    let (mut rng, mut app, mut saved) = (Rng::with_seed(seed), TestApp::new(), HashMap::new());
    let in_reports = SCENES
        .iter()
        .filter(|scene| scene.name.starts_with("re") || scene.name.contains("conflict"));
    (rng.choice(in_reports.collect::<Vec<_>>()).unwrap().reach)(&mut app);
    let mut saves = 0;
    for step in 1..=STEPS {
        let message = match rng.u8(..100) {
            _ if step == STEPS => Message::Hangup,
            0..3 => Message::Resize((rng.u16(..130), rng.u16(..42)).into()),
            3..15 => app.tick(Duration::from_millis(rng.u64(..2000))),
            _ => Message::Input(input(&mut rng)),
        };
        app.post(message);
        app.frame();
        while (step == STEPS || rng.u8(..4) > 0)
            && let Some(effect) = app.backlog.pop_front()
        {
            saves += usize::from(matches!(effect, Effect::SaveDraft(_)));
            perform(&mut app, effect, &mut saved);
        }
        if app.quit {
            app.restart(settings(), StoreState::Open { demo: false });
        } else if app.backlog.is_empty() && rng.u8(..50) == 0 {
            app.sync();
        }
    }
    saves
}

#[test]
fn a_storm_causes_no_panic_and_loses_no_saved_draft() {
    let storms = std::env::var("JOBSHEET_STORMS").map_or(6, |count| count.parse().unwrap());
    let run =
        |seed| std::panic::catch_unwind(|| storm(seed)).unwrap_or_else(|_| panic!("seed {seed}"));
    assert!((0..storms).map(run).sum::<usize>() > 20, "the storms hardly touched a draft");
}
