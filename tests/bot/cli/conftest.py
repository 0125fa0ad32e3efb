import json
import sys
from pathlib import Path

import pytest

from bot.cli import main as cli
from bot.tables.uploads import check
from bot.tables.uploads.playtest import Playtest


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


@pytest.fixture
def checked(spacegm, monkeypatch):
    """What `pack check --json` says of a file, without its random games."""
    monkeypatch.setattr(check, "run_playtest", lambda *_: Playtest(1))

    def run(name, data, *options):
        Path(name).write_bytes(data)
        code, out, error = spacegm("pack", "check", name, "--json", *options)
        found = json.loads(out) if out else {"ok": False, "refusal": error}
        assert code == (0 if found["ok"] else 2)
        return found

    return run
