//! One best-first search. It drops a state that is dominated: one that another is as good as.
//!
//! # Dominance
//!
//! A state dominates another with the same board if it has taken no more turns, and has at least as
//! much health now and after each instalment of the burn. An unused ability is as good as a used
//! one. Whatever wins from the second state then wins from the first.
//!
//! There is one exception. While the Barbarian is too healthy to use the King ability, less health
//! may be better than more. Such a state is compared only with those of the same health and burn.
//!
//! A proof also takes a more damaged building to be as good as a less damaged one, where
//! [`Problem::damage_never_harms`] allows it.
//!
//! # Relaxed rules
//!
//! These merge the states that differ only in the Angry Barbarian's trail or health. Under them he
//! lights no trail, and may leave after any turn that hurt him. The Barbarian's burn is cut to the
//! trail's, since under the real rules he could end a strong burn by stepping onto the trail.
//!
//! They are never harder than the real rules, so "no win" and "no shorter win" carry over. A win
//! does not carry over: a relaxed plan counts only if it wins when it is replayed, and otherwise
//! the A* starts again under the real rules.

mod learning;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::lessons::{NO_WIN, Record};
use super::novelty::Novelty;
use super::problem::Problem;
use super::store::{Condition, Group, Key, Store};
use crate::level::Level;
use crate::piece::TOP_LEVEL;
use crate::state::{Outcome, Shield, State};
use crate::tiles::Tiles;
use crate::troop::{Burn, Fighter, Troop};

/// What a pass looks for, which decides the order that it expands states in. With any aim, running
/// out of states proves that there is no win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A*, whose first win is the shortest.
    Shortest,
    /// Greedy: novel states first, and among them those that look nearest to a win.
    AnyWin,
    /// Strongest first, so that few states are expanded before one that dominates them is found.
    NoWin,
}

/// In the greedy search, a turn still to go counts as this many turns already taken, so it presses
/// on. At 1 it takes over three times the states to win dense levels.
const TURN_LEFT_WEIGHT: u16 = 8;
/// In the greedy search, this much lost health counts as a turn taken. One shot then weighs less
/// than a step towards the Town Hall, so health mostly decides between states that are equally
/// near.
const HEALTH_PER_TURN: u16 = 8;
/// In the greedy search, each step that the rearmost of several troops is from the Town Hall counts
/// as this many turns. The bound follows only the foremost, and would let the others wander.
const REAR_WEIGHT: u16 = 32;
/// In the greedy search, this much of the Giant's lost health counts as a turn taken.
const GIANT_HEALTH_PER_TURN: u16 = 4;
/// Ranks count health down from here, so that more health comes first. It is more than the
/// Barbarian and the Angry Barbarian can have together, so no rank is negative.
const HEALTH_CEILING: u16 = 600;
const _: () = assert!(
    Troop::Barbarian.full_health(TOP_LEVEL) + Troop::Angry.full_health(TOP_LEVEL) <= HEALTH_CEILING
);

/// The memory charged for a node, with its share of the table and the queue. It is fixed, so that a
/// search stops at the same state on every platform.
pub const NODE_BYTES: u64 = 64;
const _: () = assert!(size_of::<Node>() as u64 <= NODE_BYTES);

/// The end of a list of nodes.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    key: Key,
    /// The number of the base that it is grouped by: its own, or with [`Pass::compares_damage`] one
    /// that says only which pieces stand.
    outline: u32,
    condition: Condition,
    turns: u16,
    parent: u32,
    /// The next older node of the same group.
    older: u32,
    /// Which of the problem's orders led here from the parent.
    order: u8,
    /// See [`Problem::may_need_damage`].
    may_need_damage: bool,
    /// Whether a later node dominates it, so that it need not be expanded.
    dominated: bool,
}

impl Node {
    fn group(&self) -> Group {
        self.group_by(self.outline)
    }

    fn group_by(&self, base: u32) -> Group {
        let mut key = self.key;
        key.base = base;
        (key, self.may_need_damage.then_some((self.condition.health, self.condition.burn)))
    }
}

pub struct Pass {
    problem: Rc<Problem>,
    aim: Aim,
    /// Whether it plays by the relaxed rules.
    relaxed: bool,
    /// Whether a state can dominate one whose buildings are less damaged. Damage takes turns, so
    /// this is of use only in a proof.
    compares_damage: bool,
    store: Rc<RefCell<Store>>,
    /// What the store held already.
    inherited_bytes: u64,
    /// No win under its rules is shorter than this.
    proven: u16,
    /// Its win's last node.
    winner: Option<u32>,
    /// Only where the problem has notes.
    record: Option<Record>,
    novelty: Novelty,
    nodes: Vec<Node>,
    /// Each group's hash and newest node. With the hash kept here, growing the table reads no node.
    newest: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
    /// The nodes to expand, by rank.
    queue: BTreeMap<(u16, u16), Vec<u32>>,
}

impl Pass {
    pub fn new(problem: Rc<Problem>, aim: Aim, relaxed: bool) -> Self {
        let mut start = problem.start;
        let store = match &problem.notes {
            Some((shared, _)) => shared.clone(),
            None => Rc::new(RefCell::new(Store::new(&problem.level))),
        };
        let inherited_bytes = store.borrow().bytes();
        let (novelty, nodes, newest, hasher, queue) = Default::default();
        let over = start.outcome(&problem.level).is_some();
        let compares_damage = aim == Aim::NoWin && problem.damage_never_harms();
        let mut pass = Self {
            record: problem.notes.is_some().then(Record::default),
            problem,
            aim,
            relaxed,
            compares_damage,
            store,
            inherited_bytes,
            proven: 0,
            winner: None,
            novelty,
            nodes,
            newest,
            hasher,
            queue,
        };
        if !over {
            pass.add(&mut start, Arrival::default());
        }
        pass
    }

    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// The fewest turns that this pass has not ruled out, or `None` if it has ruled out all.
    pub fn at_least(&self) -> Option<u32> {
        // A win that comes from the last node may still not be the shortest.
        let Some((&(rank, _), _)) = self.queue.first_key_value() else {
            return self.winner.map(|_| 0);
        };
        Some(if self.aim == Aim::Shortest { rank.into() } else { 0 })
    }

    pub fn bytes(&self) -> u64 {
        let stored = self.store.borrow().bytes() - self.inherited_bytes;
        self.nodes.len() as u64 * NODE_BYTES + stored + self.novelty.bytes()
    }

    /// Expands the best node. If a move from it wins, it gives the orders and the pass is over.
    pub fn expand(&mut self) -> Option<Vec<u8>> {
        self.proven = self.proven.max(self.at_least()? as u16);
        let parent = self.queue.first_entry()?.get_mut().pop()?;
        self.record.iter_mut().for_each(|it| it.expand(parent));
        let node = self.nodes[parent as usize];
        let before = self.store.borrow().unpack(node.key, node.condition);
        let problem = self.problem.clone();
        let mut similar = node.key;
        let winning = problem.find_child(&before, |order, state| {
            if state.outcome(&problem.level) == Some(Outcome::Won) {
                return Some(order);
            }
            let turns =
                node.turns.saturating_add(problem.orders[usize::from(order)].is_turn().into());
            let arrival = Arrival { parent, order, turns, similar };
            // Fire changes before anyone moves, so it is the same after most orders.
            similar.fire = self.add(state, arrival).map_or(similar.fire, |added| added.fire);
            if self.relaxed
                && (1..before[Troop::Angry].health).contains(&state[Troop::Angry].health)
            {
                state[Troop::Angry] = Fighter::default();
                self.add(state, Arrival { similar, ..arrival });
            }
            None
        });
        self.drop_dominated();
        self.winner = winning.map(|_| parent);
        winning.map(|order| self.plan(parent, order))
    }

    /// Drops dominated nodes from the front of the queue, so that the first is worth expanding.
    fn drop_dominated(&mut self) {
        while let Some(mut rank) = self.queue.first_entry() {
            while rank.get_mut().pop_if(|node| self.nodes[*node as usize].dominated).is_some() {}
            if !rank.get().is_empty() {
                break;
            }
            rank.remove();
        }
    }

    /// Queues a state unless it is dominated, and gives its key. `None` if a bound rules out a win.
    fn add(&mut self, state: &mut State, arrival: Arrival) -> Option<Key> {
        self.problem.normalise(state);
        if self.relaxed && state.king_used {
            relax(state);
        }
        let left = self.problem.turns_left(state)?;
        let Arrival { parent, order, turns, similar } = arrival;
        let (key, condition) = self.store.borrow_mut().pack(state, similar);
        let may_need_damage = self.problem.may_need_damage(state);
        let node = Node {
            key,
            outline: if self.compares_damage {
                self.store.borrow_mut().outline(&state.base)
            } else {
                key.base
            },
            condition,
            turns,
            parent,
            older: NONE,
            order,
            may_need_damage,
            dominated: false,
        };
        let admitted = self.admit(node);
        if let (Some(record), Ok(to) | Err(to)) = (&mut self.record, admitted) {
            record.add_move(to, turns - self.nodes[parent as usize].turns);
        }
        if let Ok(number) = admitted {
            self.enqueue(number, state, left);
        }
        Some(key)
    }

    /// `left` is the bound's estimate, which the lessons may raise.
    fn enqueue(&mut self, number: u32, state: &State, left: u16) {
        let node = &self.nodes[number as usize];
        let (learnt, is_on_plan) = self.recall(node, state);
        self.record.iter_mut().for_each(|it| it.add_node(left.max(learnt)));
        if learnt == NO_WIN {
            return;
        }
        let is_a_star = self.aim == Aim::Shortest;
        let (rank, tie) =
            self.rank(state, node.turns, if is_a_star { left.max(learnt) } else { left });
        // An earlier plan is followed first, as it most likely wins again.
        let tie = if is_a_star && is_on_plan { 0 } else { tie.saturating_add(1) };
        self.queue.entry((rank, tie)).or_default().push(number);
    }

    /// Stores a node and gives its number, or else that of one of its group that dominates it.
    fn admit(&mut self, mut node: Node) -> Result<u32, u32> {
        let Self { nodes, newest, aim, relaxed, store, problem, .. } = self;
        let dominates = |one: &Node, other: &Node| {
            (one.turns <= other.turns || *aim != Aim::Shortest)
                && one.condition.dominates(other.condition, *relaxed)
                && (one.key.base == other.key.base
                    || store.borrow().is_as_damaged(one.key, other.key, problem.level.buildings()))
        };
        let (group, number) = (node.group(), nodes.len() as u32);
        let hash = self.hasher.hash_one(group) as u32;
        let same = |&(other, newest): &(u32, u32)| {
            other == hash && nodes[newest as usize].group() == group
        };
        match newest.entry(widen(hash), same, |&(hash, _)| widen(hash)) {
            Entry::Vacant(entry) => drop(entry.insert((hash, number))),
            Entry::Occupied(mut entry) => {
                node.older = entry.get().1;
                let mut next = node.older;
                while let Some(other) = nodes.get_mut(next as usize) {
                    if dominates(other, &node) {
                        return Err(next);
                    }
                    other.dominated |= dominates(&node, other);
                    next = other.older;
                }
                entry.get_mut().1 = number;
            }
        }
        nodes.push(node);
        Ok(number)
    }

    /// Lower ranks are expanded first.
    fn rank(&mut self, state: &State, turns: u16, left: u16) -> (u16, u16) {
        let level = &self.problem.level;
        let (barbarian, angry) = (state.barbarian(), state[Troop::Angry].health);
        // A burn counts for half, since a win or a milder Fire may come before it is all paid.
        let weakness = HEALTH_CEILING + barbarian.burn.owed() / 2 - barbarian.health;
        match self.aim {
            // Of equal ranks the earliest come first, since they dominate many later ones. Several
            // troops have too many states for that, so those nearest to a win come first.
            Aim::Shortest if self.problem.arsenal.has_allies() => {
                (turns.saturating_add(left), left)
            }
            Aim::Shortest => (turns.saturating_add(left), turns),
            Aim::AnyWin => {
                let familiar = !self.novelty.record(level, state);
                let ally_penalty =
                    if self.problem.arsenal.has_allies() { ally_penalty(level, state) } else { 0 };
                let cost = TURN_LEFT_WEIGHT * left + weakness / HEALTH_PER_TURN + ally_penalty;
                (familiar.into(), turns.saturating_add(cost))
            }
            Aim::NoWin if self.compares_damage => {
                let healths = state.buildings(level).into_iter().map(|at| state.base.health[at]);
                let spent = if state.shield == Shield::Spent { 2 * HEALTH_CEILING } else { 0 };
                (spent + weakness, healths.map(u16::from).sum())
            }
            Aim::NoWin => {
                // Play only ever goes from the King unused, to the Angry Barbarian out, to him
                // gone. Each phase is finished before the next, and within it the shield likewise.
                let phase = u16::from(state.king_used) + u16::from(state.king_used && angry == 0);
                (2 * phase + u16::from(state.shield == Shield::Spent), weakness - angry)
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

/// Resets what the relaxed rules leave out, once the King ability is used.
fn relax(state: &mut State) {
    state.trail = Tiles::NONE;
    // Under the real rules he could step onto the trail to swap a fierce burn for a mild one. With
    // no trail to step on, he is given the milder burn for nothing.
    let barbarian = &mut state[Troop::Barbarian];
    let trail = Burn::new(Troop::Angry.attack(barbarian.level)).instalments;
    let instalments = barbarian.burn.instalments.iter_mut().zip(trail);
    instalments.for_each(|(own, trail)| *own = trail.min(*own));
}

/// What the greedy search adds to a rank, in turns, for a troop that lags behind and for the
/// Giant's wounds.
fn ally_penalty(level: &Level, state: &State) -> u16 {
    let troops = level.roster().iter().filter(|troop| troop.takes_orders());
    let troops = troops.filter_map(|&troop| state.fighter(troop));
    let rear = troops.map(|troop| troop.at.pos().steps_to(level.hall().pos())).max().unwrap_or(0);
    let giant = state.fighter(Troop::Giant);
    let wounds = giant.map_or(0, |it| Troop::Giant.full_health(it.level).saturating_sub(it.health));
    REAR_WEIGHT * rear as u16 + wounds / GIANT_HEALTH_PER_TURN
}

/// How a state was reached.
#[derive(Clone, Copy, Default)]
struct Arrival {
    parent: u32,
    order: u8,
    turns: u16,
    /// A packed state that likely shares its large parts.
    similar: Key,
}

/// The table takes its bucket from a hash's low bits and its tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
