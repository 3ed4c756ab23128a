//! The checker for messages.

use jobsheet::outbox::Phase;
use jobsheet::work::Author;

use super::world::World;

/// A device has all that the server holds of each of its jobs' threads, once, and holds no other
/// person's words on any other job. It may also have messages that a restore lost.
pub fn agrees_with_the_server(world: &mut World, device: usize) {
    let jobs = world.devices[device].jobs();
    let store = &world.devices[device].store;
    for job in jobs {
        let shown = store.job(job.id).unwrap().conversation;
        if job.taken_away {
            assert!(shown.iter().all(|entry| entry.author == Author::Own), "{shown:#?} stayed");
            continue;
        }
        let Ok(held) = world.server.messages(Some(&job.id.to_string())) else { continue };
        for message in held {
            let copies = Vec::from_iter(shown.iter().filter(|entry| entry.id == message.id));
            assert_eq!(copies.len(), 1, "{message:#?} is not once in {shown:#?}");
            assert_eq!(copies[0].text, message.text);
            // A technician may give up a note whose every receipt was lost on the way.
            let phases = [Phase::Confirmed, Phase::Withdrawn, Phase::Replaced];
            assert!(phases.contains(&copies[0].phase), "{message:#?} is {:?}", copies[0].phase);
        }
    }
}
