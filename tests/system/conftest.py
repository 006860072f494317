import pytest
from support import RECKON, Http, Stdio


@pytest.fixture(autouse=True, scope="session")
def no_files_of_the_user(tmp_path_factory):
    """For servers that outlast one test."""
    with pytest.MonkeyPatch.context() as patch:
        for variable in ["XDG_CONFIG_HOME", "XDG_STATE_HOME"]:
            patch.setenv(variable, str(tmp_path_factory.mktemp("xdg")))
        yield


@pytest.fixture(autouse=True)
def no_config_of_the_user(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("RECKON_CONFIG", raising=False)


@pytest.fixture
def server():
    with Stdio() as started:
        yield started


@pytest.fixture
def web():
    with Http(RECKON, "--http", "0") as started:
        yield started
