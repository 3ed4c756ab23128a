//! Finding out whether an edit of a contact's address is meant for their jobs' site too.

use anyhow::Result;

use super::output::{self, say};

#[derive(Debug, Clone, Copy, clap::Args)]
pub(super) struct SiteArgs {
    /// Also change the site of their open jobs at the old address, without asking
    #[arg(long, requires = "address", conflicts_with = "keep_sites")]
    move_sites: bool,
    /// Leave their open jobs at the old address, without asking
    #[arg(long, requires = "address")]
    keep_sites: bool,
}

impl SiteArgs {
    /// Whether `jobs` are to move. With nobody to ask they stay, and `by_hand` says how to move one.
    pub(super) fn are_meant(self, jobs: &[&str], by_hand: &str) -> Result<bool> {
        if self.move_sites || self.keep_sites {
            return Ok(self.move_sites);
        }
        say(format_args!("These open jobs are still at the old address: {}.", jobs.join(", ")));
        if output::can_ask() {
            return output::ask("Is the new address their site too?");
        }
        say(format_args!("Is the new address their site too? If so, run `{by_hand}` for each."));
        Ok(false)
    }
}
