// Does what the first word of its input names, then prints the sum of two numbers. Größe →
const fs = require('fs');
const { Worker } = require('worker_threads');
const deep = (n) => (n ? deep(n - 1) + 1 : 0);
const lines = [];
require('readline').createInterface({ input: process.stdin })
  .on('line', (line) => lines.push(line))
  .on('close', () => {
    const mode = lines[0];
    let [a, b] = lines[1].split(' ').map(Number);
    const kept = [];
    if (mode === 'fast') fs.writeSync(1, '');
    if (mode === 'reopen') a = parseInt(fs.readFileSync('/dev/stdin', 'utf8').split('\n')[1]);
    if (mode === 'threads') new Worker('1 + 1', { eval: true });
    if (mode === 'deep') deep(1000000);
    if (mode === 'text') process.stdout.write('Größe→');
    if (mode === 'large') kept.push(new Uint8Array(220 << 20).fill(1));
    if (mode === 'churn') kept.push(new Array(120 << 17).fill(1.5));
    for (let i = 0; mode === 'churn' && i < 100; i++) kept[1] = new Array(8 << 17).fill(1.5);
    for (let i = 0; mode === 'grow' && i < 600; i++) kept.push(new Array(1 << 17).fill(1.5));
    if (mode === 'huge') kept.push(new Float64Array(4e9).fill(1));
    for (let i = 0; mode === 'flood' && i < 30000; i++) console.log('0123456789'.repeat(100));
    if (mode === 'crash') kept[1].length;
    console.log(a + b);
  });
