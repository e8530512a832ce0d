#!/usr/bin/env bash
# Has an installed program write, pilot, verify and analyse a study of each game, in the current
# folder. It leaves the logs in data/.
#
# Usage: .ci/main_job.sh PROGRAM...    (such as: wine fourfive.exe)
set -euo pipefail

for template in pytris gomoku; do
    "$@" study new --from $template $template.toml
    "$@" study run $template.toml --bot novice --data data/$template
    "$@" verify data/$template
    "$@" study export data/$template --out tables/$template
    "$@" study report data/$template --out $template.html
done
test -s tables/pytris/pieces.csv
test -s tables/gomoku/moves.csv
