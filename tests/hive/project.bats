#!/usr/bin/env bats
load ../suite
load spark

# bats test_tags=slow
@test "three days of a real Hive project give the same tables as in Spark SQL" {
    needs_test_data hive-project
    export LC_ALL=C.UTF-8
    configure_spark
    python3 "$BATS_TEST_DIRNAME/project.py" "$DATA/hive-project" 3>&-
}
