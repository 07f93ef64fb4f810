"""Times a morph in VTK as PyVista users write one: new heights, new normals, then a frame.

Usage: vtk_morph.py A.r16 B.r16 HEIGHT FRAMES EYE TARGET. Prints the median milliseconds.
"""
import statistics
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import vtk
from vtk.util import numpy_support

from maps import read_map


def flat_grid(side: int) -> Any:
    """Quads in terramorph's world, with cells of 1 m."""
    plane = vtk.vtkPlaneSource()
    half = (side - 1) / 2
    plane.SetOrigin(-half, 0, half)
    plane.SetPoint1(half, 0, half)
    plane.SetPoint2(-half, 0, -half)
    plane.SetResolution(side - 1, side - 1)
    plane.Update()
    grid = vtk.vtkPolyData()
    grid.CopyStructure(plane.GetOutput())
    return grid


def window_on(grid: Any, side: int, eye: str, target: str) -> Any:
    normals = vtk.vtkPolyDataNormals()
    normals.SetInputData(grid)
    normals.SplittingOff()  # its quickest settings
    normals.ConsistencyOff()
    mapper = vtk.vtkPolyDataMapper()
    mapper.SetInputConnection(normals.GetOutputPort())
    actor = vtk.vtkActor()
    actor.SetMapper(mapper)
    actor.GetProperty().BackfaceCullingOn()
    renderer = vtk.vtkRenderer()
    renderer.AddActor(actor)
    camera = renderer.GetActiveCamera()
    camera.SetPosition(*map(float, eye.split(",")))
    camera.SetFocalPoint(*map(float, target.split(",")))
    camera.SetViewAngle(45)
    camera.SetClippingRange(side / 500, side * 4)
    window = vtk.vtkRenderWindow()
    window.SetOffScreenRendering(True)
    window.SetMultiSamples(0)
    window.SetSize(1280, 720)
    window.AddRenderer(renderer)
    return window


def main() -> None:
    first, second, height, frames, eye, target = sys.argv[1:]
    a, b = (read_map(Path(name))[::-1] * float(height) for name in (first, second))
    grid = flat_grid(len(a))
    points = numpy_support.vtk_to_numpy(grid.GetPoints().GetData())
    window = window_on(grid, len(a), eye, target)
    seconds = []
    for weight in np.linspace(0, 1, int(frames) + 1, dtype=np.float32):
        start = time.perf_counter()
        points[:, 1] = (a + (b - a) * weight).ravel()
        grid.GetPoints().Modified()
        window.Render()
        window.WaitForCompletion()
        seconds.append(time.perf_counter() - start)
    print(1000 * statistics.median(seconds[1:]))  # the first compiles the shaders


if __name__ == "__main__":
    main()
