//! Changing a collection's file in place, so that a person's comments and layout stay.

use tilekeep_engine::text::stray;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::Collection;
use crate::Games;

impl Collection {
    /// The file `old` changed to hold this collection. `None` if it is not plain `[[level]]` tables,
    /// or has a stray byte, which could not be written back as it was.
    pub fn write_over(&self, games: Games, old: &str) -> Option<String> {
        stray::refuse(old, 0, None).ok()?;
        let parse = |text: &str| text.parse::<DocumentMut>().ok();
        let mut file = parse(old)?;
        let mut before = parse(&Self::read(games, old).ok()?.write())?;
        let mut after = parse(&self.write())?;
        let typed = take_levels(&mut file)?;
        let mut unused = Vec::from_iter(typed.into_iter().zip(take_levels(&mut before)?));
        let mut levels = ArrayOfTables::new();
        for (position, level) in (1..).zip(take_levels(&mut after)?) {
            let shares = |keys: &[&str]| {
                let is_same = |old: &Table, key| spelled(old, key) == spelled(&level, key);
                unused.iter().position(|(_, old)| keys.iter().all(|key| is_same(old, key)))
            };
            let same = shares(&["name", "text"]).or(shares(&["text"])).or(shares(&["name"]));
            let (mut typed, before) = same.map(|at| unused.remove(at)).unwrap_or_default();
            change(&mut typed, &before, &level);
            typed.set_position(Some(position));
            levels.push(typed);
        }
        change(&mut file, &before, &after);
        file.insert("level", Item::ArrayOfTables(levels));
        Some(file.to_string())
    }
}

fn take_levels(file: &mut DocumentMut) -> Option<ArrayOfTables> {
    let levels = file.remove("level").unwrap_or(Item::ArrayOfTables(ArrayOfTables::new()));
    if let Item::ArrayOfTables(levels) = levels { Some(levels) } else { None }
}

fn spelled(table: &Table, key: &str) -> Option<String> {
    table.get(key).map(Item::to_string)
}

/// Makes in `typed` only the changes that lead from `before` to `after`.
fn change(typed: &mut Table, before: &Table, after: &Table) {
    typed.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, new) in after.iter().filter(|(key, _)| spelled(before, key) != spelled(after, key)) {
        let comment = typed.get(key).and_then(Item::as_value).map(|old| old.decor().clone());
        typed[key] = new.clone();
        if let (Some(comment), Some(value)) = (comment, typed[key].as_value_mut()) {
            *value.decor_mut() = comment;
        }
    }
}
