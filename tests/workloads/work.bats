#!/usr/bin/env bats
# The rates that rows state, that training trains, and sizes that do not fit.
load ../common
load rows

brief=(--backend cpu --threads 1 --preset quick --repeats 1 -o r.h5 --force)

@test "solve counts HPL's operations" {
    hpcurve run solve --sizes 10,99 "${brief[@]}"
    every_row r.h5 'isclose(rate * seconds, (2 / 3 * size**3 + 1.5 * size**2) / 1e9)'
    every_row r.h5 'unit == "GFLOP/s" and isclose(tolerance, 16 * sqrt(size))'
    every_row r.h5 'isclose(hpl_residual, error / size, rel_tol=0.01)'
}

@test "fft counts 5 N log N for each transform, and one read and one write" {
    hpcurve run fft --sizes 16,30 --points 1000 --mode forward,two-way "${brief[@]}"
    ways='(2 if "two-way" in case else 1)'
    every_row r.h5 "batch == 1000 // size and tolerance == 16 * $ways"
    every_row r.h5 "isclose(rate * seconds, $ways * 5 * size * log2(size) * batch / 1e9)"
    every_row r.h5 'isclose(gigabytes_per_second * seconds * 1e9,
        size * batch * (16 if precision == "single" else 32))'
}

@test "train counts the passes of a record through a network" {
    hpcurve run train --sizes 50 --trainer pso,rprop --iterations 3 --particles 7 "${brief[@]}"
    every_row r.h5 'isclose(rate * seconds, 50 * 3 * (7 if "pso" in case else 1) / 1e6)'
    every_row r.h5 'unit == "Mrecords/s" and "layers=10-50-1 " in case and tolerance == 64'
}

@test "both trainers lower the error, in every variant" {
    for iterations in 1 60; do
        hpcurve run train --sizes 30 --trainer pso,rprop --hidden 8 --variant all \
            --iterations $iterations "${brief[@]}"
        rows r.h5 mean_squared_error >after-$iterations
    done
    paste after-1 after-60 | awk '{ print } !($2 < 0.7 * $1) { bad = 1 } END { exit bad || NR < 4 }'
}

@test "a size that the host cannot hold is a skipped row" {
    for work in 'solve --sizes 8,40000000' 'fft --sizes 8,1e13 --points 64' \
        'train --sizes 8,1e13 --iterations 1'; do
        read -ra words <<<"$work"
        ranks 2 hpcurve run "${words[@]}" "${brief[@]}"
        every_row r.h5 'status == "ok" if size == 8 else status == "skipped" and not rate'
        [[ $(rows r.h5 reason) == *"it needs "*" memory, and "*" is free"* ]]
    done
}

@test "a size that the GPU cannot hold is skipped there alone" {
    HPCURVE_MOCK_MEMORY=2000000 hpcurve run solve --sizes 8,600 --precision double "${brief[@]}" \
        --backend cpu,mock
    every_row r.h5 '"GPU memory" in reason if (backend, size) == ("mock", 600) else status == "ok"'
    [[ $(rows r.h5 status) == *skipped* ]]
}

@test "a run in which nothing fits is no success" {
    run -1 hpcurve run solve --sizes 40000000 "${brief[@]}"
    [[ $output == *"nothing ran"* ]]
}
