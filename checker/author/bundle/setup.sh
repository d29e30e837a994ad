#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}

# pip fetches the installer, and the sandbox needs libseccomp. Most images have both.
if ! python3 -c 'import ctypes, pip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    if command -v apt-get >/dev/null; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends libseccomp2 python3-pip
    elif command -v dnf >/dev/null; then
        dnf install --assumeyes libseccomp python3-pip
    else
        echo "This image needs python3 with pip, and libseccomp. Install them at the top of setup.sh." >&2
        exit 1
    fi
fi
bash "$root/source/install.sh" "$root/stagecheck"
