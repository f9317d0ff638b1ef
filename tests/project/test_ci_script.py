"""`.ci/run` finds the newest Python that runs."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPT = (Path(__file__).parents[2] / ".ci" / "run").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("micromamba", "chosen"), [(None, "3.12"), ("exit 1", "3.12"), ("exit 0", "work/conda/bin/python")]
)
def test_the_newest_python_is_chosen(micromamba, chosen, tmp_path):
    programs = {"python3.9": "echo 3.9", "python3.12": "echo 3.12", "python3.13": "exit 127"}
    programs |= {"python3.14-config": "echo config"} | ({"micromamba": micromamba} if micromamba else {})
    for name, body in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    for name in ("bash", "grep", "sort"):
        (tmp_path / name).symlink_to(shutil.which(name))
    function = re.search(r"(?ms)^newest_python\(\).*?^}", SCRIPT)[0]
    printed = subprocess.check_output(
        ["bash", "-euc", f"{function}; newest_python"], env={"PATH": str(tmp_path), "work": "work"}, text=True
    )
    assert printed == f"{chosen}\n"
