"""Who is let in. Only /v1/retrievers is asked for, which needs no Neo4j."""

import socket

import httpx
import pytest

from tests.support.serving import TOKEN, served
from tieout import Corpus
from tieout.app.http.access import Access
from tieout.domain.errors import InputError


@pytest.fixture(scope="module")
def unopened(tmp_path_factory):
    return Corpus.open(tmp_path_factory.mktemp("never") / "started")


@pytest.fixture(scope="module")
def local(unopened):
    with served(unopened, upload_mb=1) as client:
        yield client


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "[::1]:9000"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, 403),
        ({"Host": "localhost.rebound.example"}, 403),
        ({"Host": "127.0.0.1@rebound.example"}, 403),
        ({"Host": "192.0.2.7"}, 403),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_on_loopback_only_its_own_page_and_programs_get_in(local, headers, status):
    reply = local.get("/v1/retrievers", headers=headers)
    assert reply.status_code == status
    assert ("error" in reply.json()) == (status == 403)
    assert "access-control-allow-origin" not in reply.headers


def test_a_link_from_elsewhere_opens_the_page_but_no_frame_holds_it(local):
    page = local.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status_code == 200
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("host", "token", "names", "cause"),
    [
        ("0.0.0.0", None, [], "set TIEOUT_TOKEN"),
        ("", None, [], "set TIEOUT_TOKEN"),
        ("reports.example", None, [], "set TIEOUT_TOKEN"),
        ("127.0.0.1", None, ["reports.example"], "set TIEOUT_TOKEN"),
        ("0.0.0.0", "short", [], "16 or more"),
        ("0.0.0.0", TOKEN, ["https://reports.example"], "no scheme"),
    ],
)
def test_it_does_not_open_up_without_a_good_token(host, token, names, cause):
    with pytest.raises(InputError, match=cause):
        Access.on(host, token or TOKEN, names, 1, is_users_token=bool(token))


@pytest.mark.parametrize("given", [None, f"Bearer {TOKEN}x", TOKEN, "Bearer", b"Bearer \xe9"])
def test_every_route_wants_the_token_and_the_page_does_not(local, given):
    headers = {"Authorization": given} if given else {}
    with httpx.Client(base_url=local.base_url, headers=headers, trust_env=False) as stranger:
        assert stranger.get("/").status_code == 200
        paths = stranger.get("/openapi.json").json()["paths"]
        del paths["/healthz"]
        assert len(paths) > 15
        for path, operations in paths.items():
            for method, operation in operations.items():
                refused = stranger.request(method, path, params={"token": TOKEN})
                assert (refused.status_code, bool(operation["security"])) == (401, True)
                assert "the file `token`" in refused.json()["error"]


def test_beyond_loopback_it_answers_to_addresses_and_to_the_names_it_is_given(unopened):
    with served(unopened, host="0.0.0.0", names=["reports.example"]) as client:
        for host, expected in [("reports.example", 200), ("192.0.2.7:80", 200), ("x.example", 403)]:
            assert client.get("/v1/retrievers", headers={"Host": host}).status_code == expected


def test_a_body_over_the_limit_is_refused_whether_or_not_it_says_its_size(local):
    assert (
        "limit of 1 MB"
        in local.post("/v1/documents", files={"file": ("a.md", b"x" * (1 << 20))}).json()["error"]
    )
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.md"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    unsized = local.post("/v1/documents", content=iter([part, b"x" * (2 << 20)]), headers=headers)
    assert unsized.status_code == 413
    assert local.post("/v1/check", json={"text": "x" * (5 << 20)}).status_code == 413


def test_serve_says_why_it_cannot_start(cli, tmp_path):
    refused = cli("serve", "--host", "0.0.0.0", "--home", tmp_path / "h", env={"TIEOUT_TOKEN": ""})
    assert (refused.returncode, "TIEOUT_TOKEN" in refused.stderr) == (2, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = cli("serve", "--port", taken.getsockname()[1], "--home", tmp_path / "h")
    assert (busy.returncode, "already in use" in busy.stderr) == (2, True)
    assert not (tmp_path / "h").exists()
