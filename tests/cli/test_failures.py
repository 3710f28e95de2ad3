"""Bad input, failing systems and interrupts: a clear message, the right status, nothing lost."""

import os
import pty
import resource
import select
import signal
import subprocess
import time

import pytest

ENDLESS = "render type=perlin octaves=2 --size=2048x2048x2048 --bits=8 --threads=1"


@pytest.fixture
def old_file(tmp_path):
    """A file that must stay as it is, and alone in its folder."""
    path = tmp_path / "old.png"
    path.write_text("precious")
    yield path
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "precious"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gain=0,5", 'gain cannot be "0,5"'),
        ("frequncy=3", 'Did you mean "frequency"?'),
        ("seed=1 perlin", "key=value"),
        ("cobblestone", "Did you mean preset=cobblestone?"),
        ("missing.tilenoise", "missing.tilenoise: No such file"),
        ("a.tilenoise b.tilenoise", "one recipe file"),
        (".", "Is a directory"),
        ("/dev/zero", "64 KiB"),
        ("black=0.6 white=0.4", "black=0.6 must be less than white=0.4"),
        ("range=raw", "floating point"),
        ("--size=512", "WxH"),
        ("--size=0x8", "from 1 to 65536"),
        ("--size=8x65537", "from 1 to 65536"),
        ("--size=8x8x0", "depth from 1 to 2048"),
        ("--size=8x8x2049", "depth from 1 to 2048"),
        ("--size=8x8x8x8", "WxH"),
        ("--size=4294967304x8", "from 1 to 65536"),
        ("--size=65536x65536x3", "voxels"),
        ("--bits=12", "8, 16, 32"),
        ("--bits=32", ".png"),
        ("--threads=0", "--threads"),
        ("--threads=two", "--threads"),
        ("--simd=mmx", "generic, avx2, avx512"),
        ("--size=8x8x6 --columns=4", "divide"),
        ("-o new.jpg", ".png"),
        ("--colour", "--colour"),
        ("--bits", "--bits"),
    ],
)
def test_bad_render(run, old_file, arguments, message):
    result = run("render", "--size=8x8", "-o", old_file, *arguments.split(), status=2)
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert result.stdout == b""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Give a command"),
        ("draw", 'no command "draw"'),
        ("render -o a.png", "--size"),
        ("render --size=8x8", "-o"),
        ("points", "--size"),
        ("points --size=8x8 -o a.csv", "takes no --output"),
        ("presets fog", 'takes no "fog"'),
    ],
)
def test_bad_command(run, arguments, message):
    assert message in run(*arguments.split(), status=2).stderr


def test_bad_file_is_named_with_the_line(run, tmp_path):
    (tmp_path / "größe.tilenoise").write_text("# Title\r\ngain=1\r\nseed=-1\r\n")
    result = run("points", "größe.tilenoise", "--size=8x8", status=2)
    assert result.stderr.startswith('tilenoise: größe.tilenoise: Line 3: seed cannot be "-1".')


def test_missing_folder(run):
    assert "a.png" in run("render", "--size=8x8", "-o", "nowhere/a.png", status=1).stderr


def test_file_size_limit(run, old_file):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    result = run("render", "--size=512x512", "-o", old_file, status=1, preexec_fn=limit)
    assert "old.png" in result.stderr


WRITERS = ["--help", "presets", "points frequency=4096 dimensions=3 --size=8x8", f"{ENDLESS} -o -"]


@pytest.mark.parametrize("arguments", WRITERS)
def test_closed_pipe_ends_quietly(run, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert run(*arguments.split(), stdout=pipe, status=1).stderr == ""


@pytest.mark.parametrize("arguments", WRITERS)
def test_full_standard_output(run, arguments):
    with open("/dev/full", "wb") as full:
        assert "No space left" in run(*arguments.split(), stdout=full, status=1).stderr


def test_no_binary_on_a_terminal(run):
    screen, terminal = pty.openpty()
    with open(screen, "rb"), open(terminal, "wb") as stdout:
        assert "binary" in run("render", "--size=8x8", "-o", "-", stdout=stdout, status=2).stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_progress_on_a_terminal_then_interrupt(cli, old_file, number):
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [cli, *ENDLESS.split(), "--size=1024x1024x2048", "-o", old_file],
        stderr=terminal,
        # A shell's background jobs start with SIGINT ignored.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # noqa: PLW1509
    )
    try:
        shown, deadline = b"", time.monotonic() + 60
        while b"%" not in shown and select.select([screen], [], [], deadline - time.monotonic())[0]:
            shown += os.read(screen, 100)
        assert b"Rendering" in shown
        process.send_signal(number)
        assert process.wait(timeout=60) == -number
    finally:
        process.kill()
        os.close(screen)
        os.close(terminal)
