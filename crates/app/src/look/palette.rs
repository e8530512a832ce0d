//! The program's colours.

use eframe::egui::Color32;

pub(crate) const BACKGROUND: Color32 = Color32::from_rgb(19, 22, 31);
pub(crate) const PANEL: Color32 = Color32::from_rgb(29, 34, 47);
pub(crate) const RAISED: Color32 = Color32::from_rgb(42, 49, 67);
pub(crate) const OUTLINE: Color32 = Color32::from_rgb(60, 69, 92);
pub(crate) const WELL: Color32 = Color32::from_rgb(11, 13, 19);
pub(crate) const GRID: Color32 = Color32::from_rgb(30, 35, 49);

pub(crate) const TEXT: Color32 = Color32::from_rgb(236, 238, 244);
pub(crate) const MUTED: Color32 = Color32::from_rgb(158, 167, 188);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(240, 196, 104);
pub(crate) const ALERT: Color32 = Color32::from_rgb(255, 140, 122);

pub(crate) const WOOD: Color32 = Color32::from_rgb(220, 179, 92);
pub(crate) const WOOD_EDGE: Color32 = Color32::from_rgb(150, 112, 48);
pub(crate) const INK: Color32 = Color32::from_rgb(70, 49, 20);
pub(crate) const MARKER: Color32 = Color32::from_rgb(232, 74, 53);
pub(crate) const FOUL: Color32 = Color32::from_rgb(176, 28, 28);
pub(crate) const CURSOR: Color32 = Color32::from_rgb(22, 84, 200);
pub(crate) const ADVICE: Color32 = Color32::from_rgb(10, 118, 72);
