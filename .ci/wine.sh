#!/usr/bin/env bash
# Runs the Windows archive's program under wine, and verifies its logs with a Linux one.
#
# Usage: .ci/wine.sh ZIP LINUX_PROGRAM
# Needs wine, unzip and gcc-mingw-w64-x86-64.
set -euo pipefail

root=$(realpath "$(dirname "$0")/..")
zip=$(realpath "${1:?usage: $0 ZIP LINUX_PROGRAM}")
linux=$(realpath "${2:?usage: $0 ZIP LINUX_PROGRAM}")
work=$(mktemp -d)
export WINEPREFIX=$work/prefix WINEDEBUG=-all
trap 'wineserver --wait; rm -rf "$work"' EXIT
cd "$work"
unzip -q "$zip"
wineboot --init

# Windows 10 has this library. Wine 8 lacks it, and gets one with the one function that Rust uses.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - <<'EOF'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, size);
}
EOF

bash "$root/.ci/main_job.sh" wine fourfive-*/fourfive.exe
"$linux" verify data
echo ABOUT | wine fourfive-*/pbrain-fourfive.exe | grep fourfive
