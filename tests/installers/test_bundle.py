import compileall
import py_compile
import shutil
import subprocess
import sys

_PRELUDE = (
    "import sys, pathlib, inspect; from installers.frozen.bundle import *; f = pathlib.Path(sys.argv[1]); "
)


def run(folder, script):
    command = sys.executable, "-c", f"{_PRELUDE}sys.path.insert(0, str(f)); {script}", folder
    return subprocess.check_output(command, text=True).split()


def test_a_moved_bundle_serves_its_modules_and_finds_the_others_beside_them(tmp_path):
    built, installed = tmp_path / "built", tmp_path / "Zoë's programs"
    (package := built / "sounds").mkdir(parents=True)
    (package / "__init__.py").write_text("def name(): return 'sounds'")
    (package / "late.py").write_text("name = 'late'")
    compileall.compile_dir(built, quiet=1, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    (tmp_path / "bare.py").write_text("name = 'bare'")
    py_compile.compile(tmp_path / "bare.py", built / "bare.pyc")
    run(built, "import sounds, bare; write_bundle(f)")
    built.rename(installed)
    (installed / "bare.pyc").unlink()
    shutil.rmtree(installed / "sounds" / "__pycache__")
    (installed / "sounds" / "__init__.py").write_text("def name(): return 'edited'")

    script = (
        "use_bundle(f); import bare, sounds.late;"
        "print(bare.name, sounds.name(), sounds.late.name, inspect.getfile(sounds.name) == sounds.__file__)"
    )
    assert run(installed, script) == ["bare", "sounds", "late", "True"]
