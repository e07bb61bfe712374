import shutil
import subprocess
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from support import urne
from support.servers import serving_files

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
MINE = """
models:
  - name: mine
    description: "Before `</script>` and after. ![A picture]({server}/picture.png)"
"""


def shown(page):
    """The model `mine`, in a browser that can reach loopback only."""
    options = [
        "--headless",
        "--no-sandbox",
        f"--user-data-dir={page.parent / 'profile'}",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-background-networking",
        "--virtual-time-budget=5000",
        "--dump-dom",
    ]
    address = f"{page.as_uri()}#!/model/model.urne.mine"
    done = subprocess.run([BROWSER, *options, address], capture_output=True, check=True)
    document = LexborHTMLParser(done.stdout)
    assert not document.css("script[src]"), "dbt's tracker was switched on"
    document.strip_tags(["script", "style"])
    return document.body.text()


@pytest.mark.skipif(not BROWSER, reason="needs Chromium")
def test_the_site_works_offline_and_can_send_no_request(demo, tmp_path):
    shutil.copy(demo / "warehouse.duckdb", tmp_path)
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "mine.sql").write_text("select model from {{ ref('cohorts') }}")
    requested = []
    with serving_files({}, requested) as server:
        (tmp_path / "models" / "mine.yml").write_text(MINE.format(server=server))
        page = Path(urne("docs", "--dir", tmp_path).stdout.strip())

        text = shown(page)
        assert "Before </script> and after." in text
        assert "party_agreement" in text
        assert not requested

        # Without the page's policy the picture is fetched, so the server would have noticed.
        page.write_bytes(page.read_bytes().replace(b"Content-Security-Policy", b"none"))
        shown(page)
        assert "/picture.png" in requested
