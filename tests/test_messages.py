"""Every message can be extracted and filled in, and plural forms come from the catalogue."""

import ast
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from voronoi_gui import translation

SOURCE = Path(translation.__file__).parent
LITERALS = {"tr": 1, "translatable": 1, "tr_plural": 2}


def calls():
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in LITERALS:
                yield f"{path.name}:{node.lineno}", node


def test_messages_are_whole_and_get_the_values_that_they_name():
    for place, call in calls():
        for message in call.args[: LITERALS[call.func.id]]:
            assert not isinstance(message, ast.JoinedStr | ast.BinOp), place
            given = {keyword.arg for keyword in call.keywords}
            if isinstance(message, ast.Constant) and call.func.id != "translatable":
                named = {name for _, name, _, _ in Formatter().parse(message.value) if name}
                counted = {"n"} if call.func.id == "tr_plural" else set()
                assert None in given or named <= given | counted, place


def test_a_language_with_three_plural_forms(tmp_path, monkeypatch):
    catalogue = Catalog("pl")
    catalogue.add(("{n} point", "{n} points"), ("{n} punkt", "{n} punkty", "{n} punktów"))
    (tmp_path / "pl/LC_MESSAGES").mkdir(parents=True)
    with (tmp_path / "pl/LC_MESSAGES/voronoi_gui.mo").open("wb") as file:
        write_mo(file, catalogue)
    monkeypatch.setattr(translation, "bundled", lambda _: tmp_path)
    monkeypatch.setattr(translation, "_current", None)
    translation.use_language("pl")
    counts = [translation.tr_plural("{n} point", "{n} points", n) for n in (1, 3, 5)]
    assert counts == ["1 punkt", "3 punkty", "5 punktów"]
