"""A server that speaks just enough Bolt to say who it is, and answers every query with no rows."""

import socketserver
import threading
from contextlib import contextmanager

_HELLO, _GOODBYE, _RUN = 0x01, 0x02, 0x10


def _string(text):
    return bytes([0xD0, len(text)]) + text.encode()


class _Handler(socketserver.StreamRequestHandler):
    def handle(self):
        self.rfile.read(20)
        major, minor = self.server.protocol
        self.wfile.write(bytes([0, 0, minor, major]))
        while (message := self._message()) and message[1] != _GOODBYE:
            fields = b"\xa0"
            if message[1] == _HELLO:
                fields = b"\xa1" + _string("server") + _string(self.server.agent)
            elif message[1] == _RUN:
                self.server.queries.append(message)
                fields = b"\xa1" + _string("fields") + b"\x90"
            success = b"\xb1\x70" + fields
            self.wfile.write(len(success).to_bytes(2) + success + b"\0\0")

    def _message(self):
        message = b""
        while size := int.from_bytes(self.rfile.read(2)):
            message += self.rfile.read(size)
        return message


@contextmanager
def bolt_server(agent, protocol):
    """Its `queries` are the RUN messages that it got."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Handler) as server:
        server.daemon_threads = True
        server.agent, server.protocol, server.queries = agent, protocol, []
        server.uri = f"bolt://127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
