#!/usr/bin/python3
"""Times how the window answers, under Xvfb, and prints rows for docs/performance.md.

Usage: window.py BINARY [SIDE...]

It needs what compare.py does, and xdotool. P prints between frames, so it serves as the clock.
"""
import os
import select
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from compare import RELIEF, RUNS, bench, cameras
from maps import map_pair

HEIGHT_BOX = ("285", "113")  # in the panel, at 1280x720


class Window:
    def __init__(self, binary: str, side: int, folder: Path, *options: str) -> None:
        self.server = subprocess.Popen(
            "Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp".split(),
            stdout=subprocess.PIPE, text=True)
        assert self.server.stdout
        self.env = {**os.environ, "DISPLAY": ":" + self.server.stdout.readline().strip()}
        self.program = subprocess.Popen(
            [binary, *map(str, map_pair(side)), "--at", "1", *options], env=self.env, cwd=folder,
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)

    def send(self, *words: str) -> None:
        subprocess.check_call(["xdotool", *words], env=self.env)

    def view(self) -> str:
        assert self.program.stdout
        while True:
            self.send("key", "p")
            if select.select([self.program.stdout], [], [], 10)[0]:
                return os.read(self.program.stdout.fileno(), 65536).decode()

    def close(self) -> None:
        self.program.terminate()
        self.program.wait()
        self.server.terminate()
        self.server.wait()


def seconds_to_set_height(window: Window, height: int) -> float:
    window.send("mousemove", *HEIGHT_BOX, "click", "1", "type", str(height))
    time.sleep(3)
    start = time.perf_counter()
    window.send("key", "Return")
    while f"--height {height} " not in window.view():
        pass
    return time.perf_counter() - start


def longest_wait_in_screenshot(window: Window, picture: Path) -> float:
    time.sleep(3)
    window.send("key", "F12")
    waits: list[float] = []
    while not waits or not picture.exists():
        start = time.perf_counter()
        window.view()
        waits.append(time.perf_counter() - start)
    return max(waits)


def frames_a_second(binary: str, side: int, folder: Path) -> float:
    """In the low view, while it morphs. Each frame answers one P, however many came."""
    eye, target = cameras(side)["low"]
    window = Window(binary, side, folder, "--height", str(RELIEF * (side - 1)), "--no-flat",
                    "--eye", eye, "--target", target)
    try:
        time.sleep(3 + side / 1000)
        window.send("key", "space", "sleep", "2")
        start = time.perf_counter()
        window.send("key", "--repeat", "500", "--delay", "10", "p")
        seconds = time.perf_counter() - start
        return window.view().count("\n") / seconds
    finally:
        window.close()


def print_row(binary: str, side: int) -> None:
    wipe = median(bench(binary, side, "--wipe", 0.5)["median_ms"]
                  / bench(binary, side)["median_ms"] for _ in RUNS)
    with tempfile.TemporaryDirectory() as folder:
        window = Window(binary, side, Path(folder))
        try:
            time.sleep(3 + side / 1000)
            pictures = [Path(folder, f"terramorph-{run + 1:04}.png") for run in RUNS]
            wait = median(longest_wait_in_screenshot(window, picture) for picture in pictures)
            window.send("key", "n", "sleep", "1")
            height = median(seconds_to_set_height(window, side // 10 + run) for run in RUNS)
        finally:
            window.close()
        rate = frames_a_second(binary, side, Path(folder))
    print(f"| {side}² | {rate:.0f} | {height:.2f} s | {wait:.2f} s | {wipe:.2f} |", flush=True)


if __name__ == "__main__":
    for wanted in map(int, sys.argv[2:] or ["192", "1025", "4097"]):
        print_row(os.path.abspath(sys.argv[1]), wanted)
