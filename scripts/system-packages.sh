#!/bin/sh
# Installs the Debian packages that are missing for one purpose: venv, offscreen or window.
set -eu

command -v apt-get >/dev/null || exit 0

missing=""

# Libraries are looked for by file name, because package names differ between releases.
need() {
    PATH="$PATH:/sbin:/usr/sbin" ldconfig -p | grep -qF "$1 " || missing="$missing $2"
}

if [ "$1" = venv ]; then
    "${PYTHON:-python3}" -c "import ensurepip" 2>/dev/null || missing="python3-venv"
else
    need libEGL.so.1 libegl1
    need libGL.so.1 libgl1
    need libglib-2.0.so.0 libglib2.0-0
    need libfontconfig.so.1 libfontconfig1
    need libdbus-1.so.3 libdbus-1-3
    need libxkbcommon.so.0 libxkbcommon0
    need libX11.so.6 libx11-6
    find /usr/share/fonts -name '*.[ot]tf' 2>/dev/null | grep -q . ||
        missing="$missing fonts-dejavu-core"
fi

if [ "$1" = window ]; then
    need libxkbcommon-x11.so.0 libxkbcommon-x11-0
    need libX11-xcb.so.1 libx11-xcb1
    for library in cursor.0 icccm.4 util.1 image.0 keysyms.1 randr.0 render.0 render-util.0 \
        shape.0 shm.0 sync.1 xfixes.0 xkb.1; do
        name="libxcb-${library%.*}"
        need "$name.so.${library#*.}" "$name${library#*.}"
    done
fi

[ -n "$missing" ] || exit 0

echo "These system packages are missing, and will now be installed with apt-get:"
echo " $missing"
if [ "$(id -u)" = 0 ]; then
    as_root=""
elif command -v sudo >/dev/null; then
    as_root=sudo
else
    echo "That needs root, and there is no sudo. Install them as root, then run make again." >&2
    exit 1
fi
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
