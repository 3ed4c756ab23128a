//! How urgent a job is, read from the office's own word for its priority.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Serialize;

use crate::common::text::fold;

/// Words are matched whole, after [`fold`].
const EMERGENCY_WORDS: &str = "
    emergency emerg urgent critical immediate immediately asap highest p0 p1 sev1
    notfall notdienst dringend kritisch sofort eilig
    urgence urgente critique immediat
    emergencia urgencia critico critica inmediata inmediato imediata emergenza urgenza
    spoed noodgeval kritiek akut akutt kritisk bradskande kiireellinen
    pilne pilny awaria krytyczny nalehave surgos acil kritik darurat mendesak
    срочно срочный срочная авария аварийный критический терміново επειγον
    طارئ طارئة طوارئ عاجل عاجلة حرج حرجة فوري דחוף חירום 긴급";
const HIGH_WORDS: &str = "
    high hoch hohe haute haut elevee eleve alta alto hoog hoge hog hoj hoy korkea wysoki wysoka
    vysoka yuksek tinggi высокий высокая високий υψηλη عالي عالية مرتفع مرتفعة גבוהה 높음";
/// One of these turns the meaning round, as in "non-urgent" and "nicht dringend".
const NEGATIONS: &str = "not non no less nicht kein pas sin nao niet geen ikke inte ej nie degil
    tidak не غير ليس לא";
/// These go before a rank, as in "Priority 1".
const RANK_WORDS: &str = "p prio priority sev severity prioritat priorite prioridad prioridade";
/// Chinese and Japanese have no spaces, so these are looked for anywhere.
const EMERGENCY_SIGNS: [&str; 6] = ["紧急", "緊急", "至急", "加急", "特急", "最高"];
const NEGATION_SIGNS: [char; 2] = ['不', '非'];

/// What a word of a priority means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Emergency,
    High,
    Negation,
    Rank,
}

static MEANINGS: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| {
    let lists = [
        (EMERGENCY_WORDS, Meaning::Emergency),
        (HIGH_WORDS, Meaning::High),
        (NEGATIONS, Meaning::Negation),
        (RANK_WORDS, Meaning::Rank),
    ];
    let mut meanings = HashMap::new();
    for (words, meaning) in lists {
        meanings.extend(words.split_whitespace().map(|word| (fold(word), meaning)));
    }
    meanings
});

/// How far a job goes ahead of other work.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Urgency {
    #[default]
    Routine,
    High,
    Emergency,
}

impl Urgency {
    /// A priority that is not understood is routine.
    pub fn of(priority: &str) -> Self {
        let text = fold(priority);
        let words = Vec::from_iter(
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()),
        );
        if words.is_empty() {
            return Self::of_stars(priority);
        }
        // "Emergency (no heat)" denies nothing, and nor does "Urgent, not routine".
        let meanings = Vec::from_iter(words.iter().map(|word| MEANINGS.get(*word).copied()));
        let first_alarm =
            meanings.iter().position(|it| matches!(it, Some(Meaning::Emergency | Meaning::High)));
        let is_denied = meanings[..first_alarm.unwrap_or(0)].contains(&Some(Meaning::Negation));
        // As in "Urgent: no" and the Turkish "acil değil".
        let has_denial_last = meanings.last() == Some(&Some(Meaning::Negation));
        if is_denied || has_denial_last || text.starts_with(NEGATION_SIGNS) {
            return Self::Routine;
        }
        let has = |meaning| meanings.contains(&Some(meaning));
        let rank = words.iter().find_map(|word| word.parse::<u32>().ok());
        let is_first_rank = has(Meaning::Rank) && rank.is_some_and(|rank| rank <= 1);
        if has(Meaning::Emergency)
            || EMERGENCY_SIGNS.iter().any(|sign| text.contains(sign))
            || is_first_rank
        {
            return Self::Emergency;
        }
        // Most offices that use bare numbers count from the top, but not all do.
        let is_bare_one = words.len() == 1 && rank == Some(1);
        if has(Meaning::High) || text.contains('高') || is_bare_one {
            return Self::High;
        }
        Self::Routine
    }

    /// As Odoo shows a priority: two stars are high, and three are urgent.
    fn of_stars(priority: &str) -> Self {
        match priority.matches(['★', '⭐', '*', '!']).count() {
            0 | 1 => Self::Routine,
            2 => Self::High,
            _ => Self::Emergency,
        }
    }

    /// Whether it goes ahead of routine work.
    pub fn is_urgent(self) -> bool {
        self != Self::Routine
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_all(priorities: &str, expected: Urgency) {
        for priority in priorities.split('|') {
            assert_eq!(Urgency::of(priority), expected, "{priority:?}");
        }
    }

    #[test]
    fn emergencies_are_known_as_people_write_them() {
        assert_all(
            "emergency|Emergency (no heat)|EMERGENCY| Urgent! |1 - Critical|P1|p-1|Priority 1|Prio ١|★★★|⭐⭐⭐|!!!\
             |Notfall|Très urgent|Crítica|Срочно|Аварийный|طارئ|عَاجِل|紧急|緊急度:至急|긴급|ACİL",
            Urgency::Emergency,
        );
    }

    #[test]
    fn high_priorities_are_known_as_people_write_them() {
        assert_all(
            "high|2-High|Very High|Hoch|Élevée|Høy|Высокий|عالية|高|★★☆|1|01",
            Urgency::High,
        );
    }

    #[test]
    fn denials_and_other_words_are_routine() {
        assert_all(
            "|normal|low|Medium|0|3|5|10|P3|P10|Priority 4|★☆☆|highway|within 1 week|Non-urgent\
             |not urgent|acil değil|Non-Emergency|nicht dringend|No urgente|не срочно|غير عاجل|不紧急",
            Urgency::Routine,
        );
    }
}
