//! A study's images, font and music, decoded before anyone is let in.

use std::{
    collections::BTreeMap,
    sync::{Arc, mpsc},
    thread,
};

use eframe::egui::{ColorImage, Context, TextureHandle, TextureOptions};
use fourfive_media::{check_font, decode_image};
use fourfive_sound::Tune;
use fourfive_study::{FileKind, MediaKind, Music, Study};

use crate::look::theme;

#[derive(Default)]
pub(super) struct Materials {
    images: BTreeMap<String, TextureHandle>,
    tunes: BTreeMap<String, Tune>,
}

/// A file that cannot be used.
pub(super) struct Broken {
    pub(super) file: String,
    pub(super) cause: String,
}

enum Material {
    Font(Arc<[u8]>),
    Image(ColorImage),
    Tune(Tune),
    /// The browser fetches it when it is played.
    Streamed,
    /// The session reads it.
    Log,
}

/// The files that are still being decoded, on another thread.
pub(super) struct Loading {
    left: usize,
    /// The font of the study's language.
    fallback: Option<Arc<[u8]>>,
    is_new: bool,
    decoded: mpsc::Receiver<(String, Result<Material, String>)>,
}

impl Loading {
    pub(super) fn start(study: &Study) -> Self {
        let (sender, decoded) = mpsc::channel();
        let left = study.files.len();
        let fallback = study.texts.font().map(|font| Arc::clone(&font.bytes));
        let study = study.clone();
        let work = move || {
            for name in study.files.keys() {
                let _ = sender.send((name.clone(), decode(&study, name)));
            }
        };
        // A browser has no threads.
        if left > 0 && thread::Builder::new().spawn(work.clone()).is_err() {
            work();
        }
        Self {
            left,
            fallback,
            is_new: true,
            decoded,
        }
    }

    /// Moves what is ready into `materials`, and says whether all was there before this frame.
    pub(super) fn poll(
        &mut self,
        ctx: &Context,
        materials: &mut Materials,
    ) -> Result<bool, Broken> {
        let mut done = self.left == 0;
        if std::mem::take(&mut self.is_new) && self.fallback.is_some() {
            theme::set_fonts(ctx, None, self.fallback.clone());
            done = false;
        }
        for (file, material) in self.decoded.try_iter() {
            self.left -= 1;
            match material {
                Ok(Material::Streamed) => {}
                Ok(Material::Font(bytes)) => {
                    theme::set_fonts(ctx, Some(bytes), self.fallback.clone())
                }
                Ok(Material::Log) => {}
                Ok(Material::Tune(tune)) => _ = materials.tunes.insert(file, tune),
                Ok(Material::Image(image)) => {
                    let texture = ctx.load_texture(&file, image, TextureOptions::LINEAR);
                    materials.images.insert(file, texture);
                }
                Err(cause) => return Err(Broken { file, cause }),
            }
        }
        for (file, tune) in &materials.tunes {
            done &= tune.is_ready().map_err(|cause| Broken {
                file: file.clone(),
                cause,
            })?;
        }
        Ok(done)
    }
}

impl Materials {
    pub(super) fn image(&self, name: &str) -> Option<&TextureHandle> {
        self.images.get(name)
    }

    pub(super) fn sound(&self, name: &str) -> Option<&Tune> {
        self.tunes.get(name)
    }

    pub(super) fn tune(&self, music: &Music) -> Option<&Tune> {
        match music {
            Music::Korobeiniki => Some(&Tune::KOROBEINIKI),
            Music::File(name) => self.tunes.get(name),
        }
    }
}

fn decode(study: &Study, name: &str) -> Result<Material, String> {
    let bytes = Arc::clone(&study.files[name].bytes);
    match study.file_kind(name) {
        FileKind::Log => Ok(Material::Log),
        FileKind::Font => check_font(&bytes).map(|()| Material::Font(bytes)),
        FileKind::Media(_) if cfg!(target_arch = "wasm32") => Ok(Material::Streamed),
        FileKind::Media(MediaKind::Video) => Err(study.needs_browser().unwrap_or_default()),
        FileKind::Music | FileKind::Media(MediaKind::Sound) => {
            Tune::decode(bytes).map(Material::Tune)
        }
        FileKind::Image => decode_image(&bytes).map(|image| {
            let size = [image.width() as usize, image.height() as usize];
            Material::Image(ColorImage::from_rgba_unmultiplied(size, &image))
        }),
    }
}
