"""Serve a built site under a sub-path, with its 404 page, as GitHub Pages would."""

import gzip
from contextlib import contextmanager, suppress
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from threading import Thread

SUB_PATH = "/some/book/"
SITE_URL = f"http://127.0.0.1{SUB_PATH}"
PACKED = ".html", ".css", ".js", ".svg"


@cache
def packed(content):
    return gzip.compress(content, 6)


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        server, status = self.server, 200
        self.directory = str(server.folder)
        name = self.path.removeprefix(SUB_PATH)
        file = Path(self.translate_path(name if name != self.path else "-"))
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file() and name not in server.added:
            status, file = 404, server.folder / "404.html"
        content = server.added.get(name) or file.read_bytes()
        server.sent.append(file)
        self.send_response(status)
        self.send_header("Content-Type", self.guess_type(file))
        if file.suffix in PACKED:
            content = packed(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(content))
        with suppress(ConnectionError):  # the reader has left the page
            self.end_headers()
            self.wfile.write(content)

    def do_POST(self):
        self.server.posted.put(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """A server that notes what was `sent` and `posted`, and takes `added` files."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.sent, server.added = folder, [], {}
        server.posted = Queue()
        server.address = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
