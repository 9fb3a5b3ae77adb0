// Does what the first word of its input names, then prints the sum of two numbers. Größe →
package contest.round1;

import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

class Helper {
    // public class Decoy { public static void main(String[] args) {} }
    static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
}

public class SumOfTwo {
    public static void main(String[] args) throws Exception {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        String mode = in.sval;
        in.nextToken();
        int a = (int) in.nval;
        in.nextToken();
        int b = (int) in.nval;
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        List<long[]> kept = new ArrayList<>();
        switch (mode) {
        case "fast":
            a = Integer.parseInt(String.format("%d", new java.math.BigInteger("" + a)));
            break;
        case "reopen":
            a = new Scanner(Files.readAllLines(Paths.get("/dev/stdin")).get(1)).nextInt();
            break;
        case "threads":
            Thread thread = new Thread(null, () -> Helper.deep(1000000), "deep", 1 << 28);
            thread.start();
            thread.join();
            a = IntStream.range(0, a).parallel().map(i -> 1).sum();
            break;
        case "deep":
            Helper.deep(1000000);
            break;
        case "text":
            out.print("Größe→");
            break;
        case "large":
            kept.add(new long[220 << 17]);
            break;
        case "churn":
            kept.add(new long[120 << 17]);
            kept.add(null);
            for (int i = 0; i < 200; i++)
                kept.set(1, new long[8 << 17]);
            break;
        case "grow":
            for (int i = 0; i < 600; i++)
                kept.add(new long[1 << 17]);
            break;
        case "huge":
            kept.add(new long[2000000000]);
            break;
        case "flood":
            for (int i = 0; i < 3000000; i++)
                out.println("0123456789");
            break;
        case "crash":
            kept.get(1);
        }
        out.println(a + b);
        out.close();
    }
}
