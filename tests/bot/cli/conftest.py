import sys

import pytest

from bot.cli import main as cli


@pytest.fixture
def spacegm(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPACEGM_DATABASE", str(tmp_path / "default.db"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["spacegm", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            cli.main()
        return exit.value.code, *capsys.readouterr()

    return run
