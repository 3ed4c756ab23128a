//! Chooses the few colours that a sixel picture may have, by splitting its colours into groups.
//!
//! Nothing is dithered, which keeps a drawing's lines clean and the output short.

use image::{Rgb, RgbImage};

/// Colours that agree in the top five bits of each channel count as one.
const BINS: usize = 1 << 15;

pub(super) struct Palette {
    pub(super) colours: Vec<Rgb<u8>>,
    index_of_bin: Vec<u8>,
}

/// The pixels of one bin.
#[derive(Clone, Copy, Default)]
struct Bin {
    number: usize,
    count: f64,
    sums: [f64; 3],
}

impl Bin {
    fn level(&self, channel: usize) -> f64 {
        self.sums[channel] / self.count
    }
}

/// The bins that share a colour of the palette.
struct Group {
    bins: Vec<Bin>,
    mean: [f64; 3],
    /// The channel in which the mean is furthest from the pixels, and the squared error there.
    worst_channel: usize,
    error: f64,
}

impl Group {
    fn new(bins: Vec<Bin>) -> Self {
        let total = |of: &dyn Fn(&Bin) -> f64| bins.iter().map(of).sum::<f64>();
        let count = total(&|bin| bin.count);
        let mean = [0, 1, 2].map(|channel| total(&|bin| bin.sums[channel]) / count);
        let errors = [0, 1, 2]
            .map(|channel| total(&|bin| bin.count * (bin.level(channel) - mean[channel]).powi(2)));
        let worst_channel = (0..3).max_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0);
        Self { bins, mean, worst_channel, error: errors[worst_channel] }
    }

    fn split(self) -> [Self; 2] {
        let channel = self.worst_channel;
        let is_below = |bin: &Bin| bin.level(channel) < self.mean[channel];
        let (below, above) = self.bins.into_iter().partition(is_below);
        [Self::new(below), Self::new(above)]
    }
}

impl Palette {
    /// With at most `limit` colours, and never more than 256.
    pub(super) fn of(picture: &RgbImage, limit: usize) -> Self {
        let mut groups = vec![Group::new(used_bins(picture))];
        while groups.len() < limit.min(256) {
            groups.sort_by(|a, b| a.error.total_cmp(&b.error));
            // An error this small is only the rounding of the mean.
            let Some(worst) = groups.pop_if(|group| group.error > 0.5) else { break };
            groups.extend(worst.split());
        }
        let mut index_of_bin = vec![0; BINS];
        for (index, group) in (0..=u8::MAX).zip(&groups) {
            group.bins.iter().for_each(|bin| index_of_bin[bin.number] = index);
        }
        let colour = |group: &Group| Rgb(group.mean.map(|level| level.round() as u8));
        Self { colours: groups.iter().map(colour).collect(), index_of_bin }
    }

    /// For a pixel of the picture that it was made for.
    pub(super) fn index_of(&self, pixel: Rgb<u8>) -> usize {
        self.index_of_bin[bin_number(pixel)].into()
    }
}

fn bin_number(Rgb([red, green, blue]): Rgb<u8>) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}

fn used_bins(picture: &RgbImage) -> Vec<Bin> {
    let mut bins = Vec::from_iter((0..BINS).map(|number| Bin { number, ..Bin::default() }));
    for &pixel in picture.pixels() {
        let bin = &mut bins[bin_number(pixel)];
        bin.count += 1.0;
        for (sum, level) in bin.sums.iter_mut().zip(pixel.0) {
            *sum += f64::from(level);
        }
    }
    bins.retain(|bin| bin.count > 0.0);
    bins
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thin_red_wire_keeps_its_colour_among_many_greys() {
        let red = Rgb([200, 16, 16]);
        let pixel = |x, y| if y == 0 { red } else { Rgb([x as u8; 3]) };
        let palette = Palette::of(&RgbImage::from_fn(256, 100, pixel), 16);
        assert_eq!(palette.colours.len(), 16);
        assert_eq!(palette.colours[palette.index_of(red)], red);
    }
}
