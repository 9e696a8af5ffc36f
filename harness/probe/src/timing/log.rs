//! One thread's stack of phases and what they have cost. Clocks are read elsewhere.

use std::num::NonZeroU64;

use crate::{PhaseNode, PhaseTime, Snapshot};

/// Keeps a trace near 100 MB of JSON a thread, which Perfetto still opens.
const MAX_SPANS: usize = 1_000_000;
/// Each level of the tree is two of JSON, of which serde_json reads 128.
const MAX_LEVELS: usize = 60;

/// Readings of the clocks, in nanoseconds, and of the check work; or a difference of two.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) wall: u64,
    pub(super) user: u64,
    pub(super) system: u64,
    pub(super) check_work: u64,
}

impl Cost {
    fn add_interval(&mut self, from: Self, to: Self) {
        self.wall += to.wall.saturating_sub(from.wall);
        self.user += to.user.saturating_sub(from.user);
        self.system += to.system.saturating_sub(from.system);
        self.check_work += to.check_work.saturating_sub(from.check_work);
    }

    fn named(self, name: &str, calls: u64) -> PhaseTime {
        PhaseTime {
            name: name.to_owned(),
            calls,
            user_seconds: self.user as f64 / 1e9,
            system_seconds: self.system as f64 / 1e9,
            wall_seconds: self.wall as f64 / 1e9,
            check_work: self.check_work,
        }
    }
}

/// One run of a phase, in nanoseconds on the wall clock.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) name: &'static str,
    pub(super) start: u64,
    pub(super) end: u64,
}

/// A phase at one place in the tree.
#[derive(Clone, Default)]
struct Node {
    name: &'static str,
    phase: usize,
    calls: u64,
    exclusive: Cost,
    inclusive: Cost,
    /// By phase index.
    children: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
struct Frame {
    serial: NonZeroU64,
    node: usize,
    started: Cost,
    /// A recursive frame shares the node of the outermost one, which alone adds inclusive cost.
    is_recursive: bool,
    is_traced: bool,
}

const ROOT: usize = 0;

#[derive(Clone)]
pub(super) struct Log {
    nodes: Vec<Node>,
    stack: Vec<Frame>,
    /// By phase index: the node of that phase's outermost frame.
    running: Vec<Option<usize>>,
    pub(super) last_reading: Cost,
    next_serial: NonZeroU64,
    pub(super) spans: Vec<Span>,
    pub(super) spans_left_out: u64,
}

fn slot(by_phase: &mut Vec<Option<usize>>, phase: usize) -> &mut Option<usize> {
    if by_phase.len() <= phase {
        by_phase.resize(phase + 1, None);
    }
    &mut by_phase[phase]
}

impl Log {
    pub(super) fn new() -> Self {
        Self {
            nodes: vec![Node::default()],
            stack: Vec::new(),
            running: Vec::new(),
            last_reading: Cost::default(),
            next_serial: NonZeroU64::MIN,
            spans: Vec::new(),
            spans_left_out: 0,
        }
    }

    pub(super) fn start(
        &mut self,
        phase: usize,
        name: &'static str,
        tracing: bool,
        now: Cost,
    ) -> NonZeroU64 {
        self.advance(now);
        let serial = self.next_serial;
        self.next_serial = serial.saturating_add(1);
        // Decided at the start, so that the outer phases are the ones that a full trace keeps.
        let is_traced = tracing && self.spans.len() < MAX_SPANS;
        self.spans_left_out += u64::from(tracing && !is_traced);
        self.push(serial, phase, name, is_traced);
        serial
    }

    pub(super) fn stop(&mut self, serial: NonZeroU64, now: Cost) {
        let Some(depth) = self.stack.iter().rposition(|frame| frame.serial == serial) else {
            return;
        };
        self.advance(now);
        let survivors = self.stack[depth + 1..].to_vec();
        self.pop_to(depth);
        for frame in survivors {
            // The call moves with the frame.
            self.nodes[frame.node].calls -= 1;
            let Node { phase, name, .. } = self.nodes[frame.node];
            self.push(frame.serial, phase, name, frame.is_traced);
        }
    }

    pub(super) fn stop_all(&mut self, now: Cost) {
        self.advance(now);
        self.pop_to(0);
    }

    /// Charges the time since the last reading to the innermost phase.
    fn advance(&mut self, now: Cost) {
        if let Some(top) = self.stack.last() {
            self.nodes[top.node].exclusive.add_interval(self.last_reading, now);
        }
        self.last_reading = now;
    }

    fn push(&mut self, serial: NonZeroU64, phase: usize, name: &'static str, is_traced: bool) {
        let outermost = *slot(&mut self.running, phase);
        let node = outermost.unwrap_or_else(|| self.child_of_top(phase, name));
        self.running[phase] = Some(node);
        self.nodes[node].calls += 1;
        let (started, is_recursive) = (self.last_reading, outermost.is_some());
        self.stack.push(Frame { serial, node, started, is_recursive, is_traced });
    }

    fn child_of_top(&mut self, phase: usize, name: &'static str) -> usize {
        let parent = self.stack.last().map_or(ROOT, |top| top.node);
        let unused = self.nodes.len();
        let child = *slot(&mut self.nodes[parent].children, phase).get_or_insert(unused);
        if child == unused {
            self.nodes.push(Node { name, phase, ..Node::default() });
        }
        child
    }

    fn pop_to(&mut self, depth: usize) {
        let now = self.last_reading;
        for frame in self.stack.drain(depth..).rev() {
            let node = &mut self.nodes[frame.node];
            if !frame.is_recursive {
                node.inclusive.add_interval(frame.started, now);
                self.running[node.phase] = None;
            }
            if frame.is_traced {
                self.spans.push(Span { name: node.name, start: frame.started.wall, end: now.wall });
            }
        }
    }

    /// The phases that have stopped, with one row for each node; merging adds those up.
    pub(super) fn to_snapshot(&self) -> Snapshot {
        let rows = self.nodes[ROOT + 1..].iter();
        Snapshot {
            phases: rows.map(|node| node.exclusive.named(node.name, node.calls)).collect(),
            tree: self.subtrees(ROOT, 1),
            statistics: Vec::new(),
        }
    }

    fn subtrees(&self, parent: usize, level: usize) -> Vec<PhaseNode> {
        let subtree = |&index: &usize| {
            let node = &self.nodes[index];
            let children =
                if level < MAX_LEVELS { self.subtrees(index, level + 1) } else { Vec::new() };
            // With no calls, the node was only passed through by a frame that moved.
            (node.calls > 0 || !children.is_empty()).then(|| PhaseNode {
                inclusive: node.inclusive.named(node.name, node.calls),
                children,
            })
        };
        self.nodes[parent].children.iter().flatten().filter_map(subtree).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 3] = ["a", "b", "c"];

    fn at(seconds: u64) -> Cost {
        Cost { wall: seconds * 1_000_000_000, check_work: seconds, ..Cost::default() }
    }

    fn start(log: &mut Log, phase: usize, seconds: u64) -> NonZeroU64 {
        log.start(phase, NAMES[phase], true, at(seconds))
    }

    /// The flat rows, then the tree, each as `name:calls:seconds`.
    fn summary(log: &Log) -> (String, String) {
        fn row(time: &PhaseTime) -> String {
            assert_eq!(time.wall_seconds, time.check_work as f64);
            format!("{}:{}:{}", time.name, time.calls, time.wall_seconds)
        }
        fn tree(nodes: &[PhaseNode]) -> String {
            let each =
                |node: &PhaseNode| format!("{}({})", row(&node.inclusive), tree(&node.children));
            nodes.iter().map(each).collect::<Vec<_>>().join(" ")
        }
        let mut snapshot = Snapshot::default();
        snapshot.merge(log.to_snapshot());
        (snapshot.phases.iter().map(row).collect::<Vec<_>>().join(" "), tree(&snapshot.tree))
    }

    #[test]
    fn a_nested_phase_is_taken_out_of_the_row_and_left_in_the_tree() {
        let mut log = Log::new();
        let a = start(&mut log, 0, 10);
        let b = start(&mut log, 1, 11);
        log.stop(b, at(18));
        log.stop(a, at(20));
        let b = start(&mut log, 1, 50);
        log.stop(b, at(51));
        assert_eq!(summary(&log), ("b:2:8 a:1:3".into(), "a:1:10(b:1:7()) b:1:1()".into()));
    }

    #[test]
    fn mutual_recursion_counts_no_second_twice() {
        let mut log = Log::new();
        let frames = [(0, 0), (1, 1), (0, 3), (1, 6)].map(|(phase, t)| start(&mut log, phase, t));
        for (serial, t) in frames.into_iter().rev().zip([10, 11, 12, 13]) {
            log.stop(serial, at(t));
        }
        assert_eq!(summary(&log), ("b:2:7 a:2:6".into(), "a:2:13(b:2:11())".into()));
    }

    #[test]
    fn a_timer_that_outlives_its_parent_moves_up() {
        let mut log = Log::new();
        let a = start(&mut log, 0, 0);
        let b = start(&mut log, 1, 1);
        let c = start(&mut log, 2, 4);
        log.stop(b, at(4));
        log.stop(c, at(9));
        log.stop(a, at(10));
        assert_eq!(summary(&log), ("c:1:5 b:1:3 a:1:2".into(), "a:1:10(c:1:5() b:1:3())".into()));
    }

    #[test]
    fn phases_nested_past_the_limit_keep_their_rows_and_leave_a_readable_record() {
        let mut log = Log::new();
        (0..100).for_each(|phase| _ = log.start(phase, "nested", false, at(phase as u64)));
        log.stop_all(at(100));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, log.to_snapshot().to_json()).unwrap();

        let read = Snapshot::read(&file).unwrap();
        let levels: Vec<_> =
            std::iter::successors(read.tree.first(), |node| node.children.first()).collect();
        assert_eq!((read.phases.len(), levels.len()), (100, 60));
        assert_eq!(levels[59].inclusive.wall_seconds, 41.0);
    }

    #[test]
    fn a_full_trace_keeps_the_outer_phase_and_counts_what_it_left_out() {
        let mut log = Log::new();
        let outer = start(&mut log, 0, 0);
        log.spans.resize(MAX_SPANS, Span { name: "b", start: 0, end: 0 });
        let inner = start(&mut log, 1, 1);
        log.stop(inner, at(2));
        log.stop(outer, at(3));
        assert_eq!((log.spans.len(), log.spans_left_out), (MAX_SPANS + 1, 1));
        assert_eq!(log.spans[MAX_SPANS].name, "a");
    }
}
