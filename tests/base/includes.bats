#!/usr/bin/env bats
# The lint's check of includes, on a small made-up project.
load ../common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    [[ -x $SOURCE/.ci/check-includes ]] || skip "the lint is not in the tarball"
    mkdir -p docs src/high src/low
    printf '| \x60%s/\x60 | its job |\n' high low >docs/architecture.md
    echo '#include "low/a.h"' >src/high/top.c
    echo '#include "low/b.h"' >src/low/a.h
}

@test "includes that run downward pass" {
    "$SOURCE/.ci/check-includes" .
}

@test "an include that runs upward is named" {
    echo '#include "high/top.h"' >src/low/a.c
    run -1 "$SOURCE/.ci/check-includes" .
    [[ $output == "src/low/a.c: includes high/top.h, upward" ]]
}

@test "a circle is named" {
    echo '#include "low/a.h"' >src/low/b.h
    run -1 "$SOURCE/.ci/check-includes" .
    [[ $output == *low/a.h* && $output == *low/b.h* ]]
}
