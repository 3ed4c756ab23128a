"""PouchDB with CouchDB, RxDB and tus: installing them, and putting them on the start line."""

import base64
import hashlib
import http.client
import json
import re
import secrets
import shutil
import time
import uuid
from dataclasses import asdict
from pathlib import Path
from typing import Any

from packetlink import SERVER_HOST

from .lab import Argument, Child, Failure, Lab, require, run
from .links import Link
from .workload import Record, Workload

SOURCES = Path(__file__).parent.parent / "peers"
CERTIFICATE = "certificate.pem"
KEY = "key.pem"


def install(cache: Path) -> None:
    """Into the cache, since Node finds packages beside the script that imports them."""
    manifest, installed = (SOURCES / "package.json").read_bytes(), cache / "peers/installed.json"
    shutil.copytree(SOURCES, cache / "peers", dirs_exist_ok=True)
    if not installed.exists() or installed.read_bytes() != manifest:
        quiet = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
        run("npm", "install", "--prefix", cache / "peers", *quiet)
        installed.write_bytes(manifest)
    if not (cache / "couchdb").exists():
        channel = ["--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "-qy", "--prefix", cache / "couchdb", *channel, "couchdb=3.3.1")
    if not (cache / CERTIFICATE).exists():
        make_certificate(cache)


def make_certificate(cache: Path) -> None:
    """For the peers' servers, on either kind of link. Its key is of jobsheet's kind."""
    run(
        *("openssl", "req", "-x509", "-nodes", "-days", 3650, "-subj", "/CN=peers"),
        *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
        *("-addext", f"subjectAltName=IP:127.0.0.1,IP:{SERVER_HOST}"),
        *("-keyout", cache / KEY, "-out", cache / CERTIFICATE),
    )


def node(lab: Lab, script: str, **options: Any) -> list[Argument]:
    trusting = ["env", f"NODE_EXTRA_CA_CERTS={lab.cache / CERTIFICATE}"] if lab.tls else []
    arguments = json.dumps(options, default=str)
    return [*trusting, "node", lab.cache / f"peers/{script}.mjs", arguments]


def client(lab: Lab, link: Link, script: str, **options: Any) -> Child:
    """Starts a peer on the near side of `link`. Its option `origin` leads to its server."""
    origin = f"{lab.scheme}://{link.address}"
    return lab.start([*link.enter, *node(lab, script, origin=origin, **options)])


def workload_file(lab: Lab, work: Workload) -> Path:
    path = lab.folder() / "workload.json"
    path.write_text(json.dumps(asdict(work)))
    return path


def serve(lab: Lab, kind: str, **options: Any) -> tuple[Child, int]:
    tls = {"cert": lab.cache / CERTIFICATE, "key": lab.cache / KEY} if lab.tls else None
    server = lab.start(node(lab, "servers", kind=kind, tls=tls, **options))
    return server, int(server.line())


class CouchDb:
    """Stock settings. The node has no name, so it opens no port but its own."""

    def __init__(self, lab: Lab) -> None:
        home, folder = lab.cache / "couchdb/lib/couchdb", lab.folder()
        self.password = secrets.token_hex(8)
        self.authorization = f"Basic {base64.b64encode(f'admin:{self.password}'.encode()).decode()}"
        (folder / "vm.args").write_text(
            "-start_epmd false\n-kernel error_logger silent\n+SDio 16\n+Bd -noinput\n"
        )
        (folder / "local.ini").write_text(
            f"[couchdb]\nsingle_node = true\ndatabase_dir = {folder}\nview_index_dir = {folder}\n"
            f"uri_file = {folder}/uri\n[chttpd]\nbind_address = 127.0.0.1\nport = 0\n"
            f"[smoosh]\nstate_dir = {folder}\n[log]\nlevel = error\n"
            f"[admins]\nadmin = {self.password}\n"
        )
        lab.start(
            [home / "bin/couchdb"],
            COUCHDB_ARGS_FILE=f"{folder}/vm.args",
            COUCHDB_INI_FILES=f"{home}/etc/default.ini {folder}/local.ini",
            ERL_CRASH_DUMP_SECONDS="0",
        )
        # The system databases are made just after the port opens.
        for _ in range(600):
            time.sleep(0.1)
            uri = folder / "uri"
            if found := uri.exists() and re.search(r":(\d+)", uri.read_text()):
                self.port = int(found[1])
                if "_replicator" in self.call("GET", "_all_dbs"):
                    return
        raise Failure("CouchDB did not start")

    def call(self, method: str, path: str, body: object = None) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        headers = {"Authorization": self.authorization, "Content-Type": "application/json"}
        connection.request(method, f"/{path}", json.dumps(body) if body else None, headers)
        with connection.getresponse() as reply:
            require(reply.status < 300, f"CouchDB answered {method} {path} with {reply.status}")
            return json.load(reply)

    def database(self, records: list[Record], shards: int = 1) -> str:
        name = f"d{uuid.uuid4().hex}"
        self.call("PUT", f"{name}?q={shards}")
        self.call("POST", f"{name}/_bulk_docs", {"docs": list(map(document, records))})
        return name

    def count(self, database: str) -> int:
        return int(self.call("GET", database)["doc_count"])


def document(record: Record) -> Record:
    return {("_id" if key == "id" else key): value for key, value in record.items()}


def stored_digests(folder: Path) -> set[str]:
    return {hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}
