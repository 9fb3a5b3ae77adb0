import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs javac again and again, each time with a new compiler. A request is its arguments, each ended
 * by a NUL, and one more NUL. The answer is the exit status as a digit, the message and a NUL. One
 * answer comes before any request.
 */
final class JavacServer {
    private static String readWord(InputStream in) throws IOException {
        ByteArrayOutputStream word = new ByteArrayOutputStream();
        for (int next; (next = in.read()) != 0;) {
            if (next < 0) {
                System.exit(0);
            }
            word.write(next);
        }
        return word.toString("UTF-8");
    }

    private static void answer(int status, String message) throws IOException {
        System.out.write((status + message.replace('\0', ' ') + '\0').getBytes("UTF-8"));
        System.out.flush();
    }

    public static void main(String[] unused) throws IOException {
        InputStream in = new BufferedInputStream(System.in);
        answer(0, "");
        for (;;) {
            List<String> args = new ArrayList<>();
            for (String word; !(word = readWord(in)).isEmpty();) {
                args.add(word);
            }
            StringWriter message = new StringWriter();
            int status =
                    com.sun.tools.javac.Main.compile(args.toArray(new String[0]), new PrintWriter(message));
            answer(status, message.toString());
        }
    }
}
