import json
import os
import re
import subprocess
from collections import Counter
from pathlib import Path

from engines import need
from support import Stdio


def test_sages_own_examples_give_the_same_output_through_the_sandbox(tmp_path):
    sage = need("RECKON_SAGE", "sage").resolve()
    code = f"__import__('runpy').run_path('{Path(__file__).with_name('plain_sage.py')}')"
    env = {"PATH": f"{sage.parent}:{os.environ['PATH']}", "HOME": str(tmp_path), "LANG": "C.UTF-8"}
    subprocess.run([sage, "-c", code], env=env, check=True, timeout=900)
    compared, different = Counter(), []
    with Stdio() as server:
        server.call("sage_exec", code="set_random_seed(0)")
        for area, source, expected in json.loads(Path("examples.json").read_text()):
            result = server.call("sage_exec", code=source)
            got = result.get("structuredContent") or {
                "result": result["content"][0]["text"],
                "stdout": "",
                "error": None,
            }
            got["error"] = got["error"] and re.match(r"\w+", got["error"]["message"])[0]
            if expected and " at 0x" not in str(expected):
                compared[area] += 1
                different += [(source, expected, got)] * any(got[key] != value for key, value in expected.items())
    assert not different
    assert compared.total() >= 1000 and min(compared.values()) > 100, compared
