"""The pictures that lie beside a user's preset."""

import os

from PIL import Image


def test_they_are_read_unless_an_input_is_given_and_a_lost_one_is_named(run, tmp_path):
    presets = tmp_path / "tilenoise" / "presets"
    (presets / "sign.pictures").mkdir(parents=True)
    (presets / "sign.tilenoise").write_text("[word] type=input picture=word-0123abcd height=0..1")
    saved = presets / "sign.pictures" / "word-0123abcd.png"
    Image.new("L", (4, 4), 90).save(saved)
    Image.new("L", (4, 4), 200).save(tmp_path / "other.png")

    def render(*words, status=0):
        options = ("output=height", "--size", "4x4", "--bits", "8", "-o", "-")
        environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
        return run("render", *words, *options, env=environment, status=status)

    assert render("preset=sign").stdout == bytes([90] * 16)
    assert render("[top] material=sign").stdout == bytes([90] * 16)
    assert render("preset=sign", "--input", "word-0123abcd=other.png").stdout == bytes([200] * 16)
    assert "--input word=" in render("[word] type=input", status=2).stderr
    saved.unlink()
    message = render("preset=sign", status=2).stderr
    assert 'The preset "sign" has lost its picture "word-0123abcd"' in message
    assert str(saved) in message
