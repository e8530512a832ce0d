use crate::{
    Cell, Piece,
    rotation::{BoxCells, CLASSIC},
};

/// An orientation of a piece with its box cut away, for dropping straight down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) width: u8,
    /// From the shape's bottom left corner.
    pub(crate) cells: [Cell; 4],
    /// The lowest cell's row in each column that the shape spans.
    pub(crate) bottoms: [u8; 4],
}

impl Shape {
    const fn new(indexes: BoxCells) -> Self {
        let (mut left, mut i) = (3, 0);
        while i < 4 {
            if indexes[i] % 4 < left {
                left = indexes[i] % 4;
            }
            i += 1;
        }
        let mut shape = Self {
            width: 0,
            cells: [Cell { x: 0, y: 0 }; 4],
            bottoms: [0; 4],
        };
        i = 0;
        while i < 4 {
            let (x, y) = (indexes[i] % 4 - left, indexes[3] / 4 - indexes[i] / 4);
            shape.cells[i] = Cell {
                x: x as i8,
                y: y as i8,
            };
            // Cells come from the top down, so the last one in a column is its lowest.
            shape.bottoms[x as usize] = y;
            if x >= shape.width {
                shape.width = x + 1;
            }
            i += 1;
        }
        shape
    }

    /// The distinct orientations of `piece`, in the order of the classic rotation system.
    pub(crate) fn all(piece: Piece) -> &'static [Self] {
        &SHAPES[piece as usize][..CLASSIC[piece as usize].len()]
    }

    /// How far each column under the shape lets its bottom row sink.
    pub(crate) fn floors(&self, heights: &[u8]) -> impl Iterator<Item = i8> {
        let bottoms = self.bottoms.into_iter().take(usize::from(self.width));
        heights
            .iter()
            .zip(bottoms)
            .map(|(height, bottom)| *height as i8 - bottom as i8)
    }
}

static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[Shape::new(CLASSIC[0][0]); 4]; 7];
    let mut i = 0;
    while i < 28 {
        let orientations = CLASSIC[i / 4];
        shapes[i / 4][i % 4] = Shape::new(orientations[i % 4 % orientations.len()]);
        i += 1;
    }
    shapes
};
