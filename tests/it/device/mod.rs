//! The real client against the real server, through the command line and a real link.

mod alerts;
mod amendments;
mod conflicts;
mod finding_jobs;
mod history;
mod hours;
mod kills;
mod kills_while_waiting;
mod link_faults;
mod messages;
mod operations;
mod other_servers;
mod photos;
mod pushing;
mod restores;
mod saving;
mod search;
mod stock;

use jobsheet::netem::{Link, Profile};

use crate::support::device::Device;
use crate::support::office::Server;

const TECHNICIAN: &str = "north";

/// A server with jobs `J-1` to `J-3`, and their technician's device behind a link.
struct Field {
    server: Server,
    link: Link,
    device: Device,
}

impl Field {
    fn new() -> Self {
        let server = Server::start();
        server.import(
            "number,title,technician,customer,phone,description\n\
             J-1,Boiler,north,Mill Bakery,555 0101,Service it\n\
             J-2,Chiller,north,Quay Hotel,555 0102,Service it\n\
             J-3,Pump,north,Ridge Farm,555 0103,Service it\n",
        );
        let link = Link::start(server.address(), Profile::CLEAR).unwrap();
        let device = Device::enrolled(&server, &link.url(), TECHNICIAN);
        Self { server, link, device }
    }
}

/// One field of each thing in a list.
fn each(list: &[serde_json::Value], field: &str) -> Vec<serde_json::Value> {
    list.iter().map(|item| item[field].clone()).collect()
}
