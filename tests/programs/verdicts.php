<?php
function depth($n)
{
    return $n == 0 ? 0 : 1 + depth($n - 1);
}

$task = trim(fgets(STDIN));
fscanf(STDIN, "%d %d", $a, $b);
echo match ($task) {
    "sum" => $a + $b,
    "recurse" => depth($a),
    "crash" => intdiv($a, $b),
    "fill" => count(array_map(fn($i) => str_repeat("x", 1 << 20), range(1, $a))),
}, "\n";
