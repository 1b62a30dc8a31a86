"""Following the links of a built site, as a browser would."""

from urllib.parse import unquote, urljoin, urlsplit

from support import soup

OURS = ".accelerate-example, .accelerate-index"
# Below the root of its host, so that a link which climbs out of the site shows.
_HOME = "https://site.invalid/docs/"


class BuiltSite:
    def __init__(self, root):
        self.root = root
        self.pages = {path.relative_to(root).as_posix(): soup(path.read_text("utf-8")) for path in root.rglob("*.html")}

    def destination(self, page, href):
        """The file and the id that a link on `page` names, as `file#id`. None if it is another site's."""
        url = urlsplit(urljoin(_HOME + page, href))
        if url.hostname != "site.invalid":
            return None
        file = unquote(url.path).removeprefix("/docs/") + "index.html" * url.path.endswith("/")
        return file + f"#{unquote(url.fragment)}" * bool(url.fragment)

    def api_links(self, page, within=OURS):
        """By the name's text."""
        links = (link for box in self.pages[page].select(within) for link in box.select("a.adiff-api[href]"))
        return {link.text: self.destination(page, link["href"]) or link["href"] for link in links}

    def broken_links(self):
        """Those in examples and indexes that lead to no file, or not to exactly one element of it."""
        links = {
            (name, element.get("href") or element["src"])
            for name, page in self.pages.items()
            for element in page.select(f":is({OURS}) :is(a[href], img[src])")
        }
        assert links
        return sorted(link for link in links if (found := self.destination(*link)) and not self._exists(found))

    def _exists(self, destination):
        file, _, anchor = destination.partition("#")
        if anchor and file in self.pages:
            return len(self.pages[file].find_all(id=anchor)) == 1
        return not file.startswith("/") and (self.root / file).is_file()
