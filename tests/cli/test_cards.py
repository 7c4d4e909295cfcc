"""`foefolio cards`. It starts a Playwright of its own, so a run that gets that far has its own process."""

import pypdfium2
import pytest

from foefolio.cli import cards
from foefolio.site.writing import pdf
from support import sites
from support.cards import POINTS_PER_MM, page_texts


@pytest.fixture
def project(tmp_path):
    examples = sites.examples()
    return sites.make_site(
        tmp_path, {f"{'goblins/' * name.startswith('goblin')}{name}": text for name, text in examples.items()}
    )


@pytest.mark.slow
def test_flags_are_the_print_pages_settings_and_the_site_folder_is_left_alone(project):
    flags = ["--size", "a6", "--paper", "A4", "--ink-saving", "--count", "goblin-sniper", "2"]
    flags += ["--count", "dazed", "1"]
    done = sites.run(project, "cards", "brazier-chamber", "--out", "pack.pdf", *flags)
    assert (done.returncode, done.stderr) == (0, "Wrote pack.pdf: 5 cards on 3 pages.\n")
    names = [".foefolio-checksums", "content", "mkdocs.yml", "pack.pdf"]
    assert sorted(path.name for path in project.iterdir()) == names
    made = (project / "pack.pdf").read_bytes()
    roster, first, second = page_texts(made)
    assert "Malice gained" in roster
    assert first.count("Goblin Sniper") == 2
    assert second.startswith("Dazed")
    assert pypdfium2.PdfDocument(made)[0].get_width() / POINTS_PER_MM == pytest.approx(210, abs=0.5)


@pytest.mark.slow
def test_with_no_id_every_creature_is_printed(project):
    done = sites.run(project, "cards", "--out", "all.pdf", "--size", "half")
    assert (done.returncode, done.stderr) == (0, "Wrote all.pdf: 5 cards on 3 pages, landscape.\n")


def test_an_id_names_an_entry_a_family_a_term_or_a_group_of_terms(project):
    catalog = sites.compile_files(project, {})
    assert cards.routes_named("Goblin Sniper", catalog) == ["goblins/goblin-sniper"]
    assert cards.routes_named("Goblins", catalog) == cards.routes_named("goblins/", catalog) == ["goblins"]
    assert cards.routes_named("Prone", catalog) == ["glossary/draw-steel/prone"]
    assert len(cards.routes_named("conditions", catalog)) == 9


def test_an_unknown_id_is_wrong_usage_and_keeps_the_old_pdf(project):
    (project / "old.pdf").write_text("old")
    done = sites.foefolio(project, "cards", "goblin-snipper", "--out", "old.pdf")
    assert done.exit_code == 2
    assert "Did you mean `goblin-sniper`?" in done.stderr
    assert (project / "old.pdf").read_text() == "old"


def test_errors_in_the_content_stop_the_command(project):
    sites.write(project / "content", {"broken.yaml": "name: ["})
    done = sites.foefolio(project, "cards", "--out", "cards.pdf")
    assert done.exit_code == 1
    assert "broken.yaml" in done.stderr


def test_a_missing_folder_is_reported_before_any_work(project):
    done = sites.foefolio(project, "cards", "--out", "nowhere/cards.pdf")
    assert done.exit_code == 2
    assert "There is no folder nowhere. Make it first." in done.stderr


def test_without_playwright_it_says_how_to_get_it(project, monkeypatch):
    monkeypatch.setattr(pdf, "find_spec", lambda name: None)
    done = sites.foefolio(project, "cards", "--out", "cards.pdf")
    assert done.exit_code == 1
    assert "pip install playwright" in done.stderr


def test_without_a_browser_it_says_how_to_get_one(project, monkeypatch):
    monkeypatch.setenv("FOEFOLIO_CHROMIUM", "no-such-browser")
    done = sites.foefolio(project, "cards", "--out", "cards.pdf")
    assert done.exit_code == 1
    assert "There is no browser at no-such-browser." in done.stderr
    assert "playwright install chromium" in done.stderr


@pytest.mark.slow
def test_only_an_unedited_pdf_of_cards_is_replaced_without_force(project):
    done = sites.foefolio(project, "cards", "--out", "mkdocs.yml")
    assert (done.exit_code, (project / "mkdocs.yml").read_text()) == (1, sites.CONFIG)
    assert "--force" in done.stderr
    (project / "a.pdf").write_text("%PDF-1.4 of someone else")
    assert sites.foefolio(project, "cards", "--out", "a.pdf").exit_code == 1
    assert sites.run(project, "cards", "dazed", "--out", "a.pdf", "--force").returncode == 0
    assert sites.run(project, "cards", "prone", "--out", "a.pdf").returncode == 0
    annotated = (project / "a.pdf").read_bytes() + b"% A note"
    (project / "a.pdf").write_bytes(annotated)
    done = sites.foefolio(project, "cards", "--out", "a.pdf")
    assert (done.exit_code, "was edited" in done.stderr, (project / "a.pdf").read_bytes()) == (
        1,
        True,
        annotated,
    )
