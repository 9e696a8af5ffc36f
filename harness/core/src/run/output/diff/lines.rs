//! Hunks of text lines, or of rows of hexadecimal.

use std::time::{Duration, Instant};

use similar::DiffTag;
use similar::algorithms::{Capture, Compact, Replace, myers};

use super::visible::{shown_line, shown_row};
use super::window::Windows;
use crate::report::{DiffLine, FileDiff, Hunk, LineTag};

const CONTEXT: usize = 2;
/// No hunk starts once this many lines are shown.
const MOST_LINES: usize = 30;
/// No more removed or added lines are shown in a row, so that both sides get room.
const MOST_IN_A_ROW: usize = 8;
const LINES_COMPARED: usize = 2000;
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) fn text(windows: &Windows) -> FileDiff {
    let skipped = (windows.differing_line() - windows.first_line()).saturating_sub(CONTEXT as u64);
    let [old, new] = [&windows.left, &windows.right].map(|bytes| {
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        lines.skip(skipped as usize).take(LINES_COMPARED).collect::<Vec<_>>()
    });
    let is_cut = windows.is_cut || old.len().max(new.len()) == LINES_COMPARED;
    let first_line = windows.first_line() + skipped;
    // `capture_diff_slices` does the same, but compiles every algorithm that the crate has.
    let mut hook = Compact::new(Replace::new(Capture::new()), &old, &new);
    let deadline = Some(Instant::now() + PATIENCE);
    let Ok(()) = myers::diff_deadline(&mut hook, &old, 0..old.len(), &new, 0..new.len(), deadline);
    let changes = hook.into_inner().into_inner().into_ops();

    let mut file = FileDiff { truncated: is_cut, ..FileDiff::default() };
    let mut shown = 0;
    let mut hunk: Option<Hunk> = None;
    let groups = similar::group_diff_ops(changes, CONTEXT);
    for change in groups.iter().flat_map(|group| group.iter().map(Some).chain([None])) {
        let Some((tag, removed, added)) = change.map(|change| change.as_tag_tuple()) else {
            file.hunks.extend(hunk.take());
            continue;
        };
        // Where the windows end, the sides differ only because they were cut at different lines.
        let at_the_cut =
            is_cut && shown > CONTEXT && (removed.end, added.end) == (old.len(), new.len());
        if shown >= MOST_LINES || (at_the_cut && tag != DiffTag::Equal) {
            file.truncated = true;
            hunk.take_if(|hunk| hunk.lines.iter().all(|line| line.tag == LineTag::Context));
            file.hunks.extend(hunk);
            break;
        }
        let start = || Hunk {
            left_line: first_line + removed.start as u64,
            right_line: first_line + added.start as u64,
            lines: Vec::new(),
        };
        let lines = &mut hunk.get_or_insert_with(start).lines;
        let (removed, added) = (&old[removed], &new[added]);
        let sides = match tag {
            DiffTag::Equal => vec![(LineTag::Context, removed, &[][..])],
            _ => vec![(LineTag::Removed, removed, added), (LineTag::Added, added, removed)],
        };
        for (tag, side, other) in sides {
            for (index, line) in side.iter().take(MOST_IN_A_ROW).enumerate() {
                let counterpart = other.get(index).copied().unwrap_or_default();
                let text = shown_line(line, counterpart, tag != LineTag::Context, !windows.is_cut);
                lines.push(DiffLine { tag, text });
                shown += 1;
            }
        }
        // What follows a clipped run would have the wrong line numbers.
        if removed.len().max(added.len()) > MOST_IN_A_ROW {
            (file.truncated, shown) = (true, MOST_LINES);
        }
    }
    file
}

pub(super) fn hexadecimal(windows: &Windows) -> FileDiff {
    const WIDTH: usize = 16;
    const ROWS: usize = 4;
    let first_row = (windows.offset / WIDTH as u64).saturating_sub(1);
    let start = windows.shared - (windows.offset - first_row * WIDTH as u64) as usize;
    let (mut old, mut new) =
        (windows.left[start..].chunks(WIDTH), windows.right[start..].chunks(WIDTH));
    let mut lines = Vec::new();
    for row in (first_row..).take(ROWS) {
        let sides = match (old.next(), new.next()) {
            (old, new) if old == new => vec![(LineTag::Context, old)],
            (old, new) => vec![(LineTag::Removed, old), (LineTag::Added, new)],
        };
        let shown = |(tag, bytes): (_, Option<_>)| {
            Some(DiffLine { tag, text: shown_row(row * WIDTH as u64, bytes?) })
        };
        lines.extend(sides.into_iter().filter_map(shown));
    }
    let hunk = Hunk { left_line: first_row + 1, right_line: first_row + 1, lines };
    FileDiff { hunks: vec![hunk], truncated: windows.is_cut || !old.eq(new), ..FileDiff::default() }
}
