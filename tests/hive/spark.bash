# Loaded by the suites that start Spark: on loopback, with no UI, and tuned for short runs.

configure_spark() {
    SPARK_HOME=$(python3 -c 'import importlib.util as i; print(i.find_spec("pyspark").submodule_search_locations[0])')
    export SPARK_HOME SPARK_CONF_DIR=$BATS_FILE_TMPDIR/conf SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_DIRS=$BATS_FILE_TMPDIR
    local java='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Xms512m'
    export SPARK_DAEMON_JAVA_OPTS=$java
    mkdir "$SPARK_CONF_DIR"
    cat >"$SPARK_CONF_DIR/spark-defaults.conf" <<END
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.ui.enabled false
spark.master.rest.enabled false
spark.executor.cores 1
spark.locality.wait 0
spark.driver.extraJavaOptions $java
spark.executor.extraJavaOptions ${java% *}
spark.sql.codegen.wholeStage false
spark.sql.shuffle.partitions 2
END
}
