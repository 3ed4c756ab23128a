//! The job list: today first, with filters and a search as you type.

use ratatui::layout::Rect;
use strum::VariantArray;

use super::{WIDE, job, job_row, limit_for};
use crate::common::JobRef;
use crate::language::{Phrase, calendar, phrase};
use crate::tui::canvas::{Canvas, ClickTarget, split_right, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;

use crate::tui::widgets::frame::ListFrame;
use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::search::Search;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Intent, Key, Pointer, Query, QueryAnswer, format};
use crate::work::{JobDetail, JobFilter, JobPage, JobQuery, JobRow, JobStatus, Section};

/// Wide enough for a customer, an address and an asset on one line.
const LIST_WIDTH: u16 = 84;
/// A list that is this tall has an empty line after each job.
const TALL: u16 = 26;

#[derive(Default)]
pub(super) struct Jobs {
    filter: JobFilter,
    search: Search,
    list: List<JobRef>,
    /// Keeps its greatest value, so that moving up asks nothing again.
    limit: usize,
    /// A scan has ended. If it names one job, that opens.
    scanned: bool,
    /// When the list is first shown, the job that is under way is selected.
    has_been_shown: bool,
}

fn page(world: &World) -> Option<&JobPage> {
    match world.cache.latest(QueryKind::Jobs)? {
        QueryAnswer::Jobs(page) => Some(page),
        _ => None,
    }
}

fn rows(world: &World) -> &[JobRow] {
    page(world).map_or(&[], |page| &page.rows)
}

impl Jobs {
    fn query(&self, world: &World) -> Query {
        let search = self.search.is_shown().then(|| self.search.text().to_owned());
        // A search from the default filter covers all jobs, since people often look for a finished
        // one.
        let everywhere = !self.search.text().is_empty() && self.filter == JobFilter::Current;
        let filter = if everywhere { JobFilter::All } else { self.filter };
        let limit = self.limit.max(limit_for(0));
        let zone = world.settings.zone.clone();
        Query::Jobs(JobQuery { filter, search, today: format::today(world), zone, limit })
    }

    fn reset_list(&mut self) {
        self.list = List::default();
        self.limit = 0;
    }

    fn step_filter(&mut self, by: usize) {
        let all = JobFilter::VARIANTS;
        let at = all.iter().position(|filter| *filter == self.filter).unwrap_or(0);
        self.filter = all[(at + by) % all.len()];
        self.reset_list();
    }

    fn draw_filters(&self, canvas: &mut Canvas, mut row: Rect) {
        for (index, filter) in JobFilter::VARIANTS.iter().enumerate() {
            let label = canvas.say(filter_name(*filter));
            let name = if *filter == self.filter {
                Line::new(format!("[{label}]"), Tone::Strong)
            } else {
                Line::new(format!(" {label} "), Tone::Quiet)
            };
            row = canvas.clickable(row, &name, ClickTarget::Choice(0, index));
        }
    }

    fn empty_text(&self, world: &World) -> Option<Phrase> {
        if let Some(why) = world.cache.failure(QueryKind::Jobs) {
            return Some(format::sentence(why));
        }
        world.cache.latest(QueryKind::Jobs)?;
        let link = &world.cache.status()?.link;
        if self.search.is_shown() {
            return Some(phrase!("jobs-no-job-matches"));
        }
        Some(match (self.filter, link.error) {
            (JobFilter::Current, Some(link_error)) if link.last_contact.is_none() => {
                phrase!("jobs-no-jobs-fetched", label = link_error.label())
            }
            (JobFilter::Current, _) if link.last_contact.is_none() || link.pulling => {
                phrase!("jobs-fetching")
            }
            (JobFilter::Current, _) => {
                phrase!("jobs-no-jobs-now")
            }
            _ => phrase!("jobs-no-jobs-here"),
        })
    }
}

impl Screen for Jobs {
    fn title(&self, _: &World) -> Phrase {
        phrase!("jobs-title")
    }

    fn queries(&self, world: &World) -> Vec<Query> {
        let preview = self.list.key().filter(|_| world.size.width >= WIDE);
        [self.query(world)].into_iter().chain(preview.map(|&job| Query::Job(job))).collect()
    }

    fn refresh(&mut self, world: &mut World) {
        // Until the answer is to this search, the first row is the one to select.
        if world.cache.is_ready(&self.query(world)) {
            if !self.has_been_shown && !self.search.is_shown() {
                let under_way = |row: &JobRow| {
                    matches!(row.local_status, JobStatus::Travelling | JobStatus::InProgress)
                };
                self.list.select(rows(world).iter().position(under_way).unwrap_or(0));
            }
            self.has_been_shown = true;
            self.list.follow(rows(world), |row| row.id);
            self.limit = self.limit.max(limit_for(self.list.index()));
        }
    }

    fn resume(&mut self, cx: &mut ScreenContext<'_>) {
        let ready = cx.world.cache.is_ready(&self.query(cx.world));
        if ready && std::mem::take(&mut self.scanned) && rows(cx.world).len() == 1 {
            self.act(KeyAction::Enter, cx);
        }
    }

    fn offers(&self, _: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        if self.list.key().is_some() {
            offers.extend([
                KeyAction::Enter.hint(phrase!("jobs-open")),
                KeyAction::Report.hint(phrase!("jobs-report")),
            ]);
        }
        if self.search.is_shown() {
            offers.push(KeyAction::Back.hint(phrase!("jobs-clear-search")));
        }
        offers.push(KeyAction::Search.hint(phrase!("jobs-search")));
        if !self.search.typing {
            offers.push(
                KeyAction::Left
                    .hint(phrase!("jobs-filter"))
                    .explained(phrase!("jobs-show-previous-filter")),
            );
            offers.push(KeyAction::Right.help_only().explained(phrase!("jobs-show-next-filter")));
        }
        offers.push(
            KeyAction::Next.hint(phrase!("jobs-outbox")).explained(phrase!("jobs-show-next-tab")),
        );
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match (action, self.list.key().copied()) {
            (KeyAction::Enter, Some(job)) => {
                self.search.typing = false;
                cx.open(job::Job::new(job));
            }
            (KeyAction::Report, Some(job)) => cx.request(Intent::OpenDraft(job)),
            (KeyAction::Search, _) => {
                self.search.begin();
                self.reset_list();
            }
            (KeyAction::Back, _) => self.search = Search::default(),
            (KeyAction::Left, _) => self.step_filter(JobFilter::VARIANTS.len() - 1),
            (KeyAction::Right, _) => self.step_filter(1),
            _ => drop(self.list.navigate(action)),
        }
    }

    fn is_typing(&self) -> bool {
        self.search.typing
    }

    fn key(&mut self, key: Key, _: &mut ScreenContext<'_>) -> bool {
        let taken = self.search.key(key, &mut self.list);
        if taken {
            self.limit = 0;
        }
        taken
    }

    fn paste(&mut self, text: &str, _: &mut ScreenContext<'_>) -> bool {
        self.scanned = self.search.paste(text);
        self.reset_list();
        true
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if let ClickTarget::Choice(_, index) = target {
            self.filter = JobFilter::VARIANTS[index];
            self.reset_list();
        } else if self.list.press(target) {
            self.refresh(cx.world);
            self.act(KeyAction::Enter, cx);
        }
    }

    fn job(&self) -> Option<JobRef> {
        self.list.key().copied()
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let rows = rows(world);
        let preview_width =
            if area.width >= WIDE && !rows.is_empty() { preview_width(area.width) } else { 0 };
        let (area, preview) = split_right(area, preview_width);
        let frame = ListFrame::draw(canvas, area);
        let has_more = page(world).is_some_and(|page| page.more);
        let position = self.list.position_so_far(has_more);
        if self.search.is_shown() {
            self.search.draw(canvas, frame.top, phrase!("jobs-search-prompt"));
            frame.caption(canvas, "", position);
        } else {
            self.draw_filters(canvas, frame.top);
            frame.caption(canvas, filter_caption(world, self.filter), position);
        }
        let list_width = area.width;
        let area = frame.rows;
        if let Some(text) = self.empty_text(world).filter(|_| rows.is_empty()) {
            list::empty(canvas, area, &text);
        }
        let is_first = |index: usize| index == 0 || rows[index - 1].section != rows[index].section;
        let job_height = |index: usize| job_row::height(world, list_width, &rows[index]);
        let gap = u16::from(area.height >= TALL);
        let height = |index| job_height(index) + gap + u16::from(is_first(index));
        self.list.draw(canvas, area, rows.len(), height, |canvas, index, area| {
            let heading = is_first(index).then(|| heading(world, rows[index].section));
            let area = list::under_heading(canvas, area, heading);
            let (area, _) = split_top(area, job_height(index));
            let area = list::marked(canvas, area, index == self.list.index());
            job_row::draw(world, canvas, list_width, area, &rows[index]);
        });
        if preview_width > 0 {
            let detail = self.list.key().and_then(|&job| world.cache.job(job));
            draw_preview(world, canvas, preview, detail);
        }
    }
}

fn heading(world: &World, section: Section) -> Line {
    match section {
        Section::Urgent => Line::new(world.say(phrase!("jobs-urgent")), Tone::Attention),
        Section::Today => Line::new(world.say(phrase!("jobs-today")), Tone::Accent)
            .then_dotted(world.say(today(world)), Tone::Time),
        Section::Overdue => Line::new(world.say(phrase!("jobs-overdue")), Tone::Waiting),
        Section::Upcoming => Line::new(world.say(phrase!("jobs-upcoming")), Tone::Accent),
        Section::Unscheduled => Line::new(world.say(phrase!("jobs-no-date")), Tone::Accent),
        Section::Done => Line::new(world.say(phrase!("jobs-done")), Tone::Quiet),
    }
}

fn today(world: &World) -> Phrase {
    calendar::with_weekday(format::date(world, world.time()))
}

fn filter_name(filter: JobFilter) -> Phrase {
    match filter {
        JobFilter::Current => phrase!("filter-current"),
        JobFilter::Today => phrase!("filter-today"),
        JobFilter::Unsent => phrase!("filter-unsent"),
        JobFilter::Done => phrase!("filter-done"),
        JobFilter::All => phrase!("filter-all"),
    }
}

/// What a filter lists. For today, that is how far the day has come.
fn filter_caption(world: &World, filter: JobFilter) -> Phrase {
    match filter {
        JobFilter::Current => phrase!("jobs-about-current"),
        JobFilter::Today => {
            let done = rows(world).iter().filter(|job| !job.local_status.is_open()).count();
            phrase!("jobs-about-today", today = today(world), done)
        }
        JobFilter::Unsent => phrase!("jobs-about-unsent"),
        JobFilter::Done => phrase!("jobs-about-done"),
        JobFilter::All => phrase!("jobs-about-all"),
    }
}

/// The list takes no more than its rows can use, and the preview has the rest.
fn preview_width(screen_width: u16) -> u16 {
    screen_width - (screen_width / 5 * 3).min(LIST_WIDTH).max(screen_width / 2)
}

fn draw_preview(world: &World, canvas: &mut Canvas, area: Rect, detail: Option<&JobDetail>) {
    let inside = canvas.panel(area, detail.map(job::name).unwrap_or_default(), Tone::Strong);
    let mut doc = world.document(inside.width);
    if let Some(detail) = detail {
        job::describe(world, detail, &mut doc);
    }
    canvas.lines(inside, &doc.lines);
}
