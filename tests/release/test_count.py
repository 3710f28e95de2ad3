"""scripts/count-tests has the last word in scripts/test and in CI, so it must be able to fail."""

import subprocess

import pytest

PASSED = "<testcase><system-out>ok</system-out></testcase>"


@pytest.mark.parametrize(
    ("cases", "line", "status"),
    [
        (PASSED * 2, "2 passed, 0 failed", 0),
        (PASSED + "<testcase><failure/></testcase>", "1 passed, 1 failed", 1),
        (PASSED + "<testcase><error/></testcase>", "1 passed, 1 failed", 1),
        (PASSED + "<testcase><skipped/></testcase>", "1 passed, 1 failed", 1),
        ("", "0 passed, 1 failed", 1),
        ("<testcase", "0 passed, 1 failed", 1),
        (None, "0 passed, 1 failed", 1),
    ],
)
def test_count(source_dir, tmp_path, cases, line, status):
    report = tmp_path / "report.xml"
    if cases is not None:
        report.write_text(f"<testsuites><testsuite>{cases}</testsuite></testsuites>")
    done = subprocess.run(
        [source_dir / "scripts/count-tests", report], capture_output=True, text=True, check=False
    )
    assert (done.stdout.strip(), done.returncode) == (line, status)
