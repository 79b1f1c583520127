# What the set-ups in set_ups.txt are built with.
set -eu
mkdir -p "$HOME/aoc" "$CARGO_HOME"
cd "$HOME/aoc"

# Every name, link and byte in the world.
listing() {
    find "$WORLD" -printf '%p %y %m %l\n' -type f -exec cksum {} + | sort
}

# Asserts that the solver passes, and that the world stays as it was.
judge() {
    listing > "$CACHES/before"
    "$SOLVE" judge --only --map "$MAP" "$@"
    listing | diff "$CACHES/before" -
    echo 'The world is unchanged.'
}

# Prints a shell script that solves the first file and writes the second.
solver() {
    echo "echo mine > $2; '$SOLVE' $1"
}

python_package() {
    mkdir -p src/aoc
    touch src/aoc/__init__.py
    cp "$INPUT" src/aoc/input.txt
    cat > src/aoc/day13.py <<END
import pathlib, subprocess
def main():
    here = pathlib.Path(__file__).parent
    (here / "answer.txt").write_bytes(subprocess.check_output(["$SOLVE", here / "input.txt"]))
    print((here / "answer.txt").read_text())
if __name__ == "__main__":
    main()
END
    cat > pyproject.toml <<END
[project]
name = "aoc"
version = "1"
scripts = { day13 = "aoc.day13:main" }
[build-system]
requires = ["setuptools"]
build-backend = "setuptools.build_meta"
END
}

rust_package() {
    mkdir src
    cp "$INPUT" src/input.txt
    printf '[package]\nname = "day13"\nedition = "2021"\n' > Cargo.toml
    cat > src/main.rs <<END
fn main() {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/map.txt");
    std::fs::write(map, include_str!("input.txt")).unwrap();
    std::process::Command::new("$SOLVE").arg(map).status().unwrap();
}
END
}

# It depends on the package ../util, which writes into its own folder.
node_package() {
    mkdir .git ../util
    cp "$INPUT" input.txt
    echo '{ "name": "util-13", "version": "1.0.0" }' > ../util/package.json
    echo 'require("fs").writeFileSync(__dirname + "/log", "mine");' > ../util/index.js
    echo '{ "scripts": { "start": "node day13.js" } }' > package.json
    cat > day13.js <<END
require("util-13");
require("child_process").execFileSync("$SOLVE", [__dirname + "/input.txt"], { stdio: "inherit" });
END
}
