//! Calls of every function of the form language, which editing text seldom arrives at.

use fastrand::Rng;
use jobsheet::forms::Expression;

use super::targets::expressions::{FUNCTIONS, VALUES, check};
use crate::support::cases;

#[test]
fn no_function_panics_whatever_its_arguments() {
    let values: Vec<&str> = VALUES.split(' ').collect();
    let mut rng = Rng::with_seed(1);
    for _ in 0..cases(1500) {
        assert!(check(call(&values, 2, &mut rng).as_bytes()));
    }
}

/// A function with arguments of any type, as many as it takes.
fn call(values: &[&str], depth: u8, rng: &mut Rng) -> String {
    let functions: Vec<&str> = FUNCTIONS.split(' ').collect();
    loop {
        let mut argument = || match rng.u8(..4) {
            0 if depth > 0 => call(values, depth - 1, rng),
            1 => {
                let operator = rng.choice(["+", "-", "*", "div", "mod", "<"]).unwrap();
                let [left, right] = [(); 2].map(|()| rng.choice(values).unwrap());
                format!("{left} {operator} {right}")
            }
            _ => rng.choice(values).unwrap().to_string(),
        };
        let arguments = [(); 4].map(|()| argument());
        let name = rng.choice(&functions).unwrap();
        let mut counts = [0, 1, 2, 3, 4];
        rng.shuffle(&mut counts);
        let calls = counts.map(|count| format!("{name}({})", arguments[..count].join(", ")));
        if let Some(call) = calls.into_iter().find(|call| call.parse::<Expression>().is_ok()) {
            return call;
        }
    }
}
