//! The best wells of one depth, each of them once.

use super::well::Well;

/// A well, and how the search came to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) well: Well,
    /// Which of the first moves leads here.
    pub(super) first: u16,
    /// The discounted attack on the way.
    pub(super) earned: f32,
    /// The part of `rank` that the wells on the way have decided.
    pub(super) settled: f32,
    pub(super) rank: f32,
}

#[derive(Clone, Copy)]
struct Seen {
    key: u64,
    value: f32,
    rank: f32,
}

pub(super) struct Beam {
    width: usize,
    nodes: Vec<(u64, Node)>,
    /// A node must rank above this to have a chance.
    bar: f32,
    /// Orders of the same moves often meet, and need only one valuation.
    seen: Vec<Seen>,
    /// Sets the keys of this depth apart from those left in `seen`.
    salt: u64,
}

impl Beam {
    pub(super) fn new(width: usize) -> Self {
        let unused = Seen {
            key: 0,
            value: 0.0,
            rank: 0.0,
        };
        Self {
            width,
            nodes: Vec::new(),
            bar: f32::MIN,
            seen: vec![unused; (width * 64).next_power_of_two().min(1 << 16)],
            salt: 1,
        }
    }

    /// Offers the node that `node` makes of the well's value.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        well: &Well,
        value: impl FnOnce() -> f32,
        node: impl FnOnce(f32) -> Node,
    ) {
        let key = well.key().wrapping_add(self.salt);
        let index = (key >> 32) as usize & (self.seen.len() - 1);
        let seen = &mut self.seen[index];
        if seen.key != key {
            let (value, rank) = (value(), f32::MIN);
            *seen = Seen { key, value, rank };
        }
        let node = node(seen.value);
        if node.rank > seen.rank.max(self.bar) {
            seen.rank = node.rank;
            self.nodes.push((key, node));
            if self.nodes.len() >= 2 * self.width + 8 {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        let better = |a: &Node, b: &Node| b.rank.total_cmp(&a.rank).then(a.first.cmp(&b.first));
        self.nodes
            .sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| better(&a.1, &b.1)));
        self.nodes.dedup_by_key(|(key, _)| *key);
        self.nodes
            .sort_unstable_by(|a, b| better(&a.1, &b.1).then(a.0.cmp(&b.0)));
        if self.nodes.len() >= self.width {
            self.nodes.truncate(self.width);
            self.bar = self.nodes[self.width - 1].1.rank;
        }
    }

    /// Hands over the nodes, best first, and is ready for another depth.
    pub(super) fn take(&mut self) -> Vec<Node> {
        self.trim();
        self.bar = f32::MIN;
        self.salt += 1;
        self.nodes.drain(..).map(|(_, node)| node).collect()
    }
}
