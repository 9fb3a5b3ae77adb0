<?php
// Does what the first word of its input names, then prints the sum of two numbers. Größe →
function deep($n) { return $n ? deep($n - 1) + 1 : 0; }

$mode = trim(fgets(STDIN));
fscanf(STDIN, '%d %d', $a, $b);
$kept = [];
if ($mode == 'fast') $a += $undefined + ctype_alpha('1'); // a warning is no part of the output
if ($mode == 'reopen') $a = (int) file_get_contents('php://stdin') + $a;
if ($mode == 'deep') deep(500000);
if ($mode == 'text') echo 'Größe→';
if ($mode == 'large') $kept[] = str_repeat('1', 220 << 20);
if ($mode == 'churn') $kept[] = str_repeat('1', 120 << 20);
for ($i = 0; $mode == 'churn' && $i < 40; $i++) $kept[1] = str_repeat('1', 8 << 20);
for ($i = 0; $mode == 'grow' && $i < 600; $i++) $kept[] = str_repeat('1', 1 << 20);
if ($mode == 'huge') $kept[] = str_repeat('1', 100 << 30);
for ($i = 0; $mode == 'flood' && $i < 30000; $i++) echo str_repeat('0123456789', 100), "\n";
if ($mode == 'crash') intdiv($a, 0);
echo $a + $b, "\n";
