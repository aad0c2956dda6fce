# Sourced by the other scripts. It moves to the checkout and defines how to set it up.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

WINDOW_LIBRARIES=(
    libgl1 libegl1 libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core libgssapi-krb5-2
    libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1
    libpulse0 libva2 libva-drm2 libva-x11-2 libxrandr2 libwayland-cursor0 libwayland-egl1
)

# Installs those of the named Debian packages that are missing. Other systems are left alone.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local missing=() as_root=() package
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing system packages: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2 ||
        echo "That failed. If what follows fails too, have an administrator install them." >&2
}

# Brings .venv in line with uv.lock. The arguments go to `uv sync`.
install_environment() {
    install_packages ca-certificates python3-venv "${WINDOW_LIBRARIES[@]}"
    if [[ ! -x .tools/bin/uv ]]; then
        python3 -m venv .tools
        .tools/bin/pip install --quiet --disable-pip-version-check uv >&2
    fi
    uv sync --frozen --inexact --compile-bytecode "$@"
    .venv/bin/python -m compileall -q workbench
}

# The locked PyTorch for Linux brings gigabytes of CUDA. pip takes a CPU build where its settings offer one.
install_deep_extra() {
    uv export --quiet --frozen --no-hashes --no-emit-project --extra deep --prune torch | uv pip install --quiet -r -
    .tools/bin/pip --python .venv/bin/python install --quiet --disable-pip-version-check torch==2.13.0
}

# With the system's certificates, as universities often inspect traffic.
uv() {
    UV_SYSTEM_CERTS=1 .tools/bin/uv "$@"
}
