// Does what the first word of its input names, then prints the sum of two numbers. Größe →
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading;

class SumOfTwo {
    static int Deep(int n) { return n == 0 ? 0 : Deep(n - 1) + 1; }

    static long[] Filled(int mib) {
        var block = new long[mib << 17];
        for (int i = 0; i < block.Length; i += 256) block[i] = 1;
        return block;
    }

    static void Main() {
        string mode = Console.ReadLine();
        int[] numbers = Console.ReadLine().Split().Select(int.Parse).ToArray();
        int a = numbers[0], b = numbers[1];
        var output = new StreamWriter(Console.OpenStandardOutput());
        var kept = new List<long[]>();
        if (mode == "fast") a = (int) BigInteger.Parse($"{a:F0}");
        if (mode == "reopen") a = int.Parse(File.ReadAllLines("/dev/stdin")[1].Split()[0]);
        if (mode == "threads") {
            var thread = new Thread(() => Deep(1000000), 1 << 28);
            thread.Start();
            thread.Join();
        }
        if (mode == "deep") Deep(1000000);
        if (mode == "text") Console.Write("Größe→");
        if (mode == "large") kept.Add(Filled(220));
        if (mode == "churn") kept.AddRange(new[] {Filled(120), null});
        for (int i = 0; mode == "churn" && i < 40; i++) kept[1] = Filled(8);
        for (int i = 0; mode == "grow" && i < 600; i++) kept.Add(Filled(1));
        if (mode == "huge") kept.Add(Filled(15000));
        for (int i = 0; mode == "flood" && i < 3000000; i++) output.WriteLine("0123456789");
        if (mode == "crash") a = kept[1].Length;
        output.WriteLine(a + b);
        output.Flush();
    }
}
