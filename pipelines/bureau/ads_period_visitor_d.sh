#!/usr/bin/env bash
# DAY VISITORS...: the different people of the periods that end that day.
# standing: own day
set -euo pipefail
source trips/kept.sh

keep_people bureau/people.sh "$@"
