"""Turn each module that the app imports into bytecode, so that no phone has to.

It runs in Pyodide. The rest stay as source, which is smaller.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path

PARTS = Path("/parts")
OWN_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
USED = (
    "blackjack.ui.phone.bridge",
    "blackjack.training.coach.coach",
    "blackjack.training.coach.shark",
    "blackjack.ui.phone.helper",
    "blackjack.analysis.planning.comparison",
    "blackjack.analysis.planning.trip",
    "encodings.cp437",
    "numpy.ma",
    "numpy.random",
)

sys.dont_write_bytecode = True
sys.path += [str(PARTS / "game"), str(PARTS / "numpy")]
for name in USED:
    import_module(name)
import_module("blackjack.ui.web.templating").write_compiled(str(PARTS / "game" / "templates"))

files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
sources = {Path(file.replace(OWN_LIBRARY, str(PARTS / "library"))) for file in files}
sources -= set(PARTS.glob("game/anyio/**/__init__.py"))  # these read their own text, to be lazy
for source in {*sources, *PARTS.glob("game/templates/*.py")}:
    if source.suffix == ".py" and source.exists():
        is_pythons_own = source.parts[2] == "library" and "pyodide" not in source.parts[3]
        py_compile.compile(
            str(source),
            str(source.with_suffix(".pyc")),
            "/".join(source.parts[3:]),
            doraise=True,
            optimize=2 if is_pythons_own else 0,  # without its docstrings, the download is smaller
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()
