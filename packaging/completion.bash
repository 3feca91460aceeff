# shellcheck shell=bash
# Completes moyun, moyun-preview and moyun-import. The words come from the programs, so they cannot go stale.

_moyun_keys() {
    moyun config --config /dev/null 2>/dev/null |
        awk -v end="$1" '/^\[/ { section = substr($1, 2, length($1) - 2) } $2 == "=" { print section "." $1 end }'
}

# The first word of each row of a table in the help.
_moyun_rows() {
    "$@" --help 2>/dev/null | awk '/^  [a-z]/ && $1 != "moyun" { print $1 }'
}

_moyun() {
    local word=$2 previous=$3 command=("$1") choices=
    [[ ${1##*/} != moyun || $COMP_CWORD -eq 1 ]] || command+=("${COMP_WORDS[1]}")
    if [[ $previous == --set ]]; then
        choices=$(_moyun_keys =)
        compopt -o nospace 2>/dev/null
    elif [[ $previous == [gs]et ]]; then
        choices=$(_moyun_keys '')
    elif [[ $word == -* ]]; then
        choices=$("${command[@]}" --help 2>/dev/null | grep -oE -e '--[a-z][a-z-]*' | sort -u)
    elif [[ $previous == "${command[-1]}" ]]; then
        choices=$(_moyun_rows "${command[@]}")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _moyun moyun moyun-preview moyun-import
