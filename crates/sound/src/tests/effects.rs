use std::sync::{Arc, mpsc};

use super::listening::{largest_step, peak};
use super::{Clip, Loopback, MUSIC, Mixer, Sound, Tune, mix};
use crate::Effect::{self, *};

#[rustfmt::skip]
const ALL: [Effect; 18] = [
    Move, Turn, Hold, Lock, HardDrop, Clear(1), Clear(2), Clear(3), Clear(4), Spin, LevelUp,
    GameOver, Finish, Stone, Combo(1), Combo(8), Incoming, Garbage,
];

fn loopback() -> (Sound, mpsc::Receiver<Option<Vec<f32>>>) {
    let (sender, heard) = mpsc::sync_channel(0);
    (Sound::on(|| Ok(Box::new(Loopback(sender)))), heard)
}

/// What the device plays until it rests, which it must do soon.
fn until_rest(heard: &mpsc::Receiver<Option<Vec<f32>>>) -> Vec<f32> {
    let blocks: Vec<_> = heard.iter().take(200).map_while(|block| block).collect();
    assert!(blocks.len() < 200, "the device never rested");
    blocks.concat()
}

#[test]
fn every_effect_is_short_soft_prompt_free_of_clicks_and_unlike_the_others() {
    let mut heard = Vec::new();
    for effect in ALL {
        let mut mixer = Mixer::default();
        mixer.play_once(Arc::new(effect.render()));
        let out = mix(&mut mixer, 48_000, 48_000);
        assert!(mixer.is_silent(), "{effect:?}");
        assert!((0.04..0.25).contains(&peak(&out)), "{effect:?}");
        assert!(peak(&out[..480]) > 0.02, "{effect:?}");
        assert!(largest_step(&out) < 0.25 * peak(&out), "{effect:?}");
        let end = out.iter().rposition(|sample| *sample != 0.0).unwrap();
        assert!(peak(&out[..4]).max(peak(&out[end - 20..])) < 0.001);
        assert!(!heard.contains(&out), "{effect:?}");
        heard.push(out);
    }
}

#[test]
fn the_busiest_lock_does_not_clip_over_the_loudest_music() {
    let mut mixer = Mixer::default();
    for effect in [HardDrop, Clear(4), Spin, LevelUp, Move] {
        mixer.play_once(Arc::new(effect.render()));
    }
    assert!(peak(&mix(&mut mixer, 48_000, 48_000)) + peak(&MUSIC.samples) < 1.0);
}

#[test]
fn an_effect_adds_to_the_music_and_outlasts_its_fade() {
    let heard = |music: bool, effect: bool| {
        let mut mixer = Mixer::default();
        if music {
            mixer.play_looped(Arc::clone(&MUSIC));
        }
        mix(&mut mixer, 800, 8_000);
        if effect {
            mixer.play_once(Arc::new(GameOver.render()));
        }
        mixer.fade_out();
        mix(&mut mixer, 8_000, 8_000)
    };
    let (music, effect) = (heard(true, false), heard(false, true));
    assert!(peak(&music) > 0.05 && peak(&effect[4_000..]) > 0.05);
    let sum: Vec<f32> = music.iter().zip(effect).map(|(a, b)| a + b).collect();
    assert!(sum == heard(true, true));
}

#[test]
fn a_change_of_volume_glides_and_half_way_is_a_quarter_of_the_amplitude() {
    let mut mixer = Mixer::default();
    let (samples, rate) = (vec![0.5; 7], 8_000);
    mixer.play_looped(Arc::new(Clip { samples, rate }));
    let mut out = mix(&mut mixer, 4_800, 48_000);
    for (volume, level) in [(0.5, 0.125), (7.0, 0.5), (f32::NAN, 0.0)] {
        mixer.set_volumes(volume, 1.0);
        out.extend(mix(&mut mixer, 4_800, 48_000));
        assert_eq!(out.last(), Some(&level));
    }
    assert!(largest_step(&out) < 0.005);
}

#[test]
fn an_effect_is_in_the_first_block_at_its_own_volume_and_then_the_device_rests() {
    let (sound, heard) = loopback();
    let peaks = [1.0, 0.5].map(|volume| {
        sound.set_volumes(0.0, volume);
        sound.play(HardDrop);
        let out = until_rest(&heard);
        assert_eq!(peak(&out[..256]), peak(&out));
        peak(&out)
    });
    assert!(peaks[0] > 0.1 && peaks[1] == peaks[0] / 4.0, "{peaks:?}");
}

#[test]
fn at_no_volume_the_device_rests() {
    let (sound, heard) = loopback();
    sound.play_music(&Tune::KOROBEINIKI);
    assert!(heard.recv().unwrap().is_some());
    sound.set_volumes(0.0, 0.0);
    until_rest(&heard);
    sound.play(Finish);
    drop(sound);
    assert_eq!(heard.iter().count(), 0);
}

#[test]
fn a_device_that_is_kept_running_plays_silence_until_the_sound_is_dropped() {
    let (sound, heard) = loopback();
    sound.keep_running();
    let silent = |block: Option<Vec<f32>>| block.is_some_and(|block| peak(&block) == 0.0);
    assert!(heard.iter().take(1000).all(silent));
    drop(sound);
    until_rest(&heard);
}
