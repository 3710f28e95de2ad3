import subprocess

import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def draw(cli, tmp_path):
    """A recipe's floats, as rows, columns and channels if it has several. Keywords are inputs."""

    def draw(recipe, width, height, bits=32, **inputs):
        command = [cli, "render", recipe, "--size", f"{width}x{height}", "--bits", str(bits)]
        for name, values in inputs.items():
            Image.fromarray(np.round(values * 65535).astype(np.uint16)).save(
                tmp_path / f"{name}.png"
            )
            command += ["--input", f"{name}={tmp_path / name}.png"]
        result = subprocess.run([*command, "-o", "-"], capture_output=True, check=False)
        assert result.returncode == 0, result.stderr
        values = np.frombuffer(result.stdout, "<f4" if bits == 32 else np.uint8)
        return values.reshape(height, width, -1).squeeze().astype(float)

    return draw
