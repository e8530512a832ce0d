//! A study's images, font and music, decoded before anyone is let in.

use std::{
    collections::BTreeMap,
    io::Cursor,
    panic,
    sync::{Arc, mpsc},
    thread,
};

use eframe::egui::{ColorImage, Context, TextureHandle, TextureOptions};
use fourfive_study::{Music, Study};
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};
use skrifa::{FontRef, MetadataProvider, raw::TableProvider};

use crate::{look::theme, platform::Tune};

/// In pixels. Every graphics driver takes a texture of this size.
const LONGEST_SIDE: u32 = 2048;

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
}

/// The files that are still being decoded, on another thread.
pub(super) struct Loading {
    left: usize,
    decoded: mpsc::Receiver<(String, Result<Material, String>)>,
}

impl Loading {
    pub(super) fn start(study: &Study) -> Self {
        let (sender, decoded) = mpsc::channel();
        let left = study.files.len();
        let study = study.clone();
        let work = move || {
            for name in study.files.keys() {
                let material =
                    panic::catch_unwind(panic::AssertUnwindSafe(|| decode(&study, name)));
                let material = material.unwrap_or_else(|_| Err("it is damaged".into()));
                let _ = sender.send((name.clone(), material));
            }
        };
        // A browser has no threads.
        if left > 0 && thread::Builder::new().spawn(work.clone()).is_err() {
            work();
        }
        Self { left, decoded }
    }

    /// Moves what is ready into `materials`, and says whether all was there before this frame.
    pub(super) fn poll(
        &mut self,
        ctx: &Context,
        materials: &mut Materials,
    ) -> Result<bool, Broken> {
        let mut done = self.left == 0;
        for (file, material) in self.decoded.try_iter() {
            self.left -= 1;
            match material {
                Ok(Material::Font(bytes)) => theme::prefer_font(ctx, bytes),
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

    pub(super) fn tune(&self, music: &Music) -> Option<&Tune> {
        match music {
            Music::Korobeiniki => Some(&Tune::KOROBEINIKI),
            Music::File(name) => self.tunes.get(name),
        }
    }
}

fn decode(study: &Study, name: &str) -> Result<Material, String> {
    let bytes = Arc::clone(&study.files[name].bytes);
    let music = Some(Music::File(name.into()));
    if study.font.as_deref() == Some(name) {
        check_font(&bytes).map(|()| Material::Font(bytes))
    } else if study
        .conditions
        .iter()
        .any(|condition| condition.music == music)
    {
        Tune::decode(bytes).map(Material::Tune)
    } else {
        decode_image(&bytes)
            .map(Material::Image)
            .map_err(|error| error.to_string())
    }
}

/// egui panics on a font that it cannot read.
fn check_font(bytes: &[u8]) -> Result<(), String> {
    let font = FontRef::from_index(bytes, 0).map_err(|error| error.to_string())?;
    let tables = font.table_directory().table_records();
    let sound = tables
        .iter()
        .all(|table| table.length() == 0 || font.table_data(table.tag()).is_some())
        && font.head().is_ok_and(|head| head.units_per_em() > 0)
        && font.charmap().has_map()
        && font.outline_glyphs().format().is_some();
    sound
        .then_some(())
        .ok_or_else(|| "it is cut short, or lacks its characters".into())
}

fn decode_image(bytes: &[u8]) -> ImageResult<ColorImage> {
    let mut decoder = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()?
        .into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    if image.width().max(image.height()) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    image.apply_orientation(orientation);
    let size = [image.width() as usize, image.height() as usize];
    Ok(ColorImage::from_rgba_unmultiplied(
        size,
        &image.into_rgba8(),
    ))
}
