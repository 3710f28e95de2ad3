"""What is refused, and that no failure harms a file that was there."""

import os
import resource
import signal
import stat

import pytest
from readers import pattern

NAMES = [
    f"a{end}"
    for end in [".png", ".tif", ".dds", ".ktx2", ".nrrd", ".raw", ".exr", ".vdb", "#.png", "#.tif"]
]
RAW = pattern(7, 5, 6, 1, 32).tobytes()
# Root may write anywhere, unless it gives that power up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def make_old_file(folder, name):
    (folder / name.replace("#", "0")).write_bytes(b"old")
    return contents(folder)


@pytest.mark.parametrize(
    ("name", "request_", "words"),
    [
        ("a.jpg", {}, ["a.jpg", ".png, .tif, .tiff, .dds, .ktx2, .nrrd, .raw"]),
        ("png", {}, ["extension"]),
        ("a.png/b", {}, ["extension"]),
        ("a.png", {"bits": 32}, ["32", ".png", "8 or 16"]),
        ("a#.png", {"bits": 32}, ["32", ".png", "8 or 16"]),
        ("a.tif", {"bits": 12}, ["12", "8, 16 or 32"]),
        ("a.exr", {"bits": 8}, ["8", ".exr", "16 or 32"]),
        ("a.r16", {"bits": 8}, ["8", ".r16", "only 16"]),
        ("a.vdb", {"bits": 16}, ["16", ".vdb", "only 32"]),
        ("a.vdb", {"channels": 3}, [".vdb", "no color"]),
        ("a.r16", {"channels": 4}, [".r16", "one channel"]),
        ("a.png", {"mipmaps": True}, ["mipmaps", ".dds, .ktx2"]),
        ("a.raw", {"channels": 2}, ["2 channels"]),
        ("a.png", {"columns": 4}, ["columns is 4", "1, 2, 3, 6"]),
        ("a.png", {"columns": -2}, ["columns is -2"]),
        ("a.png", {"columns": 2**31 - 1}, ["columns is 2147483647"]),
        ("a.raw", {"size": (0, 5, 0)}, ["0x5", "65536"]),
        ("a.raw", {"size": (5, 65537, 0)}, ["5x65537", "65536"]),
        ("a.raw", {"size": (5, 5, 2049)}, ["2049", "2048"]),
        ("a.raw", {"size": (5, 5, -1)}, ["-1", "2048"]),
        ("a.raw", {"size": (65536, 65536, 3)}, ["65536x65536x3", "2^33"]),
        ("a.png", {"size": (65536, 1, 2048), "columns": 2048}, ["134217728x1", "1000000"]),
        ("a.png", {"size": (512, 512, 2039)}, ["1043968x512", "1000000"]),
    ],
)
def test_refusals(export, tmp_path, name, request_, words):
    message = export(tmp_path / name, status=2, **request_).stderr
    assert [word for word in words if word not in message] == []
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("trouble", "words"), [("fail", "reader failed"), ("cancel", "cancel")])
def test_a_stopped_export_leaves_nothing(export, tmp_path, name, trouble, words):
    before = make_old_file(tmp_path, name)
    assert words in export(tmp_path / name, trouble=trouble, status=1).stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("replacing", [False, True])
def test_a_kill_leaves_only_hidden_files(export, tmp_path, name, replacing):
    before = make_old_file(tmp_path, name) if replacing else {}
    export(tmp_path / name, trouble="kill", status=-signal.SIGKILL)
    assert {
        k: v for k, v in contents(tmp_path).items() if not k.startswith(".tilenoise-")
    } == before


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("room", ["none", "half", "all but a byte"])
def test_running_out_of_room(export, tmp_path, name, room):
    size = (300, 300, 3)
    export(tmp_path / name, size)
    needed = max(path.stat().st_size for path in tmp_path.iterdir())
    limit = {"none": 0, "half": needed // 2, "all but a byte": needed - 1}[room]
    before = make_old_file(tmp_path, name)
    result = export(
        tmp_path / name,
        size,
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert "File too large" in result.stderr
    assert str(tmp_path) in result.stderr
    assert contents(tmp_path) == before


def test_an_unwritable_folder(export, tmp_path):
    before = make_old_file(tmp_path, "a.png")
    tmp_path.chmod(0o555)
    result = export(tmp_path / "a.png", status=1, before=AS_A_USER)
    tmp_path.chmod(0o755)
    assert f'folder "{tmp_path}": Permission denied' in result.stderr
    assert contents(tmp_path) == before


def test_a_read_only_file_is_not_replaced(export, tmp_path):
    before = make_old_file(tmp_path, "a.png")
    (tmp_path / "a.png").chmod(0o444)
    assert "Permission denied" in export(tmp_path / "a.png", status=1, before=AS_A_USER).stderr
    assert contents(tmp_path) == before


def test_a_missing_folder(export, tmp_path):
    assert "No such file" in export(tmp_path / "no" / "a.png", status=1).stderr


@pytest.mark.parametrize(("name", "folder"), [("a.png", "a.png"), ("a#.png", "a4.png")])
def test_a_folder_in_the_way(export, tmp_path, name, folder):
    before = make_old_file(tmp_path, "a0.png")
    (tmp_path / folder).mkdir()
    assert f'{folder}": Is a directory' in export(tmp_path / name, status=1).stderr
    assert contents(tmp_path) == before


@pytest.mark.ci
def test_a_replaced_file_keeps_its_owner_and_group(export, tmp_path):
    """Only root can give a file away."""
    path = tmp_path / "a.raw"
    path.touch()
    os.chown(path, 1234, 5678)
    export(path)
    assert (path.stat().st_uid, path.stat().st_gid, path.read_bytes()) == (1234, 5678, RAW)


@pytest.mark.ci
@pytest.mark.parametrize("foreign", ["a2.raw", "a5.raw"])
def test_numbered_files_are_put_back_if_one_cannot_be_replaced(export, tmp_path, foreign):
    """In a sticky folder, another's file can be written to, but not renamed. Root sets that up."""
    for name in ("a0.raw", foreign, "a4.raw"):
        (tmp_path / name).write_bytes(b"old " + name.encode())
    before = contents(tmp_path)
    for path, mode in ((tmp_path / foreign, 0o666), (tmp_path, 0o1777)):
        os.chown(path, 1234, 1234)
        path.chmod(mode)
    powerless = ["setpriv", "--bounding-set=-dac_override,-fowner,-chown"]
    assert foreign in export(tmp_path / "a#.raw", status=1, before=powerless).stderr
    assert contents(tmp_path) == before


def test_replacing_numbered_files_leaves_no_old_ones(export, tmp_path):
    export(tmp_path / "a#.raw", (2, 2, 6))
    export(tmp_path / "a#.raw")
    assert b"".join(data for _, data in sorted(contents(tmp_path).items())) == RAW


@pytest.mark.parametrize("name", ["a.tif", "a.exr", "a.vdb", "a.ktx2", "a.dds"])
def test_what_needs_to_seek_fails_on_a_pipe(export, tmp_path, name):
    os.mkfifo(tmp_path / name)
    with open(os.open(tmp_path / name, os.O_RDONLY | os.O_NONBLOCK), "rb"):
        mipmaps = name in ("a.ktx2", "a.dds")
        assert "Illegal seek" in export(tmp_path / name, mipmaps=mipmaps, status=1).stderr


def test_the_longest_name_works(export, tmp_path):
    export(tmp_path / ("a" * 251 + ".raw"))
    assert list(contents(tmp_path).values()) == [RAW]


@pytest.mark.parametrize(("old", "expected"), [(None, 0o640), (0o600, 0o600), (0o666, 0o666)])
def test_permissions(export, tmp_path, old, expected):
    path = tmp_path / "a.raw"
    if old:
        path.touch()
        path.chmod(old)
    export(path, umask=0o027)
    assert stat.S_IMODE(path.stat().st_mode) == expected
    assert contents(tmp_path) == {"a.raw": RAW}


@pytest.mark.parametrize("dangling", [False, True])
def test_links_stay_links(export, tmp_path, dangling):
    (tmp_path / "assets").mkdir()
    (tmp_path / "a.raw").symlink_to("assets/b")
    (tmp_path / "assets" / "b").symlink_to("c")
    before = {} if dangling else make_old_file(tmp_path / "assets", "c")
    export(tmp_path / "a.raw", trouble="fail", status=1)
    assert contents(tmp_path / "assets") == before
    export(tmp_path / "a.raw")
    assert (tmp_path / "a.raw").is_symlink()
    assert (tmp_path / "assets" / "c").read_bytes() == RAW


def test_a_loop_of_links(export, tmp_path):
    (tmp_path / "a.raw").symlink_to("a.raw")
    assert "symbolic links" in export(tmp_path / "a.raw", status=1).stderr


def test_a_pipe_is_written_to_not_replaced(export, tmp_path):
    os.mkfifo(tmp_path / "a.raw")
    with open(os.open(tmp_path / "a.raw", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        export(tmp_path / "a.raw")
        assert pipe.read() == RAW
    assert (tmp_path / "a.raw").is_fifo()
