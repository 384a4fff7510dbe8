"""The docs' examples run, the package builds whole, and imports run one way."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "sn_wer/languages/tables/README.md"]


def blocks(page, language):
    """Blocks marked python or sh run here. Those marked py or console need a model, a server or an install."""
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def commands(page):
    """The README's first one follows the install, on the same line."""
    return blocks(page, "sh") + re.findall(r"&& \.venv/bin/(sn-wer .*)", page.read_text("utf-8"))


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "sn_wer").mkdir()
    shutil.copy(ROOT / "sn_wer/sn_wer.py", tmp_path / "sn_wer")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.relative_to(ROOT).as_posix()
)
def test_python_examples_run(page, clone):
    exec("\n".join(blocks(page, "python")), {})


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands(page)], ids=lambda page: page.relative_to(ROOT).as_posix()
)
def test_shell_examples_run_and_print_what_the_page_shows(page, clone):
    """A block marked text is part of the output, and ... stands for lines that it leaves out."""
    environment = os.environ | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
    script = "\n".join(commands(page))
    printed = subprocess.run(["bash", "-ec", script], env=environment, check=True, stdout=subprocess.PIPE).stdout
    for shown in (part for block in blocks(page, "text") for part in block.split("...\n")):
        assert shown in printed.decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall("^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_space_installs_what_the_package_needs():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert [line for line in (ROOT / "requirements.txt").read_text("utf-8").splitlines() if line[0] != "#"] == needed


def test_the_wheel_holds_every_table_and_template(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    files = {path for path in (ROOT / "sn_wer").rglob("*.*") if "__pycache__" not in path.parts}
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {path.relative_to(ROOT).as_posix() for path in files} <= set(wheel.namelist())


def test_imports_run_one_way():
    subprocess.run([Path(sysconfig.get_path("scripts"), "lint-imports"), "--no-cache"], cwd=ROOT, check=True)
