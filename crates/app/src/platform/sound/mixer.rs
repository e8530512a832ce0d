//! Plays sample buffers at a device's rate.

use std::sync::Arc;

/// Seconds from silence to full level: too short to hear, long enough not to click.
const FADE_IN: f32 = 0.003;
/// Seconds from full level to silence.
const FADE_OUT: f32 = 0.15;

/// A mono recording.
pub(super) struct Clip {
    /// Within -1..=1.
    pub(super) samples: Vec<f32>,
    /// Samples a second.
    pub(super) rate: u32,
}

impl Clip {
    /// The Catmull-Rom curve through the looped samples, at a fractional index.
    fn at(&self, position: f64) -> f32 {
        let (index, len) = (position as usize, self.samples.len());
        let t = (position - index as f64) as f32;
        let near = |offset: usize| self.samples[(index + len - 1 + offset) % len];
        let (a, b, c, d) = (near(0), near(1), near(2), near(3));
        let cubic = 3.0 * (b - c) + d - a;
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * cubic))
    }
}

struct Voice {
    clip: Arc<Clip>,
    /// In samples of the clip.
    position: f64,
    gain: f32,
    /// Change of gain per second.
    slope: f32,
}

/// The sum of the clips that are sounding.
#[derive(Default)]
pub(super) struct Mixer {
    voices: Vec<Voice>,
}

impl Mixer {
    /// Starts a clip, which repeats until it is faded out.
    pub(super) fn play_looped(&mut self, clip: Arc<Clip>) {
        if !clip.samples.is_empty() {
            self.voices.push(Voice {
                clip,
                position: 0.0,
                gain: 0.0,
                slope: 1.0 / FADE_IN,
            });
        }
    }

    /// Fades out everything that is sounding now.
    pub(super) fn fade_out(&mut self) {
        for voice in &mut self.voices {
            voice.slope = -1.0 / FADE_OUT;
        }
    }

    pub(super) fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    /// Writes the next samples, within -1..=1, at `rate` samples a second.
    pub(super) fn fill(&mut self, out: &mut [f32], rate: u32) {
        out.fill(0.0);
        for voice in &mut self.voices {
            let step = f64::from(voice.clip.rate) / f64::from(rate);
            let len = voice.clip.samples.len() as f64;
            for sample in out.iter_mut() {
                *sample += voice.gain * voice.clip.at(voice.position);
                voice.gain = (voice.gain + voice.slope / rate as f32).clamp(0.0, 1.0);
                voice.position += step;
                if voice.position >= len {
                    voice.position %= len;
                }
            }
        }
        self.voices
            .retain(|voice| voice.slope > 0.0 || voice.gain > 0.0);
        for sample in out {
            *sample = sample.clamp(-1.0, 1.0);
        }
    }
}
