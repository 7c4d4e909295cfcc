"""What a template uses to write text and links from where it stands in the site."""

from __future__ import annotations

from collections import Counter
from dataclasses import field, replace
from pathlib import Path

import jinja2
from markupsafe import Markup

from foefolio.content.entries.entry import Entry
from foefolio.content.entries.glossary import Term
from foefolio.content.linking.catalog import Catalog
from foefolio.content.prose.pages import Page
from foefolio.content.routes import slug
from foefolio.content.system import Request
from foefolio.engine.frozen import frozen
from foefolio.game_file.fight.encounters import DeclaredEncounter
from foefolio.game_file.layout import Layout, lay_out
from foefolio.game_file.records import Record
from foefolio.game_file.spans import Span
from foefolio.render import text
from foefolio.render.environment import make_environment
from foefolio.render.inline import InlineRenderer, InlineView, can_roll

WRAPPER = ' class="foefolio"'


class Renderer(InlineRenderer):
    """Renders the entries of one catalog."""

    def __init__(
        self,
        catalog: Catalog,
        overrides: tuple[Path, ...] = (),
        environment: jinja2.Environment | None = None,
    ) -> None:
        """An earlier renderer's `environment` has its templates loaded already."""
        super().__init__(catalog, environment or make_environment(catalog.project.games, overrides))
        self._found: dict[tuple[str, ...], jinja2.Template | None] = {}

    def view(self, base: str = "") -> View:
        """`base` leads from the page being written to the site's root, such as `../../`."""
        return View(self, base)

    def template(self, *names: str) -> jinja2.Template | None:
        """The first of these templates that exists."""
        if names not in self._found:
            try:
                self._found[names] = self.environment.select_template(names)
            except jinja2.TemplatesNotFound:
                self._found[names] = None
        return self._found[names]


@frozen
class View(InlineView):
    renderer: Renderer
    _anchors: Counter[str] = field(default_factory=Counter)

    def of(self, origin: Entry | Page, level: int | None = None) -> View:
        return replace(self, origin=origin, system=self.catalog.system_of(origin), level=level or self.level)

    def scoped(self, markup: str, tag: str) -> str:
        """Our markup for a Markdown page. In someone else's theme, all but a plain link needs our styles."""
        is_styled = self.catalog.project.host and " class=" in markup.partition(">")[0]
        return f"<{tag}{WRAPPER}>{markup}</{tag}>" if is_styled else str(markup)

    def anchor(self, name: str) -> Markup:
        """An `id` attribute for an ability. Only its entry's own page has one, so that ids stay unique."""
        if self.origin is None or self.origin.route != self.here:
            return Markup()
        anchor = slug(name) or "-"
        self._anchors[anchor] += 1
        repeat = self._anchors[anchor]
        # A slug has nothing to escape.
        return Markup(f' id="{anchor}"' if repeat == 1 else f' id="{anchor}_{repeat}"')

    def inline(self, words: str) -> Markup:
        return text.render(words, self, paragraphs=False)

    def prose(self, words: str) -> Markup:
        return text.render(words, self, paragraphs=True)

    def terms(self, words: str) -> Markup:
        """Text that is not Markdown, with its rules terms linked."""
        return text.link_terms(words, self)

    def text(self, words: str) -> Markup:
        """Text that is not Markdown, with its dice and its rules terms."""
        return text.decorate(words, self)

    def layout(self, entry: Entry) -> Layout:
        return lay_out(entry.model_as(Record))

    def request(self, span: Span) -> Request | None:
        """What a declared field's button asks of the engine, if it has one."""
        wording = self.system and self.system.wording
        if span.roll and wording:
            return wording.button(span.roll, span.value)
        if span.style != "dice":
            return None
        meant = wording.dice(span.value) if wording else span.value
        return {"op": "dice.roll", "expression": meant} if can_roll(meant) else None

    def entry_link(self, entry_id: str) -> Markup:
        entry = self.catalog.by_id[entry_id]
        return Markup(self.renderer.inline.link(self.url(entry.route), entry.name))

    def definition(self, term: Term) -> Markup:
        return replace(self.of(term.entry), here=term.route).prose(term.definition)

    def stat_block(self, entry: Entry, level: int = 1) -> Markup:
        plain = "parts/declared-block.html" if isinstance(entry.model, Record) else "kinds/any.html"
        plain = "parts/declared-encounter.html" if isinstance(entry.model, DeclaredEncounter) else plain
        plain = "parts/party.html" if entry.role == "party" else plain
        names = f"systems/{entry.system.id}/{entry.kind}.html", f"kinds/{entry.kind}.html", plain
        if entry.is_table:
            names = names[0], "parts/table.html", names[2]
        if self.here == entry.route or entry.role != "other":
            return self.drawn(entry, level, names)
        key = self.base, entry, level
        if key not in (embedded := self.renderer.embedded):
            embedded[key] = replace(self, here=None).drawn(entry, level, names)
        return embedded[key]

    def aside(self, entry: Entry) -> Markup:
        """What the game puts beside an entry on its own page, if anything."""
        plain = ("parts/declared-encounter-aside.html",) * isinstance(entry.model, DeclaredEncounter)
        plain = ("parts/declared-aside.html",) if isinstance(entry.model, Record) else plain
        plain = ("parts/party-aside.html",) if entry.role == "party" else plain
        return self.drawn(entry, 2, (f"systems/{entry.system.id}/{entry.kind}-aside.html", *plain))

    def first_sheet(self, entry: Entry) -> object:
        """The top of an unhurt hero's sheet, which the page shows until the engine has started."""
        make = entry.hooks.sheet if entry.role == "hero" else None
        if not (make and (hero := make(entry, self.catalog).get("fight"))):
            return None
        request = {"op": f"{entry.system.id}.hero_sheet", "hero": hero, "seed": 0}
        screen = self.catalog.engine.answer(request).get("screen")
        return screen and {key: screen[key] for key in ("id", "figures", "hit_fields", "aim", "hits")}

    def actions(self, entry: Entry) -> Markup:
        """What the game puts before an entry's Pin and Print, if anything."""
        return self.drawn(entry, 2, (f"systems/{entry.system.id}/{entry.kind}-actions.html",))

    def drawn(self, entry: Entry, level: int, names: tuple[str, ...]) -> Markup:
        """An entry in the first of these templates that exists."""
        if (template := self.renderer.template(*names)) is None:
            return Markup()
        context = {
            "entry": entry,
            "model": entry.model,
            "system": entry.system,
            "view": self.of(entry, level),
        }
        return Markup(template.render(context))
