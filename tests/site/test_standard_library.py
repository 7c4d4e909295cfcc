"""A site sends only the part of Python's library that its engine needs."""

import io
import zipfile

from foefolio.game_file.registry import Games
from foefolio.site.browser.engine_bundle import engine_files
from foefolio.site.browser.standard_library import library_for


def test_the_shipped_games_need_only_the_trimmed_library():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("fractions.py", "")
        archive.writestr("smtplib.py", "")
    whole, engine = buffer.getvalue(), engine_files(Games().rules())
    kept = zipfile.ZipFile(io.BytesIO(library_for(engine, whole))).namelist()
    assert "fractions.py" in kept and "smtplib.py" not in kept
    assert library_for(engine | {"own.py": b"import smtplib"}, whole) == whole
