import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def export(build_dir):
    """Runs export_pattern, and checks its exit status. `before` is a command to run it under."""
    program = build_dir / "tests" / "export" / "export_pattern"

    def run(path, size=(7, 5, 6), channels=1, bits=0, columns=0, **more):
        recipe = [more.pop("recipe")] if "recipe" in more else []
        status = more.pop("status", 0)
        wishes = {
            "TROUBLE": more.pop("trouble", ""),
            "CONTENT": str(more.pop("content", 0)),
            "MIPMAPS": str(int(more.pop("mipmaps", False))),
        }
        numbers = [str(number) for number in (*size, channels, bits, columns)]
        result = subprocess.run(
            [*more.pop("before", []), program, path, *numbers, *recipe],
            env=os.environ | wishes,
            capture_output=True,
            check=False,
            timeout=60,
            **more,
        )
        result.stderr = result.stderr.decode()
        assert result.returncode == status, result.stderr
        return result

    return run
