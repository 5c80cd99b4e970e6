#!/bin/bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
trap 'echo "setup.sh failed at line $LINENO. The autograder will not work." >&2' ERR
umask 022 # Student code runs as another user, who must be able to read the packages.

python3 -c 'import sys; sys.version_info >= (3, 10) or sys.exit("Choose the base image Ubuntu 22.04 or later.")'
if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-venv libseccomp2
fi

packages=/autograder/source/r-packages.txt
if [ -f $packages ]; then
    install() { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"; }
    command -v Rscript >/dev/null || install r-base-core r-recommended
    for package in $(cat $packages); do
        has_it() { Rscript -e "library($package)" >/dev/null 2>&1; }
        has_it || install "r-cran-${package,,}" || { install r-base-dev && Rscript -e "install.packages('$package')"; }
        has_it
    done
fi

# Outside source/, which student code cannot enter. Gradescope's own scripts need the system's Python as it is.
python3 -m venv /autograder/venv
cd /autograder/source
/autograder/venv/bin/python -m pip install --no-cache-dir -r requirements.txt
/autograder/venv/bin/python -c 'import pyseccomp'
PROPGRADE_CACHE=/autograder/source/.cache /autograder/venv/bin/python -m propgrade.bundle.selftest
