#!/bin/sh
read -r n <"$1"; echo "$n"; read -r reply
[ "$reply" = "$n" ] && exit 42
echo "not $n" >"$3/judgemessage.txt"; exit 43
