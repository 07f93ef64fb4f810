#!/usr/bin/python3
"""Times terramorph beside its peers, and prints rows for docs/performance.md.

Usage: compare.py BINARY frames|ogre|cpu|tour|memory|mesh|diff|align [SIDE...]

Each figure is the median of three runs. Needs Debian's python3-vtk9, python3-numpy, python3-gdal,
gdal-bin, xvfb, xauth and time, and `npm install --prefix tests`. The maps take 8 GB of the
temporary folder. `ogre` needs g++ and libogre-1.12-dev. For `align`, XDEM_PYTHON names a Python
that has xdem.
"""
import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, median

from maps import FOLDER, LARGEST_MADE, geotiff_pair, map_pair, read_map, resurvey_pair

HERE = Path(__file__).parent
RELIEF = 0.12  # of the map's width
RUNS = range(3)


def timed(*command: object) -> tuple[str, float]:
    start = time.perf_counter()
    output = subprocess.check_output([str(word) for word in command], text=True)
    return output, time.perf_counter() - start


def bench(binary: str, side: int, *options: object) -> dict[str, float]:
    height = RELIEF * (min(side, LARGEST_MADE) - 1)
    output, _ = timed(binary, "bench", *map_pair(side), "--height", height, "--json", *options)
    figures: dict[str, float] = json.loads(output)
    return figures


def cameras(side: int) -> dict[str, list[str]]:
    """An eye and a target: from high in the south, and from just above the southern edge."""
    under_eye = max(read_map(path)[round(0.95 * (side - 1)), side // 2] for path in map_pair(side))
    low = RELIEF * under_eye + 0.02
    shares = {
        "overview": [(0, 0.85, 1.1), (0, 0.06, 0.12)],
        "low": [(0, low, 0.45), (0, low - 0.1, -0.5)],
    }
    return {name: [",".join(str(x * (side - 1)) for x in point) for point in points]
            for name, points in shares.items()}


def frames(binary: str, side: int) -> None:
    for name, (eye, target) in cameras(side).items():
        peer, ours = [], []
        for _ in RUNS:
            output, _seconds = timed("xvfb-run", "-a", sys.executable, "-B", HERE / "vtk_morph.py",
                                     *map_pair(side), RELIEF * (side - 1), max(2, 6000 // side),
                                     eye, target)
            peer.append(float(output))
            ours.append(bench(binary, side, "--eye", eye, "--target", target, "--frames", 40))
        ms = [run["median_ms"] for run in ours]
        ratio = median(theirs / mine for theirs, mine in zip(peer, ms))
        print(f"| {side}² | {name} | {ours[0]['triangles']:,.0f} | {median(ms):.0f} ms "
              f"| {median(peer):,.0f} ms | {ratio:.1f} |", flush=True)


def build_ogre() -> Path:
    program = FOLDER / "ogre_terrain"
    flags = timed("pkg-config", "--cflags", "--libs", "OGRE-Terrain", "gl")[0]
    timed("g++", "-O2", "-Wall", "-Wextra", "-Werror", HERE / "ogre_terrain.cpp", "-o", program,
          *flags.replace("-I/", "-isystem /").split())
    return program


def ogre(binary: str, side: int) -> None:
    """Ogre cannot morph, so it draws each map still, and the two times are averaged."""
    views, program = cameras(side), build_ogre()
    plugins = timed("pkg-config", "--variable=plugindir", "OGRE")[0].strip()
    peer: dict[str, list[list[float]]] = {name: [] for name in views}
    ours: dict[str, list[dict[str, float]]] = {name: [] for name in views}
    for path in map_pair(side):
        output, _ = timed("xvfb-run", "-a", program, plugins, path, side, RELIEF * (side - 1),
                          path.with_suffix(".ogre.png"), *sum(views.values(), []))
        for (name, (eye, target)), line in zip(views.items(), output.splitlines()):
            peer[name].append([float(word) for word in line.split()])
            ours[name].append(bench(binary, side, "--eye", eye, "--target", target, "--frames", 40))
    for name in views:
        mine = mean(run["median_ms"] for run in ours[name])
        theirs, triangles = (mean(column) for column in zip(*peer[name]))
        print(f"| {side}² | {name} | {mine:.0f} ms | {theirs:.0f} ms | {triangles:,.0f} "
              f"| {theirs / mine:.1f} |", flush=True)


def cpu(binary: str, side: int) -> None:
    """Mesa's no-op driver takes every call and draws nothing."""
    os.environ["GALLIUM_NOOP"] = "1"
    times = [median(bench(binary, side, "--eye", eye, "--target", target)["median_ms"]
                    for _ in RUNS) for eye, target in cameras(side).values()]
    print(f"| {side}² | " + " | ".join(f"{ms:.1f} ms" for ms in times) + " |", flush=True)


def tour(binary: str, side: int) -> None:
    for name, (eye, target) in cameras(side).items():
        runs = [bench(binary, side, "--eye", eye, "--target", target, "--frames", 1, "--tour",
                      "--speed", 0.5) for _ in RUNS]
        worst = [median(run[f"worst_{leg}_ms"] / run["tour_median_ms"] for run in runs)
                 for leg in ("map", "sun", "mode", "reload")]
        print(f"| {side}² | {name} | " + " | ".join(f"{times:.1f}" for times in worst) + " |",
              flush=True)


def memory(binary: str, side: int) -> None:
    runs = [bench(binary, side, "--frames", 10) for _ in RUNS]
    peak, first, settled, later = (
        median(run[key] for run in runs)
        for key in ("peak_mib", "first_frame_ms", "settled_ms", "median_ms"))
    print(f"| {side}² | {peak:,.0f} MiB | {first / 1000:.2f} s | {settled / 1000:.2f} s "
          f"| {later:.0f} ms |", flush=True)


def mesh(binary: str, side: int) -> None:
    path = map_pair(side)[0]
    for share in (0.001, 0.005):
        peer = [timed("node", HERE / "delatin_mesh.mjs", path, share) for _ in RUNS]
        ours = [timed(binary, "export", path, "--height", 1000, "--max-error", 1000 * share,
                      "--at", 1, "-o", path.with_suffix(".glb")) for _ in RUNS]
        triangles = int(ours[0][0].split("Triangles")[1].split()[0])
        mine, theirs = (median(seconds for _, seconds in runs) for runs in (ours, peer))
        print(f"| {share:.1%} | {triangles:,} | {triangles / int(peer[0][0]):.2f} | {mine:.2f} s "
              f"| {theirs:.1f} s | {theirs / mine:.1f} |", flush=True)


def diff(binary: str, side: int) -> None:
    before, after = geotiff_pair(side)
    out, peak = before.with_name("difference.tif"), before.with_name("peak")
    peer, ours = [], []
    for _ in RUNS:
        subtract = timed("gdal_calc.py", "--quiet", "-A", before, "-B", after, "--calc", "B-A",
                         "--outfile", out, "--overwrite")
        summarise = timed("gdalinfo", "-stats", "--config", "GDAL_PAM_ENABLED", "NO", out)
        peer.append(subtract[1] + summarise[1])
        out.unlink()
        ours.append(timed("/usr/bin/time", "-f", "%M", "-o", peak,
                          binary, "diff", before, after, "-o", out)[1])
        out.unlink()
    ratio = median(theirs / mine for theirs, mine in zip(peer, ours))
    print(f"| {side}² | {int(peak.read_text()) / 1024:.0f} MiB | {median(ours):.1f} s "
          f"| {median(peer):.1f} s | {ratio:.1f} |", flush=True)


def align(binary: str, side: int) -> None:
    east_m, north_m = 4.3, -2.6  # the cells are 1 m
    paths = resurvey_pair(side, east_m, north_m)
    peer, ours, plain = [], [], []
    for _ in RUNS:
        peer.append(timed(os.environ["XDEM_PYTHON"], HERE / "xdem_volume.py", *paths))
        ours.append(timed(binary, "diff", *paths, "--align", "--json"))
        plain.append(timed(binary, "diff", *paths))
    move = json.loads(ours[0][0])["alignment"]
    my_error = math.hypot(move["east_m"] + east_m, move["north_m"] + north_m)
    their_east, their_north, _net = (float(word) for word in peer[0][0].split())
    their_error = math.hypot(their_east + east_m, their_north + north_m)
    mine, theirs, unaligned = (median(s for _, s in runs) for runs in (ours, peer, plain))
    print(f"| {side}² | {unaligned:.1f} s | {mine:.1f} s, off by {my_error:.3f} cell "
          f"| {theirs:.1f} s, off by {their_error:.3f} cell | {theirs / mine:.1f} |", flush=True)


def main() -> None:
    measures = {
        "frames": (frames, [192, 1025, 4097]),
        "ogre": (ogre, [4097]),
        "cpu": (cpu, [192, 1025, 4097]),
        "tour": (tour, [192, 1025, 4097]),
        "memory": (memory, [192, 1025, 4097, 16385, 32769]),
        "mesh": (mesh, [4097]),
        "diff": (diff, [4097, 16385]),
        "align": (align, [4097]),
    }
    if len(sys.argv) < 3 or sys.argv[2] not in measures:
        sys.exit(__doc__)
    measure, sides = measures[sys.argv[2]]
    for side in [int(word) for word in sys.argv[3:]] or sides:
        measure(sys.argv[1], side)


if __name__ == "__main__":
    main()
