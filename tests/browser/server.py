"""Serves a built site on loopback, and can keep a theme waiting for the pages that it fetches."""

import http.server
import threading
from contextlib import contextmanager
from functools import partial

# What a site is built for, so that one build serves on any port.
SITE_URL = "http://127.0.0.1:1/"


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Sec-Fetch-Dest"] == "empty" and self.is_for_a_page():
            self.server.pages_flow.wait()
        if self.path != "/sitemap.xml":
            return super().do_GET()
        # Instant navigation follows only the addresses in the sitemap.
        sitemap = (self.server.root / "sitemap.xml").read_text().replace(SITE_URL, self.server.url)
        self.send_response(200)
        self.end_headers()
        return self.wfile.write(sitemap.encode())

    def is_for_a_page(self):
        return self.path.partition("?")[0].endswith("/")

    def end_headers(self):
        self.send_header("Cache-Control", "no-store" if self.is_for_a_page() else "max-age=3600")
        super().end_headers()

    def log_message(self, *args):
        pass


class Server(http.server.ThreadingHTTPServer):
    # A browser opens more connections at once than the default, and one that is dropped waits a second.
    request_queue_size = 64

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=root))
        self.root = root
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.pages_flow = threading.Event()
        self.pages_flow.set()

    @contextmanager
    def holding_pages(self):
        """As on a slow network: instant navigation changes the address, and the old page stays."""
        self.pages_flow.clear()
        try:
            yield
        finally:
            self.pages_flow.set()

    def handle_error(self, request, client_address):
        """A browser that moves on hangs up."""


@contextmanager
def serving(root):
    with Server(root) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()
