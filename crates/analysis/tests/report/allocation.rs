//! What the tables and the methods say of permuted blocks.

use fourfive_analysis::Options;
use fourfive_study::{Allocation, Enrolment};

use crate::data::{Data, grouped, person};

#[test]
fn a_slot_that_came_late_is_in_the_tables_and_the_methods() {
    let study = grouped() + "[allocation]\nmethod = 'blocks'\nblock_sizes = [2, 4]";
    let data = Data::new();
    for id in ["P1", "P2"] {
        let who = Enrolment {
            allocation: Some(Allocation::Blocks),
            ..person(id)
        };
        data.sit(&study, who, [1; 4]);
    }
    let columns = ["slot", "group", "allocation", "place", "games_planned"];
    let people = data.table("participants", Options::default());
    assert_eq!(
        columns.map(|name| &*people[1][name]),
        ["2", "b", "blocks", "2", "5"]
    );
    let page = data.page();
    for words in [
        "allocated at random, in permuted blocks.",
        "A block had 2 or 4 places",
        "a (n = 1) and b (n = 1)",
    ] {
        assert!(page.contains(words), "{words}");
    }
}
