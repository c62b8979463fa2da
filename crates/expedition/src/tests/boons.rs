use super::room;
use crate::boon::Boon::{self, *};

/// A room and some moves, and how they end without the boon and with it.
const CASES: [(Boon, &str, &str, &str, &str); Boon::ALL.len()] = [
    (Ram, "@G..._", "xd", "@10 G3", "@10"),
    (Crush, "@R#", "xd", "@10 R3z", "@10 R1z"),
    (Whirl, "_G@G_", "xd", "@10 G3", "@10"),
    (Brace, "G@G_", "rxd", "@8 G3", "@10 G3"),
    (Quake, "@..G_", "bd", "@10 G3", "@10"),
    (Stomp, "@G", "bd", "@10 G2", "@10 G1z"),
    (Caltrops, "@.^", "bd", "@8", "@10"),
    (Grenadier, "@G", "bdr", "@8 G2", "@10"),
    (Momentum, "@B", "bdbs", "refused", "@10"),
    (Skewer, "@.GG", "fd", "@10 G3", "@10"),
    (Recall, "@.G", "fdf", "refused", "@10"),
    (Thunder, "@.GG", "fd", "@10 G3", "@10 G3z"),
    (Lunge, "@.G", "d", "@10 G3", "@10 G1"),
    (Cleave, "@K .B", "d", "@10 B1", "@10"),
    (Backstab, "@T#", "xdd", "@10 T4", "@10 T1"),
    (Brawler, "@.B G _", "fds", "@8 G2", "@10"),
    (Fireproof, "@0", "d", "@7", "@10"),
    (Discord, "K.@.G", "rs", "@10 K2 G1", "@10 K2"),
    (Feast, "@0K", "d", "@7", "@8"),
    (Patience, "@", "bdrbs", "refused", "@10"),
];

#[test]
fn each_boon_bends_its_rule() {
    use tilekeep_engine::play::Play;
    for (listed, (boon, picture, moves, without, with)) in Boon::ALL.into_iter().zip(CASES) {
        let end = |mut run: crate::Run| {
            let is_allowed = moves.chars().all(|letter| run.advance(letter));
            if is_allowed { run.state() } else { "refused".into() }
        };
        let ends = [end(room(picture)), end(room(picture).with(boon))];
        assert_eq!((listed, ends), (boon, [without, with].map(String::from)));
    }
}

#[test]
fn boons_combine() {
    // The leap slays the Skeleton ahead, which readies another, at the Troll that it stunned.
    let run = room("@T.K").with(Stomp).with(Backstab).with(Lunge).with(Momentum);
    assert_eq!(run.after("bd").state(), "@10 T5z");
    assert_eq!(run.after("bdba").state(), "@10");
}
