"""The page's privacy and limits, on a server in this process."""

import socket
from contextlib import contextmanager

import httpx
import pytest
from starlette.testclient import TestClient
from support.features import examples

from focal import Learner
from focal_core.errors import InputError
from focal_core.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_PHOTOS
from focal_teacher.page.access import Access, kept_token, token_file
from focal_teacher.page.app import make_app
from focal_teacher.page.desk import Desk
from focal_teacher.page.guard import Guard
from focal_teacher.page.server import serving
from focal_teacher.page.settings import AddressSettings

FORGET = {"kind": "forget", "label": "c0"}


@pytest.fixture
def desk(tmp_path):
    learner, desk = Learner(tmp_path / "m.db"), Desk()
    learner.current_knowledge().teach(examples(1, 1))
    desk.use(learner)
    return desk


@contextmanager
def client_of(desk):
    with (
        serving(desk, AddressSettings()) as (address,),
        httpx.Client(base_url=address, trust_env=False) as client,
    ):
        yield client


def test_by_default_it_serves_this_machine_and_its_own_page_alone(desk):
    with client_of(desk) as client:
        assert client.base_url.host == "127.0.0.1"
        home = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
        assert home.is_success and "default-src 'self'" in home.headers["content-security-policy"]
        for headers in [
            {"Host": "other.example"},
            {"Host": "127.0.0.1.other.example"},
            {"Host": "["},
            {"Origin": "http://other.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "same-site"},
        ]:
            assert client.post("/api/correct", json=FORGET, headers=headers).status_code == 403
            assert client.get("/api/lessons?label=c0", headers=headers).status_code == 403
        assert client.get("/docs").status_code == 404 and desk.memory.classes()
        own = {"Host": "localhost:9", "Origin": "http://localhost:9"}
        assert client.post("/api/correct", json=FORGET, headers=own).is_success
    assert not desk.memory.classes()


def test_beyond_loopback_every_request_needs_the_token(desk):
    token = kept_token()
    assert token == kept_token() and token_file().stat().st_mode & 0o077 == 0
    # This client calls the application directly, with no socket.
    client = TestClient(Guard(make_app(desk), Access("0.0.0.0", token)), "http://192.0.2.1")
    for path in ("/", "/?token=wröng", "/main.js", "/api/events", "/api/lessons?label=c0"):
        assert client.get(path).status_code == 401
    assert client.post("/api/correct", json=FORGET).status_code == 401
    assert client.get("/", headers={"Authorization": f"Bearer {token}"}).is_success
    assert client.get(f"/?token={token}").url == "http://192.0.2.1/"
    assert client.get("/", headers={"Host": "other.example"}).status_code == 403
    assert client.post("/api/correct", json=FORGET).is_success and not desk.memory.classes()


def test_input_past_a_limit_is_refused_before_it_is_read(desk):
    with client_of(desk) as client:
        with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as link:
            link.sendall(
                b"POST /api/photos HTTP/1.1\r\nHost: localhost\r\n"
                b"Content-Type: multipart/form-data; boundary=x\r\n"
                b"Content-Length: %d\r\n\r\n" % (MAX_UPLOAD_BYTES + 1)
            )
            assert link.recv(100).startswith(b"HTTP/1.1 413")
        many = [("photos", (f"{number}.jpg", b"")) for number in range(MAX_UPLOAD_PHOTOS + 1)]
        assert "at most 200 photos" in client.post("/api/photos", files=many).json()["detail"]
        assert client.post("/api/correct", json=FORGET | {"label": "x" * 10**5}).status_code == 413
        assert client.post("/api/stop").json() == {"detail": "this page has no robot"}


def test_only_a_port_that_was_named_must_be_free(desk):
    with client_of(desk) as first, client_of(desk) as second:
        assert first.base_url != second.base_url and second.get("/").is_success
        taken = AddressSettings(page_port=first.base_url.port)
        with pytest.raises(InputError, match="already in use"), serving(desk, taken):
            pass
