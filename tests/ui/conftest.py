import pytest
from driver import Dialog
from harness import make_profile
from screen import Screen


@pytest.fixture(scope="package")
def screen():
    with Screen() as screen:
        yield screen


@pytest.fixture(scope="package")
def start_gimp(screen, build_dir, tmp_path_factory):
    """Starts a GIMP with a profile and a preset folder of its own, or with those of another."""
    started = []

    def start(environment=None, like=None):
        folder = like.gimp.profile if like else tmp_path_factory.mktemp("ui")
        if not like:
            make_profile(folder, build_dir)
        config = {"XDG_CONFIG_HOME": str(folder / "config")}
        started.append(Dialog(screen, folder, build_dir, config | (environment or {})))
        return started[-1]

    yield start
    for dialog in started:
        dialog.close()
