import subprocess

import pytest


@pytest.mark.ci
def test_thread_sanitizer_finds_no_race(source_dir):
    result = subprocess.run(
        [source_dir / "tests/export/check-threads"], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-6000:]
