//! A flame graph as an SVG element, for a page that runs no script.

use std::io;

use inferno::flamegraph::color::{BasicPalette, Palette};
use inferno::flamegraph::{self, Direction, Options};

use super::visible;
use crate::report::section::FlameGraph;

const WIDTH: usize = 1150;

impl FlameGraph {
    /// The element. Inferno escapes every name in it.
    pub(super) fn svg(&self) -> io::Result<String> {
        // Inferno parts names at `;`, and takes a number or a tag at a name's end for its own.
        let name = |name: &String| visible::line(name).replace(';', "\u{37e}") + "\u{a0}";
        // The counts of a damaged file must not overflow in the sum.
        let most = u64::MAX / 2 / self.stacks.len().max(1) as u64;
        let line = |(names, count): &(Vec<String>, u64)| {
            format!("{} {}", Vec::from_iter(names.iter().map(name)).join(";"), count.min(&most))
        };
        let lines: Vec<String> = self.stacks.iter().map(line).collect();

        let mut options = Options::default();
        (options.direction, options.image_width) = (Direction::Inverted, Some(WIDTH));
        (options.frame_height, options.deterministic) = (20, true);
        // Black text can be read on every shade of this.
        (options.colors, options.font_width) = (Palette::Basic(BasicPalette::Orange), 0.62);
        options.count_name = "instructions".to_owned();
        let mut document = Vec::new();
        flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), &mut document)?;

        // Only the frames are taken, without the title, the script and the controls that need it.
        let document = String::from_utf8_lossy(&document);
        let frames = document
            .find("<svg id=\"frames\"")
            .and_then(|start| document[start..].trim_end().strip_suffix("</svg>"));
        let frames = frames.ok_or_else(|| io::Error::other("the flame graph has no frames"))?;
        let rows = self.stacks.iter().map(|(names, _)| names.len()).max().unwrap_or(0) + 1;
        // Inferno leaves this much room for its title.
        let (top, height) = (options.font_size * 4, rows * options.frame_height + 8);
        Ok(format!("<svg viewBox=\"0 {top} {WIDTH} {height}\" role=\"group\">{frames}</svg>"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_no_script_is_left() {
        let names = ["a; b 12", "</svg><script>alert(1)</script> & \u{1b}"].map(String::from);
        let stacks = vec![(names.to_vec(), 30), (names[..1].to_vec(), u64::MAX)];
        let svg =
            FlameGraph { caption: String::new(), stacks: stacks[..1].to_vec() }.svg().unwrap();
        assert!(svg.contains("<title>a\u{37e} b 12\u{a0} (30 instructions, 100.00%)"), "{svg}");
        assert!(svg.contains("&lt;/svg&gt;&lt;script&gt;alert(1)&lt;/script&gt; &amp; \\u{1b}"));
        assert_eq!([svg.matches("<script").count(), svg.matches("</svg>").count()], [0, 2]);
        assert!(FlameGraph { caption: String::new(), stacks }.svg().is_ok());
    }
}
