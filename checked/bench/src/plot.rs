//! The plot of look-up cost against size.

use crate::Build;
use crate::measure::Cell;
use crate::row::{OURS, SIZES};
use crate::table::size_label;
use anyhow::{Context, Result};
use plotters::coord::Shift;
use plotters::prelude::*;
use std::path::Path;

/// Okabe and Ito's colours, which stay distinct for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 0, 0),
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
];

/// A name, and nanoseconds at each size.
type Series = (String, Vec<(f64, f64)>);

pub(crate) fn draw(cells: &[Cell], path: &Path) -> Result<()> {
    let mut integers = series(cells, "set/sparse");
    let dense = series(cells, "set/dense").into_iter().find(|(name, _)| name == OURS);
    integers.extend(dense.map(|(name, points)| (format!("{name}, dense keys"), points)));

    let page = SVGBackend::new(path, (960, 420)).into_drawing_area();
    page.fill(&WHITE)?;
    let (left, right) = page.split_horizontally(480);
    panel(&left, "u32 keys", &integers)?;
    panel(&right, "String keys", &series(cells, "set/string"))?;
    page.present().with_context(|| format!("cannot write `{}`", path.display()))
}

fn series(cells: &[Cell], row: &str) -> Vec<Series> {
    let cells: Vec<&Cell> =
        cells.iter().filter(|cell| cell.build == Build::Optimized && cell.row == row).collect();
    let names = cells
        .first()
        .into_iter()
        .flat_map(|cell| &cell.shares)
        .map(|(name, _)| name.replace('`', ""));
    let points = |side: usize| {
        cells.iter().map(move |cell| {
            ((cell.size as f64).log2(), cell.shares[side].1 * cell.baseline_nanoseconds)
        })
    };
    names.enumerate().map(|(side, name)| (name, points(side).collect())).collect()
}

fn panel(area: &DrawingArea<SVGBackend<'_>, Shift>, title: &str, series: &[Series]) -> Result<()> {
    let times = || series.iter().flat_map(|(_, points)| points).map(|point| point.1);
    let (least, most) = (times().fold(f64::MAX, f64::min), times().fold(0.0, f64::max));
    let exponents = SIZES.map(|size| size.ilog2() as i32);
    let sizes =
        (exponents[0] - 1..exponents[SIZES.len() - 1] + 1).with_key_points(exponents.to_vec());
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(44)
        .y_label_area_size(58)
        .build_cartesian_2d(sizes, (least / 1.5..most * 1.5).log_scale())?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .x_desc("elements")
        .x_label_formatter(&|&exponent| size_label(1 << exponent))
        .y_desc("nanoseconds for one look-up")
        .y_label_formatter(&|time| format!("{time:.0}"))
        .draw()?;
    for ((name, points), colour) in series.iter().zip(COLOURS) {
        let style = colour.stroke_width(if name.starts_with(OURS) { 3 } else { 1 });
        chart
            .draw_series(LineSeries::new(
                points.iter().map(|&(size, time)| (size as i32, time)),
                style,
            ))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperLeft)
        .label_font(("sans-serif", 15))
        .background_style(WHITE.mix(0.85))
        .draw()?;
    Ok(())
}
