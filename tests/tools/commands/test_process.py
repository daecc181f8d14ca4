"""What only shows in a real process."""

import os
import re
import subprocess
import sys
import tomllib

MAIN = "import sys; from aqre_tools.cli import main; status = main()"
LEVEL = 'title = "蘭 Zoë"\nregions = "a b"\n'


def run(*argv, then="sys.exit(status)", text="", stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, "-c", f"{MAIN}; {then}", *argv],
        input=text,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | environment,
        check=False,
    )


def test_the_version_needs_nothing_heavy():
    heavy = "{'pygame', 'pysat', 'reportlab', 'tqdm', 'aqre.formats'}"
    done = run("--version", then=f"print(sorted({heavy} & set(sys.modules)))")
    assert re.fullmatch(r"aqre \d+\.\d+\S*\n\[\]\n", done.stdout)


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = run("levels", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


def test_an_ascii_terminal_gets_likenesses():
    done = run("solve", "aqre/65/1/ aqre/1/1/", PYTHONIOENCODING="ascii")
    assert "64x64" in done.stderr
    assert "multiple" in done.stdout


def test_a_redirected_level_file_is_utf_8_in_any_locale():
    done = run("convert", "-", "--to", "toml", text=LEVEL, PYTHONIOENCODING="cp1252")
    assert tomllib.loads(done.stdout)["title"] == "蘭 Zoë"
