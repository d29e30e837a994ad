#!/usr/bin/env bash
# install.sh FOLDER: makes FOLDER/venv/bin/check, and leaves the system's own Python as it is.
set -euo pipefail
umask 022  # submissions may run as another user
cd "$(dirname "$0")"

python3 -m pip install --quiet --no-cache-dir --target "$1/uv" uv==0.14.1
export UV_PYTHON_INSTALL_DIR="$1/python" UV_NO_CACHE=1 UV_NO_CONFIG=1
"$1/uv/bin/uv" venv --quiet --python @PYTHON@ "$1/venv"
"$1/uv/bin/uv" pip install --quiet --compile-bytecode --python "$1/venv" -r requirements.txt stagecheck-*.whl
