# BASH_ENV of the test cluster's executors. If the script that is about to run is armed, this kills
# the executor under it, which is the ancestor whose parent is the test's own worker.
if [ -e "$AMBUSH/armed/${0##*/}" ] && rm "$AMBUSH/armed/${0##*/}" 2>/dev/null; then
    victim=$$
    while read -r _ _ _ parent _ <"/proc/$victim/stat"; do
        if [ "$parent" = "$(<"$AMBUSH/worker.pid")" ]; then
            kill -9 "$victim" && echo "$victim" >>"$AMBUSH/killed"
            break
        fi
        victim=$parent
    done
fi
