//! The table of items. A new one is a row here, and an arm in `Fight::use_item`.

use tilekeep_engine::game::Command;
use tilekeep_engine::scene::{Ink, Look};

macro_rules! items {
    ($($item:ident $id:literal $letter:literal $glyph:literal $price:literal $about:literal)+) => {
        /// Something to carry until it is needed. Using it takes no turn.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Item { $($item),+ }

        pub const ITEMS: usize = [$($id),+].len();
        static LOOKS: [Look; ITEMS] = [$(
            Look::new(concat!("expedition.", $id), stringify!($item), $glyph, Ink::Ally, $about)
        ),+];

        impl Item {
            pub const ALL: [Self; ITEMS] = [$(Self::$item),+];
            /// The names that observations use.
            pub const IDS: [&str; ITEMS] = [$($id),+];

            pub const fn command(self) -> Command {
                [$(Command { letter: $letter, name: $id, about: $about }),+][self as usize]
            }

            pub fn price(self) -> u32 {
                [$($price),+][self as usize]
            }
        }
    };
}

items! {
    Flash "flash" '4' " ? " 80 "Stuns every monster for this turn. Takes no turn."
    Firepot "firepot" '5' " & " 60 "Blasts the eight tiles around you for 3. Takes no turn."
    Tonic "tonic" '6' " ! " 40 "Readies shove and leap, and returns the spear. Takes no turn."
}

impl Item {
    pub const fn look(self) -> &'static Look {
        &LOOKS[self as usize]
    }
}
