"""Bad input, failing systems and interrupts: a clear message, the right status, nothing lost."""

import os
import pty
import re
import resource
import select
import signal
import subprocess
import time

import pytest

ENDLESS = "render type=perlin octaves=2 --size=2048x2048x2048 --bits=8 --threads=1"
# Planning this takes many seconds, and each block of it is slow.
SLOW_TO_PLAN = (
    "render preset=pebbles octaves=16 stretch=0.03125 size-variation=1 metric=minkowski warp=4 "
    "warp-frequency=256 dimensions=3 output=occlusion --size=2048x2048 --threads=1"
)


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
        ("/dev/zero", "1024 KiB"),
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
        ("output=color -o new.vdb", "no color"),
        ("--mipmaps", ".dds, .ktx2"),
        ("--seeds=1-2", "{seed}"),
        ("--frequency 8", "Did you mean frequency=8?"),
        ("--seed=8", "Did you mean seed=8?"),
        ("--preset rock", "Did you mean preset=rock?"),
        ("--red.gain -1", "Did you mean red.gain=-1?"),
        ("--output normal -o new.png", "Did you mean output=normal?"),
        ("size=512x512", "Did you mean --size 512x512?"),
        ("Mipmaps=true", "Did you mean --mipmaps?"),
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
        ("points --size=8x8 --layer=moss", "Allowed: base."),
        ("render --size=8x8 -o a.png --target=gltf", "takes no --target"),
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


@pytest.mark.parametrize(("command", "path"), [("render", "no/a.png"), ("material", "old.png/a")])
def test_a_bad_path_is_refused_before_hours_of_measuring(run, old_file, command, path):
    slow = ("range=full octaves=16 combine=f4 metric=minkowski", "--size=65536x65536")
    message = run(command, *slow, "-o", path, status=1).stderr
    assert re.search(f'folder ".*{os.path.dirname(path)}"', message)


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


def processor_seconds(process):
    with open(f"/proc/{process.pid}/stat") as status:
        ticks = status.read().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def interrupt(process, number):
    """It must end by the signal within a second of work, however busy the machine is."""
    before = processor_seconds(process)
    process.send_signal(number)
    deadline = time.monotonic() + 60
    while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert processor_seconds(process) - before < 1
    assert process.wait() == -number


@pytest.mark.parametrize(
    ("command", "stage", "number"),
    [
        (f"{ENDLESS} --size=1024x1024x2048", b"Rendering", signal.SIGINT),
        ("material --size=65536x65536 --threads=2", b"Rendering", signal.SIGTERM),
        (SLOW_TO_PLAN, b"Measuring", signal.SIGINT),
    ],
)
def test_progress_on_a_terminal_then_interrupt(cli, old_file, command, stage, number):
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [cli, *command.split(), "-o", old_file],
        stderr=terminal,
        # A shell's background jobs start with SIGINT ignored.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # noqa: PLW1509
    )
    try:
        shown = b""
        while not re.search(stage + rb" +\d+%", shown):
            assert select.select([screen], [], [], 60)[0], shown
            shown += os.read(screen, 100)
        interrupt(process, number)
    finally:
        process.kill()
        os.close(screen)
        os.close(terminal)


def test_a_stalled_pipe_does_not_hold_up_a_signal(cli, tmp_path):
    """The first slice is a hidden file by then, and must go."""
    os.mkfifo(tmp_path / "a1.raw")
    with open(os.open(tmp_path / "a1.raw", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        process = subprocess.Popen([cli, "render", "--size=512x512x3", "-o", tmp_path / "a#.raw"])
        try:
            assert select.select([pipe], [], [], 60)[0]
            interrupt(process, signal.SIGTERM)
        finally:
            process.kill()
    assert os.listdir(tmp_path) == ["a1.raw"]
