//! Plays sample buffers at a device's rate.

use std::sync::Arc;

use crate::{Clip, FADE_OUT, GLIDE, gain};

/// Seconds from silence to full level: too short to hear, long enough not to click.
const FADE_IN: f32 = 0.003;

/// The Catmull-Rom curve through the looped samples, at a fractional index.
fn sample_at(clip: &Clip, position: f64) -> f32 {
    let (index, len) = (position as usize, clip.samples.len());
    let t = (position - index as f64) as f32;
    let near = |offset: usize| clip.samples[(index + len - 1 + offset) % len];
    let (a, b, c, d) = (near(0), near(1), near(2), near(3));
    let cubic = 3.0 * (b - c) + d - a;
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * cubic))
}

struct Voice {
    clip: Arc<Clip>,
    /// In samples of the clip.
    position: f64,
    looped: bool,
    gain: f32,
    /// Change of gain per second.
    slope: f32,
}

impl Voice {
    fn next(&mut self, rate: u32) -> f32 {
        let len = self.clip.samples.len() as f64;
        if self.position >= len {
            if !self.looped {
                (self.gain, self.slope) = (0.0, 0.0);
                return 0.0;
            }
            self.position %= len;
        }
        let sample = self.gain * sample_at(&self.clip, self.position);
        self.gain = (self.gain + self.slope / rate as f32).clamp(0.0, 1.0);
        self.position += f64::from(self.clip.rate) / f64::from(rate);
        sample
    }
}

/// Voices that share a volume.
struct Bus {
    voices: Vec<Voice>,
    gain: f32,
    /// What `gain` is gliding to.
    target: f32,
}

impl Default for Bus {
    fn default() -> Self {
        Self {
            voices: Vec::new(),
            gain: 1.0,
            target: 1.0,
        }
    }
}

impl Bus {
    fn set_volume(&mut self, volume: f32) {
        self.target = gain(volume);
        if self.voices.is_empty() {
            self.gain = self.target;
        }
    }

    fn add_to(&mut self, out: &mut [f32], rate: u32) {
        let step = 1.0 / (GLIDE * rate as f32);
        for sample in out {
            self.gain = self.target.clamp(self.gain - step, self.gain + step);
            let sum: f32 = self.voices.iter_mut().map(|voice| voice.next(rate)).sum();
            *sample += self.gain * sum;
        }
        self.voices
            .retain(|voice| voice.slope > 0.0 || voice.gain > 0.0);
    }
}

/// The sum of the clips that are sounding.
#[derive(Default)]
pub(crate) struct Mixer {
    music: Bus,
    effects: Bus,
}

impl Mixer {
    /// Starts music, which repeats until it is faded out.
    pub(crate) fn play_looped(&mut self, clip: Arc<Clip>) {
        self.play_music(clip, true);
    }

    pub(crate) fn play_music(&mut self, clip: Arc<Clip>, looped: bool) {
        if !clip.samples.is_empty() {
            self.music.voices.push(Voice {
                clip,
                position: 0.0,
                looped,
                gain: 0.0,
                slope: 1.0 / FADE_IN,
            });
        }
    }

    /// Starts an effect, which must begin and end in silence.
    pub(crate) fn play_once(&mut self, clip: Arc<Clip>) {
        self.effects.voices.push(Voice {
            clip,
            position: 0.0,
            looped: false,
            gain: 1.0,
            slope: 0.0,
        });
    }

    /// Fades out the music that is sounding now.
    pub(crate) fn fade_out(&mut self) {
        for voice in &mut self.music.voices {
            voice.slope = -1.0 / FADE_OUT;
        }
    }

    /// Each from 0 to 1.
    pub(crate) fn set_volumes(&mut self, music: f32, effects: f32) {
        self.music.set_volume(music);
        self.effects.set_volume(effects);
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.music.voices.is_empty() && self.effects.voices.is_empty()
    }

    /// Writes the next samples, within -1..=1, at `rate` samples a second.
    pub(crate) fn fill(&mut self, out: &mut [f32], rate: u32) {
        out.fill(0.0);
        self.music.add_to(out, rate);
        self.effects.add_to(out, rate);
        for sample in out {
            *sample = sample.clamp(-1.0, 1.0);
        }
    }
}
