#!/bin/bash
# stage.sh CMAKE BUILD CONFIGURATION PREFIX
set -euo pipefail
rm -rf "$4" "$4.first"
"$1" --install "$2" --config "$3" --prefix "$4.first"
mv "$4.first" "$4"
