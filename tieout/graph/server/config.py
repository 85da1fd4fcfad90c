"""The server's settings and command line. Both are written anew for every start."""

import os
import socket
from collections.abc import Sequence
from pathlib import Path

import psutil

from tieout.graph.server.jar_list import NEO4J_VERSION
from tieout.graph.server.java import Java
from tieout.graph.server.memory import heap_mb, page_cache_mb

LOOPBACK = "127.0.0.1"

# Each of these is on by default, or lets a query reach a file or the network.
PRIVACY = {
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "server.bolt.telemetry.enabled": "false",
    "dbms.fleet_manager.enabled": "false",
    "server.fleet_discovery.enabled": "false",
    "server.http.x_forward.enabled": "false",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
    "browser.remote_content_hostname_whitelist": LOOPBACK,
    # Browser loads third-party scripts and fonts even with telemetry off.
    "dbms.security.http_static_content_security_policy_header": (
        "default-src 'self'; img-src 'self' data:; font-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; "
        "base-uri 'none'; object-src 'none'; "
        f"connect-src 'self' ws://{LOOPBACK}:* http://{LOOPBACK}:* ws://localhost:*"
    ),
}
_OPENED_PACKAGES = ("java.nio", "java.io", "sun.nio.ch", "java.util.concurrent")


def configuration(bolt_port: int, http_port: int) -> str:
    settings = {
        "server.default_listen_address": LOOPBACK,
        "server.default_advertised_address": LOOPBACK,
        "server.bolt.listen_address": f"{LOOPBACK}:{bolt_port}",
        "server.bolt.advertised_address": f"{LOOPBACK}:{bolt_port}",
        "server.http.listen_address": f"{LOOPBACK}:{http_port}",
        "server.http.advertised_address": f"{LOOPBACK}:{http_port}",
        "server.http_enabled_modules": "BROWSER",
        "browser.post_connect_cmd": f"play http://{LOOPBACK}:{http_port}/browser/tieout/guide.html",
        "server.directories.import": "import",
        "server.memory.pagecache.size": f"{page_cache_mb()}m",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.size": "32M",
        "db.tx_log.rotation.retention_policy": "64M size",
        # Else every stop waits ten seconds for nothing.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
        # Browser cannot parse a zero-padded month, and would take the server for a very old one.
        "internal.dbms.custom_kernel_version": NEO4J_VERSION.replace(".0", ".", 1),
        **PRIVACY,
    }
    lines = (f"{name}={value}\n" for name, value in settings.items())
    return "# tieout writes this file at every start.\n" + "".join(lines)


def java_command(java: Java, class_path: Sequence[Path], folder: Path) -> list[str]:
    """The command up to the main class. The class path is too long for Windows' command line."""
    heap = heap_mb()
    arguments = folder / "conf" / "class-path.args"
    joined = os.pathsep.join(map(str, class_path)).replace("\\", "\\\\").replace('"', '\\"')
    arguments.write_bytes(os.fsencode(f'-cp "{joined}"\n'))
    # Else Java asks DNS for the machine's own name, and Neo4j does not start without an answer.
    hosts = folder / "conf" / "hosts"
    hosts.write_text(f"{LOOPBACK} localhost {socket.gethostname()}\n", "utf-8", "replace")
    return [
        str(java.executable),
        f"-Xms{min(heap, 256)}m",
        f"-Xmx{heap}m",
        "-XX:+UseG1GC",
        "-XX:+ExitOnOutOfMemoryError",
        *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED_PACKAGES),
        *(["--add-modules=jdk.incubator.vector"] if java.has_vector_api else []),
        *(["--sun-misc-unsafe-memory-access=allow"] if java.version >= 23 else []),
        "--enable-native-access=ALL-UNNAMED",
        "-Dio.netty.tryReflectionSetAccessible=true",
        "-Dlog4j2.disable.jmx=true",
        "-Dfile.encoding=UTF-8",
        "-Djava.net.preferIPv4Stack=true",
        f"-Djdk.net.hosts.file={hosts}",
        f"@{arguments}",
    ]


def java_environment(folder: Path) -> dict[str, str]:
    """The user's environment, less what would point Neo4j at another installation."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    # In the C locale Java cannot open a path with an accent in it.
    locale = {"LC_ALL": "C.UTF-8"} if psutil.LINUX else {}
    return {**kept, **locale, "NEO4J_HOME": str(folder)}
