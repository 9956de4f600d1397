# shellcheck shell=bash
# Bash completion for pipehouse and its commands. make install puts it where bash-completion looks.

# _pipehouse_offer WORDS [SUFFIX]: those of the words that begin with the caller's $word.
_pipehouse_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -P "$head" -S "${2-}" -- "$word")
}

_pipehouse_targets() {
    local typed words word head='' name kind where=()
    typed=${COMP_LINE:0:COMP_POINT}
    read -ra words <<<"$typed"
    word=${typed##* }
    for name in "${words[@]:2}"; do # these decide whose subjects there are
        [[ $name == "$word" || ! $name =~ ^(WAREHOUSE|PIPELINES)= ]] || where+=("$name")
    done

    if ((COMP_CWORD == 1)); then
        _pipehouse_offer "$("$1" help 2>/dev/null | awk '/^  / { print $1 }')"
    elif [[ $word != *=* ]]; then
        _pipehouse_offer "$("$1" --settings "${where[@]}" 2>/dev/null | cut -f 1)" =
        compopt -o nospace 2>/dev/null || true
    else
        name=${word%%=*} word=${word#*=}
        kind=$("$1" --settings "${where[@]}" 2>/dev/null | awk -v name="$name" '$1 == name { print $2 }')
        if [ "$name" = TABLE ]; then
            head=${word%"${word##*,}"} word=${word##*,}
            _pipehouse_offer "$("$1" lineage "${where[@]}" 2>/dev/null | tr '\t' '\n' | grep _ | sort -u)"
        elif [[ $kind == *'|'* ]]; then
            _pipehouse_offer "${kind//|/ }"
        fi
    fi
}

_pipehouse_options() {
    local word=$2 head=''
    [[ $word != -* ]] || _pipehouse_offer "$("$1" --help 2>/dev/null | sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p')"
}

complete -o default -F _pipehouse_targets pipehouse
complete -o default -F _pipehouse_options @COMMANDS@
