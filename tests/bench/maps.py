"""The benchmark's maps: rugged, seeded, and kept in the temporary folder between runs."""
import math
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal

FOLDER = Path(tempfile.gettempdir()) / "terramorph-benchmark-maps"
LARGEST_MADE = 4097  # larger maps mirror this one


def rugged(side: int, seed: int) -> NDArray[np.uint16]:
    """Waves of random phase, whose amplitude falls with the square of their frequency."""
    squared = np.fft.fftfreq(side, 1)[:, None] ** 2 + np.fft.rfftfreq(side, 1) ** 2
    squared[0, 0] = np.inf
    turns = np.random.default_rng([1, seed]).random(squared.shape, np.float32)
    heights = np.fft.irfft2(np.exp(2j * np.pi * turns) / squared, (side, side))
    heights -= heights.min()
    stored: NDArray[np.uint16] = np.rint(heights * (65535 / heights.max())).astype("<u2")
    return stored


def map_pair(side: int) -> list[Path]:
    FOLDER.mkdir(exist_ok=True)
    paths = [FOLDER / f"{side}-{seed}.r16" for seed in range(2)]
    for seed, path in enumerate(paths):
        if not path.exists() or path.stat().st_size != 2 * side * side:
            made = rugged(min(side, LARGEST_MADE), seed)
            np.pad(made, (0, side - len(made)), "reflect").tofile(path)
    return paths


def geotiff_pair(side: int) -> list[Path]:
    """The same maps as tiled, uncompressed floats in UTM, with 1 m cells and 500 m of relief."""
    paths = []
    for raw in map_pair(side):
        view, path = raw.with_suffix(".vrt"), raw.with_suffix(".tif")
        paths.append(path)
        if path.exists():
            continue
        view.write_text(
            f'<VRTDataset rasterXSize="{side}" rasterYSize="{side}"><SRS>EPSG:32610</SRS>'
            "<GeoTransform>480000,1,0,5000000,0,-1</GeoTransform>"
            '<VRTRasterBand dataType="UInt16" band="1" subClass="VRTRawRasterBand">'
            f'<SourceFilename relativeToVRT="1">{raw.name}</SourceFilename>'
            "</VRTRasterBand></VRTDataset>")
        subprocess.check_call(["gdal_translate", "-q", "-ot", "Float32", "-co", "TILED=YES",
                               "-scale", "0", "65535", "0", "500", view, path])
    return paths


def resurvey_pair(side: int, east_m: float, north_m: float) -> list[Path]:
    """A map, and the same so far out of place, 2 m too high, and sunk over 30% of its area."""
    first = geotiff_pair(side)[0]
    dataset = gdal.Open(str(first))
    ground = dataset.ReadAsArray().astype(float)
    patches = rugged(side, 1).astype(float)
    sunk = np.sqrt((patches - np.quantile(patches, 0.7)).clip(0))
    # The fractal repeats, so a turn of each wave's phase shifts it exactly.
    turns = np.fft.fftfreq(side, 1)[:, None] * north_m - np.fft.rfftfreq(side, 1) * east_m
    waves = np.fft.rfft2(ground + 2 - 10 * sunk / sunk.max()) * np.exp(2j * np.pi * turns)
    noise = np.random.default_rng(2).normal(0, 0.1, ground.shape)
    second = first.with_name(f"{side}-resurveyed.tif")
    copy = gdal.GetDriverByName("GTiff").CreateCopy(str(second), dataset, options=["TILED=YES"])
    copy.GetRasterBand(1).WriteArray(np.fft.irfft2(waves, ground.shape) + noise)
    copy.FlushCache()
    return [first, second]


def read_map(path: Path) -> NDArray[np.float32]:
    """Heights from 0 to 1, north row first."""
    stored = np.fromfile(path, "<u2")
    return stored.reshape(math.isqrt(len(stored)), -1) / np.float32(65535)
