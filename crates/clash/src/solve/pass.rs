//! One best-first search, which drops every state that another is at least as good as.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::novelty::Novelty;
use super::problem::Problem;
use super::store::{Condition, Position, Store};
use crate::piece::Kind;
use crate::state::{Outcome, Shield, State};
use crate::tiles::Tiles;
use crate::troop::{Burn, Fighter, Troop};

/// What a pass is ordered for. Whatever that is, running out of states proves that there is no win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// A*, whose first win is the shortest.
    Shortest,
    /// Nearest to a win first, and what is only more of the same last.
    AnyWin,
    /// Strongest first, so that no state is expanded before one that makes it needless.
    NoWin,
}

/// The end of a list of nodes.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    condition: Condition,
    turns: u16,
    parent: u32,
    /// The next older node with the same key.
    rival: u32,
    /// Which of the problem's orders led here from the parent.
    order: u8,
    /// Whether it has rivals only of the same health and burn.
    too_healthy: bool,
    outdone: bool,
}

impl Node {
    /// What rivals have in common.
    fn key(&self) -> (Position, Option<(u16, Burn)>) {
        (self.position, self.too_healthy.then_some((self.condition.health, self.condition.burn)))
    }
}

pub struct Pass {
    problem: Rc<Problem>,
    aim: Aim,
    /// Whether it plays by rules that are never harder than the real ones, and have fewer states:
    /// the Angry Barbarian lights no trail, and may be sent off after any turn that hurt him.
    lenient: bool,
    store: Store,
    novelty: Novelty,
    nodes: Vec<Node>,
    /// For each key, its hash and its newest node. Growing the table then reads no node.
    newest: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
    /// The nodes to expand, by rank.
    queue: BTreeMap<(u16, u16), Vec<u32>>,
}

impl Pass {
    pub fn new(problem: Rc<Problem>, aim: Aim, lenient: bool) -> Self {
        let mut start = problem.start;
        let store = Store::new(&problem.level);
        let (novelty, nodes, newest, hasher, queue) = Default::default();
        let over = start.outcome(&problem.level).is_some();
        let mut pass = Self { problem, aim, lenient, store, novelty, nodes, newest, hasher, queue };
        if !over {
            pass.add(&mut start, Way::default());
        }
        pass
    }

    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// The fewest turns that this pass has not ruled out, or `None` if it has ruled out all.
    pub fn at_least(&self) -> Option<u32> {
        let (&(rank, _), _) = self.queue.first_key_value()?;
        Some(if self.aim == Aim::Shortest { rank.into() } else { 0 })
    }

    pub fn bytes(&self) -> u64 {
        self.nodes.len() as u64 * 64 + self.store.bytes() + self.novelty.bytes()
    }

    /// Expands the best node. If a move from it wins, it gives the orders and the pass is over.
    pub fn expand(&mut self) -> Option<Vec<u8>> {
        let parent = self.queue.first_entry()?.get_mut().pop()?;
        let node = self.nodes[parent as usize];
        let before = self.store.unpack(node.position, node.condition);
        let problem = self.problem.clone();
        let mut near = node.position;
        // A bit for each order that a shield would be wasted on.
        let mut harmless = 0u32;
        for (order, given) in (0..).zip(&problem.orders) {
            if given
                .shields
                .is_some_and(|plain| before.shield != Shield::Ready || harmless >> plain & 1 == 1)
            {
                continue;
            }
            let mut state = before;
            let Some(exposed) = given.carry_out(&problem.level, &mut state) else { continue };
            if given.shields.is_none() && !exposed.0 {
                harmless |= 1 << order;
            }
            match state.outcome(&problem.level) {
                Some(Outcome::Won) => return Some(self.plan(parent, order)),
                Some(Outcome::Lost) => continue,
                None => {}
            }
            let turns = node.turns.saturating_add(given.is_turn().into());
            let way = Way { parent, order, turns, near };
            // Fire changes before anyone moves, so it is the same after most orders.
            near.fire = self.add(&mut state, way).map_or(near.fire, |added| added.fire);
            if self.lenient
                && (1..before[Troop::Angry].health).contains(&state[Troop::Angry].health)
            {
                state[Troop::Angry] = Fighter::default();
                self.add(&mut state, Way { near, ..way });
            }
        }
        self.tidy();
        None
    }

    /// Brings a node that is worth expanding to the front of the queue.
    fn tidy(&mut self) {
        while let Some(mut rank) = self.queue.first_entry() {
            while rank.get_mut().pop_if(|node| self.nodes[*node as usize].outdone).is_some() {}
            if !rank.get().is_empty() {
                break;
            }
            rank.remove();
        }
    }

    /// Queues a state unless it is hopeless or needless, and gives its position if it has hope.
    fn add(&mut self, state: &mut State, way: Way) -> Option<Position> {
        self.simplify(state);
        let left = self.problem.turns_left(state)?;
        let Way { parent, order, turns, near } = way;
        let (position, condition) = self.store.pack(state, near);
        let too_healthy = self.problem.is_too_healthy(state);
        let node = Node {
            position,
            condition,
            turns,
            parent,
            rival: NONE,
            order,
            too_healthy,
            outdone: false,
        };
        if let Some(number) = self.admit(node) {
            let rank = self.rank(state, turns, left);
            self.queue.entry(rank).or_default().push(number);
        }
        Some(position)
    }

    /// Forgets what makes no difference to this pass.
    fn simplify(&self, state: &mut State) {
        state.extras.active = Troop::Barbarian;
        if state.standing(&self.problem.level, Kind::Wizard).is_empty() {
            state.beat = 0;
        }
        if self.lenient && state.king_used {
            state.trail = Tiles::NONE;
            // Stepping onto the trail would swap a fiercer burn for its own, so that is granted.
            let barbarian = &mut state[Troop::Barbarian];
            let trail = Burn::new(Troop::Angry.attack(barbarian.level)).instalments;
            let instalments = barbarian.burn.instalments.iter_mut().zip(trail);
            instalments.for_each(|(own, trail)| *own = trail.min(*own));
        }
    }

    /// Numbers a node, unless a rival is at least as good.
    fn admit(&mut self, mut node: Node) -> Option<u32> {
        let Self { nodes, newest, aim, lenient, .. } = self;
        let covers = |one: &Node, other: &Node| {
            let angry = one.condition.angry_health.cmp(&other.condition.angry_health);
            (one.turns <= other.turns || *aim != Aim::Shortest)
                && (angry.is_eq() || *lenient && angry.is_gt() && other.condition.angry_health > 0)
                && one.condition.outlasts(other.condition)
        };
        let (key, number) = (node.key(), nodes.len() as u32);
        let hash = self.hasher.hash_one(key) as u32;
        let same =
            |&(other, newest): &(u32, u32)| other == hash && nodes[newest as usize].key() == key;
        match newest.entry(widen(hash), same, |&(hash, _)| widen(hash)) {
            Entry::Vacant(entry) => drop(entry.insert((hash, number))),
            Entry::Occupied(mut entry) => {
                node.rival = entry.get().1;
                let mut next = node.rival;
                while let Some(rival) = nodes.get_mut(next as usize) {
                    if covers(rival, &node) {
                        return None;
                    }
                    rival.outdone |= covers(&node, rival);
                    next = rival.rival;
                }
                entry.get_mut().1 = number;
            }
        }
        nodes.push(node);
        Some(number)
    }

    /// Lower ranks are expanded first.
    fn rank(&mut self, state: &State, turns: u16, left: u16) -> (u16, u16) {
        let level = &self.problem.level;
        let (barbarian, angry) = (state.barbarian(), state[Troop::Angry].health);
        let weakness = 600 + barbarian.burn.owed() / 2 - barbarian.health;
        match self.aim {
            Aim::Shortest => (turns.saturating_add(left), turns),
            Aim::AnyWin => {
                let stale = !self.novelty.note(level, state);
                (stale.into(), turns.saturating_add(8 * left + weakness / 8))
            }
            Aim::NoWin => {
                let king = u16::from(state.king_used) + u16::from(state.king_used && angry == 0);
                (2 * king + u16::from(state.shield == Shield::Spent), weakness - angry)
            }
        }
    }

    /// The orders that lead to a node, and then one more.
    fn plan(&self, mut node: u32, last: u8) -> Vec<u8> {
        let mut orders = vec![last];
        // The start is node 0.
        while node > 0 {
            let Node { order, parent, .. } = self.nodes[node as usize];
            orders.push(order);
            node = parent;
        }
        orders.reverse();
        orders
    }
}

/// How a state was reached.
#[derive(Clone, Copy, Default)]
struct Way {
    parent: u32,
    order: u8,
    turns: u16,
    near: Position,
}

/// The table takes its bucket from a hash's low bits and its tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
