import copy
import pickle
import signal
import sys
from pathlib import Path

import pytest
from conftest import ENDLESS

import tilekeep

MAZE = "#####\n#@ *#\n#   #\n#####\n"


def test_a_clone_goes_its_own_way(kind):
    start = kind.pool()[0].start()
    for clone in (start.clone(), copy.copy(start), copy.deepcopy(start)):
        assert (clone, hash(clone)) == (start, hash(start))
        clone.step(move := start.legal_moves()[0])
        assert (clone.moves, start.moves) == (move, "")
        assert clone == start.after(move)


def test_two_ways_to_one_position_give_equal_states():
    level = tilekeep.load("first-raid")
    rested = [tilekeep.State(level, moves) for moves in ("", "rrrrr", "r")]
    assert rested[0] == rested[1] != rested[2]
    assert len(set(rested)) == 2


def test_like_positions_of_two_levels_are_not_equal():
    assert tilekeep.parse(MAZE).start() != tilekeep.parse(MAZE.replace("#   #", "## ##")).start()


def test_a_pickled_state_is_the_same_game(kind, rng):
    state = kind.pool()[0].start()
    while not state.done and len(state.moves) < 30:
        state.step(rng.choice(state.legal_moves()))
    back = pickle.loads(pickle.dumps(state))
    assert (back, back.moves, back.level.par) == (state, state.moves, state.level.par)


def test_a_pickle_of_the_first_version_opens():
    states = pickle.loads((Path(__file__).parent / "states-1.pickle").read_bytes())
    assert [(state.level.game.id, state.turns, state.won) for state in states] == [
        ("clash", 8, True),
        ("labyrinth", 18, True),
        ("rogue", 15, True),
        ("expedition", 2, False),
    ]


@pytest.mark.parametrize("game", ["clash", "labyrinth", "rogue"])
def test_the_solver_gives_the_best_plan_from_here(game):
    level = tilekeep.generate(game, 4, difficulty="easy")
    state = tilekeep.State(level, level.start().solve().moves[:3])
    plan = state.solve()
    assert (state.turns + plan.turns, plan.optimal) == (level.par, True)
    for move in plan.moves:
        state.step(move)
    assert (state.won, state.legal_moves(), state.solve().moves) == (True, [], "")


def test_the_solver_tells_no_win_from_no_budget():
    assert tilekeep.parse("#####\n#@#*#\n#####").start().solve() is None
    with pytest.raises(tilekeep.BudgetError, match="at least"):
        tilekeep.generate("labyrinth", 1).start().solve(budget=1)


def test_a_second_goal_has_a_longer_plan():
    state = tilekeep.load("now-or-never").start()
    assert state.solve(second_goal=True).turns > state.solve().turns


@pytest.mark.skipif(sys.platform == "win32", reason="it needs an alarm")
def test_a_signal_stops_a_search_that_would_not_end():
    def interrupt(*_):
        raise TimeoutError

    state = tilekeep.parse(ENDLESS, game="labyrinth").start()
    usual = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(TimeoutError):
            state.solve(budget=2**62)
    finally:
        signal.signal(signal.SIGALRM, usual)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "maze.txt"
    path.write_text(MAZE, encoding, newline="\r\n")
    level = tilekeep.load(path)
    assert level == tilekeep.parse(MAZE) == tilekeep.parse("\ufeff" + MAZE.replace("\n", "\r\n"))
    assert (level.text, level.par, level.proven().par) == (MAZE, None, 2)


def test_a_slip_in_a_level_is_a_warning():
    rooms = "3X3 h0,0 z2,2 g9,9\n" + "3X3\n" * 5
    with pytest.warns(UserWarning, match="line 1, column 15"):
        assert tilekeep.parse(rooms).proven().par == 4


@pytest.mark.parametrize(
    ("misuse", "error", "message"),
    [
        (lambda: tilekeep.generate("chess", 0), ValueError, "expected one of clash, labyrinth"),
        (lambda: tilekeep.generate("clash", -1), OverflowError, None),
        (lambda: tilekeep.generate("clash", 0, style="odd"), ValueError, "classic, puzzle"),
        (lambda: tilekeep.load("no-such-level"), FileNotFoundError, "no-such-level"),
        (lambda: tilekeep.load("."), OSError, "folder"),
        (lambda: tilekeep.load("a\0b"), OSError, "cannot read"),
        (lambda: tilekeep.load(7), TypeError, None),
        (lambda: tilekeep.parse(""), tilekeep.LevelError, "empty"),
        (lambda: tilekeep.parse("8X8 q3,3", game="rogue"), tilekeep.LevelError, "line 1, column"),
        (lambda: tilekeep.parse(MAZE).start().step("é"), ValueError, "not a move"),
        (lambda: tilekeep.parse(MAZE).start().step("dd"), ValueError, "one letter"),
        (lambda: tilekeep.parse(MAZE).start().step(1), TypeError, None),
        (lambda: tilekeep.parse(MAZE).start().observe((0, 3)), ValueError, "window"),
        (lambda: tilekeep.parse(MAZE).start().picture((3, 2**40)), ValueError, "window"),
        (lambda: tilekeep.parse(MAZE).start().solve(second_goal=True), ValueError, "second goal"),
        (lambda: tilekeep.State(tilekeep.parse(MAZE), "ddd"), ValueError, "The game is over"),
        (lambda: tilekeep.generate("expedition", 0).start().solve(), ValueError, "no solver"),
        (lambda: tilekeep.Game("clash", 99), ValueError, "no rules of version 99"),
    ],
)
def test_misuse_raises_an_ordinary_exception(misuse, error, message):
    with pytest.raises(error, match=message):
        misuse()


def test_an_expeditions_arrays_tell_apart_what_its_doors_do():
    game, told = tilekeep.GAMES["expedition"], {}
    places = [list(game.numbers).index(f"door_1_{it}") for it in ("room", "monsters")]
    for seed in range(200):
        state = tilekeep.generate("expedition", seed).start()
        arrays, door = state.observe(), str(state).partition("\n  0,2  ")[2].partition("\n")[0]
        shown = (*arrays["numbers"][places], arrays["planes"][1, 0, 2])
        assert told.setdefault(shown, door) == door
    assert len(set(told.values())) == len(told) > 20
