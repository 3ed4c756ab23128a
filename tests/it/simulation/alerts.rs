//! Alerts, what technicians have seen, and their answers to jobs.

use super::world::World;

/// A pull stops the timer of a job that is called off, and so saves a command of its own.
pub fn remember_stopped_timers(world: &mut World, device: usize) {
    let device = &mut world.devices[device];
    let sql = "SELECT id FROM outbox WHERE kind = 'track_time' ORDER BY sequence";
    let mut query = device.store.connection().prepare_cached(sql).unwrap();
    for id in query.query_map((), |row| row.get::<_, String>("id")).unwrap() {
        let id = id.unwrap().parse().unwrap();
        if !device.saved.contains(&id) {
            device.saved.push(id);
        }
    }
}
