# Shared by the scripts that open a real window. They run as root on Debian or Ubuntu.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=${AQRE_SCRATCH:-$(mktemp -d)}
mkdir -p "$scratch"
started=()
finish() {
    if ((${#started[@]})); then kill "${started[@]}" 2>/dev/null || true; fi
    if [[ -z ${AQRE_SCRATCH:-} ]]; then rm -rf "$scratch"; fi
}
trap finish EXIT

# need PACKAGE...: installs the Debian packages that are missing, or says which it cannot.
need() {
    local missing=()
    for package in "$@"; do
        dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
    done
    if ((${#missing[@]})) && ! {
        apt-get update -qq && apt-get install -y -qq --no-install-recommends "${missing[@]}"
    } >"$scratch/apt.log" 2>&1; then
        echo "These Debian packages are missing, and could not be installed: ${missing[*]}" >&2
        exit 1
    fi
}

# screen WIDTHxHEIGHT: starts a virtual X server, and sets DISPLAY.
screen() {
    need xvfb xdotool imagemagick
    rm -f "$scratch/display"
    Xvfb -displayfd 3 -screen 0 "$1x24" 3>"$scratch/display" 2>/dev/null &
    started+=($!)
    until [[ -s $scratch/display ]]; do sleep 0.2; done
    DISPLAY=":$(<"$scratch/display")"
    export DISPLAY SMOKE_SCREEN=$1
}

window_manager() {
    need openbox
    openbox >/dev/null 2>&1 &
    started+=($!)
}

# host [EXTRAS]: builds the wheel, and installs it in a venv for this machine.
host() {
    python3 -m venv "$scratch/venv"
    rm -rf "$scratch/wheel"
    "$scratch/venv/bin/pip" wheel -q --no-deps -w "$scratch/wheel" .
    wheel=$(echo "$scratch"/wheel/*.whl)
    "$scratch/venv/bin/pip" install -q "$wheel${1:-}" pytest
    "$scratch/venv/bin/pip" install -q --force-reinstall --no-deps "$wheel"
}

smoke() {
    AQRE_HOME=${game_home:-$scratch/home} "$scratch/venv/bin/python" .ci/smoke.py "$scratch/home" "$@"
}
