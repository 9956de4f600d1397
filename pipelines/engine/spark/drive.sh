#!/usr/bin/env bash
# Starts the Spark driver of a build. The pyspark that python3 has is
# used, since it may have been chosen to match a cluster; failing that, conda-forge's.
set -euo pipefail
source engine/messages.sh

[[ ${JAVA_HOME-} ]] || command -v java >/dev/null || fail 'ENGINE=spark needs Java 17 or later: install default-jre-headless'
if ! python3 -c 'import importlib.util as i; exit(not i.find_spec("pyspark"))' 2>/dev/null; then
    installed=$(engine/conda-env spark 'pyspark>=4,<5' </dev/null) || fail 'ENGINE=spark needs a python3 that has pyspark'
    PATH=$installed:$PATH
fi
exec python3 -B engine/spark/driver.py
