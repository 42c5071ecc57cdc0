"""`solve` on every kind of input, against brute force and the command line."""

import itertools
import json
import pickle
import subprocess

import numpy as np
import pandas as pd
import pytest

import tourlab

POINTS = np.random.default_rng(1).integers(0, 100, (7, 2))
COSTS = np.linalg.norm(POINTS[:, None] - POINTS, axis=2)
SHOPS = pd.DataFrame(
    {
        "Shop": ["Depot", "Mill", "Farm", "Peak"],
        "lat": [52.0, 52.1, 52.1, 55.0],
        "lon": [5.0, 5.0, 5.1, 5.0],
        "prize": [0, 5, 2, 9],
        "opens": [None, "09:00", None, None],
        "phone": ["010", None, "030", "040"],
    }
)
DAY = {"speed": "40km/h", "budget": "3h", "depart": "08:00", "service": "10min"}


def length(costs, route):
    return costs[route, np.roll(route, -1)].sum()


def shortest(costs):
    orders = itertools.permutations(range(1, len(costs)))
    return min(length(costs, [0, *order]) for order in orders)


@pytest.mark.parametrize(
    "given",
    [
        {"data": POINTS},
        {"data": POINTS.tolist()},
        {"data": POINTS.astype(np.float16)},
        {"data": POINTS.astype(">f8")},
        {"data": np.asfortranarray(POINTS.astype(float))},
        {"data": np.repeat(POINTS.astype(float), 2, axis=0)[::2, ::-1]},
        {"data": np.c_[POINTS, np.full(7, 3)]},
        {"data": pd.DataFrame(POINTS)},
        {"data": pd.DataFrame(POINTS, columns=["X", "Y"], index=list("abcdefg"))},
        {"data": {"x": POINTS[:, 0], "y": POINTS[:, 1]}},
        {"matrix": COSTS},
        {"matrix": np.triu(COSTS)},
        {"matrix": pd.DataFrame(COSTS, index=list("abcdefg"), columns=list("abcdefg"))},
        {"data": pd.DataFrame({"name": list("abcdefg")}), "matrix": COSTS},
    ],
)
def test_every_form_of_one_problem_has_its_optimum_and_pickles(given):
    best = tourlab.solve(**given)
    assert (best.status, best.route[0], best.route.dtype) == ("optimal", 0, np.int64)
    assert best.length == pytest.approx(shortest(COSTS)) == length(COSTS, best.route)
    again = pickle.loads(pickle.dumps(best))
    assert again.to_dict()["legs"] == best.to_dict()["legs"]
    assert tourlab.solve(again.problem).length == best.length


def test_direction_and_forbidden_arcs_count():
    costs = np.random.default_rng(2).random((7, 7))
    costs[costs < 0.2] = np.inf
    nested = [[None if np.isinf(cost) else cost for cost in row] for row in costs]
    for given in [costs, nested, np.ma.masked_invalid(costs)]:
        assert tourlab.solve(matrix=given).length == pytest.approx(shortest(costs))
    flagged = np.where(np.isinf(costs), -1, costs)
    assert tourlab.solve(matrix=flagged, no_road=-1).length == pytest.approx(shortest(costs))


def test_a_budget_gets_the_prize_of_brute_force():
    prizes = np.arange(7.0)
    routes = [[0, *rest] for size in range(7) for rest in itertools.permutations(range(1, 7), size)]
    budgets = [0, 120, 200]
    for best, budget in zip(
        tourlab.solve(POINTS, prizes=prizes, budget=budgets), budgets, strict=True
    ):
        most = max(prizes[route].sum() for route in routes if length(COSTS, route) <= budget)
        assert (best.prize, best.bound, best.to_dict()["budget"]) == (most, most, budget)


@pytest.mark.parametrize("data", [POINTS, pd.DataFrame(POINTS, columns=["x", "y"])])
def test_whole_numbers_are_indices_from_0(data):
    route = tourlab.solve(data, start=3, end=np.int64(1)).route
    assert (route[0], route[-1], len(route)) == (3, 1, 7)
    for required in [[5], np.arange(7) == 5, 5]:
        best = tourlab.solve(data, budget=2 * COSTS[0, 5], required=required)
        assert 5 in best.route


def test_several_routes_keep_their_windows():
    line = [[0, 0], [10, 0], [20, 0], [-30, 0]]
    best = tourlab.solve(line, routes=2, latest=[np.inf, 10, None, 30], service=[0, 1, 1, 1])
    assert best.route is None and best.longest == 61
    assert sorted(route.tolist() for route in best.routes) == [[0, 1, 2], [0, 3]]
    assert pickle.loads(pickle.dumps(best.problem)).check([[0, 2, 1], [0, 3]]).valid is False
    assert tourlab.solve(best.problem, initial=best).longest == 61
    late = tourlab.solve(line, latest=[None, 5, None, None])
    assert (late.status, late.route, late.length) == ("infeasible", None, None)


def test_a_frame_and_its_file_give_what_the_command_prints(tmp_path):
    path = tmp_path / "shops.csv"
    SHOPS.to_csv(path, index=False)
    flags = [word for key, value in DAY.items() for word in (f"--{key}", value)]
    printed = json.loads(subprocess.check_output(["tourlab", "solve", path, "--json", *flags]))
    solutions = [tourlab.solve(SHOPS, **DAY), tourlab.solve(path, **DAY)]
    with pytest.raises(ValueError, match="one of the inputs"):
        solutions[1].write(path)
    path.unlink()
    for best in pickle.loads(pickle.dumps(solutions)):
        for key in ("status", "length", "prize", "route", "legs", "left_out"):
            assert best.to_dict()[key] == printed[key]
        assert (best.prize, best.length) == (7, printed["length"])
    assert subprocess.run(["tourlab", "solve", path], capture_output=True).returncode == 2


def test_a_frame_keeps_every_digit():
    points = np.random.default_rng(3).random((6, 2)) * [1e-7, 1e18]
    frame = pd.DataFrame({"id": 2**60 + np.arange(6), "x": points[:, 0], "y": points[:, 1]})
    problem = pickle.loads(pickle.dumps(tourlab.Problem(frame)))
    assert problem.names == [str(2**60 + at) for at in range(6)]
    assert (problem.costs() == tourlab.Problem(points).costs()).all()
    assert tourlab.Problem(frame.assign(id=np.arange(6.0) + 7)).names[0] == "7"


def test_a_pickle_keeps_the_junctions_of_its_network(tmp_path):
    path = tmp_path / "junctions.csv"
    path.write_text("name,lat,lon\na,52,5\nb,52.5,5.25\nc,52,6\n")
    roads = pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"], "cost": [1, 2]})
    best = tourlab.solve({"name": ["a", "c"]}, matrix=roads, junctions=path, through=True)
    path.unlink()
    again = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(best))))
    assert again.__geo_interface__ == best.__geo_interface__
    assert "5.25" in str(again.__geo_interface__)


def test_a_solution_shows_itself(tmp_path):
    best = tourlab.solve(SHOPS, output=tmp_path / "day.gpx", **DAY)
    frame = best.to_frame()
    assert frame["stop_index"].tolist() == [*best.route, 0, 3]
    assert frame["phone"].iloc[0] == "010"
    assert "Mill" in str(best) and "Mill" in best._repr_svg_()
    assert "Mill" in (tmp_path / "day.gpx").read_text()
    assert best.__geo_interface__["type"] == "FeatureCollection"
    bare = tourlab.solve(matrix=COSTS)
    assert bare._repr_svg_() is None and not hasattr(bare, "__geo_interface__")


def test_degrees_are_measured_on_the_globe():
    quarter = tourlab.solve(lat=[0, 90], lon=[0, 0], free_end=True)
    assert quarter.length == pytest.approx(6371 * np.pi / 2)


def test_a_learner_hands_over_its_table_and_can_start_from_it():
    first = tourlab.solve(POINTS, method="q-learning", episodes=300)
    assert first.table.shape == (7, 7, 1) and first.table.any()
    assert first.curves and all(curve.shape[1] == 2 for curve in first.curves.values())
    kept = tourlab.solve(POINTS, method="q-learning", episodes=1, alpha=1e-9, table=first.table)
    assert kept.table == pytest.approx(first.table, abs=1e-4)


@pytest.mark.parametrize(
    ("given", "kind", "words"),
    [
        ({}, TypeError, "give points"),
        ({"data": []}, ValueError, "no stops"),
        ({"data": [[0, 0], [np.nan, 1]]}, ValueError, 'coordinate of stop "1"'),
        ({"data": COSTS}, ValueError, "matrix="),
        ({"data": POINTS[None]}, ValueError, "solve_batch"),
        ({"data": POINTS * 1j}, TypeError, "real numbers"),
        ({"data": "no-such-file.csv"}, ValueError, "no-such-file.csv"),
        ({"data": pd.DataFrame({"x": [1, None, 2], "y": [1, None, 2]})}, ValueError, "row 1"),
        ({"data": {"x": [1, 2], "y": [1]}}, ValueError, "expected 2 of y"),
        ({"matrix": COSTS[:3]}, ValueError, "expected"),
        ({"matrix": -COSTS}, ValueError, "row 1|negative|0 to"),
        ({"lat": [100, 0], "lon": [0, 0]}, ValueError, "swapped"),
        ({"data": POINTS, "prizes": [1], "budget": 9}, ValueError, "expected 7 prizes"),
        ({"data": POINTS, "budget": -1}, ValueError, "-1"),
        ({"data": POINTS, "budget": np.nan}, ValueError, "nan"),
        ({"data": POINTS, "start": 7}, ValueError, "only 7 stops"),
        ({"data": POINTS, "start": 1.5}, TypeError, "whole number"),
        ({"data": POINTS, "seed": -1}, ValueError, "seed"),
        ({"data": POINTS, "time_limit": -1}, ValueError, "time_limit"),
        ({"data": POINTS, "method": "magic"}, ValueError, "the methods are"),
        ({"data": POINTS, "method": "exact", "routes": 2}, ValueError, "several routes"),
        ({"data": POINTS, "initial": [0, 99]}, ValueError, "initial route"),
        ({"data": POINTS, "colour": 1}, TypeError, "colour"),
    ],
)
def test_bad_input_is_named(given, kind, words):
    with pytest.raises(kind, match=words):
        tourlab.solve(**given)
