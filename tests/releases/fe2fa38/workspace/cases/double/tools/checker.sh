#!/bin/sh
read -r output <"$2"; read -r answer <"$3"
[ "$output" = "$answer" ] && exit 0
[ "$output" = $((answer + 1)) ] && echo "points 25 one too many" >&2 && exit 7
echo "wrong answer expected $answer" >&2; exit 1
