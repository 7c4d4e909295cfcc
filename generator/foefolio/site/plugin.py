from mkdocs.plugins import BasePlugin

from foefolio.site.settings import Options


class FoefolioPlugin(BasePlugin[Options]):
    pass
