"""The ground as a mesh, which Gazebo both draws and collides with."""

import io
import math
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from nllm_ros.domain.terrain import Metres, Terrain

PAD_HALF_M = 2.0
PAD_PROUD_M = 0.1  # above the levelled ground, so that a vehicle on the pad touches nothing else
MOST_CELLS = 400  # along a side
_BANK_M = 1.0  # from the pad's edge to untouched ground
_FLAT_CELLS = 21


@dataclass(frozen=True, eq=False)
class Ground:
    """``rises_m[i, j]`` is the height above home at ``norths_m[i]`` and ``easts_m[j]``, or NaN where it is unknown."""

    norths_m: Metres
    easts_m: Metres
    rises_m: Metres

    def __str__(self) -> str:
        size = f"{np.ptp(self.easts_m):.0f} m by {np.ptp(self.norths_m):.0f} m"
        low_m, high_m = np.nanmin(self.rises_m), np.nanmax(self.rises_m)
        cell_m = max(np.diff(self.norths_m).max(), np.diff(self.easts_m).max())
        relief = f"from {low_m:+.0f} m to {high_m:+.0f} m, in cells of {cell_m:.1f} m"
        holes = ", with holes where the terrain has no height" if np.isnan(self.rises_m).any() else ""
        return f"{size}, {relief if high_m - low_m > PAD_PROUD_M else 'flat'}{holes}"


def flat_ground(reach_m: float) -> Ground:
    lines_m = _with_pad(np.linspace(-reach_m, reach_m, _FLAT_CELLS + 1))
    return _levelled(lines_m, lines_m, np.zeros((len(lines_m), len(lines_m))))


def ground_of(terrain: Terrain) -> Ground:
    """On the terrain's own grid, less some lines if it has more than ``MOST_CELLS``."""
    stride = math.ceil((max(terrain.elevations.shape) - 1) / MOST_CELLS)

    def lines_m(first_m: float, count: int) -> Metres:
        all_m = first_m + terrain.cell_m * np.append(np.arange(0, count - 1, stride), count - 1)
        return _with_pad(np.clip(all_m, all_m[0] + 0.01, all_m[-1] - 0.01))  # or rounding takes an edge off the grid

    norths_m, easts_m = map(lines_m, (terrain.south_m, terrain.west_m), terrain.elevations.shape)
    points = np.stack(np.meshgrid(norths_m, easts_m, indexing="ij"), axis=-1)
    return _levelled(norths_m, easts_m, terrain.rises_m(points).reshape(points.shape[:2]))


def as_obj(ground: Ground, comment: str) -> str:
    """Wavefront OBJ, with one picture stretched over it all. Unknown ground is a hole: none is invented."""
    easts_m, norths_m = np.meshgrid(ground.easts_m, ground.norths_m)
    corners = np.stack((easts_m, norths_m, ground.rises_m), axis=-1).reshape(-1, 3)
    on_picture = (corners[:, :2] - corners[0, :2]) / (corners[-1, :2] - corners[0, :2])
    used, faces = np.unique(_triangles(ground), return_inverse=True)
    text = io.StringIO()
    text.write(f"# {comment}\no ground\n")
    np.savetxt(text, corners[used], "v %.2f %.2f %.2f")
    np.savetxt(text, on_picture[used], "vt %.5f %.5f")
    np.savetxt(text, _normals(ground)[used], "vn %.3f %.3f %.3f")
    np.savetxt(text, np.repeat(faces.reshape(-1, 3) + 1, 3, axis=1), "f %d/%d/%d %d/%d/%d %d/%d/%d")
    return text.getvalue()


def _with_pad(lines_m: Metres) -> Metres:
    """Lines of its own keep the levelling to the pad, however coarse the grid."""
    round_pad_m = np.outer((-1, 1), (PAD_HALF_M, PAD_HALF_M + _BANK_M))
    return np.unique(np.append(lines_m, round_pad_m).round(2))


def _levelled(norths_m: Metres, easts_m: Metres, rises_m: Metres) -> Ground:
    under_pad = np.outer(abs(norths_m) <= PAD_HALF_M, abs(easts_m) <= PAD_HALF_M)
    return Ground(norths_m, easts_m, np.where(under_pad, -PAD_PROUD_M, rises_m))


def _triangles(ground: Ground) -> npt.NDArray[np.intp]:
    """Anticlockwise from above, which is the side that is drawn and that pushes back."""
    index = np.arange(ground.rises_m.size).reshape(ground.rises_m.shape)
    south_west, south_east, north_west, north_east = index[:-1, :-1], index[:-1, 1:], index[1:, :-1], index[1:, 1:]
    triangles = np.stack((south_west, south_east, north_east, south_west, north_east, north_west), -1).reshape(-1, 3)
    return triangles[~np.isnan(ground.rises_m.ravel()[triangles]).any(axis=1)]


def _normals(ground: Ground) -> Metres:
    northward, eastward = np.nan_to_num(np.gradient(ground.rises_m, ground.norths_m, ground.easts_m))
    normals = np.stack((-eastward, -northward, np.ones_like(eastward)), axis=-1).reshape(-1, 3)
    return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True))
