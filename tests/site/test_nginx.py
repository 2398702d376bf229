"""The built site behind the system's nginx, with its stock MIME types, under a sub-path."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlbook_site.browser import SUB_PATH
from tests.site.exercise_page import CORRECT_SOURCE, PAGE, TIMEOUT_MS, Exercise, open_exercise_page

MIME_TYPES_PATH = Path("/etc/nginx/mime.types")
# A single process keeps the user's permissions, and relative paths keep it in its prefix.
CONFIG_TEMPLATE = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    include {mime_types};
    default_type application/octet-stream;
    access_log off;
    client_body_temp_path temp;
    fastcgi_temp_path temp;
    proxy_temp_path temp;
    scgi_temp_path temp;
    uwsgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port};
        location {sub_path} {{ alias "{site}/"; }}
    }}
}}
"""


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_until_exists(pid_path, process):
    """Wait for the pid file, which nginx writes once it is listening."""
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not pid_path.exists():
        assert process.poll() is None, f"nginx exited with code {process.returncode}"
        assert time.monotonic() < deadline, f"nginx did not write {pid_path}"
        time.sleep(0.05)


@pytest.fixture
def nginx_url(site, tmp_path):
    program = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if program is None or not MIME_TYPES_PATH.exists():
        pytest.skip("Install Debian's or Ubuntu's nginx package.")
    port, config_path = find_free_port(), tmp_path / "nginx.conf"
    config_path.write_text(
        CONFIG_TEMPLATE.format(
            mime_types=MIME_TYPES_PATH, port=port, sub_path=SUB_PATH, site=site.resolve()
        )
    )
    with subprocess.Popen([program, "-p", tmp_path, "-c", config_path, "-e", "stderr"]) as process:
        try:
            wait_until_exists(tmp_path / "nginx.pid", process)
            yield f"http://127.0.0.1:{port}{SUB_PATH}"
        finally:
            process.terminate()


def test_check_and_search_work_behind_nginx(runtime, nginx_url, create_monitored_page):
    page, errors = create_monitored_page(nginx_url)
    open_exercise_page(page, nginx_url + PAGE)
    assert Exercise(page).submit_source(CORRECT_SOURCE).startswith("Correct.")
    page.goto(nginx_url + "search.html?q=AUC")
    link = page.locator("#search-groups h3 a").first
    expect(link).to_be_visible(timeout=TIMEOUT_MS)
    assert link.evaluate("a => a.href").startswith(f"{nginx_url}book/2-metrics/roc-auc.html")
    assert errors == []
