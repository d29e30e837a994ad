#!/usr/bin/env bash
# install.sh FOLDER: makes FOLDER/venv/bin/check, and leaves the system's own Python as it is.
set -euo pipefail
umask 022  # submissions may run as another user
home=$(mkdir -p "$1" && cd "$1" && pwd)
cd "$(dirname "$0")"

python3 -m pip install --quiet --no-cache-dir --target "$home/uv" uv==0.14.1
export UV_PYTHON_INSTALL_DIR="$home/python" UV_NO_CACHE=1 UV_NO_CONFIG=1
"$home/uv/bin/uv" venv --quiet --python @PYTHON@ "$home/venv"
"$home/uv/bin/uv" pip install --quiet --compile-bytecode --python "$home/venv" -r requirements.txt stagecheck-*.whl
