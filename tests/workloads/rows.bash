# Reads the rows of a result set.
# shellcheck shell=bash

# rows RESULT-SET EXPRESSION: prints the Python expression for each row, unless it is None. Columns
# and the notes in `detail` are its variables, as numbers where they are numbers.
rows() {
    hpcurve report --format csv "$1" | python3 -c 'import csv, math, sys
def typed(text):
    try:
        return int(text) if text.isdigit() else float(text)
    except ValueError:
        return text
for row in csv.DictReader(sys.stdin):
    row.update(note.partition("=")[::2] for note in row["detail"].split())
    value = eval(sys.argv[1], vars(math) | {name: typed(text) for name, text in row.items()})
    if value is not None:
        print(*value) if isinstance(value, tuple) else print(value)' "($2)"
}

# every_row RESULT-SET CONDITION: there are rows, and the Python condition holds for each.
every_row() {
    local verdicts
    verdicts=$(rows "$1" "True if ($2) else (backend, variant, precision, size, status, reason)")
    [[ $(sort -u <<<"$verdicts") == True ]] || { grep -v True <<<"$verdicts" && false; }
}
