"""No other check reads most benchmarks, so a rename in the product could break one unseen."""

import re
from pkgutil import resolve_name

import pytest

from benchmarks import ROOT
from benchmarks.__main__ import main
from benchmarks.server.load import tales as load_tales

NAMED_IN_A_STRING = re.compile(r'"(goodfellow(?:\.\w+){2,})"')


def test_the_benchmarks_load_and_list_themselves(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["bench", "--help"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert {"reply", "order"} <= set(capsys.readouterr().out.split())


def test_what_they_patch_by_name_exists():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "benchmarks").rglob("*.py"))
    names = {name for source in sources for name in NAMED_IN_A_STRING.findall(source)}
    assert names
    for name in names:
        resolve_name(name)


def test_a_load_that_is_too_short_for_any_reply_says_so(monkeypatch):
    monkeypatch.setattr(load_tales, "_at", lambda *_: {"dropped": [], "troubles": []})
    with pytest.raises(SystemExit, match="Raise --seconds"):
        load_tales.run(10, 1)
