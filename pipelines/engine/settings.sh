# shellcheck shell=bash
# Settings come from the command line, else from pipehouse.conf, else from the `settings` files here
# and in the subjects' folders; never from the environment. A value is only ever text.

declare -A kind_of=([WAREHOUSE]=path [PIPELINES]=paths) default_of given

# Four words for each setting as it was written: the arguments of take_setting.
written=()

# A line of a `settings` file is NAME KIND DEFAULT, with - for no default.
read_setting_files() {
    local file name kind default
    export PIPEHOUSE_SETTINGS='' PIPEHOUSE_PATHS=''
    for file in */settings; do
        while IFS=$' \t\r' read -r name kind default || [ "$name" ]; do
            [[ $name == [A-Z]* ]] || continue
            [[ $name =~ ^[A-Z][A-Z0-9_]*$ && $kind ]] || misuse "$file: not NAME KIND DEFAULT: \"$name\""
            kind_of[$name]=$kind
            default_of[$name]=${default#-}
            PIPEHOUSE_SETTINGS+=" $name"
            [ "$kind" != path ] || PIPEHOUSE_PATHS+=" $name"
        done <"$file"
    done
}

list_settings() {
    local name
    read_setting_files
    for name in $PIPEHOUSE_SETTINGS; do
        printf '%s\t%s\t%s\n' "$name" "${kind_of[$name]}" "${default_of[$name]}"
    done
}

# make_absolute FOLDER: of the caller's `value`.
make_absolute() {
    [[ $value == \~/* ]] && value=$HOME/${value#*/}
    [[ $value == /* || $value == - ]] || value=$1/$value
    while [[ $value == ?*/ ]]; do value=${value%/}; done
}

# take_setting WHERE FOLDER NAME VALUE: checks a value and keeps its normal form, unless an earlier
# one stands. A relative path starts at FOLDER.
take_setting() {
    local where=$1 folder=$2 name=$3 value=$4 wanted='' list='' parts
    [[ $name =~ ^[A-Z0-9_]+$ && -v kind_of[$name] ]] ||
        misuse "${where}there is no setting \"$name\"; see pipehouse.conf(5)"
    local kind=${kind_of[$name]}
    case ${value:+$kind} in
    '' | text) ;;
    path) make_absolute "$folder" ;;
    paths)
        IFS=: read -ra parts <<<"$value"
        for value in "${parts[@]}"; do
            [ -z "$value" ] || { make_absolute "$folder" && list+=${list:+:}$value; }
        done
        value=$list
        ;;
    day)
        [[ $value =~ ^([0-9]{4})([0-9]{2})([0-9]{2})$ || $value =~ ^([0-9]{4})-([0-9]{2})-([0-9]{2})$ ]] &&
            value=$(date -u -d "${BASH_REMATCH[1]}-${BASH_REMATCH[2]}-${BASH_REMATCH[3]}" +%F 2>/dev/null) &&
            [[ $value != 0* ]] || wanted='a day that exists, as 2018-05-03 or 20180503'
        ;;
    hour)
        [[ $value =~ ^([01]?[0-9]|2[0-3])$ ]] && printf -v value %02d "$((10#$value))" ||
            wanted='an hour from 0 to 23'
        ;;
    count) [[ $value =~ ^[1-9][0-9]{0,8}$ ]] || wanted='a whole number from 1' ;;
    number) [[ $value =~ ^[0-9]{1,9}(\.[0-9]+)?$ ]] || wanted='a number' ;;
    percent)
        [[ $value =~ ^[0-9]{1,3}(\.[0-9]+)?%?$ ]] && value=${value%\%}% || wanted='a percentage, such as 5%'
        ;;
    size)
        [[ $value =~ ^[1-9][0-9]{0,12}(\.[0-9]+)?([KMGTkmgt]i?)?B?$ ]] || wanted='a size, such as 512M or 4G'
        ;;
    *) [[ $value != *'|'* && "|$kind|" == *"|$value|"* ]] || wanted="one of ${kind//|/, }" ;;
    esac
    [ -z "$wanted" ] || misuse "$where$name takes $wanted, not \"$4\""
    [[ -v given[$name] ]] || given[$name]=$value
}

read_conf() {
    local file=$1/pipehouse.conf line lines number=0 name value
    [ -e "$file" ] || return 0
    line=$(<"$file")
    line=${line#$'\xef\xbb\xbf'}
    mapfile -t lines <<<"${line//$'\r\n'/$'\n'}"
    declare -A seen
    for line in "${lines[@]}"; do
        number=$((number + 1))
        [[ $line =~ ^[[:space:]]*(#|$) ]] && continue
        [[ $line =~ ^[[:space:]]*([A-Za-z_0-9]+)[[:space:]]*=[[:space:]]*(.*[^[:space:]])?[[:space:]]*$ ]] ||
            misuse "$file:$number: not NAME=VALUE: \"$line\""
        name=${BASH_REMATCH[1]} value=${BASH_REMATCH[2]}
        [[ $value =~ ^\"(.*)\"$ || $value =~ ^\'(.*)\'$ ]] && value=${BASH_REMATCH[1]}
        [ "$name" != WAREHOUSE ] || misuse "$file:$number: WAREHOUSE can only be given on the command line"
        [[ ! -v seen[$name] ]] || misuse "$file:$number: $name is set twice"
        seen[$name]=1
        written+=("$file:$number: " "$1" "$name" "$value")
    done
}

# take_early NAME: takes one setting before the others are known.
take_early() {
    local i
    for ((i = 0; i < ${#written[@]}; i += 4)); do
        [ "${written[i + 2]}" != "$1" ] || take_setting "${written[@]:i:4}"
    done
}

# gather_settings [NAME=VALUE...]: notes those, and the lines of the warehouse's pipehouse.conf.
gather_settings() {
    local i
    for ((i = $#; i > 0; i--)); do # the last of a name counts
        [[ ${!i} == *=* ]] || misuse "not SETTING=VALUE: \"${!i}\""
        written+=('' "$CALLED_FROM" "${!i%%=*}" "${!i#*=}")
    done
    take_early WAREHOUSE
    given[WAREHOUSE]=${given[WAREHOUSE]:-$CALLED_FROM/warehouse}
    read_conf "${given[WAREHOUSE]}"
}

# Exports every setting. DAY, FROM and TO are always set; DAYS_GIVEN is 1 if one of them was given.
settle_settings() {
    local i name
    read_setting_files
    for ((i = 0; i < ${#written[@]}; i += 4)); do
        take_setting "${written[@]:i:4}"
    done
    for name in "${!kind_of[@]}"; do
        export "$name=${given[$name]:-${default_of[$name]}}"
    done

    [[ ${FROM:+1} == "${TO:+1}" ]] || misuse 'FROM and TO go together'
    [[ ! $FROM > $TO ]] || misuse "FROM ($FROM) is after TO ($TO)"
    [[ -z $MASK_KEY_FILE || -s $MASK_KEY_FILE ]] || misuse "MASK_KEY_FILE: $MASK_KEY_FILE is missing or empty"
    DAY=${TO:-$DAY}
    export DAYS_GIVEN=${DAY:+1} RANGE_GIVEN=${FROM:+1}
    DAY=${DAY:-$(date -d '12:00 yesterday' +%F)}
    FROM=${FROM:-$DAY} TO=${TO:-$DAY} ODS=${ODS:-$WAREHOUSE/ods}
}
