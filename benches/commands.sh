#!/usr/bin/env bash
# Times each command as a whole process and prints a Markdown table. Needs hyperfine and GNU time.
# The argument is a puzzle input; without it, a generated map stands in.
set -euo pipefail
puzzle=$(realpath "${1:-$(dirname "$0")/../examples/mine.txt}")
cd "$(dirname "$0")/.."
cargo build --quiet --release
PATH=$PWD/target/release:$PATH
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# The median time and the peak memory. Some commands rightly exit with 1.
measure() {
    hyperfine --shell none --ignore-failure --warmup 1 --min-runs 3 --export-csv times.csv "$1" &>/dev/null
    # shellcheck disable=SC2086
    command time --quiet --format %M --output memory $1 &>/dev/null || [ $? = 1 ]
    awk -F, -v kib="$(<memory)" 'END { printf "%.*f ms, %.0f MiB", $(NF-4) < 0.01 ? 2 : 0, $(NF-4) * 1000, kib / 1024 }' times.csv
}

declare -A request=([tiny]="--size 8x8 --carts 3" [puzzle]="" [large]="--size 1500x1500 --carts 1701")
for map in tiny large; do
    # shellcheck disable=SC2086
    minecart generate ${request[$map]} --seed 901 >$map
done
cp "$puzzle" puzzle

echo "| \`minecart\` | 8×8, 3 carts | Puzzle input | 1500×1500, 1,701 carts |"
echo "|---|---|---|---|"
while read -r -u 3 row; do
    printf '| `%s` |' "$row"
    for map in tiny puzzle large; do
        words=${row/MAP/$map}
        printf ' %s |' "$(measure "minecart ${words/SIZE/${request[$map]}}")"
    done
    echo
done 3<<'ROWS'
MAP
MAP --part 1
crashes MAP
show MAP --tick 1000000000000000000
trace MAP
render MAP -o a.svg
render MAP -o a.png
render MAP -o a.gif
generate SIZE --seed 901
diagnose MAP 9999,9999
judge --map MAP -- minecart
ROWS

echo 'fn main() {}' >empty.rs
rustc -O empty.rs
echo -e "\nAn empty Rust program: $(measure ./empty)\n"

echo "| Size | Carts | Ending | Solving |"
echo "|---|---|---|---|"
for shape in 150x150:17 474x474:171 1500x1500:1701 4743x4743:17001 4743x4743:1000001 5x4500000:17001 4500000x5:17001; do
    minecart generate --size "${shape%:*}" --carts "${shape#*:}" --seed 902 --any-ending >map
    echo "| ${shape%:*} | ${shape#*:} | $(minecart --json map | cut -d'"' -f8) | $(measure 'minecart map') |"
done
