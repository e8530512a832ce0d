//! The names of keys, as a browser gives them.

use winit::keyboard::{KeyCode, PhysicalKey};

pub(super) fn w3c_code(key: PhysicalKey) -> String {
    match key {
        // winit names all the others as the W3C does.
        PhysicalKey::Code(KeyCode::SuperLeft) => "MetaLeft".into(),
        PhysicalKey::Code(KeyCode::SuperRight) => "MetaRight".into(),
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(_) => "Unidentified".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_get_their_w3c_names() {
        let keys = [
            KeyCode::ArrowLeft,
            KeyCode::KeyZ,
            KeyCode::Digit5,
            KeyCode::SuperLeft,
        ];
        assert_eq!(
            keys.map(|key| w3c_code(key.into())),
            ["ArrowLeft", "KeyZ", "Digit5", "MetaLeft"]
        );
    }
}
