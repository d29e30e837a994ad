#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}

if ! dpkg --status libseccomp2 python3-pip >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends libseccomp2 python3-pip
fi
bash "$root/source/install.sh" "$root/stagecheck"
