//! Internal to fourfive: participants' folders on disk.
