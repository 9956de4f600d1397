# Loaded, after suite, by the suites that follow a user from place to place.

# H is home, and G is 550 m from it. A and B are 550 m apart in a county 50 km from H, and P is a
# mast 2.2 km from A. C is in the next county, F in another province, and W is 14 km from H.
declare -gA PLACES=(
    [H]=$'340104\t117210031795040' [G]=$'340104\t117210031800040' [W]=$'340111\t117360031795040'
    [A]=$'340121\t117210032245040' [B]=$'340121\t117210032250040' [P]=$'340122\t117210032265040'
    [C]=$'340122\t117210032445040' [F]=$'310106\t121455031245040'
)
H=${PLACES[H]#*$'\t'} A=${PLACES[A]#*$'\t'}
export H A

# seen PLACE DAY TIME[-TIME]...: the user is at a place on a day of March 2018, whose 5th is a
# Monday, at each time, and at every full hour of a range. Rows go to the file `seen`.
seen() {
    local place=${PLACES[$1]-$1} time hour times=()
    for time in "${@:3}"; do
        times+=("${time%-*}")
        [[ $time == *-* ]] || continue
        for ((hour = 10#${time%%:*} + 1; hour <= 10#${time: -5:2}; hour++)); do times+=("$hour:00"); done
        times+=("${time#*-}")
    done
    [ -e seen ] || printf 'mdn\tstart_time\tcounty_id\tgrid_id\n' >seen
    for time in "${times[@]//:/}"; do
        printf '%s\t201803%02d%04d00\t%s\n' "${USER_NAME-u}" "$2" "$((10#$time))" "$place"
    done >>seen
    printf 'mdn\tresi_county_id\tresi_grid_id\nu\t%s\n' "${PLACES[H]}" >homes
}

# delivered FIRST LAST: someone else is seen on each of these days, so none of them is a lost day.
delivered() {
    local day
    for day in $(seq "$1" "$2"); do USER_NAME=other seen H "$day" 12:00; done
}

# shows COLUMNS FORMAT COMMAND...: these columns of its rows, with spaces between them.
shows() {
    given '' bash -o pipefail -c '"${@:2}" | tsv-map --keep "$1" --omit-header | tr "\t" " "' - "$1" "${@:3}"
    expect 0 "$2"
}

# The customary method's minutes and tourists of the county, in a day of `seen`.
customary() {
    tsv-where --starts "start_time:201803$1" seen | staypoint >points
    given '' bash -o pipefail -c 'tsv-where --is county_id:340121 points | groupcount --sum duration --omit-header
        join-dim --dim homes --key mdn points | tourist-filter --level county | groupcount --omit-header'
    expect 0 "$2\n$3\n"
}

# day_upon_day FIRST LAST [OPTION...]: runs tripfind on each day of `seen`, leaving TABLE/day=DD/part.
# It writes revisions if REVISES is set, and a day's holes are in holes/DD.
day_upon_day() {
    local day table state=() writes
    for day in $(seq -f %02g "$1" "$2"); do
        writes=()
        for table in stays places visitors flows presence state; do writes+=(--write "$table=$table/day=$day/part"); done
        [ -z "${REVISES-}" ] || writes+=(--write "revisions=revisions/$day")
        [ ! -e "holes/$day" ] || writes+=(--holes "holes/$day")
        mkdir -p revisions {trips,stays,places,visitors,flows,presence,state}/day="$day"
        tsv-where --starts "start_time:201803$day" seen |
            tripfind --day "201803$day" --profiles homes "${state[@]}" "${writes[@]}" "${@:3}" >"trips/day=$day/part"
        state=(--state "state/day=$day")
    done
}

county_visitors() {
    tsv-union --partitions visitors | tsv-where --is level:county
}
export -f county_visitors

# Makes `seen` the raw data of the warehouse w.
deliver_seen() {
    tail -n +2 seen | while read -r user time county grid; do
        mkdir -p "w/ods/ods_oidd/day_id=${time::8}"
        printf '%s\t%s,%s\t8%s\t117.2\t32.2\t1\t%s\t1\t3\toidd\n' "$user" "$time" "$time" "$county" "$grid" \
            >>"w/ods/ods_oidd/day_id=${time::8}/part"
    done
}
