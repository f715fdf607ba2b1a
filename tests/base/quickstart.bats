#!/usr/bin/env bats
# quickstart on a pretend machine, where FFTW is missing and the user is not root.
load ../common

# pretend COMMAND SCRIPT
pretend() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

pretend_machine() {
    mkdir bin
    cp "$SOURCE/quickstart" .
    pretend id 'echo 1000'
    pretend dpkg-query 'case $* in *libfftw3-dev) exit 1 ;; esac; echo installed'
    pretend apt-get 'exit 1'
    pretend autoreconf 'echo building; exit 7'
    pretend gnuplot true
    PATH=$PWD/bin:$PATH
}

@test "where it may not install, it prints the line and builds nothing" {
    pretend_machine
    pretend sudo 'exit 1'
    run -1 ./quickstart
    [[ $output == *$'sudo apt-get install libfftw3-dev\n'* && $output != *building* ]]
}

@test "where it may, it installs what is missing and goes on" {
    pretend_machine
    pretend sudo 'echo "$*" >>asked'
    run -7 ./quickstart
    grep -E 'apt-get install .*=300 libfftw3-dev$' asked
}

@test "an unknown action is refused" {
    run -2 "$SOURCE/quickstart" chek
    [[ $output == *"'chek' is not run, check or build"* ]]
}
