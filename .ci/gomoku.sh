#!/usr/bin/env bash
# Checks the Gomoku commands against outside data. Usage: gomoku.sh PATH-TO-FOURFIVE [DATA]
set -euo pipefail
root=$(dirname "$0")/..
data=${2:-$root/../shared/gomoku}

if [[ ! -d $data ]]; then
    echo "Skipped: there is no outside data at $data"
    exit 0
fi
python3 "$root/.ci/gomoku.py" "$1" "$data"
