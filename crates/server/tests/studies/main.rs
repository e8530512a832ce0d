//! Remote studies, over real HTTP on the loopback address.

mod bundle;
mod checks;
mod chunks;
mod database;
mod deletion;
mod enrolment;
mod health;
mod languages;
mod ownership;
mod places;
mod release;
mod researcher;
mod site;
mod slots;
mod visitor;
mod visits;
