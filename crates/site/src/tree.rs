//! A game with its variations as a flat list of nodes, which is how JSON carries it: nested objects would
//! pass a parser's limit on depth long before a PGN's variations pass theirs.

use std::time::Duration;

use hpchess_rules::{
    Game, Move, Position, Ruleset,
    pgn::{self, Annotation, Record, Variation},
};
use serde::{Deserialize, Serialize};

use crate::error::{Code, Error, Result, unless_over};

/// One move of a tree. A node comes after its parent, and a parent's first child carries its line on.
#[derive(Debug, Serialize, Deserialize)]
pub struct Node<M> {
    /// The index of the move before this one, unless it is played in the starting position.
    pub parent: Option<usize>,
    #[serde(flatten)]
    pub mv: M,
    /// The comments that stand before a variation's first move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub preface: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nags: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<u64>,
}

impl<M> Node<M> {
    /// The same, with its move told in another way.
    pub fn with_move<N>(self, mv: N) -> Node<N> {
        let Node { parent, preface, comments, nags, clock_ms, mv: _ } = self;
        Node { parent, mv, preface, comments, nags, clock_ms }
    }
}

#[derive(Debug, Deserialize)]
pub struct Uci {
    uci: String,
}

/// A record's moves, the main line first. Each comes with the position before it.
pub fn flatten(record: &Record) -> Vec<Node<(Position, Move)>> {
    let main_line: Vec<_> = record.game().moves().iter().copied().zip(record.annotations()).collect();
    let mut lines = std::collections::VecDeque::from([(None, *record.game().start(), Vec::new(), main_line)]);
    let mut nodes = Vec::new();
    while let Some((mut parent, mut position, mut preface, moves)) = lines.pop_front() {
        for (mv, annotation) in moves {
            let mut comments = annotation.comments.clone();
            for variation in &annotation.variations {
                let moves: Vec<_> =
                    variation.moves.iter().map(|(mv, annotation)| (*mv, annotation)).collect();
                if moves.is_empty() {
                    comments.extend(variation.comments.clone());
                }
                lines.push_back((parent, position, variation.comments.clone(), moves));
            }
            nodes.push(Node {
                parent: parent.replace(nodes.len()),
                mv: (position, mv),
                preface: std::mem::take(&mut preface),
                comments,
                nags: annotation.nags.clone(),
                clock_ms: annotation.clock.map(|clock| clock.as_millis() as u64),
            });
            position.play_unchecked(mv);
        }
    }
    nodes
}

/// Plays a tree's main line in `game`, and gives what is said of each of those moves.
pub fn grow(game: &mut Game, nodes: &[Node<Uci>]) -> Result<Variation> {
    // The starting position's children come first, and then those of each node.
    let mut children = vec![Vec::new(); nodes.len() + 1];
    for (index, node) in nodes.iter().enumerate() {
        if node.parent.is_some_and(|parent| parent >= index) {
            return Err(
                Code::BadRequest.because(format!("nodes[{index}]: a node must come after its parent"))
            );
        }
        children[node.parent.map_or(0, |parent| parent + 1)].push(index);
    }
    let main_line =
        Tree { ruleset: game.ruleset(), nodes, children: &children }.line(*game.start(), &children[0], 0)?;
    main_line.moves.iter().try_for_each(|(mv, _)| game.play(*mv).map(drop))?;
    Ok(main_line)
}

struct Tree<'a> {
    ruleset: &'a Ruleset,
    nodes: &'a [Node<Uci>],
    children: &'a [Vec<usize>],
}

impl<'a> Tree<'a> {
    /// The line that begins with the first of `siblings`, with the others as its variations.
    fn line(&self, mut position: Position, mut siblings: &'a [usize], depth: usize) -> Result<Variation> {
        if depth > pgn::MAX_NESTING {
            return Err(
                Code::TooLarge.because(format!("variations may nest at most {} deep", pgn::MAX_NESTING))
            );
        }
        let mut line = Variation::default();
        while let Some((&index, others)) = siblings.split_first() {
            let node = &self.nodes[index];
            let blame = |error: Error| error.code.because(format!("nodes[{index}]: {error}"));
            unless_over(position.outcome()).map_err(blame)?;
            let mv = self.ruleset.parse_move(&position, &node.mv.uci).map_err(|error| blame(error.into()))?;

            let mut annotation = Annotation::default();
            // Anywhere but at the start of a variation, a comment before a move reads as the last move's.
            let opens_variation = depth > 0 && line.moves.is_empty();
            let place = if opens_variation { &mut line.comments } else { &mut annotation.comments };
            place.extend_from_slice(&node.preface);
            annotation.comments.extend_from_slice(&node.comments);
            annotation.nags.clone_from(&node.nags);
            annotation.clock = node.clock_ms.map(Duration::from_millis);
            annotation.variations =
                others.chunks(1).map(|other| self.line(position, other, depth + 1)).collect::<Result<_>>()?;
            line.moves.push((mv, annotation));
            position.play_unchecked(mv);
            siblings = &self.children[index + 1];
        }
        Ok(line)
    }
}
