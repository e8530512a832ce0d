use eframe::egui::Rgba;

use super::*;

/// Matrices on linear RGB from Machado, Oliveira and Fernandes (2009), at full severity.
const VISIONS: [(&str, [[f32; 3]; 3]); 4] = [
    (
        "normal",
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    ),
    (
        "protan",
        [
            [0.152, 1.053, -0.205],
            [0.115, 0.786, 0.099],
            [-0.004, -0.048, 1.052],
        ],
    ),
    (
        "deutan",
        [
            [0.367, 0.861, -0.228],
            [0.280, 0.673, 0.047],
            [-0.012, 0.043, 0.969],
        ],
    ),
    (
        "tritan",
        [
            [1.256, -0.077, -0.179],
            [-0.078, 0.931, 0.148],
            [0.005, 0.691, 0.304],
        ],
    ),
];
/// To XYZ, relative to the white of D65.
const TO_XYZ: [[f32; 3]; 3] = [
    [0.434, 0.376, 0.190],
    [0.213, 0.715, 0.072],
    [0.018, 0.109, 0.873],
];

fn cielab(colour: Color32, vision: [[f32; 3]; 3]) -> [f32; 3] {
    let apply = |matrix: [[f32; 3]; 3], [a, b, c]: [f32; 3]| {
        matrix.map(|[x, y, z]| (x * a + y * b + z * c).clamp(0.0, 1.0))
    };
    let linear = Rgba::from(colour);
    let [x, y, z] = apply(TO_XYZ, apply(vision, [linear.r(), linear.g(), linear.b()])).map(|t| {
        if t > 0.008_856 {
            t.cbrt()
        } else {
            7.787 * t + 16.0 / 116.0
        }
    });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

/// Runs `check` in each theme with each palette.
fn in_each(check: impl Fn(Appearance)) {
    for theme in Theme::ALL {
        for palette in Palette::ALL {
            set(Appearance { theme, palette });
            check(appearance());
        }
    }
}

#[track_caller]
fn assert_apart(colours: &[Color32], least: f32) {
    for (name, vision) in VISIONS {
        for (index, &one) in colours.iter().enumerate() {
            for &other in &colours[..index] {
                let (a, b) = (cielab(one, vision), cielab(other, vision));
                let distance = (0..3).map(|i| (a[i] - b[i]).powi(2)).sum::<f32>().sqrt();
                assert!(
                    distance > least,
                    "{name}: {one:?} and {other:?} are {distance} apart"
                );
            }
        }
    }
}

/// By the ratio of WCAG 2.
#[track_caller]
fn assert_contrast(ink: Color32, ground: Color32, least: f32) {
    let [a, b] = [ink, ground].map(|colour| {
        let (linear, [r, g, b]) = (Rgba::from(colour), TO_XYZ[1]);
        r * linear.r() + g * linear.g() + b * linear.b() + 0.05
    });
    let ratio = a.max(b) / a.min(b);
    assert!(ratio >= least, "{ink:?} on {ground:?} has {ratio}");
}

#[test]
fn pieces_differ_from_each_other_and_the_well_under_every_dichromacy() {
    in_each(|appearance| {
        let least = match appearance.palette {
            Palette::Standard => 25.0,
            Palette::ColourBlind => 35.0,
        };
        assert_apart(&[&Piece::ALL.map(piece)[..], &[well()]].concat(), least);
        for colour in Piece::ALL.map(piece) {
            assert_contrast(colour, well(), 3.0);
        }
    });
}

#[test]
fn the_colour_blind_palette_sets_marks_and_warnings_apart_under_every_dichromacy() {
    in_each(|appearance| {
        if appearance.palette == Palette::ColourBlind {
            assert_apart(&[marker(), foul(), cursor(), advice(), wood()], 35.0);
            assert_apart(&[accent(), alert(), text()], 35.0);
        }
    });
}

#[test]
fn text_has_the_contrast_of_wcag_aa_on_every_ground() {
    in_each(|_| {
        for ground in [background(), panel(), raised(), well()] {
            for ink in [text(), muted(), strong(), accent(), alert()] {
                assert_contrast(ink, ground, 4.5);
                assert!(suits_the_page(ink) && !suits_the_page(ground));
            }
        }
        assert_contrast(text(), outline(), 4.5);
        assert_contrast(ink(), wood(), 4.5);
    });
}
