import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from donut_export import InputError
from donut_export.scenes.camera import Camera
from donut_export.scenes.donut import rotate
from donut_export.scenes.raycast import RayCaster, cast
from donut_export.scenes.torus import Torus

from ..helpers import inked, texts

angles = st.floats(0, 7)


def distance_to_surface(torus, points, axis):
    height = np.tensordot(axis, points, 1)
    from_axis = np.sqrt(np.maximum((points**2).sum(axis=0) - height**2, 0))
    return np.hypot(from_axis - torus.ring, height) - torus.tube


@given(angles, angles, st.floats(0.1, 1.9), st.floats(4, 60))
@example(0, 0, 1, 5)
@example(np.pi / 2, 0, 1, 5)
def test_depth_and_normals_agree_with_the_toruss_equation(a, b, tube, distance):
    torus = Torus(tube=tube)
    rays = RayCaster(torus, Camera(size=(41, 21), distance=distance)).rays
    axis = np.array(rotate((0, 0, 1), np.float64(a), np.float64(b)))
    with np.errstate(all="ignore"):
        points, normals = map(np.array, cast(torus, distance, tuple(rays), tuple(axis)))
    hit = np.isfinite(points[0])
    points, normals = points[:, hit], normals[:, hit]

    assert abs(distance_to_surface(torus, points, axis)).max() < 1e-5
    stepped_out = distance_to_surface(torus, points + 0.01 * normals, axis)
    assert stepped_out == pytest.approx(0.01, abs=1e-5)

    # Nothing is met earlier along a ray, and nothing at all along one that misses.
    eye = np.array([0, 0, -distance])[:, None]
    depth = np.full(len(hit), np.inf)
    depth[hit] = np.linalg.norm(points - eye, axis=0)
    along = np.linspace(distance - 4, distance + 4, 200)[:, None]
    inside = distance_to_surface(torus, eye[:, None] + along * rays[:, None], axis) < -1e-5
    assert not (inside & (along < depth)).any()


@pytest.mark.parametrize("size", [(20, 10), (21, 11), (80, 23), (60, 60), (333, 100), (1000, 500)])
def test_face_on_it_is_a_round_centred_ring_with_no_holes(size):
    (ring,) = inked(size=size, frames=1)
    y, x = np.indices(ring.shape)
    radius = np.hypot(x - (size[0] - 1) / 2, 2 * (y - (size[1] - 1) / 2))
    between = (radius >= radius[ring].min()) & (radius <= radius[ring].max())
    assert np.array_equal(ring, between)
    assert 0.8 < radius[ring].max() / min(size[0] / 2, size[1]) <= 1


def test_a_large_torus_has_no_pinholes_at_any_angle():
    frames = inked(size=(400, 200), frames=24, seamless=True)
    neighbours = [np.roll(frames, step, axis) for step in (1, -1) for axis in (1, 2)]
    assert not (~frames & np.all(neighbours, axis=0)).any()


@pytest.mark.parametrize("shape", [{}, {"tube": 0.4}, {"distance": 3.2}, {"scene": "wide"}])
def test_it_is_whole_in_every_frame_and_fills_the_grid(shape):
    fitted = inked(size=(60, 20), **shape)
    # Twice the grid at half the zoom is the same torus with room around it.
    roomy = inked(size=(120, 40), zoom=0.5, **shape)
    assert np.array_equal(fitted.sum(axis=(1, 2)), roomy.sum(axis=(1, 2)))
    assert fitted[:, 0].any() or fitted[:, -1].any()


@pytest.mark.parametrize("distance", [1, 3])
def test_a_camera_inside_the_torus_is_refused(distance):
    with pytest.raises(InputError, match=r"camera is inside.*--distance.*--ring.*--tube"):
        texts(distance=distance)
