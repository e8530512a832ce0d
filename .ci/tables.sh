#!/usr/bin/env bash
# Reads an export with the tools that researchers use. Usage: tables.sh PATH-TO-FOURFIVE
set -euo pipefail
program=$(realpath "$1")
cd "$(dirname "$0")/.."
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

install_packages r-base-core r-cran-nlme
install_python pandas openpyxl bids-validator-deno
bin="$tools/venv/bin"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp crates/study/tests/study/format-1/flow.toml "$work"
sed -i -E 's/^time_limit_s = [0-9]+/time_limit_s = 15/' "$work/flow.toml"
# A game of Gomoku follows the practice game of Blocks.
sed -i 's/^conditions = \["warm-up"]/conditions = ["warm-up", "five"]/' "$work/flow.toml"
printf '[[condition]]\nname = "five"\ngame = "gomoku"\nlevel = 1\n' >>"$work/flow.toml"
# So that no table is empty.
sed -i 's/^type = "practice"/type = "reaction"\ntrials = 5\n\n[[step]]\n&/' "$work/flow.toml"
printf '[[scale]]\nname = "liking"\nitems = ["absorption", "enjoyment"]\n' >>"$work/flow.toml"
for id in 007 891e3 P-1 P_1; do
    "$program" study run "$work/flow.toml" --bot dellacherie --participant "$id" --data "$work/data" >/dev/null
done
rm "$work"/data/*.zip
# A game that is cut short, a lost one, and an answer that a careless writer would mangle.
truncate --size -200 "$work/data/P-1/game-04.jsonl"
rm "$work/data/P_1/game-03.jsonl"
sed -i 's/Written by the bot dellacherie\./=1+1, \\"好\\" <b>\&\\n\\tü /' "$work/data/007/session.jsonl"

for format in csv xlsx bids; do
    "$program" study export "$work/data" --out "$work/out" --format "$format" >/dev/null
done

"$bin/python" .ci/tables.py "$work/out"
LC_ALL=C.UTF-8 Rscript .ci/tables.R "$work/out"
LC_ALL=C.UTF-8 Rscript "$work/out/analysis.R" score | grep "Linear mixed-effects model"
"$bin/bids-validator-deno" --ignoreWarnings --max-rows -1 "$work/out"

for number in {1..12}; do
    "$program" study run .ci/scales.toml --bot dellacherie --participant "b$number" --data "$work/scales" >/dev/null
done
rm "$work"/scales/*.zip
sed -i -E '0,/"again","value":[0-9]/s//"again","value":null/' "$work/scales/b1/session.jsonl"
"$program" study export "$work/scales" --out "$work/scored" >/dev/null
"$program" study report "$work/scales" --out "$work/scored/report.html" >/dev/null
"$bin/python" .ci/scales.py "$work/scored"
