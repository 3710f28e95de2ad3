"""The help, the man page and the docs are complete, and their examples run."""

import os
import re
import subprocess

import pytest


@pytest.fixture
def help_text(run):
    return run("--help").stdout.decode()


@pytest.fixture
def man_page(build_dir):
    command = [
        "groff",
        "-man",
        "-ww",
        "-Tascii",
        "-P-cbou",
        "-rLL=200n",
        build_dir / "cli/tilenoise.1",
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stderr == ""
    return result.stdout


@pytest.fixture
def shell(cli, tmp_path):
    environment = os.environ | {"PATH": f"{cli.parent}{os.pathsep}{os.environ['PATH']}"}

    def shell(script):
        result = subprocess.run(
            ["sh", "-ec", script],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == 0, result.stderr
        assert "warning" not in result.stderr

    return shell


def test_version(run):
    assert re.fullmatch(rb"tilenoise \d+\.\d+\.\d+\n", run("--version").stdout)


def test_help_has_every_setting(help_text, source_dir):
    saved = (source_dir / "tests/recipe/data/version-1.tilenoise").read_text()
    keys = set(re.findall(r"^([\w-]+)=", saved, re.M)) - {"version"}
    assert keys - set(re.findall(r"^  (\S+) ", help_text, re.M)) == set()
    assert "numbers from 0.1 to 4096. Default: 8." in " ".join(help_text.split())


def test_manuals_have_every_option(help_text, man_page, source_dir):
    options = set(re.findall(r"--[a-z]+", help_text))
    assert len(options) == 14
    for manual in (man_page, (source_dir / "docs/command-line.md").read_text("utf-8")):
        assert set(re.findall(r"--[a-z]+", manual)) == options


def test_help_and_man_page_examples(help_text, man_page, shell):
    examples = set(
        re.findall(r"^ +(tilenoise (?:render|material) [^[\n]+)$", help_text + man_page, re.M)
    )
    assert len(examples) == 3
    shell("\n".join(examples))


@pytest.mark.parametrize("page", ["command-line.md", "recipes.md", "engines.md"])
def test_docs_examples(source_dir, shell, run, page):
    text = (source_dir / "docs" / page).read_text("utf-8")
    scripts = re.findall(r"```sh\n(.*?)```", text, re.S)
    assert scripts
    shell("".join(scripts))
    for recipe in re.findall(r"```ini\n(.*?)```", text, re.S):
        assert run("render", recipe, "--size=8x8", "-o", "-").stderr == ""
