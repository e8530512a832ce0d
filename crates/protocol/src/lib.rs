//! Internal to fourfive, with no promise of stability: the messages that app and server share.
