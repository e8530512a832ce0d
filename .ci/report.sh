#!/usr/bin/env bash
# Holds the report's numbers against pandas and scipy. Usage: report.sh PATH/TO/fourfive
set -euo pipefail
here="$(dirname "$0")"
# shellcheck source=.ci/tools.sh
source "$here/tools.sh"

install_python pandas scipy lxml
"$tools/venv/bin/python" "$here/report.py" "$1"
