//! Internal to fourfive, with no promise of stability: studies by link and Gomoku rooms.
