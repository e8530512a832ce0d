//! Remote studies, over real HTTP on the loopback address.

mod bundle;
mod checks;
mod chunks;
mod database;
mod deletion;
mod enrolment;
mod researcher;
mod site;
mod visitor;
