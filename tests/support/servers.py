"""HTTP servers on loopback."""

import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Server(ThreadingHTTPServer):
    # With the default of 5, clients that connect together wait a second to try again.
    request_queue_size = 128


@contextmanager
def serving(handler):
    """Run a request handler class and yield its base URL."""
    server = _Server(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def refusing():
    """An address with no server. Its port stays taken, so that no other test's server gets it."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{taken.getsockname()[1]}"


def serving_files(files, requested=None):
    """Serve `{path: bytes or status code}`, and note each path asked for in `requested`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if requested is not None:
                requested.append(self.path)
            found = files.get(self.path, 404)
            body = found if isinstance(found, bytes) else b""
            self.send_response(200 if isinstance(found, bytes) else found)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    return serving(Handler)
