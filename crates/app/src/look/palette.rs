//! The program's colours.

use eframe::egui::Color32;

pub(crate) fn background() -> Color32 {
    Color32::from_rgb(19, 22, 31)
}

pub(crate) fn panel() -> Color32 {
    Color32::from_rgb(29, 34, 47)
}

pub(crate) fn raised() -> Color32 {
    Color32::from_rgb(42, 49, 67)
}

pub(crate) fn outline() -> Color32 {
    Color32::from_rgb(60, 69, 92)
}

pub(crate) fn well() -> Color32 {
    Color32::from_rgb(11, 13, 19)
}

pub(crate) fn grid() -> Color32 {
    Color32::from_rgb(30, 35, 49)
}

pub(crate) fn text() -> Color32 {
    Color32::from_rgb(236, 238, 244)
}

pub(crate) fn muted() -> Color32 {
    Color32::from_rgb(158, 167, 188)
}

pub(crate) fn accent() -> Color32 {
    Color32::from_rgb(240, 196, 104)
}

pub(crate) fn alert() -> Color32 {
    Color32::from_rgb(255, 140, 122)
}

pub(crate) fn wood() -> Color32 {
    Color32::from_rgb(220, 179, 92)
}

pub(crate) fn wood_edge() -> Color32 {
    Color32::from_rgb(150, 112, 48)
}

pub(crate) fn ink() -> Color32 {
    Color32::from_rgb(70, 49, 20)
}

pub(crate) fn marker() -> Color32 {
    Color32::from_rgb(232, 74, 53)
}

pub(crate) fn foul() -> Color32 {
    Color32::from_rgb(176, 28, 28)
}

pub(crate) fn cursor() -> Color32 {
    Color32::from_rgb(22, 84, 200)
}

pub(crate) fn advice() -> Color32 {
    Color32::from_rgb(10, 118, 72)
}
