"""The package agrees with tools that were written elsewhere."""

import subprocess
import sys

import numpy as np
import pytest
import rasterio
from rasterio.transform import Affine
from scipy import ndimage
from skimage.graph import MCP_Geometric
from skimage.morphology import reconstruction

import gridfront

SHAPE = (45, 67)
SEEDS = pytest.mark.parametrize("seed", range(8))
TOUCHING = {"4": ndimage.generate_binary_structure(2, 1), "8-cut": np.ones((3, 3))}
MOVES = pytest.mark.parametrize("moves", TOUCHING)


def cells(rng, count):
    return [tuple(cell) for cell in rng.integers(SHAPE, size=(count, 2))]


@SEEDS
@MOVES
def test_spread_is_scikit_images_least_cost(seed, moves):
    rng = np.random.default_rng(seed)
    pace = np.where(rng.random(SHAPE) < 0.25, np.inf, rng.uniform(0.1, 9, SHAPE))
    sources = cells(rng, 3)
    pace[tuple(np.transpose(sources))] = 1
    peer = MCP_Geometric(pace, fully_connected=moves != "4", sampling=(2, 3))
    found = gridfront.spread(pace, sources, moves=moves, cell_size=(2, 3))
    np.testing.assert_allclose(found, peer.find_costs(sources)[0], rtol=1e-6)


@SEEDS
@MOVES
def test_level_is_scikit_images_reconstruction(seed, moves):
    rng = np.random.default_rng(seed)
    opens, sources = rng.normal(size=SHAPE), rng.random(SHAPE) < 0.003
    start = np.where(sources, opens, opens.max())
    expected = reconstruction(start, opens, "erosion", TOUCHING[moves])
    assert (gridfront.level(opens, sources, moves=moves) == expected).all()


@SEEDS
@MOVES
def test_places_meet_when_scipy_first_gives_them_one_label(seed, moves):
    rng = np.random.default_rng(seed)
    opens, places = rng.integers(0, 60, SHAPE), cells(rng, 2 + seed % 2)

    def are_joined(time):
        labels = ndimage.label(opens <= time, TOUCHING[moves])[0]
        return len({labels[place] for place in places}) == 1 and labels[places[0]] > 0

    meeting = gridfront.meet(opens, places, moves=moves)
    assert meeting.time == next(filter(are_joined, range(60)))
    assert opens[meeting.pass_] == max(opens[cell] for cell in meeting.route) == meeting.time
    assert np.abs(np.diff(meeting.route, axis=0)).max() == 1


@SEEDS
def test_a_deadline_is_the_last_departure_that_scikit_image_gets_out(seed):
    """Where only the exit ever closes, that is its closing less the travel time."""
    rng = np.random.default_rng(seed)
    pace, (exit,) = rng.uniform(0.1, 9, SHAPE), cells(rng, 1)
    closes = np.full(SHAPE, np.nan)
    closes[exit] = 100
    found = gridfront.deadline(closes, exit, pace=pace, margin=7, moves="8-cut")
    np.testing.assert_allclose(found, 93 - MCP_Geometric(pace).find_costs([exit])[0], atol=1e-4)


@SEEDS
def test_escape_succeeds_exactly_before_the_deadline(seed):
    rng = np.random.default_rng(seed)
    closes, pace = rng.uniform(0, 900, SHAPE), rng.uniform(0.1, 9, SHAPE)
    start, *exits = cells(rng, 4)
    last = gridfront.deadline(closes, exits, pace=pace)[start]
    assert gridfront.escape(closes, start, exits, pace=pace, depart=last) is None
    way = gridfront.escape(closes, start, exits, pace=pace, depart=np.nextafter(last, -np.inf))
    assert way.route[0] == start and way.route[-1] in exits


def test_rasterio_reads_the_same_from_the_packages_command(tmp_path):
    pace = np.random.default_rng(0).uniform(1, 9, SHAPE)
    profile = {"transform": Affine(30, 0, 0, 0, -20, 0), "dtype": "float64", "count": 1}
    with rasterio.open(tmp_path / "pace.tif", "w", None, *SHAPE[::-1], **profile) as out:
        out.write(pace, 1)
    line = "-m gridfront spread --pace pace.tif --from cell:3,4 -o out.tif"
    subprocess.run([sys.executable, *line.split()], cwd=tmp_path, check=True)
    with rasterio.open(tmp_path / "out.tif") as times:
        assert (times.read(1) == gridfront.spread(pace, (3, 4), cell_size=(20, 30))).all()
