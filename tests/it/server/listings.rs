//! The office's listings on the command line, which are printed as they are read.

use serde_json::Value;

use crate::support::office::Server;

#[test]
fn a_long_table_has_one_header_and_every_row_in_order() {
    let server = Server::start();
    let numbers = Vec::from_iter((0..5_200).map(|n| format!("J-{n}")));
    server.import(&format!("number,title\n{},Service\n", numbers.join(",Service\n")));
    let table = server.run(&["jobs"]);
    let first_cells = Vec::from_iter(table.lines().filter_map(|line| line.split(' ').next()));
    assert_eq!(first_cells[0], "NUMBER");
    assert_eq!(first_cells[1..], numbers);
    let title_at = table.lines().next().unwrap().find("TITLE");
    assert!(table.lines().skip(1).all(|line| line.find("Service") == title_at));
}

#[test]
fn contacts_are_found_by_any_of_their_details() {
    let server = Server::start();
    server.import(
        "number,title,customer,phone\nJ-1,Pump,Mill Bakery,555 0101\nJ-2,Fan,Quay Hotel,555 0202\n",
    );
    let names = |text: &str| {
        let listed = server.run(&["contacts", "--json", "--search", text]);
        let contacts: Vec<Value> = serde_json::from_str(&listed).unwrap();
        Vec::from_iter(contacts.into_iter().map(|contact| contact["name"].clone()))
    };
    assert_eq!(names("quay"), ["Quay Hotel"]);
    assert_eq!(names("0101"), ["Mill Bakery"]);
    assert_eq!(names("555"), ["Mill Bakery", "Quay Hotel"]);
    assert_eq!(names("%"), [""; 0]);
}
