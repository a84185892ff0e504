//! The groups of players between whom all gaps are finite, and which of them rank above which.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::encounter::Encounter;

/// Players of whom each has taken points from every other, itself or through others.
pub struct Group {
    /// In ascending order.
    pub members: Vec<usize>,
    /// As in a [`Rating`](super::Rating).
    pub dominance: isize,
}

/// Splits `count` players into groups.
pub fn split(count: usize, encounters: &[Encounter]) -> Vec<Group> {
    // An arrow leads from a player to each one that it took points from.
    let arrows = encounters.iter().flat_map(|&Encounter { players: [first, second], points }| {
        let both = [[first, second], [second, first]].into_iter().zip(points);
        both.filter_map(|(arrow, points)| (points > 0.0).then_some(arrow))
    });
    let mut graph = DiGraph::<(), ()>::with_capacity(count, encounters.len());
    let nodes: Vec<_> = (0..count).map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(arrows.clone().map(|[from, to]| (nodes[from], nodes[to])));

    // In this order, arrows lead only to earlier groups.
    let groups = kosaraju_scc(&graph);
    let mut group_of = vec![0; count];
    for (group, members) in groups.iter().enumerate() {
        for member in members {
            group_of[member.index()] = group;
        }
    }
    let arrows = arrows.map(|arrow| arrow.map(|player| group_of[player]));
    let mut arrows: Vec<_> = arrows.filter(|[from, to]| from != to).collect();
    arrows.sort_unstable();
    let below = reached(&group_of, &arrows.iter().copied());
    let above = reached(&group_of, &arrows.iter().rev().map(|&[from, to]| [to, from]));

    let group = |(group, members): (usize, Vec<NodeIndex>)| {
        let mut members: Vec<_> = members.into_iter().map(NodeIndex::index).collect();
        members.sort_unstable();
        Group { members, dominance: below[group].cast_signed() - above[group].cast_signed() }
    };
    groups.into_iter().enumerate().map(group).collect()
}

/// How many players the `arrows` lead to from each group. The arrows from a group must come before
/// those to it.
fn reached(group_of: &[usize], arrows: &(impl Iterator<Item = [usize; 2]> + Clone)) -> Vec<usize> {
    let mut counts = vec![0; group_of.len()];
    for some_players in group_of.chunks(u128::BITS as usize) {
        let mut sets = vec![0_u128; group_of.len()];
        some_players.iter().zip(0..).for_each(|(&group, bit)| sets[group] |= 1 << bit);
        arrows.clone().for_each(|[from, to]| sets[from] |= sets[to]);
        counts.iter_mut().zip(sets).for_each(|(count, set)| *count += set.count_ones() as usize);
    }
    counts
}
