import subprocess

import pytest


@pytest.fixture
def run(cli, tmp_path):
    """Run the command in an empty folder, and check its exit status."""

    def run(*arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(
            [cli, *arguments],
            stderr=subprocess.PIPE,
            cwd=tmp_path,
            timeout=60,
            check=False,
            **options,
        )
        result.stderr = result.stderr.decode(errors="surrogateescape")
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture
def pixels(run):
    """The raw bytes of a small picture."""
    return lambda *arguments, **options: (
        run("render", "--size", "24x16", "-o", "-", *arguments, **options).stdout
    )
