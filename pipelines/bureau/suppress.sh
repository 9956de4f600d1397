#!/usr/bin/env bash
# TABLE DAY: the table does not leave, since it would give away what the tables of the trips hide.
source engine/messages.sh

fail "$1 leaves the warehouse only with SUPPRESS=0. For origins with small counts hidden, use the target bulletin"
