"""pygame's own flag says that the screen may sleep even where it cannot, so X is asked."""

import os
import shutil
import subprocess
import sys
from ctypes.util import find_library

import pytest

ASK = """
import ctypes as c, time
from player import Player
player = Player()
x11, xss = c.CDLL("libX11.so.6"), c.CDLL("libXss.so.1")
x11.XOpenDisplay.restype = c.c_void_p
display = c.c_void_p(x11.XOpenDisplay(None))

def may_sleep():
    player.wait(0.3)
    x11.XSetScreenSaver(display, 1, 0, 1, 1)
    x11.XResetScreenSaver(display)
    x11.XSync(display, 0)
    time.sleep(2)
    info = (c.c_int * 16)()
    xss.XScreenSaverQueryInfo(display, c.c_ulong(x11.XDefaultRootWindow(display)), info)
    return info[2] == 1  # Its state is "on".

print(may_sleep())
player.stage.inputs.system.pad_in_use(True)
print(may_sleep())
"""


@pytest.mark.skipif(not (shutil.which("Xvfb") and find_library("Xss")), reason="it needs Xvfb")
def test_the_x_server_lets_the_screen_sleep_unless_a_pad_is_in_use():
    start = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24"]
    with subprocess.Popen(start, stdout=subprocess.PIPE, text=True) as server:
        env = {k: v for k, v in os.environ.items() if not k.startswith("SDL_VIDEO")}
        env |= {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
        env["PYTHONPATH"] = os.pathsep.join(sys.path)
        try:
            said = subprocess.check_output([sys.executable, "-c", ASK], env=env, text=True)
        finally:
            server.terminate()
    assert said.split() == ["True", "False"]
