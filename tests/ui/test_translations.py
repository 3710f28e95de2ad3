"""The catalogs against the sources, and the real dialog in each language."""

import gettext
import re
import subprocess
from pathlib import Path

import pytest
from harness import locale_environment, output_of

LANGUAGES = (Path(__file__).parents[2] / "po" / "LINGUAS").read_text().split()
UPDATE = "run: meson compile -C build tilenoise-pot tilenoise-update-po"


def messages(catalog):
    """Each message's English, wherever it stands in the sources."""
    text = output_of("msgcat", "--no-wrap", "--no-location", catalog)
    return set(re.findall(r'^msgid ((?:".*"\n)+)', text, re.M)) - {'""\n'}


@pytest.fixture(scope="module")
def sources_with_text(source_dir):
    return sorted(
        str(path.relative_to(source_dir))
        for folder in ("cli", "core", "plugin", "ui")
        for path in (source_dir / folder).rglob("*.[ch]")
        if re.search(r'\b(N?C?_|ngettext)\(\s*"', path.read_text(encoding="utf-8"))
    )


def test_potfiles_lists_the_sources_with_text(source_dir, sources_with_text):
    assert (source_dir / "po/POTFILES").read_text().split() == sources_with_text


def test_the_template_is_current(source_dir, sources_with_text, tmp_path):
    fresh = tmp_path / "fresh.pot"
    keywords = [f"--keyword={keyword}" for keyword in ("_", "N_", "C_:1c,2", "NC_:1c,2")]
    command = ["xgettext", "--from-code=UTF-8", *keywords, "-o", fresh, *sources_with_text]
    subprocess.run(command, cwd=source_dir, check=True, timeout=60)
    assert len(messages(fresh)) > 400
    assert messages(source_dir / "po/tilenoise.pot") == messages(fresh), UPDATE


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalog_is_complete_and_sound(source_dir, tmp_path, language):
    catalog = source_dir / "po" / f"{language}.po"
    for command in (
        ["msgfmt", "--check", "-o", tmp_path / "catalog.mo", catalog],
        ["msgcmp", catalog, source_dir / "po/tilenoise.pot"],  # refuses empty and fuzzy ones too
    ):
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("locale", "title", "labels"),
    [
        ("de_DE", "Kachelbares Rauschen", ["Frequenz:", "Rendern in:", "Abbrechen"]),
        ("fr_FR", "Bruit raccordable", ["Graine\xa0:", "Destination\xa0:", "Annuler"]),
    ],
)
def test_the_dialog_is_translated_and_fits_a_laptop(
    start_gimp, build_dir, tmp_path, locale, title, labels
):
    translate = gettext.translation("tilenoise", build_dir / "po", [locale]).gettext
    dialog = start_gimp(locale_environment(tmp_path, locale))
    dialog.title = title
    dialog.open(*dialog.gimp.new_image(32, 32), "output=rgba")
    dialog.choose("into", translate("Volume"))  # with a pack, the tallest that it gets
    widgets = dialog.widgets()
    assert {f"label/{label}" for label in labels} <= set(widgets)
    assert widgets["gain"].text == "0,5"
    assert widgets[f"window/{title}"].width <= 1366
    assert widgets[f"window/{title}"].height <= 720 - 30  # leaves room for a title bar

    dialog.choose("into", translate("Animation"))
    dialog.type("frames", 2)
    script = dialog.copy("copy-script")
    dialog.click("label/" + translate("_OK").replace("_", ""))
    dialog.gimp.receive()
    by_ok = dialog.newest_image()
    assert by_ok[0][0] == translate("Frame %d") % 1 + " (40ms) (replace)"
    dialog.run_as_pasted(script, 32, 32)
    assert dialog.newest_image() == by_ok
    dialog.close()
