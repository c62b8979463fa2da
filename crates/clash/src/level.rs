//! The part of a game that never changes.

use crate::moves::Move;
use crate::observe::Backdrop;
use crate::piece::{Kind, Piece};
use crate::rules::GUNS;
use crate::setup::Setup;
use crate::tiles::{PerTile, Spot, Tiles};
use crate::troop::Troop;

/// A finished [`Setup`], with the tables that the rules look things up in.
/// `repr(C)` keeps what every step reads together at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Level {
    hall: Spot,
    classic: bool,
    /// Whether any troop is on offer.
    deploys: bool,
    buildings: Tiles,
    guarded: Tiles,
    by_kind: [Tiles; Kind::ALL.len()],
    attacks: PerTile<u8>,
    setup: Setup,
    pub(crate) backdrop: Backdrop,
}

impl Level {
    /// `None` without a Town Hall.
    pub fn new(setup: Setup) -> Option<Self> {
        let mut by_kind = [Tiles::NONE; Kind::ALL.len()];
        let (mut buildings, mut guarded) = (Tiles::NONE, Tiles::NONE);
        let mut attacks = PerTile::default();
        for (at, piece) in setup.pieces() {
            by_kind[piece.kind as usize] |= Tiles::of(at);
            attacks[at] = piece.attack() as u8;
            if piece.kind == Kind::Bomb || GUNS.contains(&piece.kind) {
                guarded |= at.within(piece.kind.range());
            }
            if piece.kind.is_building() {
                buildings |= Tiles::of(at);
            }
        }
        let hall = by_kind[Kind::TownHall as usize].leftmost()?;
        let deploys = setup.offers().any(|(ware, _)| ware.troop().is_some());
        Some(Self {
            classic: setup.is_classic(),
            deploys,
            backdrop: Backdrop::of(&setup),
            setup,
            hall,
            by_kind,
            buildings,
            guarded,
            attacks,
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether it uses nothing that the classic game lacks.
    pub fn is_classic(&self) -> bool {
        self.classic
    }

    /// The moves that it knows. To a classic level the others are only unknown letters.
    pub fn moves(&self) -> &'static [Move] {
        if self.classic { &Move::CLASSIC } else { &Move::ALL }
    }

    pub fn move_for(&self, letter: char) -> Option<Move> {
        Move::from_letter(letter).filter(|choice| choice.is_classic() || !self.classic)
    }

    /// The troops that can ever be on its board, in the order of [`Troop::ALL`].
    pub fn roster(&self) -> &'static [Troop] {
        if self.deploys { &Troop::ALL } else { &Troop::ALL[..2] }
    }

    pub fn hall(&self) -> Spot {
        self.hall
    }

    /// The piece that began there.
    pub fn piece(&self, at: Spot) -> Option<Piece> {
        self.setup.piece(at)
    }

    /// Where pieces of this kind began.
    pub fn tiles_of(&self, kind: Kind) -> Tiles {
        self.by_kind[kind as usize]
    }

    /// The tiles on which a Bomb or a gun could hurt a troop.
    pub fn guarded(&self) -> Tiles {
        self.guarded
    }

    /// Where buildings began.
    pub fn buildings(&self) -> Tiles {
        self.buildings
    }

    /// The Attack of the piece that began there.
    pub fn attack(&self, at: Spot) -> u16 {
        self.attacks[at].into()
    }
}
