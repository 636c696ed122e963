"""Lays a picture that has coordinates of its own over a view."""

import numpy as np
import numpy.typing as npt
from PIL import Image


def stretched(picture: Image.Image, corners: npt.NDArray[np.float64], size: tuple[int, int]) -> Image.Image:
    """``corners`` are the view's, as x and y in the picture. Over one site, no projection bends by a pixel between them."""
    return picture.transform(size, Image.Transform.QUAD, corners.ravel().tolist(), Image.Resampling.BILINEAR)
