import json
import shutil
import subprocess
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from support import urne

MINE = """
models:
  - name: mine
    description: "Before `</script>` and after. ![A picture](https://picture.invalid/picture.png)"
"""


def test_the_site_shows_every_model_and_asks_the_network_for_nothing(demo, tmp_path):
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not browser:
        pytest.skip("needs Chromium")
    shutil.copy(demo / "warehouse.duckdb", tmp_path)
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "mine.sql").write_text("select model from {{ ref('cohorts') }}")
    (tmp_path / "models" / "mine.yml").write_text(MINE)

    page = Path(urne("docs", "--dir", tmp_path).stdout.strip())

    assert '"send_anonymous_usage_stats": false' in page.read_text(encoding="utf-8")
    log = tmp_path / "network.json"
    options = [
        "--headless",
        "--no-sandbox",
        f"--user-data-dir={tmp_path / 'profile'}",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-background-networking",
        f"--log-net-log={log}",
        "--virtual-time-budget=5000",
        "--dump-dom",
    ]
    address = f"{page.as_uri()}#!/model/model.urne.mine"
    shown = LexborHTMLParser(
        subprocess.run([browser, *options, address], capture_output=True, check=True).stdout
    )
    shown.strip_tags(["script", "style"])
    assert "Before </script> and after." in shown.body.text()
    assert "party_agreement" in shown.body.text()
    assert shown.css_first("img[src*='picture.invalid']")
    # A request of the browser's own has no origin. Those of a page on disk have the origin "null".
    requests = [event.get("params", {}) for event in json.loads(log.read_bytes())["events"]]
    assert not [each["url"] for each in requests if each.get("initiator") in {"null", "file://"}]
