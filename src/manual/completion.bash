# Bash completion for hpcurve. It needs bash 4, and works with or without bash-completion.
# shellcheck shell=bash

# Fills its caller's tables.
_hpcurve_read_tables() {
    : @TABLES@
}

# _hpcurve_offer PREFIX WORD...: those that, after the prefix, go on from what has been typed.
_hpcurve_offer() {
    local word
    for word in "${@:2}"; do
        [[ $1$word != "$typed"* || ,$1 == *,"$word",* ]] || COMPREPLY+=("$1$word")
    done
}

# _hpcurve_look_up TABLE KEY...: sets `words` to the entries' words.
_hpcurve_look_up() {
    local key entry all=
    for key in "${@:2}"; do
        entry="$1[$key]"
        all+=" ${!entry-}"
    done
    read -ra words <<<"$all"
}

_hpcurve_complete_value() {
    local words form earlier=
    read -r form _ <<<"${values[$command $option]}"
    if [[ $option == --variant ]]; then
        _hpcurve_look_up variants "${named[@]}"
        words+=(all)
    else
        _hpcurve_look_up values "$command $option"
        words=("${words[@]:1}")
    fi
    case $form in
    FILE*) compopt -o default ;;
    DIR) compopt -o dirnames ;;
    *,...) earlier=${typed%"${typed##*,}"} ;;
    esac
    _hpcurve_offer "$earlier" "${words[@]}"
}

_hpcurve_complete_word() {
    local words
    if [[ $typed == -* || $command == devices || $command == submit ]]; then
        _hpcurve_look_up options "$command"
        _hpcurve_offer '' "${words[@]}" --help
        [[ $command == run ]] || return 0
        _hpcurve_look_up options "${named[@]}"
        _hpcurve_offer '' "${words[@]}"
    elif [[ $command == run ]]; then
        _hpcurve_offer '' "${workloads[@]}"
    else
        compopt -o default
    fi
}

# Sets the command, the workloads named, and the option whose value is being typed, if any.
# Bash makes three words of --name=value.
_hpcurve_read_line() {
    local i word
    command=${COMP_WORDS[1]}
    for ((i = 2; i < COMP_CWORD; i++)); do
        word=${COMP_WORDS[i]}
        if [[ -n $option ]]; then
            [[ $word == = ]] || option=
        elif [[ $command == submit && $word == -- ]]; then
            command=run
        elif [[ -n ${values[$command $word]-} ]]; then
            option=$word
        elif [[ " ${workloads[*]} " == *" $word "* ]]; then
            named+=("$word")
        fi
    done
    ((${#named[@]})) || named=("${default_workloads[@]}")
}

_hpcurve() {
    local -a commands=() workloads=() default_workloads=() named=()
    # shellcheck disable=SC2034 # _hpcurve_look_up reads them by name
    local -A options=() values=() variants=()
    local typed=$2 command='' option='' IFS=$' \t\n'
    COMPREPLY=()
    _hpcurve_read_tables
    if ((COMP_CWORD == 1)); then
        _hpcurve_offer '' "${commands[@]}" --help --version
        return
    fi
    _hpcurve_read_line
    if [[ -n $option ]]; then
        _hpcurve_complete_value
    else
        _hpcurve_complete_word
    fi
}

complete -F _hpcurve hpcurve
