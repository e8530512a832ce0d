//! Internal to fourfive: the screens and the platform beneath them.

mod platform;
