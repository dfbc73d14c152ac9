"""The two `make` commands' prerequisites, and the package installed away from the checkout."""

import os
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from lifelab.site import assemble
from lifelab.site.sources import read_tree
from oracles import ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as git would have it, committed to a repository of its own."""
    path = tmp_path / "repository"
    git = ("git", f"--git-dir={path}", f"--work-tree={ROOT}")
    run("git", "init", "--bare", path)
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=Test", "-c", "user.email=", "commit", "--no-gpg-sign", "-m", "Test")
    return path


def install(requirement, target):
    """The `lifelab` command, and the options that have it run from `target` alone."""
    offline = ("--no-index", "--no-deps", "--no-build-isolation")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", target, requirement)
    options = {"cwd": target.parent, "env": os.environ | {"PYTHONPATH": str(target)}}
    page = run(sys.executable, "-c", "import lifelab.site.sources as s; print(s.PAGE)", **options)
    assert page.startswith(str(target))
    return target / "bin/lifelab", options


def test_a_wheel_made_from_the_source_distribution_writes_the_same_site(tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    lifelab, options = install(next(tmp_path.glob("*.whl")), tmp_path / "installed")
    run(lifelab, "site", "public", **options)
    written, expected = read_tree(tmp_path / "public", ""), assemble()
    assert written.keys() == expected.keys()
    assert [name for name in expected if written[name] != expected[name]] == []


def test_an_install_from_a_git_url_serves_the_page(repository, tmp_path):
    lifelab, options = install(f"git+{repository.as_uri()}", tmp_path / "installed")
    command = [lifelab, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            connection = HTTPConnection(urlsplit(server.stdout.readline().strip()).netloc)
            connection.request("GET", "/")
            assert connection.getresponse().read() == assemble()["index.html"]
            connection.close()
        finally:
            server.terminate()


@pytest.mark.parametrize("target", ["serve", "test"])
@pytest.mark.parametrize(
    ("present", "named"),
    [((), "Node.js 20"), (("node",), "npm"), (("node", "npm"), "Python 3.11")],
)
def test_a_missing_prerequisite_gets_one_line(tmp_path, target, present, named):
    for name in ("Makefile", "pyproject.toml", "package-lock.json"):
        shutil.copy(ROOT / name, tmp_path)
    for program in present:
        (tmp_path / program).symlink_to(shutil.which("true"))
    command = [shutil.which("make"), target]
    environment = {"PATH": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode != 0
    (line,) = (done.stdout + done.stderr).splitlines()
    assert f"Lifelab needs {named}" in line
