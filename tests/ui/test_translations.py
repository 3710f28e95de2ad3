"""The catalogs against the sources, and the real dialog in each language."""

import gettext
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from driver import assert_fits_a_laptop
from harness import locale_environment, output_of

LANGUAGES = (Path(__file__).parents[2] / "po" / "LINGUAS").read_text().split()
UPDATE = "run scripts/update-translations"
ALWAYS_IN_SIGHT = ["Re_nder into:", "_Reset", "_Cancel", "_OK"]
EXPORT_FORM = ["_Name:", "F_older:", "_Bit depth:", "_Cancel", "_Export"]
OTHER_WINDOWS = [
    [*EXPORT_FORM, "_For:"],
    [*EXPORT_FORM, "_Format:", "C_hannels:", "Atlas co_lumns:", "_Mipmaps"],
    ["C_olumns:", "_Rows:", "_Cancel", "_Split"],
    ["Export _Material...", "Export Layers as Vol_ume or Flipbook..."],
    ["_Tileable Noise...", "_Update Tileable Noise"],
]


def messages(catalog):
    """Each message's English, wherever it stands in the sources."""
    text = output_of("msgcat", "--no-wrap", "--no-location", catalog)
    return set(re.findall(r'^((?:msgctxt .*\n)?msgid (?:".*"\n)+)', text, re.M)) - {'msgid ""\n'}


@pytest.fixture(scope="module")
def fresh_template(source_dir, tmp_path_factory):
    copy = shutil.copytree(source_dir / "po", tmp_path_factory.mktemp("catalogs") / "po")
    output_of(source_dir / "scripts/update-translations", copy)
    return copy / "tilenoise.pot"


def test_text_is_collected_from_every_file_that_has_some(source_dir, fresh_template):
    with_text = {
        str(path.relative_to(source_dir))
        for folder in ("cli", "core", "plugin", "ui")
        for path in (source_dir / folder).rglob("*.*")
        if path.suffix in (".tilenoise", ".target")
        or (
            path.suffix in (".c", ".h")
            and re.search(r'\b(N?C?_|ngettext|TN_LABEL)\(\s*"', path.read_text(encoding="utf-8"))
        )
    }
    places = re.findall(r"^#: (.*)", fresh_template.read_text(encoding="utf-8"), re.M)
    assert set(" ".join(places).split()) == with_text


def test_the_template_is_current(source_dir, fresh_template):
    assert len(messages(fresh_template)) > 800
    assert messages(source_dir / "po/tilenoise.pot") == messages(fresh_template), UPDATE


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalog_is_complete_and_sound(source_dir, tmp_path, language):
    catalog = source_dir / "po" / f"{language}.po"
    for command in (
        ["msgfmt", "--check", "-o", tmp_path / "catalog.mo", catalog],
        ["msgcmp", catalog, source_dir / "po/tilenoise.pot"],  # refuses empty and fuzzy ones too
    ):
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_mnemonics_clash(source_dir, build_dir, language):
    translate = gettext.translation("tilenoise", build_dir / "po", [language]).gettext
    table = (source_dir / "core/recipe/schema/table.c").read_text(encoding="utf-8")
    groups = {}
    for label, group in re.findall(r'N_\("([^"]*_[^"]*)"\),.*?TN_CATEGORY_(\w+)', table, re.S):
        groups.setdefault(group, [*ALWAYS_IN_SIGHT]).append(label)
    assert len(groups) > 10

    for labels in [*groups.values(), *OTHER_WINDOWS]:
        translated = [translate(label) for label in labels]
        letters = re.findall(r"_(.)", " ".join(translated).lower())
        assert len(letters) == len(set(letters)), translated


@pytest.mark.parametrize(
    ("locale", "title", "labels"),
    [
        ("de_DE", "Kachelbares Rauschen", ["Frequenz:", "Rendern in:", "Abbrechen"]),
        ("fr_FR", "Bruit raccordable", ["Graine\xa0:", "Destination\xa0:", "Annuler"]),
    ],
)
def test_the_dialog_is_translated_and_fits_a_laptop(
    running, start_gimp, build_dir, tmp_path, locale, title, labels
):
    translate = gettext.translation("tilenoise", build_dir / "po", [locale]).gettext
    dialog = start_gimp(locale_environment(tmp_path, locale), like=running[0])
    dialog.title = title
    dialog.open(*dialog.gimp.new_image(32, 32), "output=rgba")
    dialog.choose("into", translate("New volume"))  # with a pack, the tallest that it gets
    widgets = dialog.widgets()
    assert {f"label/{label}" for label in labels} <= set(widgets)
    assert widgets["gain"].text == "0,5"
    assert_fits_a_laptop(widgets[f"window/{title}"], image_strip=180)  # its labels are longer

    dialog.choose("into", translate("New animation or flipbook"))
    dialog.type("frames", 2)
    script = dialog.copy("copy-script")
    dialog.click("label/" + translate("_OK").replace("_", ""))
    dialog.gimp.receive()
    by_ok = dialog.newest_image()
    assert by_ok[0][0] == translate("Frame %d") % 1 + " (40ms) (replace)"
    dialog.run_as_pasted(script, 32, 32)
    assert dialog.newest_image() == by_ok
    dialog.close()
