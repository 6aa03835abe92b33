#!/usr/bin/env bash
# Executes every notebook on fresh results, in a scratch folder. With an argument,
# it keeps the executed notebooks in that folder. It needs Go and environment.yml.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd "$here/.." && go build -o "$scratch/sweep" ./cmd/sweep)
mkdir "$scratch/notebooks"
cp "$here"/*.ipynb "$scratch/notebooks"

# Each notebook names, on an indented line of its text, the command that makes its result.
python - "$here"/*.ipynb <<'PYTHON' | (cd "$scratch" && xargs -L 1 ./sweep >/dev/null)
import json, sys
for path in sys.argv[1:]:
    for line in json.load(open(path, encoding="utf-8"))["cells"][0]["source"]:
        if line.startswith("    sweep "):
            print(line.strip().removeprefix("sweep "))
PYTHON

python -m nbconvert --to notebook --execute --output-dir "${1:-$scratch/executed}" "$scratch"/notebooks/*.ipynb
