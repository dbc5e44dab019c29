from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlbook import qlearning, rooms

CORRIDOR = rooms.from_plan(["S.G"])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("detour", [False, True])
def test_the_learnt_route_is_as_short_as_breadth_first_searchs(seed, detour):
    drawn = (rooms.generate(8, 0.3, 1000 * seed + i) for i in range(1000))
    room = next(room for room in drawn if (rooms.shortest(room) > 14) == detour)
    *_, last = qlearning.episodes(room, 300, seed=seed)
    route = qlearning.route(room, last.Q)
    assert route[-1] == room.goal and len(route) - 1 == rooms.shortest(room)


@pytest.mark.parametrize("seed", range(5))
def test_random_moves_alone_teach_the_true_distances(seed):
    room = rooms.generate(4, seed=seed)
    *_, last = qlearning.episodes(room, 300, explore=1, rate=1, seed=seed)
    for cell, left in rooms.moves_left(room.floor, room.goal).items():
        if cell[0] < 3 and cell[1] < 3:  # others may lie behind the goal
            assert max(last.Q[cell]) == -left


def test_the_first_episode_in_a_corridor_worked_by_hand():
    [episode] = qlearning.episodes(CORRIDOR, 1, explore=0)
    assert episode.path == [(0, 0), (0, 0), (0, 1), (0, 1), (0, 2)]
    assert episode.moves == 4
    assert list(episode.Q.values()) == [[-0.5, -0.5, 0, 0]] * 2 + [[0] * 4]


@given(st.integers(0, 999), st.floats(0, 1), st.floats(0.1, 1))
def test_paths_are_legal_and_no_value_sinks_below_the_truth(seed, explore, rate):
    room = rooms.generate(4, seed=seed)
    left = rooms.moves_left(room.floor, room.goal)
    for episode in qlearning.episodes(room, 3, explore, rate, seed):
        assert episode.path[0] == room.start and set(episode.path) <= room.floor
        for (a, b), (c, d) in pairwise(episode.path):
            assert abs(a - c) + abs(b - d) <= 1
        assert all(-n - 1e-9 <= max(episode.Q[cell]) <= 0 for cell, n in left.items())


def test_each_episode_keeps_its_own_table_and_the_seed_repeats_them():
    room = rooms.generate()
    first, again, other = (list(qlearning.episodes(room, 3, seed=s)) for s in (0, 0, 1))
    assert first == again != other
    assert first[0].Q != first[2].Q


def test_learning_goes_on_from_a_known_table_and_leaves_it_alone():
    first, second = qlearning.episodes(CORRIDOR, 2, explore=0)
    [resumed] = qlearning.episodes(CORRIDOR, 1, explore=0, known=first.Q)
    assert resumed == second != first
    assert first == next(qlearning.episodes(CORRIDOR, 1, explore=0))


def test_a_robot_paid_for_moving_is_stopped():
    room = replace(CORRIDOR, reward=1)
    [episode] = qlearning.episodes(room, 1, explore=0)
    assert episode.moves == 300 and episode.path[-1] != room.goal


def test_a_route_that_goes_nowhere_ends_at_its_first_repeat():
    assert qlearning.route(CORRIDOR, {}) == [(0, 0), (0, 0)]
    there_and_back = {(0, 0): [0, 1, 0, 0], (0, 1): [0, 0, 0, 1]}
    assert qlearning.route(CORRIDOR, there_and_back) == [(0, 0), (0, 1), (0, 0)]


@pytest.mark.parametrize(
    "bad",
    [
        {"count": 0},
        {"explore": 1.5},
        {"rate": 0},
        {"rate": float("nan")},
        {"known": [1]},
    ],
)
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        qlearning.episodes(CORRIDOR, **{"count": 1, **bad})
