"""A short, seeded pass of the fuzzer. scripts/fuzz alone runs a long one."""

import subprocess

import pytest


@pytest.mark.ci
def test_short_pass_finds_nothing(source_dir):
    result = subprocess.run(
        [source_dir / "scripts/fuzz", "-seed=1", "-runs=600"],
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-6000:]
    assert "Done 600 runs" in result.stderr
