#!/bin/sh
# stress.sh ROUNDS: the loop that people write by hand, one round at a time.
seed=1
while [ "$seed" -le "$1" ]; do
    build/pairs "$seed" >input
    build/add <input >expected
    build/narrow <input >output
    cmp -s expected output || exit
    echo AC
    seed=$((seed + 1))
done
