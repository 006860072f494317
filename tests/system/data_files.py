"""Puts data where a server reads it."""

from pathlib import Path


def on_file(server, content, expr, name="data.csv"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return server.call("compute", expr=expr, files={"d": name})


def write(path, text="a b\n"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return Path(path)
