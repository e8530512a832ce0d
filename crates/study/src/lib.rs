//! Internal to fourfive: studies, sessions and logs.
