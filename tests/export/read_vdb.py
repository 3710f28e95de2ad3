"""Usage: read_vdb.py FILE   Prints a line of JSON about the one grid, then its voxels as [z, y, x].

It runs as a process of its own, since OpenVDB ends the process on some damaged files."""

import json
import sys

import numpy as np
import pyopenvdb

(grid,), notes = pyopenvdb.readAll(sys.argv[1])
least, greatest = grid.evalActiveVoxelBoundingBox()
values = np.zeros(np.add(greatest, 1), "<f4")
grid.copyToArray(values)
facts = {
    "name": grid.name,
    "class": grid.gridClass,
    "least": least,
    "size": values.shape,
    "active": grid.activeVoxelCount(),
    "background": grid.background,
    "notes": notes,
    "corners": [
        grid.transform.indexToWorld(tuple(corner))
        for corner in (np.full(3, -0.5), np.add(greatest, 0.5))
    ],
}
sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n" + values.T.tobytes())
