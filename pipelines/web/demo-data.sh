#!/usr/bin/env bash
# ODS: the demo's made-up web logs, for the week that begins on FROM.
set -euo pipefail

generate "$1" web 1 8000 "$FROM" 7
rm -r -- "$1"/ods_web_log/*/hour={{00..08},{21..23}} # each hour is a build of its own
