import functools
import pickle
from pathlib import Path

import pytest

import tilekeep
from tilekeep import _pool, _supply
from tilekeep._split import form_of

HERE = Path(__file__).parent
HUNT = ["#######", "#@ > *#", "# O# ^#", "#######"]


def images(rows):
    """A maze's eight flips and turns."""
    for _ in range(4):
        yield "\n".join(rows)
        yield "\n".join(row[::-1] for row in rows).translate(str.maketrans("<>", "><"))
        turned = zip(*reversed(rows), strict=True)
        rows = ["".join(row).translate(str.maketrans("^>v<", ">v<^")) for row in turned]


def test_flips_turns_and_dice_change_neither_the_form_nor_the_split():
    mazes = [tilekeep.parse(text, seed=seed) for seed, text in enumerate(images(HUNT))]
    raids = [
        tilekeep.parse(f"{start}  t {hall}  c {cannon}  u {cannon} 2  e", game="clash")
        for start, hall, cannon in [
            ("0 1", "4 5", "2 3"),
            ("1 0", "5 4", "3 2"),
            ("9 8", "5 4", "7 6"),
        ]
    ]
    assert len({level.text for level in mazes}) == 8
    for levels in (mazes, raids):
        assert len(set(map(form_of, levels))) == len(set(map(tilekeep.split_of, levels))) == 1


def test_a_sentry_that_faces_another_way_makes_another_level():
    text = "\n".join(HUNT)
    assert len({form_of(tilekeep.parse(text.replace(">", way))) for way in "^>v<"}) == 4


@pytest.mark.parametrize("game", ["clash", "labyrinth", "rogue"])
def test_no_level_comes_twice_in_training_and_test_pools(game):
    train, test = (
        tilekeep.Pool(game, split=split, size=size, difficulty="easy")
        for split, size in [("train", 30), ("test", 10)]
    )
    assert [tilekeep.split_of(it) for it in [*train, *test]] == ["train"] * 30 + ["test"] * 10
    assert len(set(map(form_of, [*train, *test]))) == 40


@pytest.fixture
def few_levels(monkeypatch):
    """A generator of only 23 corridors, each of them in eight images."""

    def generate(game, seed, **_):
        text = list(images(["#@" + "." * (seed % 23) + "*#"]))[seed % 8]
        return tilekeep.parse(text, game=game, seed=seed)

    monkeypatch.setattr(_supply, "generate", generate)
    monkeypatch.setattr(_supply, "known_deals", dict)
    monkeypatch.setattr(_pool, "supply_of", functools.cache(_supply.supply_of.__wrapped__))
    monkeypatch.setattr(_supply, "MOST_FRUITLESS_SEEDS", 200)


@pytest.mark.usefixtures("few_levels")
def test_a_generator_that_repeats_itself_gives_each_level_once_and_then_an_error():
    lengths = []
    for split in ("train", "test"):
        with pytest.raises(ValueError, match=f"different {split} levels were found"):
            lengths.extend(max(level.size) for level in tilekeep.Pool("labyrinth", split=split))
    assert sorted(lengths) == list(range(4, 27))


@pytest.mark.parametrize("kind", _supply.known_deals())
def test_a_known_deal_begins_as_the_generator_deals(kind):
    game, rules, difficulty, style = kind.split()
    options = {"rules": int(rules), "difficulty": difficulty, "style": style}
    supply = _supply.Supply(functools.partial(tilekeep.generate, game, **options))
    assert supply.levels("train", range(4)) == tilekeep.Pool(game, size=4, **options)[:]
    assert _supply.known_deals()[kind].startswith("".join(supply.deal))


def test_a_known_deal_spares_the_levels_before_one_and_changes_none():
    made = []

    def make(seed):
        made.append(seed)
        return tilekeep.generate("labyrinth", seed, difficulty="easy", style="puzzle")

    plain = _supply.Supply(make)
    levels = plain.levels("train", range(30))
    made.clear()
    known = _supply.Supply(make, "".join(plain.deal[:25]))
    assert known.levels("train", range(9, 10)) == [levels[9]]
    assert made == [levels[9].seed]
    assert known.levels("train", range(30)) == levels
    assert sorted(made) == list(range(len(plain.deal)))


def test_a_deal_that_is_out_of_date_lets_no_level_into_the_wrong_split():
    supply = _supply.Supply(functools.partial(tilekeep.generate, "expedition"), "t" * 20)
    with pytest.raises(RuntimeError, match="is not a test level"):
        supply.levels("test", range(20))


def test_runs_for_training_and_testing_share_no_seed():
    train, test = (tilekeep.Pool("expedition", split=split) for split in ("train", "test"))
    assert len({level.seed for level in [*train, *test]}) == 400


def test_a_pool_begins_with_the_levels_of_a_smaller_one():
    small, large = (
        tilekeep.Pool("labyrinth", split="test", size=size, style="classic") for size in (3, 50)
    )
    assert list(small) == large[:3]
    assert len(set(small)) == 3


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
@pytest.mark.parametrize(
    ("game", "style"), [("labyrinth", "classic"), ("labyrinth", "puzzle"), ("rogue", "classic")]
)
def test_every_level_fits_the_largest_board(game, style, difficulty):
    pool = tilekeep.Pool(game, size=2, style=style, difficulty=difficulty)
    rows, cols = pool.largest_board()
    assert all(level.size[0] <= rows and level.size[1] <= cols for level in pool)


def listed(pools):
    return "\n".join(
        f"{pool.game} {pool.style} {pool.difficulty} {pool.split}: "
        f"seed {level.seed}, par {level.par}\n{level.text}"
        for pool in pools
        for level in pool
    )


@pytest.mark.parametrize("version", [1, 2])
def test_pickled_pools_of_each_version_give_the_same_levels(version):
    pools = pickle.loads((HERE / f"pools-{version}.pickle").read_bytes())
    assert listed(pools) == (HERE / f"pools-{version}.txt").read_text()
    assert pools[-1][0].game == tilekeep.Game("expedition", 2)
    assert listed(pickle.loads(pickle.dumps(pools))) == listed(pools)


def test_a_pickle_holds_the_levels_whatever_is_generated_later(request):
    pool = tilekeep.Pool("labyrinth", size=3, difficulty="easy")
    levels, pickled = list(pool), pickle.dumps(pool)
    assert pickle.loads(pickled) == pool
    request.getfixturevalue("few_levels")
    assert list(pickle.loads(pickled)) == levels != list(pool)
    assert pickle.loads(pickled) != pool


def test_a_pool_of_a_later_version_is_refused():
    with pytest.raises(ValueError, match="needs a newer tilekeep"):
        tilekeep.Pool("clash").__setstate__({"version": 3})


def test_a_pool_that_is_interrupted_stops_soon_and_can_go_on(monkeypatch):
    class Interrupted(_supply.ThreadPoolExecutor):
        def map(self, make, seeds):
            super().map(make, seeds)
            raise KeyboardInterrupt

    made = []
    supply = _supply.Supply(lambda seed: made.append(seed) or tilekeep.generate("expedition", seed))
    with monkeypatch.context() as patch:
        patch.setattr(_supply, "ThreadPoolExecutor", Interrupted)
        with pytest.raises(KeyboardInterrupt):
            supply.levels("train", range(100_000), 2)
    assert len(made) < 1000
    assert supply.levels("train", range(5), 2) == tilekeep.Pool("expedition", size=5)[:]
