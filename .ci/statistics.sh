#!/usr/bin/env bash
# Holds every statistic against R. Usage, after `cargo test --workspace`, which builds the example:
# statistics.sh PATH/TO/fourfive
set -euo pipefail
program=$(realpath "$1")
cd "$(dirname "$0")/.."
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

install_packages r-base-core r-cran-jsonlite
Rscript .ci/statistics.R "$(dirname "$program")/examples/statistics"
Rscript .ci/statistics_report.R "$program"
