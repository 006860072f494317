"""The check of layers, on a small project of its own: app links middle, which links low through a group."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FILES = {
    "CMakeLists.txt": f"""
        cmake_minimum_required(VERSION 3.25)
        project(layers CXX)
        include({ROOT}/cmake/Layers.cmake)
        add_subdirectory(src)
        reckon_describe_targets(src ${{PROJECT_BINARY_DIR}}/targets.tsv)
        """,
    "src/CMakeLists.txt": """
        add_subdirectory(low)
        add_library(middle middle/middle.cpp)
        add_library(group INTERFACE)
        target_link_libraries(group INTERFACE low)
        target_link_libraries(middle group m)
        add_executable(app middle/main.cpp)
        target_link_libraries(app middle)
        """,
    "src/low/CMakeLists.txt": "add_library(low low.cpp)\n",
    "src/low/low.h": "#include <vector>\n",
    "src/low/low.cpp": '#include "low/low.h"\n',
    "src/middle/middle.h": "struct Shared {};\n",
    "src/middle/middle.cpp": '#include "middle.h"\n',
    "src/middle/main.cpp": '#include "low/low.h"\n#include "middle/middle.h"\n',
}
UPWARD = "includes middle/middle.h, but low does not link middle"


@pytest.mark.parametrize(
    ("file", "line", "status", "says"),
    [
        ("src/middle/middle.h", '#include "low/low.h"', 0, "follows the links"),
        ("src/low/low.cpp", '#include "middle/middle.h"', 1, "low/low.cpp " + UPWARD),
        ("src/low/low.h", "#include <middle/middle.h>", 1, "low/low.h " + UPWARD),
        ("src/low/low.h", '#include "../middle/middle.h"', 1, "low/low.h " + UPWARD),
        ("src/low/other.h", "struct Shared {};", 1, "both define Shared"),
        ("src/CMakeLists.txt", "target_link_libraries(low middle)", 1, "in a cycle"),
        ("src/low/stray/stray.h", "", 1, "low/stray/stray.h is in no target"),
    ],
)
def test_includes_follow_links(tmp_path, file, line, status, says):
    for name, text in (FILES | {file: FILES.get(file, "") + line + "\n"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    subprocess.run(["cmake", "-S", tmp_path, "-B", tmp_path / "build", "-GNinja"], check=True, capture_output=True)
    command = [sys.executable, ROOT / "scripts/layers.py", tmp_path / "src", tmp_path / "build/targets.tsv"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == status and says in run.stdout, run
