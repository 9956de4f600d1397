# shellcheck shell=bash disable=SC2034
# Periods, as PERIOD and AGAINST spell them. read_period sets these:
#   first, last   its days
#   title         its name in BULLETIN_LANGUAGE
#   year_before   the same period a year earlier, spelt in the same way

# holiday_is PATTERN NAME: whatever the letter case, spaces and punctuation.
holiday_is() {
    local name=${2,,}
    [[ ${name//[ _\'-]/} =~ $1 ]]
}

# Sets zh, en and pattern for the holiday NAME. One that only the user's calendar has keeps its name.
find_holiday() {
    while IFS=$'\t' read -r zh en pattern; do
        ! holiday_is "$pattern" "$1" || return 0
    done < <(tsv-union --omit-header bureau/holidays.tsv)
    zh=$1 en=$1 pattern=''
}

holidays_of() {
    dimgen holidays --omit-header --year "$1" ${HOLIDAYS_FILE:+--holidays "$HOLIDAYS_FILE"}
}

# read_holiday YEAR NAME: false if the calendar has no such holiday that year.
read_holiday() {
    local zh en pattern name holidays
    find_holiday "$2"
    holidays=$(holidays_of "$1") || fail "cannot read the holidays of $1"
    while IFS=$'\t' read -r first last name; do
        [[ 、$name、 == *"、$2、"* ]] || { [ "$pattern" ] && holiday_is "$pattern" "$name"; } || continue
        [ "$BULLETIN_LANGUAGE" = zh ] && title=$1年$zh || title="$en $1"
        year_before=$((10#$1 - 1))-$zh
        return 0
    done <<<"$holidays"
    return 1
}

# read_months TITLE FIRST COUNT
read_months() {
    title=$1 first=$2
    last=$(date -u -d "$first +$3 months -1 day" +%F)
    year_before=$((10#${1:0:4} - 1))${1:4}
}

a_year_earlier() {
    local day=$((10#${1:0:4} - 1))${1:4}
    echo "${day/%02-29/02-28}"
}

# read_days FIRST LAST: days that are just a holiday or a month are that, also for the year before.
read_days() {
    local name
    name=$(holidays_of "${2:0:4}" 2>/dev/null | awk -F '\t' -v days="$1 $2" '$1 " " $2 == days { print $3 }') || true
    if [[ $name && $name != '\N' ]] && read_holiday "${2:0:4}" "${name%%、*}" && [[ $first == "$1" ]]; then
        return
    fi
    read_months "${1:0:7}" "${1:0:7}-01" 1
    [[ $first != "$1" || $last != "$2" ]] || return 0
    first=$1 last=$2 title=$1..$2 year_before=$(a_year_earlier "$1")..$(a_year_earlier "$2")
    [ "$1" != "$2" ] || title=$1
}

# read_period SETTING TEXT: false for a holiday that the year lacks.
read_period() {
    local day='[1-9][0-9]{3}-?[0-9]{2}-?[0-9]{2}' year='[1-9][0-9]{3}' from to
    if [[ $2 =~ ^($day)(\.\.($day))?$ ]]; then
        from=$(date -u -d "${BASH_REMATCH[1]}" +%F 2>/dev/null) || from=''
        to=$(date -u -d "${BASH_REMATCH[3]:-$from}" +%F 2>/dev/null) || to=''
        [[ $from && $to && ! $from > $to ]] || misuse "$1 takes days that exist, the first one first, not \"$2\""
        (($(date -ud "$to" +%s) - $(date -ud "$from" +%s) < 366 * 86400)) || misuse 'a bulletin covers at most 366 days'
        read_days "$from" "$to"
    elif [[ $2 =~ ^($year)-?(0[1-9]|1[0-2])$ ]]; then
        read_months "${BASH_REMATCH[1]}-${BASH_REMATCH[2]}" "${BASH_REMATCH[1]}-${BASH_REMATCH[2]}-01" 1
    elif [[ $2 =~ ^($year)-?[Qq]([1-4])$ ]]; then
        printf -v from %s-%02d-01 "${BASH_REMATCH[1]}" $((BASH_REMATCH[2] * 3 - 2))
        read_months "${BASH_REMATCH[1]}-Q${BASH_REMATCH[2]}" "$from" 3
    elif [[ $2 =~ ^$year$ ]]; then
        read_months "$2" "$2-01-01" 12
    elif [[ $2 =~ ^($year)-([^0-9].*)$ ]]; then
        read_holiday "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
    else
        misuse "$1 takes a period such as 2018-05, 2018-Q2, 2018, 2018-劳动节, 2018-labour-day or 2018-04-29..2018-05-01, not \"$2\""
    fi
}

# require_period SETTING TEXT
require_period() {
    read_period "$@" && return
    local names
    names=$(holidays_of "${2:0:4}" 2>/dev/null | awk -F '\t' '$3 != "\\N" { printf "%s%s", comma, $3; comma = ", " }')
    misuse "$1: the calendar has no holiday \"${2:5}\" in ${2:0:4}. ${names:+It has $names. }HOLIDAYS_FILE gives another calendar, with the columns date, kind and name"
}
