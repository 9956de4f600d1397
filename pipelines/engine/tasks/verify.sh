#!/usr/bin/env bash
# Check every stored file against its manifest.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh

require_warehouse
share_warehouse
partition verify
