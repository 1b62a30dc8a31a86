"""A reader who acts at random, and after each step checks that the address and the page agree."""

import random
from contextlib import nullcontext
from urllib.parse import urlsplit

from playwright.sync_api import expect
from reader import expect_chosen, filter_box, linger, scroll_to, search

SEARCHES = {"Deals": "tutorial/v1.2", "Installing": "setup", "Saves": "accumulate"}
FILTERS = ["", "", "gradient", "loop", "install", "zzz"]
KEYS = ["Tab", "Shift+Tab", "Escape", "Escape", "ArrowLeft", "ArrowRight"]
TITLES = {"/": "Home", "/features/": "Features", "/guide/": "Guide"}
THEME_LINKS = ":is(.md-sidebar, .sidebar-tree, .toc-tree) a"

HAS_ARRIVED = """titles => {
    const heading = document.querySelector("h1[id], section > h1"), path = location.pathname;
    return document.readyState == "complete" && (path == "/search/" || heading?.textContent.includes(titles[path]));
}"""
# A theme may put another heading in the address, but not in place of a feature.
HAS_FOLLOWED = """id => !document.querySelector(".adiff-dialog") &&
    (location.hash == "#" + id || !document.getElementById(id)?.closest(".adiff-feature"))"""
SEEN = """() => {
    const all = selector => [...document.querySelectorAll(selector)], drawn = element => element.checkVisibility();
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const dialog = document.querySelector("dialog:modal");
    return {
        entry: navigation.currentEntry.key,
        url: location.href,
        top: scrollY,
        height: document.documentElement.scrollHeight,
        has_index: all(".accelerate-index").length > 0,
        open: all(".adiff-feature").filter(drawn).map(feature => feature.dataset.name),
        marked: all(".adiff-list [aria-current]").map(link => link.parentNode.dataset.name),
        listed: all(".adiff-list li").filter(drawn).map(entry => entry.dataset.name),
        named: target?.closest(".adiff-feature")?.dataset.name,
        filter: [all("[name=filter]")[0]?.value, new URLSearchParams(location.search).get("filter") ?? ""],
        is_wide: !!dialog,
        is_dead: !!dialog && !drawn(dialog),
        pressed: all(".adiff-wide[aria-pressed=true]").length,
    };
}"""


class Walk:
    """`page` shows one of the `explorer_sites`, and has a clock."""

    def __init__(self, page, server, theme, seed):
        self.page = page
        self.server = server
        self.theme = theme
        self.random = random.Random(seed)
        self.steps = []
        self.fetches = set()
        self.left = {}  # What the reader last saw at each entry of the history.
        self.seen = None
        page.on("request", lambda request: request.resource_type in ("xhr", "fetch") and self.fetches.add(request))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, self.fetches.discard)
        page.on("domcontentloaded", self._forget_old_fetches)
        page.wait_for_load_state("networkidle")
        self.check()

    def _forget_old_fetches(self, _):
        """Nothing tells how those of the last document ended."""
        self.fetches.clear()

    def run(self, length):
        for _ in range(length):
            actions = self.choices()
            (action,) = self.random.choices(list(actions), actions.values())
            self.steps.append(action.__name__)
            try:
                action()
                self.check()
            except Exception as error:
                raise AssertionError(f"At {self.page.url}, after {', '.join(self.steps)}:\n{error}") from error

    def choices(self):
        """What the reader can do now, with how likely it is."""
        weights = {self.key: 2, self.reload: 1, self.back: 5, self.forward: 2}
        if self.page.locator(".adiff:visible").count():
            weights |= {self.view: 2, self.fold: 1, self.widen: 3, self.note: 1, self.link: 3}
        if not self.seen["is_wide"]:
            weights |= {self.scroll: 3, self.theme_link: 2, self.search: 1}
            weights |= {self.entry: 5, self.filter: 1} if self.seen["has_index"] else {}
        return weights

    def settle(self):
        while True:
            self.page.wait_for_function(HAS_ARRIVED, arg=TITLES)
            linger(self.page)
            if not self.fetches:
                return

    def check(self):
        self.settle()
        seen = self.seen = self.page.evaluate(SEEN)
        self.left[seen["entry"]] = seen
        assert not seen["is_dead"], "A dialog that cannot be seen blocks the page."
        assert seen["pressed"] == seen["is_wide"], seen
        if not seen["has_index"]:
            return
        assert len(seen["open"]) == 1 and seen["open"] == seen["marked"], seen
        assert seen["filter"][0] == seen["filter"][1], seen
        if seen["named"]:
            assert seen["open"] == [seen["named"]], seen
        elif seen["listed"] and not urlsplit(seen["url"]).fragment:
            assert seen["open"] == seen["listed"][:1], seen

    def pick(self, selector):
        """One of the matches that the reader can reach, if there is any."""
        scope = self.page.locator(".adiff-dialog") if self.seen["is_wide"] else self.page
        matches = scope.locator(selector).locator("visible=true")
        return matches.nth(self.random.randrange(count)).element_handle() if (count := matches.count()) else None

    def click(self, control):
        """Playwright waits until nothing covers the control, so a dead page fails here."""
        self.page.evaluate("document.querySelector('.adiff-popup')?.remove()")
        control.click()
        # The click may have scrolled, so the place that was last seen here is out of date.
        self.left[self.seen["entry"]] = self.seen | {"height": None}

    def follow(self, link):
        if not link:
            return
        href = link.evaluate("link => link.href")
        self.steps[-1] += f" {href}"
        self.click(link)
        self.page.wait_for_function("path => location.pathname == path", arg=urlsplit(href).path)
        self.settle()
        assert self.page.evaluate(HAS_FOLLOWED, urlsplit(href).fragment)

    def entry(self):
        # The long feature has most of the controls.
        is_drawn_to_it = self.random.random() < 0.4
        self.follow((is_drawn_to_it and self.pick("li[data-name=loop] a")) or self.pick(".adiff-list a"))

    def link(self):
        self.follow(self.pick(":is(.adiff-prose, .adiff-used) a[href]:not(.headerlink, .adiff-popup a)"))

    def theme_link(self):
        self.follow(self.pick(THEME_LINKS))

    def view(self):
        if radio := self.pick(".adiff-views input"):
            self.click(radio)
            assert radio.is_checked()

    def fold(self):
        if summary := self.pick(".adiff-code summary"):
            was_open = summary.evaluate("summary => summary.parentNode.open")
            self.click(summary)
            assert summary.evaluate("summary => summary.parentNode.open") != was_open

    def note(self):
        if button := self.pick(".adiff-note"):
            self.click(button)
            expect(self.page.locator(".adiff-popup")).to_be_visible()
            self.page.mouse.move(0, 0)
            self.page.keyboard.press("Escape")

    def widen(self):
        self.click(self.pick(".adiff-wide"))
        expect(self.page.locator(".adiff-dialog")).to_have_count(0 if self.seen["is_wide"] else 1)

    def key(self):
        key = self.random.choice(KEYS)
        self.steps[-1] += f" {key}"
        radio = self.pick(".adiff-views :checked")
        if radio:
            radio.focus()
            self.page.keyboard.press(key)
            assert radio.is_checked() != key.startswith("Arrow")
        self.page.wait_for_function("!document.querySelector('.adiff-dialog:not([open])')")

    def filter(self):
        filter_box(self.page).fill(self.random.choice(FILTERS))

    def scroll(self):
        scroll_to(self.page, self.random.randrange(2000))

    def search(self):
        words, name = self.random.choice(list(SEARCHES.items()))
        search(self.page, self.theme, words).first.click()
        self.left[self.seen["entry"]] = self.seen | {"height": None}
        self.page.wait_for_url(f"**#{name}")
        self.settle()
        expect_chosen(self.page, name)

    def reload(self):
        self.page.reload()
        self.expect_as_left()

    def back(self):
        self.travel("Back", -1)

    def forward(self):
        self.travel("Forward", 1)

    def travel(self, way, distance):
        if not self.page.evaluate(f"navigation.canGo{way}"):
            return
        is_slow = self.random.random() < 0.5
        stays_in_document = self.page.evaluate(
            f"navigation.entries()[navigation.currentEntry.index + {distance}].sameDocument"
        )
        with self.server.holding_pages() if is_slow and stays_in_document else nullcontext():
            self.page.go_back() if distance < 0 else self.page.go_forward()
            if is_slow and not self.page.evaluate(HAS_ARRIVED, TITLES):
                self.steps[-1] += " slowly"
                for top in (200, 1000):
                    scroll_to(self.page, top)
                    linger(self.page)
        self.expect_as_left()

    def expect_as_left(self):
        self.settle()
        now = self.page.evaluate(SEEN)
        assert not now["is_wide"], "The wide view outlived its address."
        then = self.left.get(now["entry"])
        if then and then["named"]:
            assert (now["url"], now["open"]) == (then["url"], then["open"]), (then, now)
            # A view or a fold may have changed the page's height since.
            if now["height"] == then["height"]:
                assert abs(now["top"] - then["top"]) < 3, (then, now)
