// Does what the first word of its input names, then prints the sum of two numbers. Größe →
use std::io::{Read, Write};

fn deep(n: u64) -> u64 {
    let frame = [n; 8];
    if n == 0 { 0 } else { deep(n - 1) ^ unsafe { std::ptr::read_volatile(&frame) }[1] }
}

fn main() {
    let mut text = String::new();
    std::io::stdin().lock().read_to_string(&mut text).unwrap();
    if text.starts_with("reopen") {
        text = std::fs::read_to_string("/dev/stdin").unwrap();
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let sum: i32 = words[1..].iter().map(|word| word.parse::<i32>().unwrap()).sum();
    let mut out = std::io::BufWriter::new(std::io::stdout());
    let mut kept: Vec<Vec<u8>> = Vec::new();
    match words[0] {
        "fast" => drop([(1, 2)].into_iter().collect::<std::collections::HashMap<_, _>>()),
        "threads" => {
            let builder = std::thread::Builder::new().stack_size(1 << 30);
            builder.spawn(|| deep(1000000)).unwrap().join().unwrap();
        }
        "deep" => kept.push(vec![deep(1000000) as u8]),
        "text" => write!(out, "Größe→").unwrap(),
        "large" => kept.push(vec![1; 220 << 20]),
        "churn" => (0..8).for_each(|_| kept = vec![vec![1; 64 << 20]]),
        "grow" => (0..600).for_each(|_| kept.push(vec![1; 1 << 20])),
        "huge" => kept.push(vec![1; 100 << 30]),
        "flood" => (0..3000000).for_each(|_| writeln!(out, "0123456789").unwrap()),
        "crash" => kept[1].clear(),
        _ => {}
    }
    eprintln!("{:?}", kept.last().map(|block| block.as_ptr()));
    writeln!(out, "{}", sum).unwrap();
}
