def test_dials_are_listed_with_their_values(run):
    recipe = "dial:wear=0.25 dial:paint=#f80 [a] gain=wear(0,1) tint=#888..paint"
    recipe += " [g] g.dial:size=1 [g/b] gain=size(0,1)"
    lines = run("dials", recipe).stdout.decode().splitlines()
    wanted = [["wear", "0.25"], ["paint", "#ff8800"], ["g.dial:size", "1"]]
    assert [line.split() for line in lines] == wanted


def test_a_dial_is_turned_on_the_command_line(pixels, run, tmp_path):
    (tmp_path / "a.tilenoise").write_bytes(
        b"\xef\xbb\xbfDial:Size = 0\r\nfrequency = Size(2, 6)\r\n"
    )
    assert pixels("a.tilenoise", "dial:size=0.5") == pixels("frequency=4")
    assert "Did you mean dial:size=1?" in run("render", "--dial:size=1", status=2).stderr
